"""What the page may ask of Python. docs/scripts/worker.js passes each question on, as JSON.

A question such as `bench.check` names a part of `Worker` and one of its methods. The reply is
`{"answer": ...}`, or `{"refusal": MESSAGE}` for bad input. Each part is imported when it is first
asked for, since a browser compiles every module afresh, and only the bench needs pytest.
"""

import json
from dataclasses import asdict
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from katas.browser.host import Host
from katas.files.errors import UsageError
from katas.pack.course import built_in_course

if TYPE_CHECKING:
    from katas.browser.bench import Bench
    from katas.browser.table import Seat


class Worker:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._course = built_in_course()  # A site installs its own course in that place.

    def reply(self, question: str, arguments: str) -> str:
        try:
            return json.dumps({"answer": attrgetter(question)(self)(**json.loads(arguments))})
        except UsageError as error:
            return json.dumps({"refusal": str(error)})

    @cached_property
    def bench(self) -> "Bench":
        from katas.browser.bench import Bench

        return Bench(self._host, self._course)

    def unpack(self, path: str) -> dict[str, object]:
        from katas.browser.archive import unpack

        return asdict(unpack(self._course, Path(path)))

    @cached_property
    def table(self) -> "Seat":
        from katas.browser.table import Seat

        return Seat(self._host, self._course)
