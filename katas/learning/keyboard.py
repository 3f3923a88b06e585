"""Keys as they are pressed on a terminal, or a key a line from anything else."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

END = "end of input"


@contextmanager
def listening(on_key: Callable[[str], None]) -> Iterator[None]:
    """Call `on_key` from another thread for each key, and last with `END`."""

    def listen(keys: Iterator[str]) -> None:
        with suppress(OSError):
            for key in keys:
                on_key(key.lower())
        on_key(END)

    is_terminal = os.isatty(0)
    with _unbuffered(is_terminal):
        keys = _presses() if is_terminal else _lines()
        threading.Thread(target=listen, args=[keys], daemon=True).start()
        yield


def _lines() -> Iterator[str]:
    # Not `sys.stdin`: Python cannot shut down while a thread holds that stream's lock.
    with open(0, "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            yield line.decode(errors="replace").strip()[:1] or "\n"


def _presses() -> Iterator[str]:
    if sys.platform == "win32":
        import msvcrt

        while True:
            key = msvcrt.getwch()
            if key in "\0\xe0":  # An arrow or a function key, which comes in two parts.
                msvcrt.getwch()
            else:
                yield key
    while burst := os.read(0, 4096):
        # An arrow or function key, or code pasted into the wrong window, is not a row of commands.
        if len(burst) <= 4 and not burst.startswith(b"\x1b"):
            yield from burst.decode(errors="ignore")


@contextmanager
def _unbuffered(is_terminal: bool) -> Iterator[None]:
    if sys.platform == "win32" or not is_terminal:
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(0)

    def take_over(*_: object) -> None:
        with suppress(termios.error):
            tty.setcbreak(0, termios.TCSANOW)

    # After Ctrl-Z and `fg`, the shell has put the terminal back as it likes it.
    on_resuming = signal.signal(signal.SIGCONT, take_over)
    try:
        take_over()
        yield
    finally:
        signal.signal(signal.SIGCONT, on_resuming)
        with suppress(termios.error):  # The terminal may have been closed.
            termios.tcsetattr(0, termios.TCSANOW, before)
