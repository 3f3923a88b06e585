"""What the page may ask of Python. docs/scripts/worker.js passes each question on, as JSON.

A question names a method of `Worker` and gives its arguments. The reply is `{"answer": ...}`, or
`{"refusal": MESSAGE}` for bad input. pytest is imported late, because the table does not need it.
"""

import json
import secrets
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from katas.browser import archive
from katas.browser.host import Host
from katas.browser.work import Work, code_folder, known_status
from katas.checking.catalog import find_kata
from katas.checking.message import verdict_lines
from katas.checking.verdict import Status
from katas.errors import UsageError
from katas.learning.pages import instead_of_a_hint
from katas.learning.progress import result_of
from reference_engine import BlackjackError, Shoe

if TYPE_CHECKING:
    from katas.browser.checker import BrowserChecker
    from katas.browser.table import Scene, Sitting

UNWRAPPED = 500  # A width that leaves each paragraph on one line, for the page to wrap.


class Worker:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._sitting: Sitting | None = None

    def reply(self, question: str, arguments: str) -> str:
        try:
            return json.dumps({"answer": getattr(self, question)(**json.loads(arguments))})
        except (UsageError, BlackjackError) as error:
            return json.dumps({"refusal": str(error)})

    # Katas.

    def prepare(self, name: str) -> None:
        self._checker.prepare(find_kata(name))

    def check(self, name: str, work: Work, cut_short: dict[str, Any]) -> dict[str, Any]:
        """Check a kata, after any earlier ones that it imports and whose results are out of date.

        `cut_short` has the last news of each kata that has already ended Python in this check.
        """
        from katas.browser.checker import last_verdict

        kata, folder = find_kata(name), code_folder(work)
        results, trusted = {}, list[str]()
        for each in [*folder.earlier_katas(kata), kata]:
            status = None if each == kata else known_status(work, each, folder)
            if status is None:
                heard = cut_short.get(each.name)
                verdict = last_verdict(heard) if heard else self._checker.run(folder, each, trusted)
                status, task = verdict.status, verdict.task and verdict.task.number
                results[each.name] = asdict(result_of(verdict, folder)) | {"task": task}
            if status is Status.PASSED:
                trusted = [*trusted, each.name]
        return {
            "lines": [line._asdict() for line in verdict_lines(verdict, UNWRAPPED)],
            "place": verdict.failure and verdict.failure.place and asdict(verdict.failure.place),
            "instead_of_a_hint": instead_of_a_hint(verdict),
            "results": results,
        }

    @cached_property
    def _checker(self) -> "BrowserChecker":
        from katas.browser.checker import BrowserChecker

        return BrowserChecker(self._host)

    # Zips.

    def pack(self, work: Work, current: str, path: str) -> None:
        archive.pack(work, current, Path(path))

    def unpack(self, path: str) -> dict[str, Any]:
        return asdict(archive.unpack(Path(path)))

    # The table.

    def sit(self, seed: int | None) -> "Scene":
        from katas.browser.table import RULES, Sitting

        shoe = Shoe.shuffled(RULES.decks, secrets.randbits(32) if seed is None else seed)
        self._sitting = Sitting(shoe)
        return self._sitting.scene()

    def deal(self, bet: int) -> "Scene":
        return self._seat().deal(bet)

    def play(self, move: str) -> "Scene":
        return self._seat().play(move)

    def _seat(self) -> "Sitting":
        if self._sitting is None:
            raise UsageError("The game was interrupted. Start again.")
        return self._sitting
