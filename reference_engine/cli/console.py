"""The screen and the keyboard. The console shows views and asks questions, and plays no game.

It knows no `Table` and no `Round`, so any engine that can give a `View` and events can use it.
"""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TextIO

import rich.console
from rich.text import Text

from reference_engine.cli import drawing, narration
from reference_engine.commentary import describe_dealer, hand_label, tell_event
from reference_engine.errors import quoted
from reference_engine.events import Event
from reference_engine.moves import Move, Question
from reference_engine.state import View

LONGEST_ANSWER = 200

_KEYS = {
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.INSURE: "i",
}


class Quit(Exception):
    """The players asked to stop, or their input ended."""


@dataclass(frozen=True)
class Join:
    """Asked for a bet, someone brought a friend."""

    name: str


@dataclass(frozen=True)
class Leave:
    """Asked for a bet, the player got up."""


class Console:
    """A terminal or a pair of pipes. Colour and Unicode are used only where they will work."""

    def __init__(
        self,
        *,
        ascii_only: bool = False,
        colour: bool = True,
        keyboard: TextIO | None = None,
        screen: TextIO | None = None,
    ) -> None:
        self._keyboard = keyboard or sys.stdin
        self._screen = rich.console.Console(
            file=screen, color_system="auto" if colour else None, soft_wrap=True, highlight=False
        )
        # Python writes UTF-8 even under LC_ALL=C, which is how people say that they cannot show it.
        plain_locale = os.environ.get("LC_ALL") in ("C", "POSIX")
        can_spell = self._screen.encoding.startswith("utf") and not plain_locale
        self._glyphs = drawing.UNICODE if can_spell and not ascii_only else drawing.ASCII

    def say(self, message: str | Text = "", style: str = "") -> None:
        """Show a line. A string is shown as it is, never read as markup."""
        self._screen.print(Text(message, style) if isinstance(message, str) else message)

    def show_events(self, events: Iterable[Event], view: View, names: Sequence[str]) -> None:
        """Tell what one deal or move did. `view` is the view after it, and `names` go by seat."""
        for event in events:
            if sentence := tell_event(event, view, names, self._glyphs.name):
                self.say(sentence)

    def show_table(self, view: View, names: Sequence[str], only_seat: int | None = None) -> None:
        """Draw the cards, and under a finished round the results."""
        dealer = self.describe_dealer(view)
        self.say(drawing.draw_table(view, names, self._glyphs, dealer, only_seat))
        for line in narration.tell_results(view, names):
            self.say(line)

    def describe_dealer(self, view: View) -> str:
        """The one total that a view does not hold. Another engine may count it differently."""
        return describe_dealer(view.dealer)

    def ask_bet(self, player: str, chips: int, usual: int) -> int | Join | Leave:
        """Ask until there is an answer. The table, not the console, judges the amount."""
        while True:
            answer = self._ask(f"{player}, you have {chips}. Your bet [{usual}]:")
            word, _, name = answer.partition(" ")
            if not answer:
                return usual
            if re.fullmatch(r"[+-]?(\d+|\d{1,3}(,\d{3})+)", answer):
                return int(answer.replace(",", ""))
            if answer.lower() in ("l", "leave"):
                return Leave()
            if word.lower() == "join" and name:
                return Join(name.strip())
            self.refuse(
                f"Type a whole number of chips, Enter for {usual}, leave, join NAME or quit."
            )

    def ask_move(self, view: View, names: Sequence[str]) -> Move:
        """Offer the legal moves. Another may still be typed, for the engine to say why not."""
        who = hand_label(names, view.hand)
        answers = {move.value: move for move in Move} | {key: move for move, key in _KEYS.items()}
        if view.question is None:
            offers = [move.replace(_KEYS[move], f"({_KEYS[move]})", 1) for move in view.legal_moves]
            prompt = f"{who}: {', '.join(offers)}?"
            advice = f"Type {', '.join(view.legal_moves)} or quit."
        else:
            if view.question is Question.INSURANCE:
                offer, yes = f"take insurance for {view.hand.bet // 2}", Move.INSURE
                offer += " (even money)" if view.hand.is_natural else ""
            else:
                offer, yes = "surrender before the dealer peeks", Move.SURRENDER
            answers |= {"y": yes, "yes": yes, "n": Move.DECLINE, "no": Move.DECLINE}
            prompt = f"{who}: {offer}, (y)es or (n)o?"
            advice = "Type yes, no or quit."
        while (answer := self._ask(prompt)).lower() not in answers:
            self.refuse(f"{quoted(answer)} is not a move. {advice}" if answer else advice)
        return answers[answer.lower()]

    def refuse(self, reason: str) -> None:
        """Say why an answer will not do."""
        self.say(reason, "yellow")

    def _ask(self, prompt: str) -> str:
        self._screen.print(Text(f"{prompt} ", "bold"), end="")
        line = self._read_line()
        answer = line.strip().lstrip("\ufeff")
        if not line or not self._keyboard.isatty():
            # A pipe does not echo, so do it here: the output then reads like a game.
            self.say(answer if answer.isprintable() else quoted(answer))
        if not line or answer.lower() in ("q", "quit", "exit"):
            raise Quit
        return answer

    def _read_line(self) -> str:
        """Read one line, keeping no more of it than an answer could need."""
        if self._keyboard is None:  # The program was started with its input closed.
            return ""
        line = rest = self._keyboard.readline(LONGEST_ANSWER)
        while rest and not rest.endswith("\n"):
            rest = self._keyboard.readline(LONGEST_ANSWER)
        return line
