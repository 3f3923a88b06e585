"""What the table's page may ask, of the reference engine or of the reader's own."""

import secrets
from typing import TYPE_CHECKING

from katas.browser.host import Host
from katas.browser.sitting import RULES, CoachedSitting, Scene, Sitting
from katas.browser.work import Work, code_folder
from katas.files.errors import UsageError
from katas.pack.course import Course
from reference_engine import Shoe

if TYPE_CHECKING:
    from katas.browser.own_sitting import OwnGame


class Seat:
    def __init__(self, host: Host, course: Course) -> None:
        self._host = host
        self._course = course
        self._sitting: Sitting | OwnGame | None = None

    def sit(self, seed: int | None) -> Scene:
        self._sitting = CoachedSitting(Shoe.shuffled(RULES.decks, _or_any(seed)))
        return self._sitting.scene()

    def sit_at_own(self, seed: int | None, work: Work) -> Scene:
        from katas.browser.own_sitting import OwnGame

        game = OwnGame(self._host, self._course, code_folder(self._course, work))
        self._sitting = game
        return game.sit(_or_any(seed))

    def deal(self, bet: int) -> Scene:
        return self._seated().deal(bet)

    def play(self, move: str) -> Scene:
        return self._seated().play(move)

    def _seated(self) -> "Sitting | OwnGame":
        if self._sitting is None:
            raise UsageError("The game was interrupted. Start again.")
        return self._sitting


def _or_any(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else seed
