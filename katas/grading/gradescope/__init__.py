"""Gradescope's autograder: the zip that is uploaded, and what runs from it for each submission."""
