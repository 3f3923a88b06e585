"""Why a rule failed, in a beginner's words."""
