"""Each classroom system's download is recognised, and its files go to the right students."""

import html

import pytest

from katas.files.errors import UsageError
from katas.grading.intake.download import open_download
from katas.pack.course import course_of_tests
from tests.grading.classes import CARDS, Graded, modules_in, write_files, zipped

METADATA = """\
---
submission_11:
  :submitters:
  - :name: Ada Byron
    :sid: 007
    :email: ada@example.edu
  :created_at: 2026-09-24 21:26:00.000000000 Z
  :history:
  - :submitters:
    - :name: Not Ada
...
submission_12:
  :submitters:
  - :name: "Ada Byron"
    :sid: '8'
"""

DOWNLOADS = {
    "Canvas": {
        "byronada_007_501_hand_values.py": "first = 1",
        "byronada_LATE_8_502_hand_values-1.py": "second = 1",
    },
    "Moodle": {
        "Ada Byron_007_assignsubmission_file_/hand_values.py": "first = 1",
        "Ada Byron_8_assignsubmission_file/hand_values.py": "second = 1",
    },
    "Moodle flat": {
        "Ada Byron_007_assignsubmission_file_hand_values.py": "first = 1",
        "Ada Byron_8_assignsubmission_file_work.zip": zipped({"hand_values.py": "second = 1"}),
    },
    "Blackboard": {
        "Week_2_007_attempt_2026-09-24-21-26-00.txt": "Name: Ada Byron (007)\r\nAssignment: x",
        "Week_2_007_attempt_2026-09-24-21-26-00_hand_values.py": "first = 1",
        "Week_2_8_attempt_2026-09-24-21-26-00_hand_values.py": "second = 1",
    },
    "Brightspace": {
        "007-55 - Ada Byron - Sep 24, 2026 926 PM/hand_values.py": "first = 1",
        "8-55 - Ada Byron - Sep 24, 2026 1205 AM - hand_values.py": "second = 1",
        "index.html": "",
    },
    "Gradescope": {
        "assignment_5_export/submission_11/hand_values.py": "first = 1",
        "assignment_5_export/submission_12/hand_values.py": "second = 1",
        "assignment_5_export/submission_metadata.yml": METADATA,
    },
    "folders": {
        "007/hand_values.py": "first = 1",
        "8.zip": zipped({"hand_values.py": "second = 1"}),
    },
}


def code(works):
    return {id_: modules_in(work) for id_, work in works.items()}


@pytest.mark.parametrize("wrapper", ["", "Downloads/autumn/"])
@pytest.mark.parametrize("system", DOWNLOADS)
def test_a_download_is_recognised_and_namesakes_stay_two(download, take_in, system, wrapper):
    files = {wrapper + name: content for name, content in DOWNLOADS[system].items()}
    found, works = take_in(download(files | {"__MACOSX/._x": "", ".DS_Store": ""}))
    assert found.system == system.split()[0]
    assert found.notes == []
    assert code(works) == {"007": {"hand_values": "first = 1"}, "8": {"hand_values": "second = 1"}}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("W_ada_attempt_2026-09-09-23-00-00_", "W_ada_attempt_2026-09-10-01-00-00_"),
        ("1-5 - Ada - Sep 24, 2026 1159 AM/", "1-5 - Ada - Sep 24, 2026 1201 PM/"),
        ("1-5 - Ada - Sep 24, 2026 1259 PM/", "1-5 - Ada - Sep 24, 2026 100 PM/"),
        ("1-5 - Ada - Sep 30, 2026 926 PM/", "1-5 - Ada - Oct 1, 2026 926 AM/"),
        (
            "1-5 - Ada B 1012345- Nov 13, 2026 926 PM/",
            "1-5 - Ada B 1012345- Nov 13, 2026 1126 PM - ",
        ),
        ("ada/attempt 9/", "ada/Attempt_10/"),
    ],
)
def test_the_latest_attempt_is_taken_whole(download, take_in, earlier, later):
    files = {f"{earlier}{name}.py": "old = 1" for name in ("card_parsing", "hand_values")}
    _, works = take_in(download(files | {f"{later}hand_values.py": "new = 1"}), "1", "3")
    assert list(code(works).values()) == [{"hand_values": "new = 1"}]
    [work] = works.values()
    assert "latest" in work.notes[0]
    assert list(work.doubts.values()) == ["Only an earlier attempt has card_parsing.py."]


