"""The sandbox: Linux's means of keeping code to a few folders, for good."""

import os
import site
import stat
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from katas.checking.workers.protocol import (
    MOST_FILE_BYTES,
    Conditions,
    Confinement,
    most_bytes_at_once,
)
from katas.checking.workers.resources import address_space_in_use
from katas.files.locations import COURSE, ENGINE, PACKAGE
from katas.pack.course import built_in_course

NOBODY = 65534  # A user, and a group, that owns nothing.

SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store")
SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")

_NO_NEW_PRIVILEGES = 38


def get_ready() -> None:
    """Do once, before any fork, what each of them would otherwise do."""
    readable_paths()
    import_module("katas.checking.workers.seccomp")


def confine(conditions: Conditions, *folders: Path) -> None:
    """Confine this process as the conditions say, before it starts any thread."""
    if conditions.confinement is Confinement.NONE:
        return
    import resource

    address_space = address_space_in_use() + most_bytes_at_once(conditions.limits)
    for kind, most in [
        (resource.RLIMIT_AS, address_space),
        (resource.RLIMIT_FSIZE, MOST_FILE_BYTES),
        (resource.RLIMIT_CORE, 0),
    ]:
        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(kind, (most, most))
    sys.dont_write_bytecode = True
    if conditions.confinement is Confinement.OTHER_USER:
        _become_nobody(folders)
    with suppress(OSError):
        # The watchdog reads our memory and time here. Left open, the folder keeps its identity.
        os.open("/proc/self", os.O_PATH)
    is_complete = restrict([*readable_paths(), Path("/proc/self")], folders)
    if conditions.confinement is Confinement.KERNEL and not is_complete:
        raise OSError("The code could not be confined.")
    os.environ.clear()
    os.environ.update(HOME=tempfile.gettempdir(), TMPDIR=tempfile.gettempdir())


def write_only_temporary_files() -> None:
    """From now on this thread can change no other files, and cannot start a process or open a
    socket. That holds as far as the system can see to it."""
    if sys.platform == "linux":
        restrict([Path("/")], [Path(tempfile.gettempdir())])


def restrict(readable: Iterable[Path], writable: Iterable[Path]) -> bool:
    """Apply Landlock and seccomp to this thread. Returns whether both took effect."""
    from katas.checking.workers import landlock, seccomp

    landlock.libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0)  # Both insist on it.
    version = 0
    with suppress(OSError):
        version = landlock.restrict(readable, [*writable, Path(os.devnull)])
    try:
        seccomp.restrict(may_truncate=version >= landlock.FIRST_TO_GUARD_TRUNCATING)
    except OSError:
        return False
    return version > 0


def anyone_can_run_this_python() -> bool:
    """Whether another user could import what has not been imported yet."""
    homes = (Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib"))
    folders = {folder for home in (*homes, PACKAGE) for folder in (home, *home.parents)}
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in folders)


def built_in_answers() -> set[Path]:
    """Whatever in our own package gives a kata away."""
    patterns = ("*/another_way.py", "*/mistakes.toml", "*/walkthrough.md", "*/__pycache__")
    in_katas = {path for pattern in patterns for path in COURSE.glob(pattern)}
    solutions = built_in_course().solutions or COURSE
    return {solutions, PACKAGE / "_bundled", PACKAGE / "grading", *in_katas}


@cache
def readable_paths() -> tuple[Path, ...]:
    """Python, its libraries, and what a suite may load late. No worked solution is among them."""
    places = {sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", *site.getsitepackages()}
    places |= {site.getusersitepackages(), *SHARED_LIBRARIES, *SYSTEM_FILES}
    places |= set(filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)))
    answers = built_in_answers()
    above = {folder for answer in answers for folder in answer.parents}

    def around_the_answers(path: Path) -> list[Path]:
        """Landlock has no way to say "all but", so list everything else."""
        if path in answers:
            return []
        if path not in above:
            return [path]
        inside = (child for child in path.iterdir() if not child.is_symlink())
        return [part for child in inside for part in around_the_answers(child)]

    roots = {Path(place).resolve() for place in places} | {PACKAGE, ENGINE}
    return tuple({path for root in roots for path in around_the_answers(root)})


def _become_nobody(folders: Iterable[Path]) -> None:
    for folder in folders:
        for path in (folder, *folder.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
