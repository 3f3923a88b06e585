"""Linux's Landlock, with which a process gives up its access to files for good.

The three system calls are described in landlock(7).
"""

import ctypes
import errno
import os
import struct
from collections.abc import Iterable
from pathlib import Path

FIRST_TO_GUARD_TRUNCATING = 3  # A version of Landlock.

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # The same on every processor.
_ASK_VERSION = _PATH_BENEATH = 1

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER = 1, 2, 4, 8
_MAKE_DEVICE = 1 << 6 | 1 << 11
_TRUNCATE = 1 << 14
_FILE_RIGHTS = _WRITE_FILE | _READ_FILE | _TRUNCATE  # The others apply only to a folder.

libc = ctypes.CDLL(None, use_errno=True)


def system_call(number: int, *arguments: int | bytes | None) -> int:
    wide = (ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
    result: int = libc.syscall(ctypes.c_long(number), *wide)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def restrict(readable: Iterable[Path], writable: Iterable[Path]) -> int:
    """Allow only these paths and what is below them. Returns the kernel's version of Landlock."""
    if os.environ.get("KATAS_NO_LANDLOCK"):
        raise OSError(errno.ENOSYS, "Landlock has been switched off.")
    version = system_call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    # Each version can withhold more, and an older one refuses rights that it does not know.
    every_right = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1
    tcp = 0b11 if version >= 4 else 0  # Listening and connecting.
    outside_the_process = 0b11 if version >= 6 else 0  # Abstract sockets and signals.
    withheld = struct.pack("=QQQ", every_right, tcp, outside_the_process)
    ruleset = system_call(_CREATE_RULESET, withheld, len(withheld), 0)
    try:
        for path in readable:
            _allow(ruleset, path, _READ_FILE | _READ_FOLDER)
        for path in writable:
            _allow(ruleset, path, every_right & ~(_EXECUTE | _MAKE_DEVICE))
        system_call(_RESTRICT_SELF, ruleset, 0)
    finally:
        os.close(ruleset)
    return version


def _allow(ruleset: int, path: Path, rights: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH)
    except OSError:
        return  # This system does not have it.
    try:
        rights &= -1 if path.is_dir() else _FILE_RIGHTS
        system_call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    finally:
        os.close(descriptor)
