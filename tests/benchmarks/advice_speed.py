"""How fast the exact analysis is, and whether long simulations agree with it.

    python tests/benchmarks/advice_speed.py [--rounds N]

Times are CPU time. The yardstick is possibly-wrong/blackjack 7.6, in C++, as measured on one core
of a 2 GHz Xeon; on another machine, the ratios move with its speed. The exit status is 1 if a
target is missed.
"""

import argparse
import multiprocessing
import resource
import statistics
import sys
import time
from importlib import import_module

from reference_engine import Rules, parse_hand
from reference_engine.advice import Advisor, player_edge, simulate
from reference_engine.advice.edge import deals
from reference_engine.cores import count_cores
from reference_engine.rules import PRESETS

YARDSTICK = {2: 0.087, 4: 0.297}  # Seconds, by the most hands that a split may make.
MOST_TIMES_YARDSTICK = 4
MOST_MEGABYTES = 500
MOST_SECONDS_A_HAND = 0.050
MOST_STANDARD_ERRORS = 3
TRIES = 7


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


def whole_game():
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for max_hands, yardstick in YARDSTICK.items():
            tries = [pool.apply(analyse_everything, [max_hands]) for _ in range(TRIES)]
            seconds = statistics.median(seconds for seconds, _ in tries)
            megabytes = max(megabytes for _, megabytes in tries)
            yield report(
                f"Every hand, splits to {max_hands}",
                f"{seconds * 1000:.0f} ms, {seconds / yardstick:.1f} times the C++",
                seconds / yardstick / MOST_TIMES_YARDSTICK,
            )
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


def show_simulation_speed(rounds=100_000):
    for workers in sorted({1, count_cores()}):
        start = time.perf_counter()
        simulate(Advisor().chart, rounds=rounds, seed=1, workers=workers)
        pace = rounds / (time.perf_counter() - start)
        print(f"{f'Simulation, workers: {workers}':<34}{pace:,.0f} rounds a second, by the clock")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "--rounds", type=int, default=500_000, help="to simulate for each preset; 0 for none"
    )
    rounds = parser.parse_args().rounds
    met = [*whole_game(), *single_hands()]
    if rounds:
        show_simulation_speed()
        met += simulations(rounds)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
