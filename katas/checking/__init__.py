"""A course, a code folder and a kata in, a verdict out.

Other packages use only the names that are listed here. Each is imported when it is first asked
for, since a command should not wait for pytest to load, and a browser has no processes.

There, `open_session(False)` checks and traces, and `open_session(True).hunt` runs a bug hunt, which
`katas.verdict.hunt` words. `first_test` is a test file for a learner to start from.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from katas.checking.checker import Checker as Checker
    from katas.checking.checker import CheckerError as CheckerError
    from katas.checking.checker import UnsupportedError as UnsupportedError
    from katas.checking.describing.exceptions import describe_error as describe_error
    from katas.checking.hunting.first_test import first_test as first_test
    from katas.checking.plain_pytest import PlainPytest as PlainPytest
    from katas.checking.running.alarm import alarm as alarm
    from katas.checking.running.captured_io import Stopped as Stopped
    from katas.checking.running.importer import Importer as Importer
    from katas.checking.running.limits import LimitCheck as LimitCheck
    from katas.checking.running.limits import Limits as Limits
    from katas.checking.running.runner import CaseError as CaseError
    from katas.checking.running.runner import Runner as Runner
    from katas.checking.running.runner import active_runner as active_runner
    from katas.checking.session import Session as Session
    from katas.checking.workers.confinement import choose_confinement as choose_confinement
    from katas.checking.workers.confinement import describe_confinement as describe_confinement
    from katas.checking.workers.confinement import keep_from_other_users as keep_from_other_users
    from katas.checking.workers.launch import launch_early as launch_early
    from katas.checking.workers.pool import in_parallel as in_parallel
    from katas.checking.workers.process import GARBLED as GARBLED
    from katas.checking.workers.process import JobError as JobError
    from katas.checking.workers.process import WorkerProcess as WorkerProcess
    from katas.checking.workers.protocol import Conditions as Conditions
    from katas.checking.workers.protocol import Confinement as Confinement
    from katas.checking.workers.protocol import Job as Job

_HOMES = {
    "checker": "Checker CheckerError UnsupportedError",
    "describing.exceptions": "describe_error",
    "hunting.first_test": "first_test",
    "plain_pytest": "PlainPytest",
    "running.captured_io": "Stopped",
    "running.importer": "Importer",
    "running.limits": "LimitCheck Limits",
    "running.runner": "CaseError Runner active_runner",
    "session": "Session",
    "workers.launch": "launch_early",
    "workers.process": "GARBLED JobError WorkerProcess",
    "workers.protocol": "Conditions Confinement Job",
    "workers.confinement": "choose_confinement describe_confinement keep_from_other_users",
    "workers.pool": "in_parallel",
    "running.alarm": "alarm",
}

if not TYPE_CHECKING:  # To mypy, this would make every name exist.

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