def test_attempts_in_no_clear_order_are_not_guessed_at(download, take_in):
    files = {f"1-5 - Ada - {day} Okt 2026 926/hand_values.py": f"day = {day}" for day in (1, 2)}
    work = take_in(download(files))[1]["1"]
    assert "no clear order" in work.held


def test_canvas_gives_the_latest_upload_and_says_who_was_late(download, take_in):
    _, works = take_in(
        download(
            {
                "byronada_LATE_1_501_hand_values.py": "old = 1",
                "byronada_LATE_1_509_hand_values-2.py": "new = 1",
                "LATE_anon_x9Kq2_510_hand_values.py": "unknown = 1",
                "hoppergrace_2_text.html": "<p>Sorry</p>",
            }
        )
    )
    assert code(works) == {
        "1": {"hand_values": "new = 1"},
        "x9Kq2": {"hand_values": "unknown = 1"},
        "2": {},
    }
    assert "late" in works["1"].notes[0]
    assert "Not used: old/hand_values.py." in works["1"].notes
    assert "text.html" in str(works["2"].doubts)


@pytest.mark.parametrize(
    ("first", "second"), [("kata-1.zip", "kata-2.zip"), ("katas-3.zip", "katas.zip")]
)
def test_an_earlier_canvas_upload_counts_only_for_what_the_later_lacks(
    download, take_in, first, second
):
    files = {
        f"byronada_1_501_{first}": zipped({"card_parsing.py": "a = 1", "hand_values.py": "b = 1"}),
        f"byronada_1_502_{second}": zipped({"hand_values.py": "b = 2"}),
    }
    assert code(take_in(download(files), "1", "3")[1])["1"] == {
        "card_parsing": "a = 1",
        "hand_values": "b = 2",
    }


def test_an_upload_that_the_instructor_unpacked_is_still_that_students(download, take_in):
    files = {"parkbo_9_503_work.rar": "", "parkbo_9_503_work/src/hand_values.py": "third = 1"}
    found, works = take_in(download(DOWNLOADS["Canvas"] | files))
    assert (found.system, sorted(works)) == ("Canvas", ["007", "8", "9"])
    assert code(works)["9"] == {"hand_values": "third = 1"}


def test_with_one_kata_a_loose_file_beside_folders_and_zips_is_a_student(tmp_path):
    files = {"ada.py": "", "bo/luhn.py": "", "cy.zip": zipped({"luhn.py": ""}), "test_luhn.py": ""}
    course = course_of_tests(write_files(tmp_path, files) / "test_luhn.py")
    with open_download([tmp_path], course) as found:
        assert [student.id for student in found.submissions] == ["ada", "bo", "cy"]


def test_numbered_data_files_are_no_second_upload(download, take_in):
    names = ("hand_values.py", "level-1.txt", "level-2.txt")
    files = {f"byronada_1_50{n}_{name}": "" for n, name in enumerate(names)}
    assert take_in(download(files))[1]["1"].files.keys() >= {*names}


@pytest.mark.parametrize("second", ["same = 1", "other = 10"])
def test_older_moodles_copies_for_each_member_are_one_groups(download, take_in, second):
    files = {
        "Team-1-Ada Byron_1_assignsubmission_file_/hand_values.py": "same = 1",
        "Team-1-Bo Park_2_assignsubmission_file_/hand_values.py": second,
    }
    groups = {student.group for student in take_in(download(files))[0].submissions}
    assert groups == {"Team-1" if second == "same = 1" else ""}


@pytest.mark.slow
def test_a_blackboard_students_comment_is_in_the_report_with_their_code(tmp_path):
    receipt = (
        "Name: Ada Byron (ada)\r\nAssignment: W\r\n\r\nSubmission Field:\r\nThere is no student "
        "submission text data for this assignment.\r\n\r\n"
        "Comments:\r\nI was <ill>.\r\n\r\nFiles:\r\n\tx"
    )
    name = "class/W_ada_attempt_2026-09-24-21-26-00"
    write_files(tmp_path, {f"{name}.txt": receipt, f"{name}_card_parsing.py": CARDS + "# The end"})
    graded = Graded(tmp_path, "--katas", 1)
    assert graded.students["ada"]["comments"] == ["I was <ill>."]
    report = (graded.out / "report.html").read_text("utf-8")
    assert "I was &lt;ill&gt;." in report
    assert CARDS + "# The end" in html.unescape(report)


def test_blackboard_keeps_an_underscore_in_a_username(download, take_in):
    names = ("a_byron", "g_hopper")
    files = {f"Week_2_{name}_attempt_2026-09-24-21-26-00_hand_values.py": "" for name in names}
    assert tuple(take_in(download(files))[1]) == names


