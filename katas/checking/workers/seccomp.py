"""Linux's seccomp, with which a process gives up system calls for good.

It closes what Landlock leaves open: sockets that lead anywhere, new processes, reaching other
processes, and changing a file's permissions or times. It also closes two gaps in older versions of
Landlock: emptying a file without opening it for writing, and having the kernel signal another
process. The filter's form is in seccomp(2).
"""

import ctypes
import errno
import os
import platform
import struct
import sys
from collections.abc import Sequence

from katas.checking.workers.landlock import system_call

# The kernel's name for each processor, and its column in the tables below.
_PROCESSORS = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}

_SECCOMP, _CAPSET, _CLONE = (317, 277), (126, 91), (56, 220)
_SOCKETPAIR, _TRUNCATE = (53, 199), (76, 45)
# fmt: off
_REFUSED = {
    "socket": (41, 198), "io_uring_setup": (425, 425),

    "fork": (57, None), "vfork": (58, None), "execve": (59, 221), "execveat": (322, 281),
    "setsid": (112, 157), "setpgid": (109, 154), "unshare": (272, 97),

    "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271),
    "tkill": (200, 130), "rt_sigqueueinfo": (129, 138), "rt_tgsigqueueinfo": (297, 240),
    "pidfd_open": (434, 434), "pidfd_send_signal": (424, 424), "setpriority": (141, 140),
    "ioprio_set": (251, 30), "sched_setparam": (142, 118), "sched_setscheduler": (144, 119),
    "sched_setattr": (314, 274),

    "shmget": (29, 194), "shmat": (30, 196), "semget": (64, 190), "msgget": (68, 186),
    "mq_open": (240, 180), "add_key": (248, 217), "request_key": (249, 218), "keyctl": (250, 219),

    "fallocate": (285, 47),
}
# These do nothing, and say that they did it. `shutil.copy` ends with them, and a filter cannot tell
# a scratch file from any other.
_IGNORED = {
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7), "setxattrat": (463, 463),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16),
    "removexattrat": (466, 466),
}
# fmt: on
# These name a process first, and may name only this one: by its id, or as 0.
_OWN_ID_ONLY = {"kill": (62, 129), "tgkill": (234, 131)}
_ZERO_ONLY = {"prlimit64": (302, 261), "sched_setaffinity": (203, 122)}
# These are refused with some second arguments: those that choose whom a file's signals go to.
_SETTING_AN_OWNER = {
    "fcntl": ((72, 25), (8, 15)),  # F_SETOWN and F_SETOWN_EX.
    "ioctl": ((16, 29), (0x8901, 0x8902)),  # FIOSETOWN and SIOCSPGRP.
}
_OPENING = {"open": ((2, None), 1), "openat": ((257, 56), 2)}  # With the place of their flags.
_O_TRUNC, _O_WRONLY, _O_RDWR = 0o1000, 1, 2
# A filter cannot see the flags of these. Told that they are missing, the C library uses others.
_HIDDEN_FLAGS = {"clone3": 435, "openat2": 437}
_CLONE_THREAD = 0x10000
_SOCKET_KIND, _STREAM = 0xF, 1
_X32_CALLS = 0x40000000

_LOAD, _KEEP_BITS, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = (
    0x20,
    0x54,
    0x15,
    0x35,
    0x45,
    0x06,
)
_NUMBER, _PROCESSOR, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000


def restrict(*, may_truncate: bool = False) -> None:
    """Install the filter, and if this is root, give up root's powers."""
    if platform.machine() not in _PROCESSORS or sys.maxsize < 2**32:
        raise OSError(errno.ENOSYS, "There is no table of system calls for this processor.")
    processor, column = _PROCESSORS[platform.machine()]
    header = ctypes.create_string_buffer(struct.pack("=Ii", 0x20080522, 0))
    system_call(_CAPSET[column], ctypes.addressof(header), bytes(24))
    steps = _filter(processor, column, may_truncate)
    code = ctypes.create_string_buffer(b"".join(steps))
    system_call(_SECCOMP[column], 1, 0, struct.pack("HP", len(steps), ctypes.addressof(code)))


def _filter(processor: int, column: int, may_truncate: bool) -> list[bytes]:
    allow, refuse = _step(_RETURN, _ALLOW), _step(_RETURN, _FAIL_WITH | errno.EPERM)

    def on_call(number: int | None, *then: bytes) -> list[bytes]:
        return [] if number is None else [_step(_IF_EQUAL, number, skip_if_not=len(then)), *then]

    def only_if(test: int, value: int) -> list[bytes]:
        return [_step(_LOAD, _FIRST_ARGUMENT), _step(test, value, skip_if_not=1), allow, refuse]

    def unless(argument: int, values: Sequence[int], bits: int = 0xFFFFFFFF) -> list[bytes]:
        tests = [s for value in values for s in (_step(_IF_EQUAL, value, skip_if_not=1), refuse)]
        return [
            _step(_LOAD, _FIRST_ARGUMENT + 8 * argument),
            _step(_KEEP_BITS, bits),
            *tests,
            allow,
        ]

    # The same calls have other numbers for a 32-bit program, so none of those is let through.
    steps = [_step(_LOAD, _PROCESSOR), _step(_IF_EQUAL, processor, skip_if_so=1), refuse]
    steps += [_step(_LOAD, _NUMBER), _step(_IF_AT_LEAST, _X32_CALLS, skip_if_not=1), refuse]
    for numbers in _REFUSED.values():
        steps += on_call(numbers[column], refuse)
    for numbers in _IGNORED.values():
        steps += on_call(numbers[column], _step(_RETURN, _FAIL_WITH | 0))
    if not may_truncate:
        steps += on_call(_TRUNCATE[column], refuse)
    # `asyncio` needs a pair of streams. A pair of any other kind could send to a third socket.
    other_kinds = [kind for kind in range(_SOCKET_KIND + 1) if kind != _STREAM]
    steps += on_call(_SOCKETPAIR[column], *unless(1, other_kinds, bits=_SOCKET_KIND))
    for numbers in _OWN_ID_ONLY.values():
        steps += on_call(numbers[column], *only_if(_IF_EQUAL, os.getpid()))
    for numbers in _ZERO_ONLY.values():
        steps += on_call(numbers[column], *only_if(_IF_EQUAL, 0))
    for numbers, commands in _SETTING_AN_OWNER.values():
        steps += on_call(numbers[column], *unless(1, commands))
    # With neither of the two flags for writing, or with both, Landlock asks for no right to write.
    both = _O_TRUNC | _O_WRONLY | _O_RDWR
    for numbers, flags in _OPENING.values():
        steps += on_call(numbers[column], *unless(flags, (_O_TRUNC, both), bits=both))
    for number in _HIDDEN_FLAGS.values():
        steps += on_call(number, _step(_RETURN, _FAIL_WITH | errno.ENOSYS))
    steps += on_call(_CLONE[column], *only_if(_IF_ANY_BIT, _CLONE_THREAD))
    return [*steps, allow]


def _step(operation: int, value: int, *, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("=HBBI", operation, skip_if_so, skip_if_not, value)
