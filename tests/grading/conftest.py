"""Fixtures that the tests of grading share."""

import pytest

from katas.grading.intake.download import open_download
from katas.grading.intake.work import prepare_work
from tests.built_in import COURSE, find_kata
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
        katas = tuple(map(find_kata, names or ["hand_values"]))
        with open_download(path, COURSE) as found:
            return found, {s.id: prepare_work(s, katas) for s in found.submissions}

    return take_in
