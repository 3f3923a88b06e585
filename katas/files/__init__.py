"""Errors, locations, and reading and writing files and archives."""
