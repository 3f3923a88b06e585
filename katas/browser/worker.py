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
from katas.errors import UsageError
from katas.learning.pages import instead_of_a_hint
from katas.learning.state import Result
from katas.pack.course import built_in_course
from katas.pack.program import Program
from katas.verdict.blocks import verdict_blocks
from katas.verdict.data import Status, Verdict
from reference_engine import BlackjackError, Shoe

if TYPE_CHECKING:
    from katas.browser.checker import BrowserChecker
    from katas.browser.table import Scene, Sitting


class Worker:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._course = built_in_course()
        self._sitting: Sitting | None = None

    def reply(self, question: str, arguments: str) -> str:
        try:
            return json.dumps({"answer": getattr(self, question)(**json.loads(arguments))})
        except (UsageError, BlackjackError) as error:
            return json.dumps({"refusal": str(error)})

    # Katas.

    def prepare(self, name: str) -> None:
        self._checker.prepare(self._course.find(name))

    def check(self, name: str, work: Work, cut_short: dict[str, Any]) -> dict[str, Any]:
        """Check a kata, after any earlier ones that it imports and whose results are out of date.

        `cut_short` has the last news of each kata that has already ended Python in this check.
        """
        from katas.browser.checker import last_verdict

        results = {}

        def run(program: Program, explain: bool = True) -> Verdict:
            heard = cut_short.get(program.kata.name)
            verdict = last_verdict(heard) if heard else self._checker.run(program, explain)
            results[verdict.name] = asdict(Result.of(verdict, program)) | {
                "task": verdict.hint_task
            }
            return verdict

        def passes(program: Program) -> bool:
            return (known_status(work, program) or run(program, False).status) is Status.PASSED

        course = self._course
        verdict = run(Program.trusting(code_folder(course, work), course.find(name), passes))
        return {
            "blocks": list(map(asdict, verdict_blocks(verdict))),
            "instead_of_a_hint": instead_of_a_hint(verdict),
            "results": results,
        }

    @cached_property
    def _checker(self) -> "BrowserChecker":
        from katas.browser.checker import BrowserChecker

        return BrowserChecker(self._host)

    # Zips.

    def pack(self, work: Work, current: str, path: str) -> None:
        archive.pack(self._course, work, current, Path(path))

    def unpack(self, path: str) -> dict[str, Any]:
        return asdict(archive.unpack(self._course, Path(path)))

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
