"""Made-up classes for the tests of grading: their code, and ways to pack and grade it."""

import csv
import io
import json
import os
import shutil
import subprocess
import sysconfig
import zipfile
from pathlib import Path

KATA = shutil.which("kata", path=sysconfig.get_path("scripts"))

CARDS = """\
NUMBERS = "two three four five six seven eight nine ten".split()


def parse_card(name):
    if name == "ace":
        return 11
    if name in ("jack", "queen", "king"):
        return 10
    return NUMBERS.index(name) + 2 if name in NUMBERS else 0
"""
HANDS = """\
from card_parsing import parse_card


def hand_value(cards):
    total = 0
    high_aces = 0
    for card in cards:
        total += parse_card(card)
        high_aces += card == "ace"
        while total > 21 and high_aces:
            total, high_aces = total - 10, high_aces - 1
    return total, bool(high_aces)


def is_blackjack(cards):
    return sorted(map(parse_card, cards)) == [10, 11]


def is_bust(cards):
    total, _ = hand_value(cards)
    return not total <= 21
"""
TURN = """\
from card_parsing import parse_card


def first_turn(one, other, dealer):
    mine, theirs = parse_card(one) + parse_card(other), parse_card(dealer)
    if mine > 20:
        return "P" if mine == 22 else "W" if theirs < 10 else "S"
    return "H" if mine < 12 or (mine < 17 and theirs > 6) else "S"
"""


def on_an_ace(*lines):
    """Correct code for kata 01, but for what it does first when it is given an ace."""
    return CARDS.replace(
        "        return 11", "\n".join(f"        {n}" for n in (*lines, "return 11"))
    )


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A zip's bytes. A name may be a `ZipInfo`."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def modules_in(work):
    """The text of each module at the top of a student's code folder."""
    modules = (path for path in work.files if path.endswith(".py") and "/" not in path)
    return {path.removesuffix(".py"): work.files[path].decode() for path in modules}


def notebook(*cells):
    """A text cell, and then these code cells."""
    cells = [("markdown", "def no(): ..."), *(("code", cell) for cell in cells)]
    saved = [{"cell_type": k, "metadata": {}, "source": s.splitlines(True)} for k, s in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": saved})


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def kata(*arguments, cwd, env=None):
    command = [KATA, *map(str, arguments)]
    env = (env or os.environ) | {"PYTHONIOENCODING": "utf-8"}
    return subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=300, check=False
    )


class Graded:
    """One successful `kata grade` of `folder/class`, with its students by id."""

    def __init__(self, folder, *options, path="class", out="out", env=None):
        run = kata(
            "grade",
            path,
            "--out",
            out,
            *options,
            cwd=folder,
            env=env,
        )
        assert run.returncode == 0, run.stderr
        self.said, self.out = run.stdout + run.stderr, Path(folder, out)
        self.results = json.loads((self.out / "results.json").read_bytes())
        self.students = {student["id"]: student for student in self.results["students"]}

    def mark(self, id_, name="card_parsing"):
        return next(mark for mark in self.students[id_]["katas"] if mark["name"] == name)

    def feedback(self, id_):
        return (self.out / self.students[id_]["feedback"]).read_text("utf-8")
