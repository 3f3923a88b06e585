"""The instructor's export is read however it was saved, and each score goes in the right row."""

import csv
import io

import openpyxl
import pytest

from katas.grading.assignment import Assignment
from katas.grading.gradebooks.filling import fill
from katas.grading.gradebooks.reading import read_gradebook
from katas.grading.marks import Grades, Rubric, Student, mark
from katas.grading.spreadsheets import csv_bytes
from katas.verdict.data import Rule, Status, Verdict
from reference_engine.errors import FileError
from tests.built_in import COURSE, find_kata

CANVAS = [
    [
        "Student",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Section",
        "Quiz (7)",
        "Katas 1 (8)",
        "Final Score",
    ],
    ["", "", "", "", "", "", "Manual Posting", ""],
    ["Points Possible", "", "", "", "", "5.00", "20.00", "(read only)"],
    ["Byron, Ada", "1001", "0042", "abyron", "A", "4.5", "", "90"],
    ["Byron, Ada", "1002", "0043", "abyron2", "A", "3", "", "60"],
    ["Núñez, Zoë", "1003", "0044", "znunez", "B", "EX", "", ""],
]
MOODLE = [
    [
        "Identifier",
        "Full name",
        "Email address",
        "Status",
        "Grade",
        "Maximum Grade",
        "Last modified (grade)",
    ],
    ["Participant 1001", "Ada Byron", "abyron@example.edu", "Submitted", "", "20.00", "-"],
    ["Participant 1002", "Ada Byron", "abyron2@example.edu", "Submitted", "", "20.00", "-"],
    ["Participant 1003", "Zoë Núñez", "znunez@example.edu", "No submission", "", "20.00", "-"],
]
GERMAN = [
    [
        "ID",
        "Vollständiger Name",
        "E-Mail-Adresse",
        "Status",
        "Bewertung",
        "Bestwertung",
        "Zuletzt geändert",
    ],
    *([f"Teilnehmer/in{row[0][-4:]}", *row[1:5], "20,00", "-"] for row in MOODLE[1:]),
]


def grades(system, *people):
    """A class on one kata of four rules. A person is an id, a name and the rules that held."""
    kata = find_kata("card_parsing")
    rubric = Rubric(kata, tuple(Rule(str(n), 1, 1) for n in range(4)), {}, None)
    students = []
    for id_, name, held in people:
        rules = tuple(Rule(str(n), 1, 1, n < held) for n in range(4))
        marks = (mark(rubric, Verdict(1, kata.name, ("a task",), Status.FAILED, rules), {}),)
        students.append(Student(id_, name, "", marks, (), (), (), (), (), False))
    return Grades(Assignment.of_all(COURSE), system, "", (rubric,), tuple(students))


def as_csv(rows, delimiter=",", encoding="utf-8", before=""):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return (before + text.getvalue()).encode(encoding)


def as_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("The export")
    for row in rows:
        sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


SAVED = {
    "as exported": as_csv,
    "with a BOM": lambda rows: as_csv(rows, encoding="utf-8-sig"),
    "semicolons in cp1252": lambda rows: as_csv(rows, ";", "cp1252", "sep=;\r\n"),
    "tabs in UTF-16": lambda rows: as_csv(rows, "\t", "utf-16"),
    "a title and blanks": lambda rows: as_csv(
        [["Autumn"], [], *(["", *r, ""] for r in rows), [""]]
    ),
    "ids as numbers": lambda rows: as_csv(rows).replace(b",1001,", b',"1,001.00",'),
    "in scientific form": lambda rows: as_csv(rows).replace(b"20.00", b"2.00E+01"),
    "a workbook": as_workbook,
}


@pytest.fixture
def read(tmp_path):
    def read(content, column=None, title="Week 2"):
        (tmp_path / "book").write_bytes(content if isinstance(content, bytes) else as_csv(content))
        return read_gradebook(tmp_path / "book", column, title)

    return read


def scores(book):
    return [seat.row[book.column] for seat in book.seats]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("rows", [CANVAS, MOODLE, GERMAN], ids=["Canvas", "Moodle", "German"])
def test_scores_are_scaled_into_their_rows_and_the_unmatched_are_listed(read, rows, saved):
    book = read(SAVED[saved](rows))
    people = [("1002", "Ada Byron", 1), ("1001", "Ada Byron", 4), ("2000", "Zoë Núñez", 2)]
    filling = fill(book, grades(book.system, *people))
    assert scores(book) == ["20", "5", ""]
    assert filling.not_in_gradebook == ["Zoë Núñez (2000)"]
    assert [label[-6:] for label in filling.no_submission] == ["(1003)"]
    assert book.rows[0] == rows[0]


@pytest.mark.parametrize("rows", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
def test_nothing_else_in_the_export_changes(read, rows):
    book = read(rows)
    fill(book, grades(book.system, ("9", "Nobody", 1)))
    assert list(csv.reader(io.StringIO(csv_bytes(book.rows).decode("utf-8-sig")))) == rows


@pytest.mark.parametrize(
    ("system", "id_", "name", "expected"),
    [
        ("Gradescope", "43", "A. B.", ["", "10", ""]),
        ("Blackboard", "ABYRON", "abyron", ["10", "", ""]),
        ("folders", "zoe_nunez", "zoe_nunez", ["", "", "10"]),
        ("folders", "Ada Byron", "Ada Byron", ["", "", ""]),
        ("Moodle", "1001", "Someone Else", ["", "", ""]),
    ],
)
def test_students_from_elsewhere_match_only_when_it_is_certain(read, system, id_, name, expected):
    book = read(CANVAS)
    fill(book, grades(system, (id_, name, 2)))
    assert scores(book) == expected


def test_a_folder_named_by_one_rows_id_and_anothers_sis_id_gets_neither(read):
    book = read(as_csv(CANVAS).replace(b"0043", b"1001"))
    filling = fill(book, grades("folders", ("1001", "1001", 2), ("1003", "1003", 4)))
    assert (scores(book), filling.not_in_gradebook) == (["", "", "20"], ["1001"])


def test_an_excused_student_stays_excused_and_replaced_grades_are_counted(read):
    book = read(CANVAS, column="quiz")
    filling = fill(book, grades("Canvas", ("1001", "a", 2), ("1003", "z", 2)))
    assert scores(book) == ["2.5", "3", "EX"]
    assert "replaced: 1" in filling.notes[1]


def test_an_export_with_no_assignment_gets_a_new_column(read):
    book = read([row[:5] for row in CANVAS])
    fill(book, grades("Canvas", ("1001", "a", 3)))
    assert [row[-1] for row in book.rows] == ["Week 2", "4", "3", "", ""]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_csv(CANVAS).replace(b"Katas", b"Essay"), r"--column .*Quiz \(7\), Essay 1 \(8\)"),
        (as_csv([row[:6] for row in CANVAS]), "--column"),
        (as_csv(CANVAS).replace(b"20.00", b"1.000"), "not a clear number"),
        (as_csv(CANVAS).replace(b"Section", b"Group"), "no Section"),
        (as_csv(MOODLE).replace(b"Maximum Grade", b"Scale"), "on a scale"),
        (b"name,mark\nAda,1\n", "not a Canvas gradebook"),
        (b"", "not a Canvas gradebook"),
        (b"\xd0\xcf\x11\xe0 old Excel", "Save it as CSV"),
    ],
    ids=range(8),
)
def test_what_cannot_be_filled_in_safely_is_refused(read, content, cause):
    with pytest.raises(FileError, match=cause):
        read(content)
