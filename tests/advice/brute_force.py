"""Exact values the slow way: deal every order of a small shoe on the real round engine.

Nothing here shares any mathematics with the calculators, or knows a rule of the game.
"""

from collections import Counter, defaultdict

from reference_engine import Card, Move, Rank, Shoe, apply, deal, parse_hand
from reference_engine.advice.strategies import ask_chart
from reference_engine.errors import OutOfCardsError

BET = 1200  # No payout in these tests leaves a fraction of a chip.


def all_but(left, decks):
    """The cards that must have been seen, for a shoe to hold only these."""
    shoe = Counter({Card(rank): 4 * decks for rank in Rank})
    return tuple((shoe - Counter(parse_hand(left))).elements())


def opening(rules, cards, up, left):
    """The round after the deal, once for each hole card: (chance, state, cards left)."""
    first, second = parse_hand(cards)
    left = Counter(parse_hand(left))
    for hole, count in left.items():
        shoe = Shoe.stacked([first, up, second, hole])
        yield count / left.total(), deal(rules, [BET], shoe)[0], left - Counter([hole])


def after(world, move):
    """Make a move, putting every card that is left on the shoe whenever it needs one more."""
    chance, state, left = world
    try:
        yield chance, apply(state, move)[0], left
    except OutOfCardsError:
        assert left, "This shoe is too small: the round ran out of cards."
        for card, count in left.items():
            longer = state._replace(opening_shoe=Shoe((*state.opening_shoe.cards, card)))
            yield from after((chance * count / left.total(), longer, left - Counter([card])), move)


def by_chart(worlds, chart):
    """The mean result of following a chart."""
    return sum(
        chance * state.net / BET
        if state.is_over
        else by_chart(after((chance, state, left), ask_chart(chart, state)), chart)
        for chance, state, left in worlds
    )


def at_best(worlds):
    """The mean result of best play, by someone who sees only the player's view."""
    total, alike = 0, defaultdict(list)
    for chance, state, left in worlds:
        if state.is_over:
            total += chance * state.net / BET
        else:
            alike[state.view()].append((chance, state, left))
    for view, group in alike.items():
        total += max(at_best(making(group, move)) for move in view.legal_moves)
    return total


def making(worlds, move):
    return [later for world in worlds for later in after(world, move)]


def move_values(rules, cards, up, left):
    """Each move's value, given that any questions were declined and the round goes on."""
    worlds = list(opening(rules, cards, up, left))
    while worlds[0][1].question is not None:
        worlds = making(worlds, Move.DECLINE)
    worlds = [world for world in worlds if not world[1].is_over]
    goes_on = sum(chance for chance, _, _ in worlds)
    return {move: at_best(making(worlds, move)) / goes_on for move in worlds[0][1].legal_moves}
