"""Choosing how a stranger's code is kept from the user's files, and saying what that achieves."""

import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from katas.checking.workers import sandbox
from katas.checking.workers.protocol import Confinement
from katas.pack.course import Course

_KEPT_IN = (
    "Students' code could read only Python and its own files, and write only in a scratch folder. "
    "It could not use the network, start processes or signal others, and was not given your "
    "environment variables."
)
_DESCRIPTIONS = {
    Confinement.NONE: "None: it was turned off. Students' code could do whatever you can.",
    Confinement.KERNEL: f"Landlock and seccomp. {_KEPT_IN}",
    Confinement.WEBASSEMBLY: f"WebAssembly under Deno. {_KEPT_IN}",
    Confinement.OTHER_USER: "Another user. Students' code ran as a user who cannot read the "
    "private tests, the solutions or the results.",
}


def choose_confinement(course: Course, *, own_machine: bool = True) -> Confinement:
    """The quickest way that works here. If none does, this raises `UsageError`.

    Another user can still read whatever anyone can, so that will not do on someone's own machine.
    """
    if sys.platform == "linux":
        if kernel_can_confine():
            return Confinement.KERNEL
        if not own_machine and os.geteuid() == 0 and sandbox.anyone_can_run_this_python():
            return Confinement.OTHER_USER
    from katas.checking.workers.webassembly import deno

    deno.require_ready(course)
    return Confinement.WEBASSEMBLY


def keep_from_other_users(*private: Path) -> None:
    """For a machine that is not the user's own: lock away these, and the built-in answers."""
    for path in filter(Path.exists, {*private, *sandbox.built_in_answers()}):
        path.chmod(path.stat().st_mode & stat.S_IRWXU)


def describe_confinement(confinement: Confinement) -> str:
    """A few sentences, the first of which names the means."""
    return _DESCRIPTIONS[confinement]


def kernel_can_confine() -> bool:
    """Found by trying, in a thread, since only the thread that asks is confined."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(sandbox.restrict, [], []).result()
