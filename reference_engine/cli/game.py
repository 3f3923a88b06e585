"""The game loop: bets, deal, moves, results, and again. It joins a table to a console."""

from collections.abc import Callable
from dataclasses import dataclass, field

from reference_engine.cli.console import Console, Join, Leave
from reference_engine.errors import (
    BetError,
    IllegalMoveError,
    NotEnoughChipsError,
    OutOfCardsError,
    TableError,
)
from reference_engine.events import Event, MoveMade
from reference_engine.moves import Move
from reference_engine.state import View
from reference_engine.table import Table

Coach = Callable[[View, Move], str | None]
"""Given what a player saw and the move they then made, a remark to show, or None."""

FIRST_BET = 10


@dataclass
class Game:
    """A game in progress. All that matters is in the table, so a saved table is a saved game."""

    table: Table
    console: Console
    buy_in: int
    save: Callable[[], None] | None = None
    coach: Coach | None = None
    _last_bets: dict[str, int] = field(default_factory=dict)

    def run(self) -> None:
        """Play until nobody is left. The console raises `Quit` if the players stop first."""
        if self.table.round is not None:
            self._last_bets = dict(zip(self.table.playing, self.table.round.bets, strict=True))
        if self.table.in_round:
            self.console.say(f"\nRound {self.table.round_number}, continued", "bold")
        elif self.table.round is not None:  # The game may have died before anyone saw this.
            self.console.say(f"\nHow round {self.table.round_number} ended", "bold")
            self.console.show_table(self.table.view(), self.table.playing)
        while self.table.in_round or self._take_bets():
            try:
                self._play_round()
            except OutOfCardsError:
                self._call_off()
                if self.table.shoe.seed is None:
                    return  # A stacked shoe has no more to give.

    def seat(self, player: str) -> None:
        """Seat a player. Only a newcomer is given chips: one who left comes back with their own."""
        self.table.join(player, 0 if player in self.table.statistics else self.buy_in)

    def _take_bets(self) -> bool:
        """Get a bet from everyone seated, and say whether there is anyone."""
        heading = f"\nRound {self.table.round_number + 1}"
        while True:
            for player in self.table.remove_broke_players():
                self.console.say(f"{player} has too few chips to bet, and leaves the table.")
            waiting = [player for player in self.table.players if player not in self.table.bets]
            if not waiting:
                return bool(self.table.bets)
            if heading:
                self.console.say(heading, "bold")
                heading = ""
            try:
                self._take_bet(waiting[0])
            except (BetError, NotEnoughChipsError, TableError) as error:
                self.console.refuse(str(error))

    def _take_bet(self, player: str) -> None:
        rules, chips = self.table.rules, self.table.balance(player)
        usual = max(self._last_bets.get(player, FIRST_BET), rules.min_bet)
        match self.console.ask_bet(player, chips, min(usual, chips, rules.max_bet or chips)):
            case Join(name):
                self.seat(name)
                self.console.say(f"{name} sits down, with {self.table.balance(name)}.")
            case Leave():
                self.table.leave(player)
                self.console.say(f"{player} leaves the table, with {chips}.")
            case bet:
                self.table.bet(player, bet)
                self._last_bets[player] = bet
        self._save()

    def _play_round(self) -> None:
        if not self.table.in_round:
            self._record(self.table.deal())
        all_drawn = False  # Everyone's cards are drawn once, and after that only the player's.
        while self.table.in_round:
            view = self.table.view()
            if view.legal_moves == (Move.DECLINE,):  # With no chips to insure, why ask?
                self._record(self.table.play(self.table.playing[view.hand.seat], Move.DECLINE))
                continue
            self.console.show_table(view, self.table.playing, view.hand.seat if all_drawn else None)
            all_drawn = True
            self._take_move(view)
        self.console.show_table(self.table.view(), self.table.playing)

    def _take_move(self, view: View) -> None:
        while True:
            move = self.console.ask_move(view, self.table.playing)
            try:
                events = self.table.play(self.table.playing[view.hand.seat], move)
            except IllegalMoveError as error:
                self.console.refuse(str(error))
            else:
                self._record(events, self.coach(view, move) if self.coach else None)
                return

    def _record(self, events: tuple[Event, ...], remark: str | None = None) -> None:
        """Save before showing anything, so that killing the game never takes back a seen card."""
        self._save()
        if remark:
            self.console.say(remark, "cyan")
        news = [event for event in events if not isinstance(event, MoveMade)]
        self.console.show_events(news, self.table.view(), self.table.playing)

    def _call_off(self) -> None:
        if self.table.in_round:
            self.table.call_off()
        for player in self.table.players:
            self.table.take_back_bet(player)
        self._save()
        self.console.refuse(
            "The shoe is out of cards. The round is off, and all bets are returned."
        )

    def _save(self) -> None:
        if self.save is not None:
            self.save()
