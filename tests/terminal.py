"""A program running in a pseudo-terminal, for tests and benchmarks to type at."""

import os
import re
import select
import subprocess
import time
from contextlib import suppress
from pathlib import Path

ESCAPES = re.compile(r"\x1b\[[0-9;?<>=]*[ $]?[a-zA-Z]")


class Terminal:
    def __init__(self, command, cwd, size=(40, 120), **environment):
        import termios

        self.fd, self.device = os.openpty()
        termios.tcsetwinsize(self.fd, size)
        self.raw = b""
        self._read_to = 0
        overriding = ("NO_COLOR", "COLUMNS", "LINES")
        inherited = {name: value for name, value in os.environ.items() if name not in overriding}
        self.process = subprocess.Popen(
            command,
            cwd=cwd,
            env=inherited | {"TERM": "xterm"} | environment,
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        self.process.kill()
        os.close(self.fd)
        os.close(self.device)

    def press(self, keys):
        os.write(self.fd, keys.encode())

    def expect(self, text, seconds=30):
        """Wait for `text` among what has not been read yet, and return all that is new."""
        deadline = time.monotonic() + seconds
        while text not in (
            new := ESCAPES.sub("", self.raw[self._read_to :].decode(errors="ignore"))
        ):
            assert time.monotonic() < deadline, f"{text!r} did not appear in:\n{new}"
            if select.select([self.fd], [], [], 0.1)[0]:
                self.raw += os.read(self.fd, 65536)
        self._read_to = len(self.raw)
        return new


def family(pid):
    """A process and all its descendants that are running, on Linux."""
    try:
        if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z"):
            return []
        children = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return []
    return [pid, *(member for child in " ".join(children).split() for member in family(int(child)))]
