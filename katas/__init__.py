"""The course, and the tools that check it."""
