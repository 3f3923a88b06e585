"""Work that was not really graded gets no mark, until its cause is mended or a score is given."""

import errno
import os
import zipfile

import pytest

from katas.grading.assignment import Assignment
from katas.grading.intake.download import open_download
from katas.grading.marking import verdicts
from katas.grading.marking.run import grade_class
from katas.grading.marking.store import Store
from tests.built_in import COURSE
from tests.grading.classes import CARDS, Graded, on_an_ace, rows_of, write_files, zipped

pytestmark = pytest.mark.slow

WRONG = on_an_ace("return 1")
CLASS = {
    "ada_1_11_card_parsing.py": CARDS,
    "ada_1_12_essay.rar": "",
    "bo_2_21_work.rar": "",
    "cy_3_31_card_parsing.py": CARDS,
    "cy_3_32_card_parsing (1).py": WRONG,
    "di_4_41_work.zip": zipped({"card_parsing.py": CARDS})[:-30],
    "ed_5_51_my code.docx": "",
}
CAUSES = {"2": "not opened", "3": "More than one file", "4": "is damaged", "5": "my code.docx"}
BOOK = "Student,ID,Section,Katas (1)\nAda,1,A,\nBo,2,A,7\nCy,3,A,\nDi,4,A,\nEd,5,A,\n"
OPTIONS = ("--katas", 1, "--gradebook", "book.csv", "--column", "Katas")


def test_the_held_have_no_mark_anywhere_and_come_first(tmp_path):
    write_files(tmp_path / "class", CLASS)
    graded = Graded(write_files(tmp_path, {"book.csv": BOOK}), *OPTIONS)
    ada = graded.students["1"]
    assert (ada["held"], ada["score"]) == (None, ada["max_score"])
    for id_, cause in CAUSES.items():
        assert cause in graded.students[id_]["held"]
        assert graded.students[id_]["score"] is graded.mark(id_)["score"] is None
        assert "Score:" not in graded.feedback(id_)
    assert [row[3] for row in rows_of(graded.out / "gradebook-filled.csv")[2:]] == ["7", "", "", ""]
    assert {row[2] for row in rows_of(graded.out / "grades.csv")[2:]} == {""}
    assert len(zipfile.ZipFile(graded.out / "feedback.zip").namelist()) == 1
    assert graded.said.startswith("Held, with no mark: 4 students\n")
    assert "the median is 100%" in graded.said

    (tmp_path / "class" / "cy_3_32_card_parsing (1).py").unlink()
    write_files(tmp_path, {"s.csv": "id,kata,score\n4,1,2\n5,,3"})
    again = Graded(tmp_path, *OPTIONS, "--adjustments", "s.csv")
    assert [each["score"] for each in again.students.values()][1:] == [None, ada["score"], 2, 3]


def test_a_full_disk_holds_the_student_and_is_not_remembered(tmp_path, monkeypatch):
    def grade():
        with open_download(
            [write_files(tmp_path / "c", {"ada/card_parsing.py": WRONG})], COURSE
        ) as found:
            assignment = Assignment.of_all(COURSE).only("1")
            return grade_class(found, assignment, Store(tmp_path / "kept")).students[0]

    def no_room():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(verdicts, "TemporaryFile", no_room)
        assert os.strerror(errno.ENOSPC) in grade().held
    student = grade()
    assert (student.held, student.is_unchanged, student.score > 0) == (None, False, True)


def test_rules_that_were_not_run_after_many_stops_hold_the_student(tmp_path):
    tests = "import pytest\nfrom spin import spin\n@pytest.mark.parametrize('n', range(40))\n"
    files = {
        "test_spin.py": tests + "def test_it_ends(n):\n    assert spin(n) == n\n",
        "class/ada/spin.py": "def spin(n):\n    while n < 35:\n        pass\n    return n\n",
        "a.toml": "[limits]\ncall_seconds = 0.1",
    }
    graded = Graded(
        write_files(tmp_path, files), "--tests", "test_spin.py", "--assignment", "a.toml"
    )
    assert "were not run" in graded.students["ada"]["held"]


def test_a_file_whose_folder_was_lost_holds_the_student_and_one_never_sent_does_not(tmp_path):
    files = {
        "ada_101_501_card_parsing.py": "open('data/values.json')\n" + CARDS,
        "ada_101_502_values.json": "",
        "bo_102_503_card_parsing.py": "from mylib.values import ACE\n" + CARDS,
        "bo_102_504_values.py": "ACE = 11",
        "di_104_506_card_parsing.py": "open('Values.json')\n" + CARDS,
        "di_104_507_values.json": "",
        "cy_103_505_card_parsing.py": "open('data/values.json')\n" + CARDS,
    }
    write_files(tmp_path / "class", files)
    ada, bo, cy, di = Graded(tmp_path, "--katas", 1).students.values()
    assert ("values.json" in ada["held"], "values.py" in bo["held"], cy["score"]) == (True, True, 0)
    assert "values.json was handed in" in di["held"]
