"""Fixtures that the tests of grading share."""

import pytest

from katas.grading.assignment import Assignment
from katas.grading.intake.attempts import attempts_to_grade
from katas.grading.intake.download import open_download
from tests.built_in import COURSE
from tests.grading.classes import write_files, zipped


@pytest.fixture(params=["folder", "zip"])
def download(request, tmp_path):
    """Make a download from its files, once as a folder and once as a zip."""

    def download(files):
        if request.param == "folder":
            return write_files(tmp_path / "week 2", files)
        return write_files(tmp_path, {"week 2.zip": zipped(files)}) / "week 2.zip"

    return download


@pytest.fixture
def take_in():
    """A download, and each student's work by id, for the katas named."""

    def take_in(path, *names):
        assignment = Assignment.of_all(COURSE).only(list(names or ["hand_values"]))
        with open_download(path if isinstance(path, list) else [path], COURSE) as found:
            works = {}
            for student in found.submissions:
                [works[student.id]] = attempts_to_grade(student, assignment)
                works[student.id].notes[:0] = student.notes
            return found, works

    return take_in
