"""How fast the learner's loop is, beside a cold pytest and beside pylings.

    python -m venv /tmp/pylings && /tmp/pylings/bin/pip install pylings==1.3.1
    python -m tests.benchmarks.loop_speed --pylings /tmp/pylings/bin/pylings

pylings needs an older Rich than we test with, so it has an environment of its own. Save to verdict
is the time from writing a file to the last line of the new verdict reaching a pseudo-terminal. The
cold pytest runs in the same workspace, with no plugin but ours. Figures are medians. Linux only.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from statistics import median

from katas.learning.install import make_workspace
from tests.built_in import COURSE, KATAS
from tests.terminal import Terminal, family

SCRIPTS = Path(sysconfig.get_path("scripts"))
PAUSE = 0.3  # Between saves. With no fork, the spare worker needs longer.
NO_FORK = "import os; del os.fork; from katas.__main__ import main; main()"


def timed(command, cwd, **environment):
    began = time.perf_counter()
    subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, check=True)
    return time.perf_counter() - began


def save_to_screen(terminal, file, text, sign, pause):
    time.sleep(pause)
    began = time.perf_counter()
    file.write_text(text)
    terminal.expect(sign)
    return time.perf_counter() - began


def pylings_save(command, folder, runs):
    subprocess.run([command, "init", "--path", folder], capture_output=True, check=True)
    file = folder / "exercises" / "00_intro" / "intro1.py"
    with Terminal([command], folder) as terminal:
        terminal.expect("Press Enter")
        terminal.press("\n")
        terminal.expect("intro1")
        time.sleep(2)
        return median(
            save_to_screen(terminal, file, f"print('run' + '{n}done')", f"run{n}done", 1.5)
            for n in range(runs)
        )


def proportional_megabytes(pid):
    """The memory of a process and its descendants, counting shared pages once."""
    total = 0
    for member in family(pid):
        try:
            lines = Path(f"/proc/{member}/smaps_rollup").read_text().splitlines()
        except OSError:
            continue
        total += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return total / 1024


def peak_of_check(workspace, kata):
    command = [SCRIPTS / "kata", "check", kata.name]
    with subprocess.Popen(command, cwd=workspace.path, stdout=subprocess.DEVNULL) as check:
        peak = 0
        while check.poll() is None:
            peak = max(peak, proportional_megabytes(check.pid))
    return peak


def watch_save(program, workspace, kata, runs, pause):
    solved = kata.solution.text
    with Terminal([*program, "watch", kata.name], workspace.path) as terminal:
        terminal.expect("q quit")
        time.sleep(1)
        return median(
            save_to_screen(terminal, workspace.file(kata), f"{solved}# {n}\n", "q quit", pause)
            for n in range(runs)
        )


def measure(workspace, kata, runs):
    cold = [SCRIPTS / "pytest", "-p", "katas", f"tests/{kata.suite.path.name}"]
    pairs = [
        (
            timed(cold, workspace.path, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
            timed([SCRIPTS / "kata", "check", kata.name], workspace.path),
        )
        for _ in range(runs)
    ]
    return (
        *map(median, zip(*pairs, strict=True)),
        watch_save([SCRIPTS / "kata"], workspace, kata, runs, PAUSE),
        watch_save([sys.executable, "-P", "-c", NO_FORK], workspace, kata, 3, 1.5),
        peak_of_check(workspace, kata),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--pylings", default=shutil.which("pylings"), help="its command")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--katas", type=int, nargs="*", help="their numbers; all by default")
    options = parser.parse_args()
    if not options.pylings:
        parser.error("pylings is not on the path. See the top of this file.")

    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{scratch}/bytecode"
        workspace, _ = make_workspace(Path(scratch, "workspace"), COURSE)
        for kata in KATAS:
            shutil.copy(kata.solution.path, workspace.file(kata))
        everything = [SCRIPTS / "kata", "check", "--all", "--dir", KATAS[0].solution.path.parent]
        timed(everything, scratch)  # To fill the bytecode cache.

        peer = pylings_save(options.pylings, Path(scratch, "pylings"), options.runs)
        print(f"pylings, save to verdict: {peer * 1000:.0f} ms\n")
        print(
            "| kata | cold pytest | watch | of pytest | pylings is "
            "| no fork | check | of pytest | memory |"
        )
        print("| --- " * 9 + "|")
        for kata in KATAS:
            if options.katas and kata.number not in options.katas:
                continue
            cold, check, watch, no_fork, memory = measure(workspace, kata, options.runs)
            print(
                f"| {kata} | {cold * 1000:.0f} ms | {watch * 1000:.0f} ms | {watch / cold:.2f} "
                f"| {peer / watch:.1f}× slower | {no_fork * 1000:.0f} ms "
                f"| {check * 1000:.0f} ms | {check / cold:.2f} | {memory:.0f} MB |",
                flush=True,
            )
        took = median(timed(everything, scratch) for _ in range(3))
        print(f"\nkata check --all on the worked solutions: {took:.1f} s")


if __name__ == "__main__":
    main()
