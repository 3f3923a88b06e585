"""Keys as they are pressed on a terminal, or a key a line from anything else."""

import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

END = "end of input"
ENTER = ("\n", "\r")
LEAVING = ("q", "\x03", "\x04", END)
END_OF_A_WORD_SECONDS = 0.35
POLL_SECONDS = 0.05

ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "5~": "page up", "6~": "page down"}
WINDOWS_ARROWS = {
    "H": "up",
    "P": "down",
    "M": "right",
    "K": "left",
    "I": "page up",
    "Q": "page down",
}


class Keys(SimpleQueue[str]):
    """Keys that wait to be obeyed. Words meant for another window are full of commands.

    So two keys that are no command make it wait for Enter, a dangerous key works only as the first
    after Enter or `?`, and a `y` counts only if no other letter follows it.
    """

    def __init__(self) -> None:
        self.come_singly = os.isatty(0)  # Or else a line at a time.
        self.is_first = True
        self._strays = 0  # How many in a row were no command.

    @property
    def is_typing(self) -> bool:
        return self._strays > 1

    def next(self, seconds: float) -> str:
        with suppress(Empty):
            return self.get(timeout=seconds)
        return ""

    def objection_to(self, key: str, commands: Container[str], dangerous: str) -> str:
        """Why this key is not to be obeyed, if it is not."""
        was_first, self.is_first = self.is_first, key in (*ENTER, "?")
        if self.is_typing and key not in ENTER:
            return (
                "Are you typing? Code goes in your editor, and commands go in another terminal. "
                "Press Enter to go on here."
            )
        if key in dangerous and self.come_singly and not was_first:
            self._strays += 1
            return f"To be sure that you are not typing a word: press Enter first, and then {key}."
        self._strays = 0 if key in commands else self._strays + 1
        return ""

    def is_yes(self, answer: str) -> bool:
        """After a `y`, this waits a moment for any key that is on its way."""
        deadline, key = time.monotonic() + END_OF_A_WORD_SECONDS, ""
        while answer == "y" and self.come_singly and not key and time.monotonic() < deadline:
            key = self.next(POLL_SECONDS)
        if key and key not in ENTER:
            self.put(key)
        is_yes = answer == "y" and key in ("", *ENTER, *LEAVING)
        self.is_first = is_yes or answer in ("n", "?", *ENTER)
        return is_yes


@contextmanager
def listening(on_key: Callable[[str], None]) -> Iterator[None]:
    """Call `on_key` from another thread for each key, and with `END` if there will be no more.

    Afterwards a terminal is free for another program to read.
    """
    is_terminal, stop = os.isatty(0), threading.Event()

    def listen() -> None:
        with suppress(OSError):
            for key in _presses(stop) if is_terminal else _lines():
                on_key(key.lower())
        if not stop.is_set():
            on_key(END)

    with _unbuffered(is_terminal):
        (thread := threading.Thread(target=listen, daemon=True)).start()
        try:
            yield
        finally:
            stop.set()
            if is_terminal:
                thread.join(timeout=1)


def keys_in(burst: bytes) -> list[str]:
    """A function key, or code pasted into the wrong window, is not a row of commands."""
    text = burst.decode(errors="ignore")
    if text.startswith("\x1b"):
        sequences = (part[1:] for part in text.split("\x1b") if part.startswith(("[", "O")))
        return [ARROWS[sequence] for sequence in sequences if sequence in ARROWS]
    return list(text) if len(burst) <= 4 else []


def _lines() -> Iterator[str]:
    # Not `sys.stdin`: Python cannot shut down while a thread holds that stream's lock.
    with open(0, "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            word = line.decode(errors="replace").strip().lower()
            is_a_command = word.isalpha() and (word[0] != "y" or word in ("y", "yes"))
            yield word[0] if is_a_command else "?" if word else "\n"


def _presses(stop: threading.Event) -> Iterator[str]:
    while not stop.is_set():
        if sys.platform == "win32":
            import msvcrt

            if not msvcrt.kbhit():
                stop.wait(POLL_SECONDS / 5)
            elif (key := msvcrt.getwch()) not in "\0\xe0":
                yield key
            elif arrow := WINDOWS_ARROWS.get(msvcrt.getwch()):  # Such keys come in two parts.
                yield arrow
        elif select.select([0], [], [], POLL_SECONDS)[0]:
            if not (burst := os.read(0, 4096)):
                return
            yield from keys_in(burst)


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
