"""How long a learner waits for the verdict on wrong code, beside a cold pytest on the same code.

    python -m tests.benchmarks.explanation_speed

Each kata's faulty solutions (see `tests/diagnosis`) are saved in turn, in a watched workspace where
the other katas are solved. The times run from the save to the last line of the first verdict, and
of the one with the whole explanation. Linux only.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from katas.learning.install import make_workspace
from tests.benchmarks.loop_speed import PAUSE, SCRIPTS
from tests.built_in import COURSE, KATAS
from tests.diagnosis.faults import FOLDER, read_faults
from tests.terminal import Terminal


def cold_pytest(workspace, kata):
    command = [SCRIPTS / "pytest", "-p", "katas", f"tests/{kata.suite.path.name}"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    began = time.perf_counter()
    subprocess.run(command, cwd=workspace.path, env=environment, capture_output=True, check=False)
    return time.perf_counter() - began


def waits(terminal, file, code):
    time.sleep(PAUSE)
    began = time.perf_counter()
    file.write_text(code)
    screen = terminal.expect("q quit")
    first = time.perf_counter() - began
    while "Looking for the cause" in screen.splitlines()[-1]:
        screen = terminal.expect("q quit", seconds=120)
    return first, time.perf_counter() - began


def measure(workspace, kata, faults):
    """For each fault: a cold pytest, the first verdict and the explanation."""
    with Terminal([SCRIPTS / "kata", "watch", kata.name], workspace.path) as terminal:
        terminal.expect("q quit")
        time.sleep(2)
        rows = [waits(terminal, workspace.file(kata), fault.code) for fault in faults]
    for fault, row in zip(faults, rows, strict=True):
        workspace.file(kata).write_text(fault.code)
        yield cold_pytest(workspace, kata), *row
    shutil.copy(kata.solution.path, workspace.file(kata))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--every", type=int, default=2, help="take one fault in so many")
    parser.add_argument("--katas", type=int, nargs="*", help="their numbers; all by default")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{scratch}/bytecode"
        workspace, _ = make_workspace(Path(scratch, "workspace"), COURSE)
        for kata in KATAS:
            shutil.copy(kata.solution.path, workspace.file(kata))
        cold_pytest(workspace, KATAS[0])  # To fill the bytecode cache.
        print("| kata | cold pytest | first verdict | at worst | explanation | at worst |")
        print("| --- " * 6 + "|")
        for kata in (k for k in KATAS if k.number in (options.katas or [k.number])):
            faults = read_faults(FOLDER / f"{kata.name}.toml")[1][:: options.every]
            cold, *times = zip(*measure(workspace, kata, faults), strict=True)
            ratios = (f"{how(each) / median(cold):.2f}" for each in times for how in (median, max))
            print(f"| {kata} | {median(cold):.2f} s | {' | '.join(ratios)} |", flush=True)


if __name__ == "__main__":
    main()
