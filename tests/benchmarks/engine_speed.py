"""How fast the engine plays whole rounds, beside blackjack21, and whether its memory stays flat.

    pip install blackjack21==5.0.0
    python tests/benchmarks/engine_speed.py [--memory-rounds N]

Both engines play one seat from six decks with a cut card at 75%, hitting below 17. Times are CPU
time, taken in short alternating turns, so that a busy machine slows both alike. The exit status
is 1 if a target is missed.
"""

import argparse
import gc
import statistics
import sys
import time
from functools import partial
from itertools import count

from reference_engine import History, Move, Rules, Shoe, Table, apply, deal

try:
    import blackjack21
    from blackjack21.table import shoe_reset_hook
except ImportError:
    sys.exit("This benchmark needs the engine it is measured against: pip install blackjack21")

TURNS = 60
ROUNDS_A_TURN = 1000


def choose(state):
    if state.question:
        return Move.DECLINE
    return Move.HIT if state.hand.total < 17 else Move.STAND


def our_rounds():
    """Play for ever, yielding each round's result."""
    rules, shoe = Rules(), Shoe.shuffled(6, seed=1)
    while True:
        state, _ = deal(rules, [10], shoe)
        while not state.is_over:
            state, _ = apply(state, choose(state))
        shoe = state.shoe
        yield state.net


def peer_rounds():
    deck = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=6)
    table = blackjack21.Table([("Ann", 10)], deck, on_round_reset=shoe_reset_hook(deck, 0.75))
    while True:
        table.start_game()
        while table.state is blackjack21.GameState.PLAYERS_TURN:
            if table.current_hand.total < 17:
                table.hit()
            else:
                table.stand()
        yield table.players[0].hands[0].result


def table_rounds(history=None):
    table = Table(Rules(), Shoe.shuffled(6, seed=1), history=history)
    table.join("Ann", chips=10**12)
    while True:
        table.bet("Ann", 10)
        table.deal()
        while table.in_round:
            table.play("Ann", choose(table.round))
        yield table.round.net


def seconds_for(action, times):
    start = time.process_time()
    for _ in range(times):
        action()
    return time.process_time() - start


def race(first, second):
    """Return each action's calls a second, and how many times as fast the first one is."""
    turns = [[seconds_for(each, ROUNDS_A_TURN) for each in (first, second)] for _ in range(TURNS)]
    speeds = [ROUNDS_A_TURN / statistics.median(times) for times in zip(*turns, strict=True)]
    return *speeds, statistics.median(theirs / ours for ours, theirs in turns)


def hit_from_a_shoe_of(size):
    state, _ = deal(Rules(), [10], Shoe.stacked("2 " * size))
    return partial(apply, state, Move.HIT)


def blocks_gained(rounds, how_many):
    """Memory blocks that Python holds after the rounds and did not before, once caches are warm."""
    seconds_for(rounds.__next__, 10_000)
    gc.collect()
    before = sys.getallocatedblocks()
    seconds_for(rounds.__next__, how_many)
    gc.collect()
    return sys.getallocatedblocks() - before


def report(line, met):
    print(f"{'ok  ' if met else 'MISS'}  {line}")
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--memory-rounds", type=int, default=1_000_000, metavar="N")
    memory_rounds = parser.parse_args().memory_rounds

    ours, theirs, ratio = race(our_rounds().__next__, peer_rounds().__next__)
    line = f"rounds a second: {ours:,.0f}, blackjack21 {theirs:,.0f}, ratio {ratio:.2f} (target 1)"
    met = [report(line, ratio >= 1)]

    *_, ratio = race(hit_from_a_shoe_of(10), hit_from_a_shoe_of(10_000))
    line = f"a hit from 10,000 cards takes {ratio:.2f} times as long as from 10 (target 1.2)"
    met.append(report(line, ratio <= 1.2))

    gained = blocks_gained(table_rounds(), memory_rounds)
    line = f"memory blocks gained by a table in {memory_rounds:,} rounds: {gained:,} (target 1,000)"
    met.append(report(line, gained <= 1000))

    gained = blocks_gained(table_rounds(History(count().__next__)), 10_000)
    print(f"      with history, for comparison: {gained / 10_000:.1f} a round")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
