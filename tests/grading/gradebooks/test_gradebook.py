"""The instructor's export is read however it was saved, and each score goes in the right row."""

import csv
import io
from dataclasses import replace

import openpyxl
import pytest

from katas.files.errors import FileError
from katas.grading.assignment import Assignment
from katas.grading.gradebooks.filling import fill, gradebook_csv
from katas.grading.gradebooks.matching import Matching
from katas.grading.gradebooks.reading import read_gradebook
from katas.grading.intake.download import open_download
from katas.grading.intake.submission import Attempt, Download, Submission
from katas.grading.marks import Grades, Rubric, Student, mark
from katas.verdict.data import Rule, Status, Verdict
from tests.built_in import COURSE, find_kata
from tests.grading.classes import CARDS, Graded, kata, on_an_ace, rows_of, write_files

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


def fill_in(book, download, held):
    """Fill in scores on one kata of four rules. `held` are the rules that hold, by name or id."""
    matching, kata = Matching(book, download), find_kata("card_parsing")
    rubric = Rubric(kata, tuple(Rule(str(n), 1, 1) for n in range(4)), {}, None)
    students = []
    for each in download.submissions:
        count = held.get(each.group) or held.get(each.id, 4)
        rules = tuple(Rule(str(n), 1, 1, n < count) for n in range(4))
        verdict = Verdict(1, kata.name, ("a task",), Status.FAILED, rules)
        students.append(Student(each, (mark(rubric, verdict, {}),)))
    grades = Grades(Assignment.of_all(COURSE), download.system, "", (rubric,), tuple(students))
    return fill(matching, grades)


def filled(book, system, *people):
    """A person is an id, a name and the rules that held."""
    students = [Submission(id_, name, [Attempt([])], system=system) for id_, name, _ in people]
    return fill_in(book, Download(system, students), {id_: held for id_, _, held in people})


@pytest.fixture
def filled_from(tmp_path):
    """Fill a gradebook in from a download with these names at its top."""

    def filled_from(book, *names, **held):
        files = {
            f"{name}{'' if name.endswith('.py') else '/card_parsing.py'}": "" for name in names
        }
        with open_download([write_files(tmp_path / "class", files)], COURSE) as download:
            return fill_in(book, download, {k.replace("_", " "): v for k, v in held.items()})

    return filled_from


def written(book):
    return list(csv.reader(io.StringIO(gradebook_csv(book).decode("utf-8-sig"), newline="")))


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
    def read(content, column=None, title="Katas 1"):
        (tmp_path / "book").write_bytes(content if isinstance(content, bytes) else as_csv(content))
        return read_gradebook(
            tmp_path / "book", column, replace(Assignment.of_all(COURSE), title=title)
        )

    return read


def scores(book):
    return [row.cells[book.column] for row in book.rows]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("rows", [CANVAS, MOODLE, GERMAN], ids=["Canvas", "Moodle", "German"])
def test_scores_are_scaled_into_their_rows_and_the_unmatched_are_listed(read, rows, saved):
    book = read(SAVED[saved](rows))
    people = [("1002", "Ada Byron", 1), ("1001", "Ada Byron", 4), ("2000", "Zoë Núñez", 2)]
    filling = filled(book, book.system, *people)
    assert scores(book) == ["20", "5", ""]
    assert filling.not_in_gradebook == ["Zoë Núñez (2000)"]
    assert [label[-6:] for label in filling.no_submission] == ["(1003)"]
    assert book.table[0] == rows[0]


@pytest.mark.parametrize("rows", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
def test_nothing_else_in_the_export_changes(read, rows):
    book = read(rows)
    filled(book, book.system, ("9", "Nobody", 1))
    assert written(book) == rows


@pytest.mark.parametrize(
    ("system", "id_", "name", "expected"),
    [
        ("Gradescope", "43", "A. B.", ["", "10", ""]),
        ("Blackboard", "ABYRON", "abyron", ["10", "", ""]),
        ("folders", "zoe_nunez", "zoe_nunez", ["", "", "10"]),
        ("folders", "Ada Byron", "Ada Byron", ["", "", ""]),
        ("Moodle", "1001", "Someone Else", ["", "", ""]),
        ("Gradescope", "43", "Someone Else", ["", "", ""]),
    ],
)
def test_students_from_elsewhere_match_only_when_it_is_certain(read, system, id_, name, expected):
    book = read(CANVAS)
    filled(book, system, (id_, name, 2))
    assert scores(book) == expected


def test_a_folder_named_by_one_rows_id_and_anothers_sis_id_gets_neither(read):
    book = read(as_csv(CANVAS).replace(b"0043", b"1001"))
    filling = filled(book, "folders", ("1001", "1001", 2), ("1003", "1003", 4))
    assert (scores(book), filling.not_in_gradebook) == (["", "", "20"], ["1001"])


def test_a_persons_grade_is_kept_and_listed(read):
    book = read(CANVAS, column="quiz")
    filling = filled(book, "Canvas", ("1001", "byronada", 2), ("1003", "nunezzoe", 2))
    assert scores(book) == ["4.5", "3", "EX"]
    assert "Byron, Ada (1001) has 4.5 and would get 2.5" in str(filling.sentences())


def test_an_export_with_no_assignment_gets_a_new_column(read):
    book = read([row[:5] for row in CANVAS])
    filled(book, "Canvas", ("1001", "byronada", 3))
    assert [row[-1] for row in book.table] == ["Katas 1", "4", "3", "", ""]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_csv(CANVAS).replace(b"Katas", b"Essay"), r"--column .*Quiz \(7\), Essay 1 \(8\)"),
        (as_csv(CANVAS).replace(b"Katas 1", b"Katas 2"), "Which column"),
        (as_csv([row[:6] for row in CANVAS]), "--column"),
        (as_csv(CANVAS).replace(b"20.00", b"1.000"), "not a clear number"),
        (as_csv(CANVAS).replace(b"Section", b"Group"), "no Section"),
        (as_csv(MOODLE).replace(b"Maximum Grade", b"Scale"), "on a scale"),
        (b"name,mark\nAda,1\n", "not a Canvas gradebook"),
        (b"", "not a Canvas gradebook"),
        (b"\xd0\xcf\x11\xe0 old Excel", "Save it as CSV"),
    ],
    ids=range(9),
)
def test_what_cannot_be_filled_in_safely_is_refused(read, content, cause):
    with pytest.raises(FileError, match=cause):
        read(content)


