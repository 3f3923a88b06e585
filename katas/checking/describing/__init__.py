"""What went wrong: the case, how its result differs, and an error in its own values."""
