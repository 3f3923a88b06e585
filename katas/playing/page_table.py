"""One seat at the site's table, as plain data for the page to draw."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from katas.playing.composition import Composition
from katas.playing.engine_runner import EngineRunner
from katas.playing.rounds import bad_input_as_usage_errors
from katas.playing.table import LearnersTable
from reference_engine import Move, Question, Rules, Shoe, Table, View, commentary
from reference_engine.advice import review_move
from reference_engine.advice.coach import Coach
from reference_engine.events import Event, MoveMade, Shuffled

PLAYER = "Player"
NAMES = (PLAYER,)
BUY_IN = 1000
# The coach's sums are exact for an infinite deck with no NumPy, which the site does not carry.
RULES = Rules(decks=None)
BROKE = f"You have no chips left. Sit down again to start afresh with {BUY_IN:,}."

Picture = dict[str, Any]


class PageTable:
    """From buying chips to leaving, with a coach who prices every move.

    A bet or a move that is not allowed raises `UsageError`.
    """

    def __init__(self, table: Table) -> None:
        self._table = table

    @cached_property
    def _coach(self) -> Coach:
        return Coach(self._table.rules)

    @staticmethod
    def with_seed(seed: int) -> "PageTable":
        return PageTable(Table(RULES, Shoe.shuffled(RULES.decks, seed)))

    def sit(self) -> Picture:
        self._table.join(PLAYER, BUY_IN)
        return self.picture()

    @bad_input_as_usage_errors()
    def deal(self, bet: int) -> Picture:
        self._table.bet(PLAYER, bet)
        return self.picture(self._table.deal())

    @bad_input_as_usage_errors()
    def play(self, move: str) -> Picture:
        before = self._table.view()
        events = self._table.play(PLAYER, move)
        remark = self._remark(before, Move(move))
        return self.picture(events) | {"remark": remark}

    def picture(self, events: Iterable[Event] = ()) -> Picture:
        """All that the player may see, after these events."""
        table, totals = self._table, self._table.statistics[PLAYER]
        picture: Picture = {
            "chips": table.balance(PLAYER),
            "rounds": totals.rounds,
            "net": totals.net,
            "summary": self._summary(),
            "moves": table.legal_moves,
        }
        if table.round is None:
            return picture
        advice = self._advice() if table.in_round else None
        return picture | self._cards() | {"news": self._news(events), "advice": advice}

    def _cards(self) -> Picture:
        view = self._table.view()
        dealer = [commentary.spell(card) for card in view.dealer]
        hands = [
            {
                "label": commentary.hand_label(NAMES, hand),
                "status": commentary.hand_status(view, hand),
                "cards": [commentary.spell(card) for card in hand.cards],
                "to_play": index == view.turn,
            }
            for index, hand in enumerate(view.hands)
        ]
        status = self._describe_dealer(view) if view.is_over else ""
        cards = dealer if view.is_over else [*dealer, "?"]
        return {"dealer": {"label": "Dealer", "status": status, "cards": cards}, "hands": hands}

    def _news(self, events: Iterable[Event]) -> list[str]:
        view = self._table.view()
        # The player knows their own move, and shuffling an infinite deck changes nothing.
        known = MoveMade if view.rules.decks else MoveMade | Shuffled
        worth_telling = (event for event in events if not isinstance(event, known))
        told = (commentary.tell_event(event, view, NAMES) for event in worth_telling)
        news = [sentence for sentence in told if sentence]
        for result in view.results + view.insurance_results:
            money = f"{result.net:+}" if result.net else "bet returned"
            news.append(f"{commentary.tell_outcome(result, NAMES)}, {money}.")
        if view.question is Question.INSURANCE:
            news.append(f"The dealer shows an ace. Take insurance for {view.hand.bet // 2}?")
        if view.is_over and self._table.balance(PLAYER) < view.rules.min_bet:
            news.append(BROKE)
        return news

    def _describe_dealer(self, view: View) -> str:
        return commentary.describe_dealer(view.dealer)

    def _summary(self) -> str:
        return self._coach.summary()

    def _remark(self, before: View, move: Move) -> str | None:
        return self._coach(before, move) or f"Coach: to {move} was best."

    def _advice(self) -> Picture | None:
        """The chart's move, and what each legal move wins on average in chips, best first."""
        view = self._table.view()
        review = review_move(view, view.legal_moves[0], self._coach.advisor)
        moves = sorted(view.legal_moves, key=review.values.__getitem__, reverse=True)
        values = [(move, review.values[move] * view.bets[0]) for move in moves]
        return {"chart": review.chart_move, "values": values}


class OwnPageTable(PageTable):
    """As `kata play --own-table` gives it: totals and advice are the reader's, right or wrong.

    A fault in their code raises `EngineError`.
    """

    _table: LearnersTable

    def __init__(self, composition: Composition, seed: int) -> None:
        self.composition = composition
        self.engine = EngineRunner(composition.course, composition.folder, composition.selection)
        self.printed: list[str] = []
        shoe = Shoe.shuffled(Rules().decks, seed)
        super().__init__(LearnersTable(Rules(), shoe, self.engine.act, self.printed.append))

    def sit(self) -> Picture:
        self._table.open(self.composition)
        return super().sit()

    def _describe_dealer(self, view: View) -> str:
        return self._table.describe_dealer(view)

    def _summary(self) -> str:
        return ""

    def _remark(self, before: View, move: Move) -> str | None:
        return self._table.coach(before, move)

    def _advice(self) -> Picture | None:
        move = self._table.scene.advice
        return {"chart": move, "values": [], "source": self._table.chart_name} if move else None
