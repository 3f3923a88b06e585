"""Replace this text."""
