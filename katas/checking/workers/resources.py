"""What the operating system says of this process's memory and time."""

import os
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ADDRESS_SPACE_BYTES = 2**30  # Against one huge allocation, which no watchdog sees coming.


def memory_in_use() -> int:
    """This process's memory in bytes, or its peak where only that is known."""
    if sys.platform == "linux":
        return _linux_memory()[1]
    return peak_memory()


def peak_memory() -> int:
    """The most memory that this process has had."""
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS: two 32-bit numbers, and then eight sizes with the peak first.
        counters = ctypes.create_string_buffer(struct.calcsize("2I8N"))
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, counters, len(counters))
        return int(struct.unpack("2I8N", counters.raw)[2])
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def address_space_in_use() -> int:
    return _linux_memory()[0]


def seconds_queueing(thread: int) -> float | None:
    """How long a thread of ours has been ready to run with no processor free, if that is known."""
    try:
        return int(Path(f"/proc/self/task/{thread}/schedstat").read_bytes().split()[1]) / 1e9
    except (OSError, IndexError):
        return None


@contextmanager
def address_space_limit(memory_bytes: int) -> Iterator[None]:
    """On Linux, make allocations far past the code's allowance raise `MemoryError`."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    limit = address_space_in_use() + max(ADDRESS_SPACE_BYTES, 3 * memory_bytes)
    if soft == resource.RLIM_INFINITY or limit < soft:
        resource.setrlimit(resource.RLIMIT_AS, (limit, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (soft, hard))


def _linux_memory() -> list[int]:
    """The address space and the resident size."""
    try:
        pages = Path("/proc/self/statm").read_bytes().split()[:2]
    except OSError:
        return [ADDRESS_SPACE_BYTES, 0]
    return [int(count) * os.sysconf("SC_PAGE_SIZE") for count in pages]
