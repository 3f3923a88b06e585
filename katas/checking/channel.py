"""A worker's end of the pipes to the process that started it. `worker_process` is the other end."""

import faulthandler
import io
import json
import os
import sys
import threading
from dataclasses import asdict
from pathlib import Path


class Channel:
    """Orders in and replies out, one JSON object a line.

    Each reply has the latest order's password in front. If Python itself is stuck or crashes,
    `faulthandler` writes its last words between them.
    """

    def __init__(self) -> None:
        self.orders = io.FileIO(os.dup(0))  # With no buffer, so that it never reads ahead.
        self.replies = os.fdopen(os.dup(1), "wb")
        self.password = ""
        self._replying = threading.Lock()

    def step_aside(self, folder: Path) -> None:
        """Take the pipes out of the way of the learner's code, which is about to run here."""
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        if folder.is_dir():
            os.chdir(folder)
        sys.argv = [""]
        sys.breakpointhook = lambda *arguments, **options: None
        faulthandler.enable(self.replies)

    def reply(self, **reply: object) -> None:
        with self._replying:
            # The first line end finishes anything that the learner's code wrote here.
            self.replies.write(f"\n{self.password}{json.dumps(reply, default=asdict)}\n".encode())
            self.replies.flush()
