"""The assignment file, and flags for the instructor."""

import os
import re
from pathlib import Path

import pytest

from katas.grading.assignment import Assignment, read_assignment
from katas.grading.marking.flags import flags
from katas.pack.folder import CodeFolder
from reference_engine.errors import FileError
from tests.built_in import COURSE, KATAS, find_kata
from tests.grading.classes import write_files

WHOLE = """\
version = 1
title = "Café week"
katas = ["hand_values", 1]
seed = 7
[weights]
03 = 12.5
[limits]
call_seconds = 20
[private]
hand = "more/extra.py"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_setting_is_read(tmp_path, encoding):
    files = {"a.toml": WHOLE.replace("\n", "\r\n").encode(encoding), "more/extra.py": "x = 1"}
    read = read_assignment(write_files(tmp_path, files) / "a.toml", COURSE)
    hands = find_kata("hand_values")
    assert (read.title, read.katas, read.seed) == ("Café week", (find_kata("1"), hands), 7)
    assert read.weights == {hands: 12.5}
    assert (read.limits.call_seconds, read.limits.rule_seconds) == (20, 20)
    assert [suite.text for suite in read.private[hands]] == ["x = 1"]


def test_with_no_file_the_whole_course_counts():
    assert Assignment.of_all(COURSE).katas == tuple(KATAS)
    assert [kata.number for kata in Assignment.of_all(COURSE).only("3, card_parsing,").katas] == [
        1,
        3,
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "format version 2"),
        ("kata = [1]", "Did you mean katas?"),
        ("katas = []", "empty"),
        ('katas = ["poker"]', "no kata 'poker'"),
        ("katas = [1]\n[weights]\nhand_values = 1", "not in katas"),
        ("[weights]\n3 = 1\nhand_values = 2", "twice"),
        ("[weights]\nhand_values = -1", "from 0 to"),
        ("[weights]\nhand_values = nan", "from 0 to"),
        ("[weights]\nseed = 1", "Move it above"),
        ("weights = 3", "weights must be a [heading]"),
        ("seed = 1.5", "whole number"),
        ("seed = true", "must be a whole number"),
        ("title = 3", "text in quotes"),
        ('site = "javascript:x"', "https://"),
        ("[limits]\nseconds = 1", "is not a limit"),
        ("[limits]\ncall_seconds = 0", "from 0.1"),
        ('[private]\nhand_values = ["gone.py"]', "gone.py: No such file"),
        ("katas = hand_values", "line 1"),
    ],
)
def test_a_slip_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=rf"a\.toml: .*{re.escape(cause)}"):
        read_assignment(write_files(tmp_path, {"a.toml": text}) / "a.toml", COURSE)


def flags_on(name, **modules):
    folder = CodeFolder(Path(os.devnull), {n: text.encode() for n, text in modules.items()})
    return flags(folder, [find_kata(name)])


def test_a_disguised_copy_of_a_long_solution_is_flagged():
    worked = find_kata("settlement").solution.text
    disguised = re.sub('""".*"""', "# Mine!", worked).replace("winnings", "w").replace("bet", "b")
    flagged = ["Looks like a copy of the worked solution: settlement.py."]
    assert flags_on("settlement", settlement=disguised) == flagged
    assert flags_on("settlement", settlement="from mine import *", mine=worked) == flagged


def test_a_short_solution_is_not_flagged_since_anyone_may_arrive_at_it():
    worked = find_kata("card_parsing").solution.text
    assert not flags_on("card_parsing", card_parsing=worked)


@pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)
def test_another_way_and_the_starter_are_not_flagged(kata):
    for file in (kata.folder / "another_way.py", kata.starter.path):
        assert not flags_on(kata.name, **{kata.name: file.read_text("utf-8")})


def test_code_that_could_tamper_with_the_checker_is_flagged():
    [flag] = flags_on("card_parsing", card_parsing="import gc, sys\nsys._getframe().f_back")
    assert "uses f_back, gc" in flag
