"""Short ways for a test to play. A shoe is written top card first: you, up card, you, hole card."""

from reference_engine import Move, Rules, Shoe, Table, apply, deal, replay


def play(shoe, moves="", bets=(10,), **settings):
    """The state after these moves, under the default rules with some settings changed."""
    state, _ = replay(Rules(**settings), bets, Shoe.stacked(shoe), moves)
    return state


def events_of(shoe, moves="", bets=(10,), **settings):
    _, events = replay(Rules(**settings), bets, Shoe.stacked(shoe), moves)
    return events


def table_of(shoe, store=None, history=None, rules=None, **chips):
    """A table with a stacked shoe, and the named players seated in order with their chips."""
    table = Table(rules or Rules(), Shoe.stacked(shoe), store, history)
    for player, amount in chips.items():
        table.join(player, amount)
    return table


def play_at(table, moves="", **bets):
    """Bet, deal, and make each move for whoever's turn it is."""
    for player, bet in bets.items():
        table.bet(player, bet)
    table.deal()
    for move in moves.split():
        table.play(table.to_play, move)
    return table


def play_like_the_dealer(rules, shoe, bets=(10,)):
    """One whole round in which every hand declines all offers and hits below 17."""
    state, _ = deal(rules, bets, shoe)
    while not state.is_over:
        move = Move.HIT if state.hand.total < 17 else Move.STAND
        state, _ = apply(state, Move.DECLINE if state.question else move)
    return state


def text(cards):
    return " ".join(map(str, cards))


def hands(state):
    return [text(hand.cards) for hand in state.hands]


def outcomes(state):
    return [result.outcome for result in state.results]


def legal(state):
    return " ".join(state.legal_moves)
