"""The assignment file."""

import re

import pytest

from katas.files.errors import FileError
from katas.grading.assignment import Assignment, read_assignment
from katas.pack.course import load_course
from tests.built_in import COURSE, find_kata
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
    assert Assignment.of_all(COURSE).katas == tuple(k for k in COURSE if not k.is_side)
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
        ("due = 2026-11-13T23:59:00", "offset from UTC, such as"),
        ("due = 2026-11-13", "not 2026-11-13."),
        ('timezone = "New York"', "America/New_York"),
        ('timezone = "../../etc/passwd"', "a zone's name"),
        ("late_percent_per_day = 10", "needs a deadline"),
        ("late_percent_per_day = 101", "from 0 to 100"),
        ('attempts = "first"', '"latest" or "best"'),
        ("[extensions]\nada = 2026-11-13T23:59:00Z", "needs a deadline"),
        ("[extensions]\nada = 3", "'ada' must be a date"),
        ("[extensions]\nada.byron = 2026-11-13T23:59:00Z", "with a dot in quotes"),
        ("[extensions]\ndue = 2026-11-13T23:59:00Z", "Move it above"),
    ],
)
def test_a_slip_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=rf"a\.toml: .*{re.escape(cause)}"):
        read_assignment(write_files(tmp_path, {"a.toml": text}) / "a.toml", COURSE)


def test_a_packs_limits_are_the_defaults_and_a_side_kata_counts_only_if_named(tmp_path):
    files = {"course.toml": "version = 1\n[limits]\ncall_seconds = 30\nmemory_mb = 900"}
    for folder, name in [("01_", "sums"), ("01a_", "drills")]:
        files |= dict.fromkeys(
            (f"{folder}{name}/{file}" for file in ("task.md", "starter.py", f"test_{name}.py")), ""
        )
    files["a.toml"] = 'katas = [1, "1a"]\n[limits]\nmemory_mb = 300'
    course = load_course(write_files(tmp_path, files))
    usual, named = Assignment.of_all(course), read_assignment(tmp_path / "a.toml", course)
    assert [[kata.label for kata in each.katas] for each in (usual, named)] == [
        ["01"],
        ["01", "01a"],
    ]
    assert (usual.limits.call_seconds, usual.limits.rule_seconds) == (30, 30)
    assert (usual.limits.memory_mb, named.limits.memory_mb, named.limits.call_seconds) == (
        900,
        300,
        30,
    )
