"""The sandbox: it keeps a stranger's code to one folder for good, as far as this system allows."""

import os
import site
import sys
import sysconfig
import tempfile
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from katas.checking.running.limits import Limits
from katas.checking.workers.resources import address_space_in_use
from katas.files.locations import COURSE, ENGINE, PACKAGE
from katas.pack.course import built_in_course

MOST_FILE_BYTES = 10 * 2**20

SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store")
SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")

_NO_NEW_PRIVILEGES = 38
_REFUSED_EVENTS = {
    *("os.fork", "os.forkpty", "os.exec", "os.spawn", "os.posix_spawn", "os.system"),
    *("os.startfile", "subprocess.Popen", "os.kill", "os.killpg", "socket.__new__"),
}


def get_ready() -> None:
    """Do once, before any fork, what each of them would otherwise do."""
    if sys.platform == "linux":
        readable_paths()
        import_module("katas.checking.workers.seccomp")


def confine(folder: Path, limits: Limits) -> list[str]:
    """Confine this process, before it starts any thread. Returns the means that took effect."""
    for name in os.environ.keys() - {"SYSTEMROOT"}:  # Windows needs it to import `asyncio`.
        del os.environ[name]
    os.environ.update(HOME=str(folder), TMPDIR=str(folder))
    tempfile.tempdir = str(folder)
    sys.dont_write_bytecode = True
    means = _confine_on_linux(folder, limits) if sys.platform == "linux" else []
    if "seccomp" not in means:
        sys.addaudithook(_refuse_processes_and_sockets)
    return means


def describe_confinement(means: list[str] | None) -> str:
    """A few sentences on what `confine` achieved. None stands for not having asked."""
    if means is None:
        return "None: it was turned off. Students' code could do whatever you can."
    landlock = max((int(m.split()[1]) for m in means if m.startswith("Landlock")), default=0)
    files = (
        "could read only Python and its own files, and write only in a scratch folder"
        if landlock
        else "COULD read and write your files, other submissions included"
    )
    rest, gaps = "could not use the network, start processes or signal others", []
    if "seccomp" not in means:
        rest = "was kept from the network and from starting processes only by a guard in Python"
        gaps += ["empty any file that you can write"] * (0 < landlock < 3)
        gaps += ["change your files' permissions"] * (landlock > 0)
        gaps += ["signal your other processes"] * (landlock < 6)
    return (
        f"{' and '.join(means) or 'None from the operating system'}. Students' code {files}. "
        f"It {rest}, and was not given your environment variables."
    ) + "".join(f" It COULD {gap}." for gap in gaps)


@cache
def readable_paths() -> tuple[Path, ...]:
    """Python, its libraries, and what a suite may load late. No worked solution is among them."""
    places = {sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", *site.getsitepackages()}
    places |= {site.getusersitepackages(), *SHARED_LIBRARIES, *SYSTEM_FILES}
    places |= set(filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)))
    answers = {built_in_course().solutions or COURSE, PACKAGE / "_bundled", PACKAGE / "grading"}
    answers |= {*COURSE.glob("*/another_way.py"), *COURSE.glob("*/mistakes.toml")}
    answers |= {*COURSE.glob("*/__pycache__")}
    above = {folder for answer in answers for folder in answer.parents}

    def around_the_answers(path: Path) -> list[Path]:
        """Landlock has no way to say "all but", so list everything else."""
        if path in above:
            inside = (child for child in path.iterdir() if not child.is_symlink())
            return [part for child in inside for part in around_the_answers(child)]
        return [] if path in answers else [path]

    roots = {Path(place).resolve() for place in places} | {PACKAGE, ENGINE}
    return tuple({path for root in roots for path in around_the_answers(root)})


def _confine_on_linux(folder: Path, limits: Limits) -> list[str]:
    import resource

    from katas.checking.workers import landlock, seccomp

    # The watchdog stops at the limit. This is for one allocation too large to see coming.
    address_space = address_space_in_use() + 2 * limits.memory_bytes + 2**28
    for kind, most in [
        (resource.RLIMIT_AS, address_space),
        (resource.RLIMIT_FSIZE, MOST_FILE_BYTES),
        (resource.RLIMIT_CORE, 0),
    ]:
        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(kind, (most, most))

    means = []
    landlock.libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0)  # Both of the next two insist on it.
    with suppress(OSError):
        # The watchdog reads our memory and time here. Left open, the folder keeps its identity.
        os.open("/proc/self", os.O_PATH)
    with suppress(OSError):
        readable = [*readable_paths(), Path("/proc/self")]
        means.append(f"Landlock {landlock.restrict(readable, [folder, Path(os.devnull)])}")
    with suppress(OSError):
        seccomp.restrict()
        means.append("seccomp")
    return means


def _refuse_processes_and_sockets(event: str, arguments: tuple[object, ...]) -> None:
    if event in _REFUSED_EVENTS:
        raise PermissionError(f"{event} is not allowed here")
