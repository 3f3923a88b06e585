"""Deadlines: the arithmetic, where the times come from, and which attempt counts."""

import json
import os
import shutil
import subprocess
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from katas.files.errors import UsageError
from katas.grading.assignment import Assignment, read_assignment
from katas.grading.deadlines import Deadline
from katas.grading.gradebooks.moodle import add_times
from katas.grading.gradebooks.reading import read_gradebook
from katas.grading.gradescope import autograder
from katas.grading.intake.submission import Attempt, Download, Submission
from katas.grading.marking.run import grade_class
from katas.grading.marking.store import Store
from tests.built_in import COURSE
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
        ("2026-03-13T23:30:00", "2026-03-13T23:59:00-04:00", 0, 0),  # The clocks have changed.
        ("2026-03-07T23:30:00", "2026-03-08T04:00:00Z", 1, 30),
        ("2026-03-06T12:00:00", "2026-03-01T12:00:00-05:00", 0, 0),  # It is before the deadline.
    ],
)
def test_each_day_begun_costs_its_share(submitted, extension, days, percent):
    student = Submission("ada", "Ada", [], extensions=[time(extension)] if extension else [])
    late = Deadline(DUE, 30).lateness(student, submitted and time(submitted))
    assert (late.days, late.percent, late.doubt) == (days, percent, "")


@pytest.mark.parametrize(("percent", "is_in_doubt"), [(10, True), (0, False)])
def test_work_with_no_time_is_not_taken_as_on_time(percent, is_in_doubt):
    late = Deadline(DUE, percent).lateness(Submission("ada", "Ada", []), None)
    assert bool(late.doubt) == is_in_doubt


@pytest.mark.parametrize(
    ("due", "moment", "days"),
    [
        ("2026-03-06T23:59-05:00", "2026-03-09T00:30-04:00", 3),
        ("2026-03-06T23:59-05:00", "2026-03-08T23:59-04:00", 2),
        ("2026-10-31T23:59-04:00", "2026-11-01T23:30-05:00", 1),
        ("2026-11-01T01:30-05:00", "2026-11-01T01:45-04:00", 0),
    ],
)
def test_a_moment_is_as_late_from_every_source_across_a_clock_change(due, moment, days):
    deadline, student = (
        Deadline(time(due), 10, zone=ZoneInfo("America/New_York")),
        Submission("", "", []),
    )
    sources = time(moment), time(moment).astimezone(ZoneInfo("UTC")), time(moment[:-6])
    assert [deadline.lateness(student, each).days for each in sources] == [days] * 3


@pytest.mark.parametrize("moment", ["2026-03-09T04:30Z", "2026-03-08T23:30-05:00"])
def test_with_no_zone_a_penalty_that_a_clock_change_could_alter_is_in_doubt(moment):
    student = Submission("ada", "Ada", [])
    assert "timezone" in Deadline(DUE, 10).lateness(student, time(moment)).doubt
    assert not Deadline(DUE, 0).lateness(student, time(moment)).doubt


def test_an_extension_finds_its_student_by_any_id_and_one_that_finds_nobody_is_noted():
    students = [
        Submission(id_, id_, [], other_ids=[f"{id_}@x.edu", "shared"]) for id_ in ("07", "b")
    ]
    download = Download("Canvas", students)
    Deadline(DUE, 0, dict.fromkeys(["7", "B@x.edu", "typo"], DUE)).give_extensions(download)
    assert [student.extensions for student in students] == [[DUE], [DUE]]
    assert "no submission: typo." in download.notes[0]
    with pytest.raises(UsageError, match="could mean 07 or b"):
        Deadline(DUE, 0, {"shared": DUE}).give_extensions(download)


def test_an_extension_may_be_given_by_name():
    download = Download("Moodle", [Submission("7", "Ada Byron", [])])
    Deadline(DUE, 0, {"ada byron": DUE}).give_extensions(download)
    assert (download.submissions[0].extensions, download.notes) == ([DUE], [])


def worksheet_time(tmp_path, text):
    header = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)"
    write_files(tmp_path, {"book": f'{header}\nParticipant 1,Ada Byron,,10,"{text}"\n'})
    download = Download("Moodle", [Submission("1", "Ada Byron", [Attempt([])], system="Moodle")])
    book = read_gradebook(tmp_path / "book", None, Assignment.of_all(COURSE))
    add_times(download.submissions[0], book.rows[0])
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
    with pytest.raises(UsageError, match=r"Ada Byron \(1\) has '"):
        worksheet_time(tmp_path, text)


def graded(folder, attempts, extensions="", *options):
    write_files(folder, {"a.toml": ASSIGNMENT.format(attempts, extensions)})
    return Graded(folder, "--assignment", "a.toml", "--jobs", 1, *options)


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
    best = graded(tmp_path, "best", extension)
    assert scores(best) == {"ada": 100, "bo": 90, "cy": 100, "di": None}
    assert "they score 100, 80." in str(best.students["ada"]["notes"])


@pytest.mark.slow
def test_canvas_has_no_times_so_work_that_it_calls_late_is_held(tmp_path):
    names = ("byronada_LATE_1_501", "parkbo_2_502")
    write_files(tmp_path, {f"class/{name}_card_parsing.py": CARDS for name in names})
    run = graded(tmp_path, "latest")
    assert scores(run) == {"1": None, "2": 100}
    assert "Canvas marks this submission as late" in run.students["1"]["held"]


