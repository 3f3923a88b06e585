"""Where it went wrong: the function, and then the line, found by experiment."""
