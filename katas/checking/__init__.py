"""A course, a code folder and a kata in, a verdict out.

A `Checker` gives verdicts from worker processes, under its `Conditions`. A `Session` gives them in
this very process, which is all that a browser has. Each name is imported when it is first asked
for, since a command should not wait for pytest to load.

Packages that run jobs of their own use `running` and `workers` directly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from katas.checking.checker import Checker as Checker
    from katas.checking.checker import CheckerError as CheckerError
    from katas.checking.running.limits import Limits as Limits
    from katas.checking.session import Session as Session
    from katas.checking.workers.protocol import Conditions as Conditions
else:
    _HOMES = {
        "Checker": "checker",
        "CheckerError": "checker",
        "Conditions": "workers.protocol",
        "Limits": "running.limits",
        "Session": "session",
    }

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
