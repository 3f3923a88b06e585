"""`.kata/state.json`: where the learner is. Nothing in it is precious, since the code tells all."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, ClassVar, Self

from katas.files.errors import UsageError
from katas.files.writing import format_json, write_text
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.data import Status, Verdict
from katas.verdict.hunt import Hunt

FORMAT = 1  # Of the whole workspace.


@dataclass(frozen=True)
class Result:
    """How a kata did when its code and suite had this fingerprint."""

    fingerprint: str
    status: Status
    held: int
    total: int
    files: tuple[str, ...] = ()  # Those that the code opened.
    checksum: int = 0  # Of those.

    @classmethod
    def of(cls, verdict: Verdict, program: Program) -> Self:
        score = verdict.status, verdict.held, len(verdict.rules)
        checksum = program.folder.checksum(verdict.files)
        return cls(program.fingerprint, *score, verdict.files, checksum)

    def is_of(self, program: Program) -> bool:
        is_same_code = self.fingerprint == program.fingerprint
        return is_same_code and self.checksum == program.folder.checksum(self.files)


@dataclass(frozen=True)
class HuntResult:
    """How the learner's own tests did when they and the bugs had this fingerprint."""

    fingerprint: str
    valid: bool
    caught: int
    total: int

    @classmethod
    def of(cls, hunt: Hunt, folder: CodeFolder, kata: Kata) -> Self:
        return cls(hunt_fingerprint(folder, kata), hunt.valid, hunt.caught, hunt.total)


def hunt_fingerprint(folder: CodeFolder, kata: Kata) -> str:
    tests = sorted(item for item in folder.with_own_tests(kata).items() if item[1] is not None)
    return sha256(repr((tests, kata.optional_text("mistakes.toml"))).encode()).hexdigest()[:32]


@dataclass
class State:
    FILE: ClassVar = ".kata/state.json"

    current: str = ""  # The kata being worked on.
    hints: dict[str, int] = field(default_factory=dict)  # How many were shown, by "kata/task".
    results: dict[str, Result] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)  # Digests from before `.written.json`.
    course: str = ""  # The folder that the course came from, unless it is the built-in one.
    hunts: dict[str, HuntResult] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """The state in this file, or None if it is missing or damaged."""
        try:
            data = json.loads(path.read_bytes())
            if data["format"] > FORMAT:
                raise UsageError(
                    f"This workspace has format {data['format']}, and this release of Blackjack "
                    f"Katas reads format {FORMAT}. Install the newer release. Nothing was changed."
                )
            return cls(
                str(data["current"]),
                {key: max(int(count), 0) for key, count in data["hints"].items()},
                {name: _result(**result) for name, result in data["results"].items()},
                dict(data["given"].items()),
                str(data.get("course", "")),
                {name: HuntResult(**result) for name, result in data.get("hunts", {}).items()},
            )
        except (
            OSError,
            KeyError,
            TypeError,
            ValueError,
            AttributeError,
            OverflowError,
            RecursionError,
        ):
            return None

    def write(self, path: Path) -> None:
        path.parent.mkdir(exist_ok=True)
        write_text(path, format_json({"format": FORMAT, **asdict(self)}))


def _result(
    fingerprint: Any, status: Any, held: Any, total: Any, files: Any = (), checksum: Any = 0
) -> Result:
    names = tuple(map(str, files))
    return Result(str(fingerprint), Status(status), int(held), int(total), names, int(checksum))
