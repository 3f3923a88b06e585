"""A package, so that all of these tests can share one browser."""
