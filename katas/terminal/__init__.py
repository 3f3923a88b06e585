"""The screen, the keyboard, and what the commands have in common."""
