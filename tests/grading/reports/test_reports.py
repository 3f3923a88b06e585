"""Scores and every report, from one class that is graded once."""

import json
from xml.etree import ElementTree

import pytest

from katas.verdict.text import verdict_json
from tests.grading.classes import CARDS, TURN, Graded, on_an_ace, rows_of, write_files, zipped

ASSIGNMENT = """\
title = "Week <2>"
katas = ["card_parsing", "first_turn"]
[weights]
first_turn = 30
[private]
card_parsing = ["plain.py", "like_a_suite.py"]
"""
PLAIN = """\
import unittest

import card_parsing
import pytest
from card_parsing import parse_card


@pytest.fixture
def word(tmp_path):
    return "hush-hush"


@pytest.mark.parametrize("name", ["classified", "eleven"])
def test_odd_words(name):
    assert card_parsing.parse_card(name) == 0


@pytest.mark.rule(points=3)
def test_another_word(word, capsys):
    assert parse_card(word) == 0


@pytest.mark.skip
def test_set_aside():
    raise AssertionError


class TestOldStyle(unittest.TestCase):
    def test_a_long_word(self):
        self.assertEqual(parse_card("hush-hush"), 0)
"""
LIKE_A_SUITE = """\
from katas.suite import function, rule


@rule(task=1, points=2)
def test_the_last_word():
    assert function("parse_card")("classified") == 0
"""
HOSTILE_NAME = '=HYPERLINK("x")<img src=x onerror=alert(1)>\x1b[2J&\n'
HOSTILE_OUTPUT = "</pre><script>alert(1)</script>]]>\x1b[2J\0\uffff"


def on_a_word(word, statement):
    return CARDS.replace(
        "    if name ==", f"    if name == {word!r}:\n        {statement}\n    if name =="
    )


CLASS = {
    ("Ada", 1): {"card_parsing.py": CARDS, "first_turn.py": TURN},
    ("Bo", 2): {"card_parsing.py": on_an_ace("return 1"), "first_turn.py": TURN},
    ("Bo", 3): {"card_parsing.py": on_an_ace("return 1"), "first_turn.py": "def first_turn(:"},
    ("Cy", 4): {"card_parsing.py": on_a_word("hush-hush", "print(name); return 5")},
    ("Di", 5): {"card_parsing.py": on_a_word("classified", "import posix; posix._exit(0)")},
    (HOSTILE_NAME, 6): {"card_parsing.py": on_an_ace(f"print({HOSTILE_OUTPUT!r})", "return 7")},
    ("Ed", 7): {"card_parsing (1).py": CARDS, "card_parsing (2).py": on_an_ace("pass")},
}
GRADEBOOK = (
    "Identifier;Full name;Grade;Maximum Grade;Last modified (grade)\n"
    "Participant 1;=Ada();;10,00;-\nParticipant 9;Zed;;10,00;-\n"
)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    download = {
        f"{name}_{id_}_assignsubmission_file/{file}": code
        for (name, id_), files in CLASS.items()
        for file, code in files.items()
    }
    files = {"class.zip": zipped(download), "a.toml": ASSIGNMENT, "book.csv": GRADEBOOK}
    files |= {"plain.py": PLAIN, "like_a_suite.py": LIKE_A_SUITE}
    folder = write_files(tmp_path_factory.mktemp("reports"), files)
    return Graded(folder, "--assignment", "a.toml", "--gradebook", "book.csv", path="class.zip")


def test_everyone_has_one_maximum_and_the_outcomes_are_kept_apart(graded):
    assert {s["max_score"] for s in graded.students.values()} == {graded.students["1"]["score"]}
    statuses = {id_: [mark["status"] for mark in s["katas"]] for id_, s in graded.students.items()}
    assert statuses["1"] == ["passed", "passed"]
    assert statuses["3"] == ["failed", "error"]
    assert statuses["7"] == ["held", "not_started"]
    assert len({tuple(mark["total"] for mark in s["katas"]) for s in graded.students.values()}) == 1


def test_a_verdict_is_the_one_that_the_learner_sees(graded, check):
    seen = verdict_json(check("first_turn", "def first_turn(:"))
    assert graded.mark("3", "first_turn").items() >= seen.items()


def test_a_bug_in_an_earlier_kata_is_not_charged_again(graded):
    assert 0 < graded.mark("2")["score"] < graded.mark("2")["max_score"]
    later = graded.mark("2", "first_turn")
    assert (later["score"], later["stand_ins"]) == (30, ["card_parsing"])


@pytest.mark.parametrize(
    ("id_", "broken", "points"),
    [("4", ["another word", "a long word"], 4), ("5", ["odd words", "the last word"], 3)],
)
def test_private_tests_count_by_rule_even_after_a_crash(graded, id_, broken, points):
    mark = graded.mark(id_)
    assert mark["broken_rules"] == [f"private test: {name}" for name in broken]
    assert (mark["status"], mark["max_score"] - mark["score"]) == ("failed", points)


def test_only_the_instructor_sees_a_private_case(graded):
    assert 'parse_card("hush-hush")' in graded.mark("4")["private_failures"][0]
    assert "private test: another word" in graded.feedback("4")
    assert "hush" not in graded.feedback("4")
    assert "classified" not in graded.feedback("5")


