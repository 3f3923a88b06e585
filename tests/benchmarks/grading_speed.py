"""How fast `kata grade` is, beside a loop of cold pytest runs, one a student.

    python -m tests.benchmarks.grading_speed

Every file of every student is distinct, one in five has a known mistake, and each run starts with
an empty results folder. The loop runs the same suites on the same folders, with no plugin but ours.
Both sides have cached bytecode and the same two cores. Linux only.
"""

import argparse
import os
import random
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from katas.pack.folder import CodeFolder
from katas.pack.mistakes import known_mistakes
from katas.pack.program import Program
from tests.benchmarks.loop_speed import SCRIPTS, proportional_megabytes
from tests.built_in import KATAS, SOLUTIONS, find_kata

SHARE_WRONG = 0.2


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float = 0


def make_class(folder, students, katas):
    """Each student hands in these katas, and the earlier ones that they import."""
    programs = [Program(CodeFolder(SOLUTIONS), kata) for kata in katas]
    needed = {*katas, *(earlier for program in programs for earlier in program.earlier_katas)}
    chance = random.Random(0)
    for number in range(students):
        (student := folder / f"student{number:04}").mkdir(parents=True)
        for kata in sorted(needed):
            code = chance.choice([kata.solution, kata.another_way]).text
            if chance.random() < SHARE_WRONG:
                code = chance.choice(known_mistakes(kata)).folder.source(kata.name).text
            (student / kata.filename).write_text(f"{code}\n\nSTUDENT = {number}\n", "utf-8")
    return folder


def cost_of(command, *, statuses, weigh=False, **variables):
    def cpu_seconds():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    began, cpu_before, megabytes = time.perf_counter(), cpu_seconds(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | variables, **quiet) as process:
        while weigh and process.poll() is None:
            megabytes = max(megabytes, proportional_megabytes(process.pid))
            time.sleep(0.1)
    if process.returncode not in statuses:
        raise SystemExit(f"Status {process.returncode} from: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - began, cpu_seconds() - cpu_before, megabytes)


def graded(folder, katas, *, weigh=False):
    with tempfile.TemporaryDirectory() as out:
        names = ",".join(kata.name for kata in katas)
        command = [SCRIPTS / "kata", "grade", folder, "--out", out, "--katas", names]
        return cost_of(command, statuses=[0], weigh=weigh)


def looped(students, katas):
    pytest = [SCRIPTS / "pytest", "-p", "katas.pytest_plugin", "-p", "no:cacheprovider", "-q"]
    suites = [kata.suite.path for kata in katas]
    costs = [
        cost_of(
            [*pytest, "-c", os.devnull, "--rootdir", student, f"--code-folder={student}", *suites],
            statuses=[0, 1],
            PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
        )
        for student in students
    ]
    return Cost(*map(sum, zip(*costs, strict=True)))


def compare(scratch, label, katas, students, sample, target):
    folder = make_class(scratch / label, students, katas)
    everyone = sorted(folder.iterdir())
    looped(everyone[:1], katas)  # For the bytecode.
    graded(make_class(scratch / f"{label} warm-up", 1, katas), katas)
    ours, tried = graded(folder, katas), everyone[:sample]
    loop = Cost(*(part * students / len(tried) for part in looped(tried, katas)))
    scaled = f", scaled up from {len(tried)}" if len(tried) < students else ""
    print(f"{label}, {students} students")
    print(f"  pytest loop  {loop.seconds:7.1f} s, {loop.cpu_seconds:7.1f} s of CPU{scaled}")
    print(f"  kata grade   {ours.seconds:7.1f} s, {ours.cpu_seconds:7.1f} s of CPU")
    print(
        f"  {loop.seconds / ours.seconds:.1f} times as fast (target {target}), with "
        f"{loop.cpu_seconds / ours.cpu_seconds:.1f} times less CPU",
        flush=True,
    )


def growth(scratch, katas, sizes):
    print(f"growth, on {len(katas)} of the katas (target: in step, and under 500 MB)")
    for size in sizes:
        cost = graded(make_class(scratch / f"growth {size}", size, katas), katas, weigh=True)
        print(
            f"  {size:5} students  {1000 * cost.seconds / size:6.0f} ms each, "
            f"{1000 * cost.cpu_seconds / size:6.0f} ms of CPU, {cost.megabytes:4.0f} MB in all",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kata", type=find_kata, default="hand_values", help="the one kata")
    parser.add_argument("--students", type=int, default=100, help="for one kata; 0 to skip")
    parser.add_argument("--course-students", type=int, default=30, help="0 to skip")
    parser.add_argument("--loop", type=int, help="time the loop on only this many students")
    parser.add_argument("--growth", type=int, nargs="*", default=[100, 1000], help="class sizes")
    parser.add_argument("--growth-on-course", action="store_true", help="and not on one kata")
    options = parser.parse_args()

    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
        if options.students:
            compare(scratch, options.kata.name, [options.kata], options.students, options.loop, 4)
        if options.course_students:
            compare(scratch, "whole course", KATAS, options.course_students, options.loop, 6)
        if options.growth:
            growth(scratch, KATAS if options.growth_on_course else [options.kata], options.growth)


if __name__ == "__main__":
    main()
