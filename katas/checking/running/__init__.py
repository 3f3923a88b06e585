"""Running tests on a learner's code, with its imports, its captured output and its limits.

Start at `runner`, which makes every call, and `suite`, which holds the tests.
"""
