"""Every command, on a small and a large input, beside another release's `kata`.

    python -m venv /tmp/other && /tmp/other/bin/pip install "PATH_TO_ITS_CLONE[docs]"
    python -m tests.benchmarks.command_speed /tmp/other/bin

The two take turns, each on inputs of its own, and the least of the runs counts. The code that is
checked is each kata's `another_way.py` and the faulty solutions of `tests/diagnosis/unseen`.
"""

import argparse
import os
import shutil
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

from tests.built_in import COURSE
from tests.diagnosis.faults import FOLDER, read_faults

MAIN = [kata for kata in COURSE if not kata.is_side]

# Each runs in a folder with `solved`, `plain`, `faulty`, `few` and `many`, and `out` is cleared.
COMMANDS = {
    "start": ["kata --help", "blackjack --help"],
    "init": ["kata init out"],
    "update": ["kata update --dir solved"],
    "list, the first time": ["kata list --dir fresh"],
    "list": ["kata list --dir solved"],
    "check, right": ["kata check 1 --dir plain", "kata check 12 --dir plain"],
    "check, wrong": ["kata check 3 --dir faulty", "kata check 13 --dir faulty"],
    "trace": ["kata trace 3 --dir faulty", "kata trace 13 --dir faulty"],
    "hunt": ["kata hunt 1 --dir plain"],
    "hint": ["kata hint 1 --dir solved", "kata hint 18 --dir solved"],
    "history": ["kata history 1 --dir solved"],
    "solution": ["kata solution 18 --yes --dir solved"],
    "duel": ["kata duel --dir plain --rounds 20", "kata duel --dir plain --rounds 500"],
    "grade": ["kata grade few --katas 3 --out out", "kata grade many --out out"],
    "gradescope": ["kata gradescope --katas 3 --out out"],
    "pack new": ["kata pack new out --from settlement"],
    "pack check": ["kata pack check pack"],
    "pack handout": ["kata pack handout pack --out out"],
    "advise": ["blackjack advise A,7 --up 9"],
    "simulate": ["blackjack simulate --rounds 1000", "blackjack simulate --rounds 200000"],
}


def lay_out(scripts, folder):
    def kata(*words):
        subprocess.run([scripts / "kata", *words], cwd=folder, capture_output=True, check=False)

    folder.mkdir()
    kata("init", "solved")
    kata("pack", "new", "pack")
    students = [f"few/{n}" for n in "abcde"] + [f"many/{n}" for n in "abcd"]
    for name in ("solved", "plain", "faulty", *students):
        (folder / name).mkdir(parents=True, exist_ok=True)
        for each in MAIN:
            (folder / name / each.filename).write_text(f"{each.another_way.text}# {name}\n")
    for each in (MAIN[2], MAIN[12]):
        fault = read_faults(FOLDER.with_name("unseen") / f"{each.name}.toml")[1][0]
        (folder / "faulty" / each.filename).write_text(fault.code)
    test = "from card_parsing import parse_card\ndef test_it(): assert parse_card('ace') == 11\n"
    (folder / "plain" / "card_parsing_test.py").write_text(test)
    shutil.copytree(folder / "solved", folder / "unchecked")
    kata("list", "--dir", "solved")


def timed(scripts, folder, command):
    shutil.rmtree(folder / "out", ignore_errors=True)
    (folder / "out").unlink(missing_ok=True)
    shutil.rmtree(folder / "fresh", ignore_errors=True)
    shutil.copytree(folder / "unchecked", folder / "fresh")
    program, *words = command.split()
    began = time.perf_counter()
    done = subprocess.run([scripts / program, *words], cwd=folder, capture_output=True, check=False)
    assert done.returncode < 2, (command, done.stderr)
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("other", type=Path, help="the folder that has its `kata` and `blackjack`")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="only the rows whose names start like this")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        ours = Path(sysconfig.get_path("scripts")), Path(scratch, "ours")
        theirs = options.other.resolve(), Path(scratch, "theirs")
        for side in (ours, theirs):
            lay_out(*side)
        print("| command | small | large |\n| --- | --- | --- |")
        for name in (name for name in COMMANDS if name.startswith(options.only)):
            ratios = ["", ""]
            for size, command in enumerate(COMMANDS[name]):
                times = [
                    (timed(*ours, command), timed(*theirs, command)) for _ in range(options.runs)
                ]
                mine, other = map(min, zip(*times, strict=True))
                ratios[size] = f"{mine / other:.2f}"
            print(f"| {name} | {' | '.join(ratios)} |", flush=True)


if __name__ == "__main__":
    main()
