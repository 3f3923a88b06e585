"""How fast the exact analysis and simulation are, and whether the two agree.

    python tests/benchmarks/advice_speed.py [--exact-peer COMMAND] [--simulation-peer COMMAND]

A peer's command is run in turn with ours, with one more argument, and must print its CPU seconds
as its last line. The table is six decks, S17, double after split and late surrender.

    --exact-peer       is given the most hands of a split, and values every hand
    --simulation-peer  is given a number of rounds, and plays them by a chart on one core

No ratio is printed without its peer. The exit status is 1 if a target is missed.
"""

import argparse
import multiprocessing
import os
import resource
import shlex
import statistics
import subprocess
import sys
import time
from functools import partial
from importlib import import_module

from reference_engine import Rules, parse_hand
from reference_engine.advice import Advisor, player_edge, simulate
from reference_engine.advice.edge import deals
from reference_engine.rules import PRESETS

MOST_OF_THE_EXACT_PEER = 1
MOST_OF_THE_SIMULATION_PEER = 0.5
MOST_MEGABYTES = 500
MOST_SECONDS_A_HAND = 0.050
MOST_STANDARD_ERRORS = 3
TRIES = 7
TIMED_ROUNDS = 20_000_000


def cpu_time(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def analyse_everything(max_hands):
    """Value every six-deck hand and add up the edge, in a process that has remembered nothing."""
    import_module("reference_engine.advice.finite.shoe")
    seconds = cpu_time(player_edge, Rules(max_hands=max_hands))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def report(name, figure, share_of_target):
    verdict = "" if share_of_target <= 1 else "  MISSED"
    print(f"{name:<34}{figure:<52}{share_of_target:.2f} of the limit{verdict}")
    return share_of_target <= 1


def beside_the_peer(name, ours, peer, argument, most):
    """`ours` gives seconds. The ratio is the median of those of pairs that ran back to back."""
    seconds, ratios = [], []
    for _ in range(TRIES):
        seconds.append(ours())
        if peer:
            printed = subprocess.check_output([*shlex.split(peer), str(argument)], text=True)
            ratios.append(seconds[-1] / float(printed.split()[-1]))
    figure = f"{statistics.median(seconds) * 1000:.0f} ms"
    if not peer:
        print(f"{name:<34}{figure}")
        return True
    ratio = statistics.median(ratios)
    return report(name, f"{figure}, {ratio:.2f} of the peer's time", ratio / most)


def whole_game(peer):
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for max_hands in (2, 4):
            yield beside_the_peer(
                f"Every hand, splits to {max_hands}",
                lambda most=max_hands: pool.apply(analyse_everything, [most])[0],
                peer,
                max_hands,
                MOST_OF_THE_EXACT_PEER,
            )
            _, megabytes = pool.apply(analyse_everything, [max_hands])
            yield report("  peak memory", f"{megabytes:.0f} MB", megabytes / MOST_MEGABYTES)


def single_hands():
    """The best of five tries. Each has seen other cards, so no answer is a remembered one."""
    advisor, rules = Advisor(), Rules()
    tries = [deals(rules, parse_hand(f"{card} K")) for card in "56789"]
    seconds = {
        str(same[0][0]): min(cpu_time(advisor.advise, hand) for hand, _ in same)
        for same in zip(*tries, strict=True)
    }
    typical, slowest = statistics.median(seconds.values()), max(seconds, key=seconds.get)
    yield report("One hand, the median", f"{typical * 1000:.1f} ms", typical / MOST_SECONDS_A_HAND)
    yield report(
        "One hand, the slowest",
        f"{seconds[slowest] * 1000:.1f} ms, for {slowest}",
        seconds[slowest] / MOST_SECONDS_A_HAND,
    )


def simulations(rounds):
    for seed, (name, preset) in enumerate(PRESETS.items()):
        rules = preset.change(fresh_shoe=True)
        chart = Advisor(rules).chart
        exact, result = player_edge(rules, chart), simulate(chart, rules, rounds=rounds, seed=seed)
        errors = abs(result.mean - exact) / result.stderr
        yield report(
            f"Simulated {name}",
            f"{result.mean:+.3%} against {exact:+.3%}: {errors:.1f} standard errors",
            errors / MOST_STANDARD_ERRORS,
        )


def simulation_speed(peer):
    play = partial(simulate, Advisor().chart, seed=1, workers=1)
    at_once = partial(cpu_time, partial(play, rounds=TIMED_ROUNDS))
    name = f"{TIMED_ROUNDS:,} rounds by a chart"
    yield beside_the_peer(name, at_once, peer, TIMED_ROUNDS, MOST_OF_THE_SIMULATION_PEER)
    one_by_one = cpu_time(partial(play, rounds=TIMED_ROUNDS // 500, betting=lambda seen: 1)) * 500
    print(f"{'  on the round engine':<34}{one_by_one / at_once():.0f} times as long")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--exact-peer", metavar="COMMAND")
    parser.add_argument("--simulation-peer", metavar="COMMAND")
    parser.add_argument(
        "--rounds", type=int, default=20_000_000, help="to simulate for each preset; 0 for none"
    )
    given = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As `blackjack` has it, before NumPy is imported.
    met = [*whole_game(given.exact_peer), *single_hands()]
    if given.rounds:
        met += [*simulation_speed(given.simulation_peer), *simulations(given.rounds)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
