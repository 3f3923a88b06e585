"""What Python needs from the script that runs it, which is docs/scripts/worker.js."""

import json
from typing import Protocol


class Host(Protocol):
    def post(self, news: str) -> None:
        """Send the page a JSON object, without waiting for the question in hand to be answered."""

    def memory_in_use(self) -> int:
        """In bytes."""

    def ring(self, ringing: bool) -> None:
        """Start or stop sending SIGINT twenty times a second."""

    def is_wanted(self) -> bool:
        """Whether the page still wants all of the answer to the question in hand."""


def tell(host: Host, **news: object) -> None:
    """Say how far a run has got. Even no news shows the page that Python is alive."""
    host.post(json.dumps(news))
