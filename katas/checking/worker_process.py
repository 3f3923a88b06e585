"""One worker, as seen by the process that started it."""

import atexit
import json
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from katas.checking.hard_stop import OUT_OF_CPU_TIME
from katas.locations import COURSE

CAN_FORK = hasattr(os, "fork")
SILENCE_SECONDS = 30
LONGEST_WAIT = 0.5  # A wait that lasts longer was suspended, as by Ctrl-Z, and counts as this.
MOST_REPLY_BYTES = 2**20
MOST_SAID_BYTES = 20_000

# All that a private worker is told of the environment: what Python needs in order to start.
NEEDED = {
    *("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PYTHONPYCACHEPREFIX"),
    *("PYTHONDONTWRITEBYTECODE", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SYSTEMROOT"),
}


class WorkerProcess:
    """Starts a worker, passes messages, and ends it along with everything that it started.

    A learner's code can write to the pipe that replies come through. So each job has a password,
    and a line that does not start with it is only something that was said.
    """

    def __init__(
        self,
        program: str = "katas.checking.worker",
        *,
        fork: bool = False,
        private: bool = False,
        options: Sequence[str] = (),
        variables: dict[str, str] | None = None,
    ) -> None:
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("PYTEST_") and name not in ("PYTHONOPTIMIZE", "PYTHONWARNINGS")
        }
        if private:
            environment = {name: environment[name] for name in NEEDED & environment.keys()}
        # One hash seed gives sets one order, and so the same code one verdict.
        environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONHASHSEED": "0"}
        environment |= variables or {}
        options = [*options, "--fork"] if fork else options
        self._password, self._room_to_say = os.urandom(16).hex(), MOST_SAID_BYTES
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", program, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=COURSE,
            env=environment,
            # Ctrl-C is for us alone. In a worker it would be taken for the learner's own error.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # On Windows.
        )
        self._replies: SimpleQueue[dict[str, Any]] = SimpleQueue()
        threading.Thread(target=self._read_replies, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def prepare(self, kata: str) -> None:
        self.send({"prepare": kata})

    def order(self, order: dict[str, Any], *details: dict[str, Any]) -> None:
        self._password, self._room_to_say = os.urandom(16).hex(), MOST_SAID_BYTES
        self.send(order | {"password": self._password}, *details)

    def listen(self, until: str, seconds: float = math.inf) -> dict[str, Any]:
        """The last reply of each kind, up to the kind `until` or the worker's end, `ended`.

        All other output is in `said`. A worker that falls silent or takes too long is killed.
        """
        heard: dict[str, Any] = {"said": ""}
        waited = last_reply = 0.0
        while until not in heard and "ended" not in heard:
            began = time.monotonic()
            reply = self._receive()
            waited += min(time.monotonic() - began, LONGEST_WAIT)
            if reply is not None:
                heard |= reply | {"said": heard["said"] + reply.get("said", "")}
                last_reply = waited
            if waited > min(last_reply, seconds) + SILENCE_SECONDS:
                heard |= {"ended": "worker", "stuck": True}
        if heard.get("ended") == "worker":
            self.kill()
            if -self._process.returncode == OUT_OF_CPU_TIME:
                heard["stuck"] = True
        return heard

    def kill(self) -> None:
        assert self._process.stdin
        if self._process.stdin.closed:
            return
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _receive(self) -> dict[str, Any] | None:
        try:
            reply = self._replies.get(timeout=LONGEST_WAIT)
        except Empty:
            return None
        if reply.get("ended") == "worker":
            self._replies.put(reply)  # Whoever listens next must not wait for it either.
        return reply

    def send(self, *lines: dict[str, Any]) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If the worker has gone, `listen` says so.
            self._process.stdin.write("".join(f"{json.dumps(line)}\n" for line in lines).encode())
            self._process.stdin.flush()

    def _read_replies(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while line := pipe.readline(MOST_REPLY_BYTES):
                password = self._password.encode()
                if line.startswith(password):
                    with suppress(ValueError, RecursionError):
                        self._replies.put(json.loads(line.removeprefix(password)))
                elif self._room_to_say > 0 and line.strip():
                    said, self._room_to_say = (
                        line[: self._room_to_say],
                        self._room_to_say - len(line),
                    )
                    self._replies.put({"said": said.decode(errors="replace")})
        self._replies.put({"ended": "worker"})


_started_early: list[WorkerProcess] = []


def start_early() -> None:
    """Start a worker now, so that it loads pytest while this process loads everything else."""
    _started_early.append(worker := WorkerProcess(fork=CAN_FORK))
    atexit.register(worker.kill)


def take_worker(*, fork: bool) -> WorkerProcess:
    return _started_early.pop() if _started_early and fork == CAN_FORK else WorkerProcess(fork=fork)
