"""The house in plain `kata play`: it keeps the seats, the shoe and the chips between rounds.

The learner's engine plays each round, from its start again after every move. Every card, total and
payment is taken from its reports as it stands, right or wrong.
"""

from collections.abc import Callable
from typing import Any

from katas.playing.answers import Answer, Report, Scene
from katas.playing.rounds import RAN_OUT, StackedRound, reference_answer, settings_of
from reference_engine import Bank, Move, Rules, Shoe, Table
from reference_engine.cards import DECK
from reference_engine.settings import MOST_DECKS
from reference_engine.table import extra_stake

MOST_CARDS = MOST_DECKS * len(DECK)  # Handed to the engine for one round.


class House:
    """It takes the same actions as `OwnTable`, apart from `open`."""

    def __init__(self, rules: Rules, shoe: Shoe, play: Callable[[StackedRound], Answer]) -> None:
        self.stacked = StackedRound(settings_of(rules), [], [], [])  # As it was last asked for.
        self.cards_drawn = 0  # By the latest report of that round.
        self._play = play
        self._bank = Bank()
        self._table = Table(rules, shoe, self._bank)
        self._playing: list[str] = []
        self._printed = ""

    def act(self, action: str, *arguments: Any) -> Answer:
        if action == "deal":
            return self._deal(*arguments)
        if action == "play":
            return self._ask(self.stacked._replace(moves=[*self.stacked.moves, arguments[1]]))
        getattr(self._table, action)(*arguments)
        return Answer(scene=self._between_rounds(None))

    def _deal(self, bets: dict[str, int]) -> Answer:
        table = self._table
        table.shoe = shoe = table.shoe.ready_for(table.rules)
        # A shuffled shoe that runs out reuses its discards.
        on_offer = len(DECK) * shoe.decks if shoe.decks else shoe.cards_left
        cards = shoe.upcoming(MOST_CARDS if on_offer is None else min(on_offer, MOST_CARDS))
        self._playing, self._printed = [player for player in table.players if player in bets], ""
        self.cards_drawn = 2 * len(bets) + 2
        stakes = [bets[player] for player in self._playing]
        return self._ask(StackedRound(self.stacked.settings, list(map(str, cards)), stakes, []))

    def _ask(self, stacked: StackedRound) -> Answer:
        self.stacked, answer, shoe = stacked, self._play(stacked), self._table.shoe
        # Getting through a whole shuffled shoe is a fault, unless the reference does so too.
        if answer.raised == RAN_OUT and (
            shoe.seed is None or reference_answer(stacked).raised == RAN_OUT
        ):
            self._table.shoe = shoe if shoe.seed is None else shoe.reshuffled()
            return Answer(scene=self._between_rounds(None))
        if not answer.reports:
            return answer
        report = answer.reports[-1]
        held = sum(len(hand["cards"]) for hand in report["hands"]) + max(len(report["dealer"]), 2)
        self.cards_drawn = min(held, len(stacked.shoe))
        printed, self._printed = answer.printed.removeprefix(self._printed), answer.printed
        scene = self._settle(report) if report["turn"] is None else self._waiting(answer.reports)
        is_fresh = not stacked.moves and shoe.position == 0 and shoe.seed is not None
        return Answer(scene=scene._replace(shuffled=is_fresh), printed=printed)

    def _settle(self, report: Report) -> Scene:
        for seat, player in enumerate(self._playing):
            net = sum(r["paid"] - r["stake"] for r in report["results"] if r["seat"] == seat)
            self._bank.deposit(player, max(net, 0))
            self._bank.withdraw(player, min(max(-net, 0), self._bank.balance(player)))
        self._table.shoe = self._table.shoe.after(self.cards_drawn)
        return self._between_rounds(report)

    def _waiting(self, reports: list[Report]) -> Scene:
        """The bank is not touched until the round is over, so the stakes are taken off here."""
        scene = self._between_rounds(report := reports[-1])
        stakes = [(hand["seat"], hand["bet"]) for hand in report["hands"]]
        for move, before in zip(self.stacked.moves, reports, strict=False):
            if move == Move.INSURE and before["turn"] is not None:
                hand = before["hands"][before["turn"]]
                stakes.append((hand["seat"], extra_stake(Move.INSURE, hand["bet"])))
        for seat, stake in stakes:
            player = self._playing[seat]
            scene.balances[player] = max(scene.balances[player] - stake, 0)
        hand = report["hands"][report["turn"]]
        chips = scene.balances[self._playing[hand["seat"]]]
        legal = [m for m in report["legal_moves"] if extra_stake(Move(m), hand["bet"]) <= chips]
        return scene._replace(legal_moves=legal)

    def _between_rounds(self, report: Report | None) -> Scene:
        balances = {player: self._bank.balance(player) for player in self._table.statistics}
        return Scene(list(self._table.players), balances, self._playing, report, [])