def worksheet(*people, without=(), translated=False):
    """Moodle's columns for group work. A person is a number, a name and a group."""
    rows = [["Identifier", "Full name", "Status", "Group", "Grade", "Maximum Grade"]]
    rows[0] += ["Grade can be changed", "Last modified (submission)", "Online text"]
    rows[0] += ["Last modified (grade)", "Feedback comments"]
    for number, name, group in people:
        rows.append(
            [f"Participant {number}", name, "Sent", group, "", "20.00", "Yes", "-", "", "-", ""]
        )
    kept = [place for place, heading in enumerate(rows[0]) if heading not in without]
    rows[0] = [heading[::-1] if translated else heading for heading in rows[0]]
    return [[row[place] for place in kept] for row in rows]


TEAMS = [(1, "Ada Byron", "Team Red"), (2, "Bo Park", "Team_Blue"), (3, "Cy Dunn", "Team Red")]
MOODLES = "{}_assignsubmission_file".format


@pytest.mark.parametrize("translated", [False, True])
@pytest.mark.parametrize("without", [(), ["Full name"]], ids=["named", "blind"])
def test_a_moodle_group_fills_its_members_rows_and_not_the_row_with_its_number(
    read, filled_from, without, translated
):
    people = [*TEAMS, (4, "Di Wu", "Team Gold"), (5, "Ed Fox", "Default group")]
    book = read(worksheet(*people, without=without, translated=translated))
    folders = map(MOODLES, ["Team Red_2", "Team Blue_1", "Renamed_4", "Default group"])
    filling = filled_from(book, *folders, Team_Red=2, Default_group=1)
    assert scores(book) == ["10", "20", "10", "", "5"]
    assert filling.not_in_gradebook == ["Renamed (4)"]


@pytest.mark.parametrize("without", [["Group"], []])
def test_a_row_whose_id_fits_and_whose_name_does_not_is_listed(read, filled_from, without):
    book = read(worksheet(*TEAMS, without=without))
    filling = filled_from(book, MOODLES("Team Green_2"), MOODLES("Team Red-Ada Byron_1"))
    assert scores(book) == ["20", "", ""]
    assert "Team Green (2) has the id of Bo Park (2)" in filling.notes[0]


@pytest.mark.parametrize("translated", [False, True])
def test_under_blind_marking_the_status_is_not_a_name(read, filled_from, translated):
    book = read(worksheet(*TEAMS, without=["Full name", "Group"], translated=translated))
    filling = filled_from(book, MOODLES("Participant_1"), MOODLES("Participant_3"))
    assert (scores(book), filling.no_submission) == (["20", "", "20"], ["Participant (2)"])


def test_canvas_groups_fill_the_named_members_row_or_with_a_group_column_all(read, filled_from):
    upload = "team_1_1003_5001_card_parsing.py"
    filling = filled_from(book := read(CANVAS), upload)
    assert (scores(book), filling.no_submission) == (["", "", "20"], [])
    assert len(filling.maybe_in_groups) == 2
    groups = ["Group", "", "", "Team_1", "Team_2", "Team_1"]
    book = read([[*row, group] for row, group in zip(CANVAS, groups, strict=True)])
    assert filled_from(book, upload).no_submission == ["Byron, Ada (1002)"]
    assert scores(book) == ["20", "", "20"]
    assert written(book)[0] == CANVAS[0]


def test_a_canvas_upload_with_one_students_id_and_anothers_name_fills_no_row(read, filled_from):
    filling = filled_from(book := read(CANVAS), "byronada_1003_5001_card_parsing.py")
    assert (scores(book), filling.not_in_gradebook) == (["", "", ""], ["byronada (1003)"])


