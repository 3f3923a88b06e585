"""The one error that a `kata` command reports as a message instead of a traceback."""


class UsageError(Exception):
    """Bad usage or input. The message says what was wrong and what to do next."""
