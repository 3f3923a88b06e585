"""The instructor's own scores and comments, and where they end up."""

import io
import zipfile

import nbformat
import openpyxl
import pytest

from katas.files.errors import UsageError
from katas.grading.adjustments import read_adjustments
from katas.grading.assignment import Assignment
from katas.grading.intake.submission import Download, Submission
from katas.grading.marking.adjusting import by_student
from tests.built_in import COURSE
from tests.grading.classes import (
    CARDS,
    Graded,
    kata,
    notebook,
    on_an_ace,
    rows_of,
    write_files,
    zipped,
)

HEADER = "id,kata,score,comment\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = write_files(tmp_path, {"sheet.csv": content}) / "sheet.csv"
        rows = read_adjustments(path, Assignment.of_all(COURSE).only("1,3"))
        students = [Submission("007", "Ada", []), Submission("8", "Bo", [], other_ids=["bo"])]
        return {
            id_: [(row.kata and row.kata.number, row.score, row.comment) for row in own]
            for id_, own in by_student(rows, Download("Canvas", students), None).items()
        }

    return read


@pytest.mark.parametrize(
    "content",
    [
        HEADER + '007,hand_values,7.5,"Café, yes"\nbo,,,Good\n',
        "Wk\r\n\r\nName;ID;Comments;Score;Kata\r\nA;7.0;Café, yes;7,5;3\r\n;;\r\nB;8;Good".encode(
            "cp1252"
        ),
        (HEADER + '\'007, 03 hand_values, 7.50, "Café, yes"\nBO,,,Good,,').encode("utf-16"),
    ],
    ids=range(3),
)
def test_the_sheet_is_read_however_it_was_saved(read, content):
    assert read(content) == {"007": [(3, 7.5, "Café, yes")], "8": [(None, None, "Good")]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "8,,1,\n\n9,,1,", "row 4: no submission has the id '9'"),
        (HEADER + ",,1,", "row 2: It has no id"),
        (HEADER + "8,poker,1,", "row 2: There is no kata 'poker'"),
        (HEADER + "8,2,1,", "row 2: first_turn is not one of"),
        (HEADER + "8,,1,\nbo,,2,", "row 3: .* another score for the total in .*row 2"),
        (HEADER + "8,,7,5,Good", "row 2: It has more cells"),
        *((f'{HEADER}8,,"{n}",', "row 2: The score") for n in ("+5", "-5", "8%", "nan", "1,250")),
        ("id,kta,score,comment\n8,3,1,", "no kata column"),
        ("8,,1,Good", "must have the headings"),
    ],
)
def test_a_bad_row_is_refused_by_its_number(read, text, cause):
    with pytest.raises(UsageError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("value", "shown_as", "cause"),
    [(0.85, "0%", "row 3: The score .* not '85%'"), ("=40+45", "General", "row 3.* has no value")],
)
def test_a_workbooks_cell_that_is_no_number_of_points_is_refused(read, value, shown_as, cause):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["id", "kata", "score", "comment"], [7, None, 7.5], [8, None, value]):
        book.active.append(row)
    book.active["C3"].number_format = shown_as
    book.save(file)
    with pytest.raises(UsageError, match=cause):
        read(file.getvalue())


WORKSHEET = """\
Identifier,Full name,Group,Grade,Maximum Grade,Last modified (submission),Feedback comments
Participant 1,Ada Byron,Red,,10.00,"Saturday, 7 March 2026, 1:00 AM",
Participant 2,Bo Park,Red,,10.00,"Saturday, 7 March 2026, 1:00 AM",
Participant 3,Cy Dunn,Blue,,10.00,"Saturday, 7 March 2026, 1:00 AM",
Participant 4,Di Wu,Gold,,10.00,-,
"""
SHEET = HEADER + "Red,1,80,Nearly <right>\n2,,95,Only for Bo\n4,,50,On paper\n"
ASSIGNMENT = (
    "katas = [1]\ndue = 2026-03-06T23:59:00Z\nlate_percent_per_day = 10\n[weights]\n1 = 100"
)


