"""The learner's side: the workspace and its history, watching, hints and the site."""