def test_each_member_of_a_gradescope_group_gets_the_work(download, take_in):
    metadata = METADATA + "  - :name: Grace Hopper\n    :sid:\n    :email: grace@example.edu\n"
    files = DOWNLOADS["Gradescope"] | {"assignment_5_export/submission_metadata.yml": metadata}
    works = take_in(download(files))[1]
    assert code(works)["grace@example.edu"] == code(works)["8"]
    assert "together with Ada Byron" in works["grace@example.edu"].notes[0]


def test_damaged_gradescope_metadata_is_refused(download, take_in):
    with pytest.raises(UsageError, match=r"submission_metadata\.yml cannot be read"):
        take_in(download({"submission_metadata.yml": "a: [", "submission_1/hand_values.py": ""}))


def test_names_that_only_look_like_canvas_stay_as_they_are(download, take_in):
    files = {f"{name}_2026_01_katas.zip": zipped({"hand_values.py": ""}) for name in ("ada", "bo")}
    assert list(take_in(download(files))[1]) == ["ada_2026_01_katas", "bo_2026_01_katas"]


def test_a_student_added_by_hand_is_graded_and_a_stray_file_is_listed(download, take_in):
    files = DOWNLOADS["Canvas"] | {"by email/hand_values.py": "", "roster.txt": ""}
    found, works = take_in(download(files))
    assert set(works) == {"007", "8", "by email"}
    assert found.notes == ["Files that are no student's: roster.txt."]


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        (["hand_values.py", "tests/test_hand_values.py"], ["week 2"]),
        (["ada/project/hand_values.py"], ["ada"]),
        (["ada/one/card_parsing.py", "ada/three/hand_values.py"], ["ada"]),
        (["submissions/ada/hand_values.py"], ["ada"]),
        (["hand_values.py", "ada/hand_values.py", "bo/hand_values.py"], ["ada", "bo"]),
    ],
)
def test_one_student_is_told_from_a_folder_around_a_class(download, take_in, files, ids):
    assert list(take_in(download(dict.fromkeys(files, "")))[1]) == ids


def test_an_empty_folder_is_a_student_who_handed_in_nothing(tmp_path, take_in):
    (write_files(tmp_path, {"ada/hand_values.py": ""}) / "bo").mkdir()
    assert take_in(tmp_path)[1]["bo"].problems == ["Nothing was handed in."]


def test_a_folder_and_a_zip_of_one_name_are_held(download, take_in):
    files = {"ada/hand_values.py": "a = 1", "ada.zip": zipped({"hand_values.py": "b = 1"})}
    works = take_in(download(files))[1]
    assert [work.held for work in works.values()] == [
        "More than one submission has the id ada. Keep one."
    ] * 2


@pytest.mark.parametrize("system", [name for name in DOWNLOADS if name != "folders"])
def test_a_folder_that_holds_only_the_download_is_not_a_class_of_one(tmp_path, take_in, system):
    found, works = take_in(write_files(tmp_path, {"week 2.zip": zipped(DOWNLOADS[system])}))
    assert (found.system, sorted(works)) == (system.split()[0], ["007", "8"])


def test_a_name_that_gradescope_wrote_in_base_64_is_read(download, take_in):
    metadata = "submission_1:\n  :submitters:\n  - :name: !binary |-\n      Wm/Dqw==\n"
    found, _ = take_in(download({"submission_metadata.yml": metadata, "submission_1/a.py": ""}))
    assert [student.name for student in found.submissions] == ["Zoë"]


@pytest.mark.parametrize(
    ("name", "id_", "file"),
    [
        ("team_1_101_5001_hand_values.py", "101", "hand_values.py"),
        ("team_1_LATE_101_5001_hand_values.py", "101", "hand_values.py"),
        ("owls_12_48213_9000123_hand_values.py", "48213", "hand_values.py"),
        ("team_1_101_5001_03_hand_values.py", "101", "03_hand_values.py"),
        ("team_1_101_text.html", "101", "text.html"),
        ("byronada_1_501_03_hand_values.py", "1", "03_hand_values.py"),
        ("byronada_101_5001_2026_hand_values.py", "101", "2026_hand_values.py"),
    ],
)
def test_a_number_in_a_canvas_groups_name_is_not_a_user(download, take_in, name, id_, file):
    [student] = take_in(download({name: ""}))[0].submissions
    assert (student.id, str(student.attempts[0].entries[0])) == (id_, file)