@pytest.mark.slow
def test_adjustments_reach_the_grades_the_feedback_and_the_gradebook(tmp_path):
    files = {
        "class/Red_3_assignsubmission_file/card_parsing.py": on_an_ace("return 1"),
        "class/Blue_1_assignsubmission_file/card_parsing.py": CARDS,
    }
    write_files(tmp_path, files | {"book.csv": WORKSHEET, "a.toml": ASSIGNMENT, "s.csv": SHEET})
    options = ("--assignment", "a.toml", "--gradebook", "book.csv")
    graded = Graded(tmp_path, *options, "--adjustments", "s.csv")
    assert [row[2] for row in rows_of(graded.out / "grades.csv")[1:]] == ["72", "95", "90", "50"]
    book = rows_of(graded.out / "gradebook-filled.csv")[1:]
    assert [row[3] for row in book] == ["7.2", "9.5", "9", "5"]
    assert book[0][-1].endswith("on 01 card_parsing: Nearly &lt;right&gt;")
    assert "set the total to 95, in place of 72." in graded.feedback("2")
    assert "Only for Bo" in graded.feedback("2")

    with zipfile.ZipFile(graded.out / "feedback.zip") as packed:
        blue, red = packed.namelist()
        text = packed.read(red).decode()
    assert blue == "Blue_1_assignsubmission_file_feedback.txt"
    assert ("Nearly <right>" in text, "Bo" in text, "Score: 72 of" in text) == (True, False, True)
    again = Graded(tmp_path, *options)
    assert (again.results, "Kept your adjustments" in again.said) == (graded.results, True)


@pytest.mark.slow
def test_adjustments_outlast_a_run_without_their_student_but_never_go_to_other_katas(tmp_path):
    files = {f"class/{name}/card_parsing.py": CARDS for name in ("ada", "bo")}
    write_files(tmp_path, files | {"s.csv": HEADER + "bo,,3,", "none.csv": HEADER})
    Graded(tmp_path, "--katas", 1, "--adjustments", "s.csv")
    assert list(Graded(tmp_path, "--katas", 1, path="class/ada").students) == ["ada"]
    assert Graded(tmp_path, "--katas", 1).students["bo"]["score"] == 3
    run = kata("grade", "class", "--out", "out", "--katas", 2, cwd=tmp_path)
    assert (run.returncode, "for other katas" in run.stderr) == (2, True)
    assert Graded(tmp_path, "--katas", 1, "--adjustments", "none.csv").students["bo"]["score"] > 3


@pytest.mark.slow
def test_an_unknown_id_stops_the_run_before_anything_is_written(tmp_path):
    write_files(tmp_path, {"class/ada/card_parsing.py": CARDS, "s.csv": HEADER + "adda,,1,"})
    run = kata("grade", "class", "--out", "out", "--adjustments", "s.csv", cwd=tmp_path)
    assert (run.returncode, (tmp_path / "out").exists()) == (2, False)
    assert "s.csv, row 2: no submission has the id 'adda'" in run.stderr


@pytest.mark.slow
def test_canvas_finds_the_user_and_the_upload_in_each_name_in_the_feedback_zip(tmp_path):
    files = {
        "byronada_LATE_101_5001_card_parsing.py": CARDS,
        "byronada_LATE_101_5002_essay.pdf": "",
        "team_1_102_5003_work.zip": zipped({"card_parsing.py": CARDS}),
        "wudi_103_5004_card_parsing.ipynb": notebook(CARDS),
    }
    write_files(tmp_path / "class", files)
    graded = Graded(tmp_path, "--katas", 1)
    with zipfile.ZipFile(graded.out / "feedback.zip") as packed:
        ada, team, di = packed.namelist()
        [cell] = (opened := nbformat.reads(packed.read(di).decode(), 4)).cells
        nbformat.validate(opened)
        assert cell.source == graded.feedback("103")
        numbers = [list(filter(str.isdigit, name.split("_"))) for name in (ada, team)]
        assert numbers == [["101", "5001"], ["102", "5003"]]
        assert packed.read(ada).decode() == graded.feedback("101")
        inner = zipfile.ZipFile(io.BytesIO(packed.read(team)))
    assert inner.read("feedback.txt").decode() == graded.feedback("102")
