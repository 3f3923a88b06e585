"""The instructor's own export from Canvas or Moodle: reading it, and filling in the scores."""