def test_two_submissions_for_one_row_are_both_held(read):
    upload = Submission("1003", "nunezzoe", [Attempt([])], system="Canvas")
    by_hand = Submission("znunez", "znunez", [Attempt([])], system="folders")
    Matching(read(CANVAS), Download("Canvas and folders", [upload, by_hand]))
    assert upload.held == by_hand.held
    assert "both fit the row of Núñez, Zoë" in upload.held


@pytest.mark.parametrize("id_", ["x9Kq2", "1001"])
def test_an_anonymous_canvas_download_fills_nothing_and_says_why(read, filled_from, id_):
    filling = filled_from(read(CANVAS), f"anon_{id_}_510_card_parsing.py")
    assert (filling.filled, filling.no_submission) == (0, [])
    assert "anonymous ids are not in its gradebook" in filling.notes[0]


@pytest.mark.parametrize(
    ("folders", "expected"),
    [
        (["hw2-abyron", "hw2-abyron2"], ["20", "20", ""]),
        (["cs-katas-znunez", "cs-katas-abyron-main", "cs-katas-mary-abyron2"], ["20", "", "20"]),
        (["mary-abyron", "bo", "cy"], ["", "", ""]),
        (["hw1-znunez", "hw2-znunez"], ["", "", ""]),
        (["11-9 - Zed Nunez 0000044- Nov 13, 2026 926 PM"], ["", "", "20"]),
    ],
)
def test_a_login_or_a_schools_number_is_found_in_a_longer_name(
    read, filled_from, folders, expected
):
    filled_from(book := read(CANVAS), *folders)
    assert scores(book) == expected


@pytest.mark.parametrize("translated", [False, True])
def test_the_instructors_comments_go_back_exactly_and_students_text_stays_text(read, translated):
    rows = worksheet(*TEAMS, without=["Group"], translated=translated)
    rows[1][-1] = " - extension,\tsee\r\n=me "
    rows[3][1], rows[3][-3] = "=Cy()", "@SUM(1)"
    filled(book := read(rows), "Moodle", ("1", "Ada Byron", 4), ("2", "Bo Park", 1))
    _, ada, bo, cy = written(book)
    assert ada[-1] == rows[1][-1]
    assert bo[-1] == "Score: 1 of 4<br>01 card_parsing: 1 of 4, wrong."
    assert (cy[1], cy[-3], cy[-1]) == ("'=Cy()", "'@SUM(1)", "")


def test_a_note_in_canvas_goes_back_exactly(read):
    notes = ["Notes", "", "", "- extension", "+1 day", "=ask"]
    rows = [[*row[:5], note, *row[5:]] for row, note in zip(CANVAS, notes, strict=True)]
    rows[2][0] = "    Points Possible"
    filled(book := read(rows), "Canvas", ("1001", "byronada", 4))
    rows[3][7] = "20"
    assert written(book) == rows


@pytest.mark.parametrize(
    ("grade", "added", "expected"),
    [
        ("10.00", "", ["5", "{new}"]),
        ("10.00", "<br>See me.", ["5", "{new}<br>See me."]),
        ("12.00", "", ["12.00", "{old}"]),
    ],
)
def test_moodles_export_shows_which_grades_and_comments_are_ours(read, grade, added, expected):
    old, new = (f"Score: {n} of 4<br>01 card_parsing: {n} of 4, wrong." for n in (2, 1))
    rows = worksheet(*TEAMS, without=["Group"])
    rows[1][3], rows[1][-1] = grade, old + added
    filled(book := read(rows), "Moodle", ("1", "Ada Byron", 1))
    ada = written(book)[1]
    assert [ada[3], ada[-1]] == [text.format(old=old, new=new) for text in expected]


@pytest.mark.slow
def test_a_regrade_replaces_our_own_grades_and_no_others(tmp_path):
    def grade(code):
        names = ("byronada_1001_1_", "byronada_1002_2_")
        write_files(tmp_path / "class", {f"{name}card_parsing.py": code for name in names})
        graded = Graded(tmp_path, "--katas", 1, "--gradebook", "book.csv")
        return graded.results["gradebook"], rows_of(graded.out / "gradebook-filled.csv")

    write_files(tmp_path, {"book.csv": as_csv([[*row[:5], row[6]] for row in CANVAS])})
    _, rows = grade(on_an_ace("return 1"))
    rows[4][-1] = "19.00"
    write_files(tmp_path, {"book.csv": as_csv(rows)})
    for _ in range(2):
        filling, rows = grade(CARDS)
        assert [row[-1] for row in rows[3:]] == ["20", "19.00", ""]
        assert (filling["replaced"][0]["id"], filling["kept"][0]["id"]) == ("1001", "1002")


@pytest.mark.slow
def test_a_gradebook_needs_a_list_of_katas(tmp_path):
    files = {"class/1001/card_parsing.py": CARDS, "class/1002/hand_values (1).py": "x = 1"}
    write_files(tmp_path, files | {"book.csv": as_csv(CANVAS)})
    run = kata("grade", "class", "--out", "out", "--gradebook", "book.csv", cwd=tmp_path)
    assert (run.returncode, (tmp_path / "out").exists()) == (2, False)
    assert "--katas 1,3" in run.stderr
