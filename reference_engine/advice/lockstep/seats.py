"""A second, small machine, for what a seat holds beside the hand that is being played.

Its input is news from the first: a hand is finished, or a pair is being split.
"""

from typing import NamedTuple

from reference_engine.advice.lockstep.hands import CARDS, Numbering

DEAD, LIVE, SPLIT = 0, 1, 2  # A finished hand is one of the first two. Add the card to `SPLIT`.
NEWS = range(SPLIT + len(CARDS))


class Seat(NamedTuple):
    pair: int = 0  # The card that was split.
    hands: int = 1
    finished: int = 0
    any_live: bool = False

    def hearing(self, news: int, max_hands: int) -> "Seat":
        if news >= SPLIT:  # The engine lets no full seat split, so `min` only ends the listing.
            return self._replace(pair=news - SPLIT, hands=min(self.hands + 1, max_hands))
        return self._replace(finished=self.finished + 1, any_live=self.any_live or news == LIVE)


def tabulate_seats(max_hands: int) -> tuple[list[int], list[int]]:
    """For each `seat + news`: the seat that it becomes, and how the round goes on.

    That is 0 or 1 for the dealer's turn, with no live hand or with one. From 2 up it is the next
    hand, in the order of `PlayerHands.of_one_card`. Seat 0 has not split.
    """
    number = Numbering[Seat](lambda seat: seat)
    number(Seat())
    seats, ways_on = [], []
    for before in number.items:  # The list grows as new seats are met.
        for news in NEWS:
            seat = before.hearing(news, max_hands)
            if seat.finished == seat.hands:
                seats.append(0)
                ways_on.append(int(seat.any_live))
            else:
                seats.append(number(seat) * len(NEWS))
                ways_on.append(2 + (seat.hands - 1) * len(CARDS) + seat.pair)
    return seats, ways_on
