"""An assignment, adjustments and results from release 99b65fe open whole."""

import shutil
from pathlib import Path

import pytest

from tests.grading.classes import Graded, rows_of, write_files

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).with_name("99b65fe") / "grading"
OPTIONS = ("--assignment", "assignment.toml", "--gradebook", "worksheet.csv")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "grading")


@pytest.mark.parametrize("sheet", [["--adjustments", "adjustments.csv"], []], ids=["given", "kept"])
def test_a_rerun_gives_the_same_marks_and_loses_no_file(folder, sheet):
    graded = Graded(folder, *OPTIONS, *sheet, path="class.zip", out="results")
    assert [student["score"] for student in graded.students.values()] == [100, 63, 85]
    assert "You had edited" not in graded.said
    then = RELEASED / "results"
    assert rows_of(graded.out / "gradebook-filled.csv") == rows_of(then / "gradebook-filled.csv")
    for file in filter(Path.is_file, then.rglob("[!.]*")):
        places = (graded.out / where / file.relative_to(then) for where in ("", "earlier/1"))
        assert file.read_bytes() in [place.read_bytes() for place in places if place.exists()]


def test_the_grades_and_comments_that_it_wrote_are_known_as_ours(folder):
    shutil.copy(folder / "results" / "gradebook-filled.csv", folder / "worksheet.csv")
    write_files(folder, {"new.csv": "id,kata,score\n2,,90\n3,,85"})
    graded = Graded(folder, *OPTIONS, "--adjustments", "new.csv", path="class.zip", out="results")
    _, _, bob, _ = rows_of(graded.out / "gradebook-filled.csv")
    assert (bob[3], bob[-1].count("Score:"), "one slip" in bob[-1]) == ("9", 1, False)
