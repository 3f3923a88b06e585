"""`kata site`: the book, with Python and the editor beside it, as a folder of static files."""
