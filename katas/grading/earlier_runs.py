"""What earlier runs into a results folder did, read back from each one's results.json."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, ValidationError, convert, field

RESULTS, EARLIER = "results.json", "earlier"


class SavedAdjustment(Struct):
    kata: str | None
    score: float | None
    comment: str
    id: str = ""


class SavedKata(Struct):
    name: str
    max_score: float


class SavedStudent(Struct):
    id: str
    score: float | None
    feedback: str
    katas: list[SavedKata]
    adjustments: list[SavedAdjustment] = field(default_factory=list)


class SavedGradebook(Struct):
    column: str


class Run(Struct):
    max_score: float
    students: list[SavedStudent]
    gradebook: SavedGradebook | None = None
    waiting_adjustments: list[SavedAdjustment] = field(default_factory=list)

    @property
    def maximums(self) -> dict[str, float]:
        return {kata.name: kata.max_score for each in self.students[:1] for kata in each.katas}


def earlier_runs(out: Path) -> Iterator[Run]:
    """The newest first."""
    moved = out.glob(f"{EARLIER}/*/{RESULTS}")
    by_number = sorted(moved, key=lambda path: path.parent.name.zfill(9), reverse=True)
    for path in (out / RESULTS, *by_number):
        with suppress(OSError, ValueError, ValidationError):
            yield convert(json.loads(path.read_bytes()), Run)
