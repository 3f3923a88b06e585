"""One call of the learner's code: its imports, its captured output and its limits.

`runner` makes every call. The other modules are what it puts in place around them.
"""