def test_each_student_has_a_feedback_file_with_a_safe_name(graded):
    names = sorted(file.name for file in (graded.out / "feedback").iterdir())
    assert names[:3] == ["Ada_1.txt", "Bo_2.txt", "Bo_3.txt"]
    assert names[-1] == "HYPERLINK_x_img_src_x_onerror_alert_1_2J_6.txt"
    assert graded.mark("2")["message"] in graded.feedback("2")


def test_no_cell_is_a_formula(graded):
    grades, book = rows_of(graded.out / "grades.csv"), rows_of(graded.out / "gradebook-filled.csv")
    assert {row[0]: float(row[2]) if row[2] else None for row in grades[1:]} == {
        id_: student["score"] for id_, student in graded.students.items()
    }
    assert not [cell for row in grades for cell in row if cell.startswith(tuple("=+-@"))]
    assert book[1:] == [
        ["Participant 1", "'=Ada()", "10", "10,00", "-"],
        ["Participant 9", "Zed", "", "10,00", "-"],
    ]
    assert graded.results["gradebook"]["no_submission"] == ["Zed (9)"]
    assert len(graded.results["gradebook"]["not_in_gradebook"]) == len(CLASS) - 1


def test_junit_has_a_distinct_case_for_each_student_and_kata(graded):
    root = ElementTree.parse(graded.out / "junit.xml").getroot()
    cases = {(case.get("classname"), case.get("name")) for case in root.iter("testcase")}
    assert len(cases) == int(root.get("tests")) == 2 * len(CLASS)
    for count, child in [("failures", "failure"), ("errors", "error"), ("skipped", "skipped")]:
        assert sum(int(suite.get(count)) for suite in root) == len(list(root.iter(child))) > 0
    assert root.keys() == ["tests", "failures", "errors", "time", "name"]  # All that Jenkins takes.
    assert any("<script>" in failure.text for failure in root.iter("failure"))


def test_every_report_names_the_confinement_and_holds_no_control_character(graded):
    means = graded.results["confinement"].partition(".")[0]
    files = ("grades.csv", "junit.xml", "report.html")
    texts = [(graded.out / name).read_text("utf-8") for name in files]
    for text in (*texts, graded.feedback("6"), graded.said):
        assert means in text
        assert not {"\x1b", "\0"} & set(text)
    assert texts[-1].count("<script") == 1
    assert "<img" not in texts[-1]


@pytest.mark.slow
@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 360)])
def test_the_report_in_a_browser(graded, browser, scheme, width):
    # With its own policy set aside, so that the escaping alone must keep the text as text.
    page = browser.new_page(
        color_scheme=scheme, viewport={"width": width, "height": 800}, bypass_csp=True
    )
    requests, dialogs = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("dialog", lambda dialog: (dialogs.append(dialog), dialog.dismiss()))
    page.goto((graded.out / "report.html").as_uri())

    assert page.locator("h1").inner_text() == "Week <2>"
    assert page.locator(".map tbody tr").count() == len(CLASS)
    cells = page.locator(".map tbody td[title]")
    colours = cells.evaluate_all("all => all.map(c => [c.title, getComputedStyle(c).background])")
    assert len(set(dict(colours).values())) == len(dict(colours)) == 5
    assert (
        sum(map(int, page.locator(".spread li > :last-child").all_inner_texts())) == len(CLASS) - 1
    )

    page.set_viewport_size({"width": width, "height": 200})
    rows_are_hidden = page.locator(".scroll").evaluate("box => box.scrollHeight > box.clientHeight")
    assert rows_are_hidden == (width < 1000)
    page.set_viewport_size({"width": width, "height": 800})

    lesson = page.locator(".lesson").first
    assert "2 students" in lesson.inner_text()
    assert 'parse_card("ace")' in lesson.inner_text()
    lesson.get_by_text("Walkthrough:").click()
    assert page.get_by_text("kata docs card_parsing").is_visible()

    page.locator(".map a", has_text="HYPERLINK").click()
    assert page.locator(".student pre", has_text="<script>alert(1)</script>").first.is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert (len(requests), dialogs, page.locator("img, script").count()) == (1, [], 1)


@pytest.mark.slow
def test_the_heat_map_sorts_by_any_column_under_the_pages_own_policy(graded, browser):
    page = browser.new_page()
    page.goto((graded.out / "report.html").as_uri())

    def ids_after_pressing(heading):
        page.get_by_role("button", name=heading).press("Enter")
        return page.locator(".map tbody th small").all_inner_texts()

    scores = [graded.students[id_]["score"] or 0 for id_ in ids_after_pressing("Score")]
    assert scores == sorted(scores) != sorted(scores, reverse=True)
    assert ids_after_pressing("Score")[0] == "1"
    assert ids_after_pressing("02 first_turn")[-3:] == ["3", "1", "2"]
    assert ids_after_pressing("Student")[-3:] == ["4", "5", "7"]
    assert page.locator("[aria-sort]").inner_text() == "Student"


def test_the_results_are_json_that_any_reader_takes(graded):
    json.loads((graded.out / "results.json").read_bytes(), parse_constant=pytest.fail)
    assert list(graded.results["limits"]) == ["call_seconds", "rule_seconds", "memory_mb"]
