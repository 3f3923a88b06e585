"""Deadlines: the arithmetic, where the times come from, and which attempt counts."""

import os
import shutil
import subprocess
from datetime import datetime

import pytest

from katas.files.errors import UsageError
from katas.grading.deadlines import Deadline
from katas.grading.gradebooks.matching import Matching
from katas.grading.gradebooks.reading import read_gradebook
from katas.grading.gradebooks.times import add_times
from katas.grading.intake.layouts import Download
from katas.grading.intake.submission import Attempt, Submission
from tests.grading.classes import CARDS, Graded, write_files

time = datetime.fromisoformat
DUE = time("2026-03-06T23:59:00-05:00")
ASSIGNMENT = """\
katas = [1]
due = 2026-03-06T23:59:00-05:00
late_percent_per_day = 10
attempts = "{}"
[weights]
card_parsing = 100
[extensions]
{}
"""


@pytest.mark.parametrize(
    ("submitted", "extension", "days", "percent"),
    [
        ("2026-03-06T23:59:00", None, 0, 0),
        ("2026-03-06T23:59:01", None, 1, 30),
        ("2026-03-07T04:59:00Z", None, 0, 0),
        ("2026-03-07T23:59:00", None, 1, 30),
        ("2026-03-08T00:00:00", None, 2, 60),
        ("2026-04-06T00:00:00", None, 31, 100),
        (None, None, 0, 0),
        ("2026-03-13T23:30:00", "2026-03-13T23:59:00-04:00", 0, 0),  # The clocks have changed.
        ("2026-03-07T23:30:00", "2026-03-08T04:00:00Z", 1, 30),
    ],
)
def test_each_day_begun_costs_its_share(submitted, extension, days, percent):
    student = Submission("ada", "Ada", [], extension=extension and time(extension))
    late = Deadline(DUE, 30).lateness(student, submitted and time(submitted))
    assert (late.days, late.percent) == (days, percent)


def test_an_extension_finds_its_student_by_any_id_and_one_that_finds_nobody_is_noted():
    students = [
        Submission(id_, id_, [], other_ids=[f"{id_}@x.edu", "shared"]) for id_ in ("07", "b")
    ]
    download = Download("Canvas", students)
    Deadline(DUE, 0, dict.fromkeys(["7", "B@x.edu", "typo"], DUE)).give_extensions(download)
    assert [student.extension for student in students] == [DUE, DUE]
    assert "no submission: typo." in download.notes[0]
    with pytest.raises(UsageError, match="could mean 07 or b"):
        Deadline(DUE, 0, {"shared": DUE}).give_extensions(download)


def worksheet_time(tmp_path, text):
    header = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)"
    write_files(tmp_path, {"book": f'{header}\nParticipant 1,Ada Byron,,10,"{text}"\n'})
    download = Download("Moodle", [Submission("1", "Ada Byron", [Attempt([])])])
    add_times(download, Matching(read_gradebook(tmp_path / "book", None, ""), download))
    return download.submissions[0].attempts[0].time


@pytest.mark.parametrize(
    "text",
    [
        "Friday, 13 November 2026, 11:26 PM",
        "Friday, November 13, 2026, 11:26 PM",
        "Freitag, 13. November 2026, 23:26",
        "viernes, 13 de noviembre de 2026, 23:26",
        "2026-11-13 23:26:00",
        "13/11/2026 23:26",
    ],
)
def test_moodles_time_is_read_in_any_language(tmp_path, text):
    assert worksheet_time(tmp_path, text) == time("2026-11-13T23:26")


@pytest.mark.parametrize("text", ["03/11/2026 23:26", "13 November 2026"])
def test_an_unclear_time_is_refused_with_its_student(tmp_path, text):
    with pytest.raises(UsageError, match=r"Ada Byron \(1\) handed in at"):
        worksheet_time(tmp_path, text)


def graded(folder, attempts, extensions=""):
    write_files(folder, {"a.toml": ASSIGNMENT.format(attempts, extensions)})
    return Graded(folder, "--assignment", "a.toml", "--jobs", 1)


def scores(run):
    return {id_: student["score"] for id_, student in run.students.items()}


@pytest.mark.slow
def test_the_latest_or_the_best_attempt_counts_and_the_feedback_shows_the_sum(tmp_path):
    attempts = {
        ("ada", "06-12"): CARDS,
        ("ada", "08-12"): CARDS + "# Tidied",
        ("bo", "06-12"): "",
        ("bo", "07-12"): CARDS,
        ("cy", "08-12"): CARDS,
    }
    files = {
        f"Week_{id_}_attempt_2026-03-{when}-00-00_card_parsing.py": code
        for (id_, when), code in attempts.items()
    }
    files |= {"di/attempt 1/card_parsing.py": CARDS, "di/attempt 2/card_parsing.py": ""}
    write_files(tmp_path / "class", files)
    extension = "cy = 2026-03-08T12:00:00-05:00"
    latest = graded(tmp_path, "latest", extension)
    assert scores(latest) == {"ada": 80, "bo": 90, "cy": 100, "di": 0}
    assert "2 days at 10% a day takes off 20% of 100, which is 20. 100 - 20 = 80." in " ".join(
        latest.feedback("ada").split()
    )
    assert "known for di, so nothing was taken off" in latest.results["notes"][0]
    best = graded(tmp_path, "best", extension)
    assert scores(best) == {"ada": 100, "bo": 90, "cy": 100, "di": 100}
    assert "they score 100, 80." in str(best.students["ada"]["notes"])


@pytest.mark.slow
def test_canvas_has_no_times_so_nothing_is_taken_off(tmp_path):
    write_files(tmp_path, {"class/byronada_LATE_1_501_card_parsing.py": CARDS})
    run = graded(tmp_path, "latest")
    assert scores(run) == {"1": 100}
    assert "Canvas's download has no times" in run.results["notes"][0]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_a_repositorys_commits_are_its_attempts_and_its_settings_are_not_read(tmp_path):
    def commit(name, when, code):
        folder = write_files(tmp_path / "class" / name, {"card_parsing.py": code})
        git = ["git", "-c", "user.name=Made up", "-c", "user.email=made.up@example.edu"]
        variables = os.environ | {"GIT_COMMITTER_DATE": when, "GIT_CONFIG_GLOBAL": os.devnull}
        for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Work"], ["gc", "-q"]):
            subprocess.run([*git, *command], cwd=folder, env=variables, check=True)

    commit("hw1-ada", "2026-03-07T05:58:00+01:00", CARDS)
    commit("hw1-ada", "2026-03-09T12:00:00+01:00", CARDS + "# Tidied")
    commit("hw1-bo", "2026-03-08T12:00:00Z", CARDS)
    write_files(tmp_path, {"class/hw1-ada/.git/config": "Git would stop at this."})
    extension = "bo = 2026-03-08T12:00:00Z"
    assert scores(graded(tmp_path, "latest", extension)) == {"hw1-ada": 70, "hw1-bo": 100}
    assert scores(graded(tmp_path, "best")) == {"hw1-ada": 100, "hw1-bo": 80}
