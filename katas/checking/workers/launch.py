"""Starting a worker's process. This imports little, so that `kata` can do it first of all."""

import atexit
import os
import subprocess
import sys
from pathlib import Path

from katas.files.locations import PACKAGE

CAN_FORK = hasattr(os, "fork")

# All that a private worker is told of the environment: what Python needs in order to start.
NEEDED = {
    *("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PYTHONPYCACHEPREFIX"),
    *("PYTHONDONTWRITEBYTECODE", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SYSTEMROOT"),
    "KATAS_NO_LANDLOCK",
}

# One hash seed gives sets one order, and so the same code one verdict.
SETTINGS = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONHASHSEED": "0"}

_launched_early: list["subprocess.Popen[bytes]"] = []


def launch_early() -> None:
    """Have a worker load pytest while this process loads the rest: a quarter of a cold check."""
    _launched_early.append(process := launch(fork=CAN_FORK, preload="katas.checking.session"))
    atexit.register(process.kill)


def launch(
    *, fork: bool, private: bool = False, seed: int | None = None, preload: str = "katas"
) -> "subprocess.Popen[bytes]":
    if _launched_early and (fork, private, seed) == (CAN_FORK, False, None):
        return _launched_early.pop()
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PYTEST_") and name not in ("PYTHONOPTIMIZE", "PYTHONWARNINGS")
        if name in NEEDED or not private
    }
    command = [sys.executable, "-P", "-m", "katas.checking.workers", preload]
    return start_process([*command, "--fork"] if fork else command, environment | settings(seed))


def settings(seed: int | None) -> dict[str, str]:
    """The environment variables that every worker's Python has."""
    return SETTINGS if seed is None else SETTINGS | {"KATAS_SEED": str(seed)}


def start_process(command: list[str], environment: dict[str, str]) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=PACKAGE,
        env=environment,
        # Ctrl-C is for us alone. In a worker it would be taken for the learner's own error.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # On Windows.
    )


def run_in_the_terminal(module: str, argument: object, folder: Path) -> None:
    """Run one of our modules to its end. It is given the name of a file with `argument` pickled."""
    import pickle
    import signal
    import tempfile

    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch, "argument")).write_bytes(pickle.dumps(argument))
        command = [sys.executable, "-P", "-m", module, str(file)]
        with subprocess.Popen(command, cwd=folder, env=os.environ | SETTINGS):
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for it alone.
        signal.signal(signal.SIGINT, before)