WORKSHEETS = {
    "English": (
        "Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Grade,"
        "Maximum Grade,Last modified (submission),Last modified (grade)",
        "Submitted for grading",
        "Submitted for grading - Extension granted until: Monday, 9 March 2026, 1:00 PM",
        "Draft (not submitted)",
        "Monday, {} March 2026, 12:00 PM",
    ),
    "German": (
        "ID,Name,Stand,Abgabebeginn,Fällig,Letzte Abgabe,Bewertung,Bestwertung,Abgabe,Bewertet",
        "Zur Bewertung abgegeben",
        "Zur Bewertung abgegeben - Verlängerung bis: Montag, 9. März 2026, 13:00",
        "Entwurf (nicht abgegeben)",
        "Montag, {}. März 2026, 12:00",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("language", WORKSHEETS)
def test_moodles_own_extensions_count_and_its_drafts_are_listed(tmp_path, language):
    header, sent, extended, draft, date = WORKSHEETS[language]
    people = {1: (sent, ""), 2: (extended, ""), 3: (sent, 10), 4: (draft, 2)}
    rows = [
        f'Participant {n},Kim {"ABCDE"[n]},"{status}",,"{due and date.format(due)}",,,100.00,'
        f'"{date.format(9)}",-'
        for n, (status, due) in people.items()
    ]
    files = {
        f"class/Kim {'ABCDE'[n]}_{n}_assignsubmission_file/card_parsing.py": CARDS for n in people
    }
    write_files(tmp_path, files | {"book.csv": "\n".join([header, *rows])})
    run = graded(tmp_path, "latest", "", "--gradebook", "book.csv")
    assert scores(run) == {"1": 70, "2": 100, "3": 100, "4": 70}
    assert "Kim E (4): Moodle has this work as a draft" in run.said
    assert all(
        "--gradebook" in each["held"] for each in graded(tmp_path, "latest").students.values()
    )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_a_repository_is_graded_as_committed_and_its_settings_are_not_read(tmp_path):
    def git(name, *commands, when="2026-03-01T12:00:00Z"):
        git = ["git", "-c", "user.name=Made up", "-c", "user.email=made.up@example.edu"]
        variables = os.environ | {"GIT_COMMITTER_DATE": when, "GIT_CONFIG_GLOBAL": os.devnull}
        for command in commands:
            subprocess.run(
                [*git, *command], cwd=tmp_path / "class" / name, env=variables, check=True
            )

    def commit(name, when, code, file="card_parsing.py"):
        write_files(tmp_path / "class" / name, {file: code})
        git(name, ["init", "-q"], ["add", "."], ["commit", "-qm", "Work"], ["gc", "-q"], when=when)

    early, late = "2026-03-07T05:58:00+01:00", "2026-03-09T12:00:00+01:00"
    commit("hw1-ada", early, CARDS)
    commit("hw1-ada", late, CARDS + "# Tidied")
    commit("hw1-bo", "2026-03-08T12:00:00Z", CARDS)
    commit("hw1-cy", early, CARDS)
    commit("hw1-cy", late, "Next week's", "first_turn.py")
    commit("hw1-di", early, "def parse_card(name): return -1")
    write_files(tmp_path, {"class/hw1-di/card_parsing.py": CARDS})
    commit("hw1-flo", early, "# See notes.txt\n" + CARDS)
    commit("hw1-flo", late, "", "notes.txt")
    commit("hw1-gus", early, "open('ace' + 's.txt').close()\n" + CARDS)
    commit("hw1-gus", late, "", "aces.txt")
    git("", ["clone", "-q", "--depth=1", (tmp_path / "class/hw1-cy").as_uri(), "hw1-ed"])
    write_files(tmp_path, {"class/hw1-ada/.git/config": "Git would stop at this."})
    run = graded(tmp_path, "latest", "bo = 2026-03-08T12:00:00Z")
    assert list(scores(run).values()) == [70, 100, 100, 0, None, 100, 70]
    assert "not committed" in run.students["hw1-di"]["notes"][0]
    assert "shallow" in run.students["hw1-ed"]["held"]
    assert list(scores(graded(tmp_path, "best")).values()) == [100, 80, 100, 0, None, 100, 70]


@pytest.mark.slow
@pytest.mark.parametrize(("own_due", "score"), [("03-10", 100), ("03-01", 70)])
def test_gradescopes_own_later_deadline_counts(tmp_path, own_due, score):
    user = {"email": "a@example.edu", "assignment": {"due_date": f"2026-{own_due}T12:00:00-05:00"}}
    files = {
        "source/assignment.toml": ASSIGNMENT.format("latest", ""),
        "submission/card_parsing.py": CARDS,
        "submission_metadata.json": json.dumps(
            {"created_at": "2026-03-09T09:00:00-07:00", "users": [user]}
        ),
    }
    assignment = read_assignment(write_files(tmp_path, files) / "source/assignment.toml", COURSE)
    download = Download("Gradescope", [autograder._submission(tmp_path, assignment)])
    assert grade_class(download, assignment, Store(None)).students[0].score == score
