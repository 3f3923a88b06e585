"""Mutation testing: every small change to a worked solution must fail that kata's own suite.

    python -m tests.mutation [KATA...] [--again] [--jobs N]

A survivor that no behaviour promised by the task can tell from the solution is listed, with its
reason, in equivalent/<kata>.toml. The exit status is 1 for any other survivor, and for a listed
mutant that does not survive. Each mutant runs in a fork, up to its first failing case.
"""

import argparse
import gc
import json
import os
import resource
import runpy
import signal
import sys
import tomllib
from pathlib import Path

from katas.checking.running.limits import Limits
from katas.checking.running.runner import Runner
from katas.checking.workers.resources import address_space_limit
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from tests.built_in import KATAS, SOLUTIONS, find_kata
from tests.mutation.mutants import mutants

HERE = Path(__file__).parent
LAST_SURVIVORS = HERE.parent.parent / ".pytest_cache" / "survivors"
CPU_SECONDS = 4  # Several times what the slowest suite needs, so only an endless mutant gets here.


def run_suite(kata, rules, code):
    runner = Runner(Program(CodeFolder(SOLUTIONS, {kata.name: code.encode()}), kata))
    with runner.active():
        for rule in rules:
            rule()


def try_in_a_fork(kata, rules, code):
    if child := os.fork():
        return child
    status = 1
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        signal.alarm(15 * CPU_SECONDS)
        with address_space_limit(Limits().memory_bytes):
            run_suite(kata, rules, code)
        status = 0
    finally:
        os._exit(status)


def survivors(kata, candidates, jobs):
    rules = [
        test for name, test in runpy.run_path(str(kata.suite.path)).items() if name[:5] == "test_"
    ]
    solution = kata.solution.text
    run_suite(kata, rules, solution)  # This builds the tables once, for every fork.
    gc.freeze()
    if os.waitpid(try_in_a_fork(kata, rules, solution), 0)[1]:
        sys.exit(f"The worked solution of {kata} fails here, so no mutant would mean anything.")
    waiting, running, alive = candidates[::-1], {}, set()
    while waiting or running:
        while waiting and len(running) < jobs:
            mutant = waiting.pop()
            running[try_in_a_fork(kata, rules, mutant.code)] = mutant.name
        child, status = os.wait()
        name = running.pop(child)
        if status == 0:
            alive.add(name)
    return [mutant.name for mutant in candidates if mutant.name in alive]


def equivalents(kata):
    file = HERE / "equivalent" / f"{kata.name}.toml"
    groups = tomllib.loads(file.read_text("utf-8"))["equivalent"] if file.exists() else []
    return {name for group in groups if group["reason"] for name in group["mutants"]}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("katas", nargs="*", type=find_kata, metavar="KATA")
    parser.add_argument("--again", action="store_true", help="try only the last run's survivors")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    LAST_SURVIVORS.mkdir(parents=True, exist_ok=True)

    tried = equivalent = faults = 0
    for kata in options.katas or KATAS:
        candidates, listed = list(mutants(kata.solution.text)), equivalents(kata)
        memo = LAST_SURVIVORS / kata.name
        if options.again and memo.exists():
            wanted = listed | set(memo.read_text("utf-8").splitlines())
            candidates = [mutant for mutant in candidates if mutant.name in wanted]
        alive = survivors(kata, candidates, options.jobs)
        memo.write_text("\n".join(alive), "utf-8")

        unexplained, stale = [name for name in alive if name not in listed], listed - set(alive)
        killed = len(candidates) - len(alive)
        print(f"{kata}: {killed} of {len(candidates)} killed, {len(listed - stale)} equivalent")
        if unexplained:
            print('[[equivalent]]\nreason = ""\nmutants = [')
            print(
                *(f"    {json.dumps(name, ensure_ascii=False)}," for name in unexplained), sep="\n"
            )
            print("]")
        for name in sorted(stale):
            print(f"  listed as equivalent, but not a survivor: {name}")
        sys.stdout.flush()
        tried += len(candidates)
        equivalent += len(listed - stale)
        faults += len(unexplained) + len(stale)
    print(f"{tried} mutants, {equivalent} equivalent, {faults} to look at")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
