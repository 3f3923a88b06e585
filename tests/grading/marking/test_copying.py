"""Flags: work that is much like a published solution or a classmate's, and tampering."""

import os
import re
from dataclasses import replace
from pathlib import Path

import pytest

from katas.grading.intake.submission import Submission
from katas.grading.marking.copying import find_alike, sample
from katas.grading.marking.flags import tampering_flags
from katas.grading.marks import Student
from katas.pack.folder import CodeFolder
from tests.built_in import KATAS, find_kata
from tests.grading.classes import CARDS, HANDS, Graded, write_files

HAND_VALUES, CARD_PARSING = find_kata("hand_values"), find_kata("card_parsing")
each_kata = pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)


def folder_of(**modules):
    return CodeFolder(Path(os.devnull), {name: text.encode() for name, text in modules.items()})


def groups(kata, *texts, teams=()):
    """Those that are found among students named 0, 1, 2 and so on."""
    class_ = []
    for number, text in enumerate(texts):
        submission = Submission(str(number), "", [], group="a team" if number in teams else "")
        class_.append((Student(submission, ()), sample(folder_of(**{kata.name: text}), kata)))
    return [("".join(sorted(g.students)), g.published) for g in find_alike(kata, class_)]


def disguised(code):
    """With other names and comments, and the functions in another order."""
    code = re.sub('""".*"""', "# Mine!", code)
    for name in ("total", "cards", "card", "high_aces", "bet"):
        code = re.sub(rf"\b{name}\b", f"my_{name[::-1]}", code)
    return "\n\n\n".join(reversed(code.split("\n\n\n")))


@each_kata
def test_a_copy_of_either_published_solution_is_found_and_the_starter_is_not(kata):
    other_way = "# By me\n" + kata.optional_text("another_way.py")
    found = groups(kata, kata.solution.text, other_way, *[kata.starter.text] * 3)
    worked = [] if kata is CARD_PARSING else [("0", "the worked solution")]  # It is two lines.
    assert found == [*worked, ("1", "another_way.py")]


def test_a_solution_is_found_in_disguise_and_in_a_module_of_the_students_own():
    kata = find_kata("settlement")
    folder = folder_of(settlement="from mine import *", mine=disguised(kata.solution.text))
    [group] = find_alike(kata, [(Student(Submission("0", "", []), ()), sample(folder, kata))])
    assert group.published == "the worked solution"


def test_classmates_are_alike_whatever_their_names_comments_order_and_padding():
    padded = HANDS + "".join(f"print({'len(' * n}x{')' * n})\n" for n in range(20))
    different = "def hand_value(cards):\n    return sum(map(len, cards)), False\n"
    assert groups(HAND_VALUES, HANDS, different, disguised(HANDS), padded) == [("023", None)]


def own_way(number):
    """`HANDS`, with a line that nobody else has."""
    return HANDS + f"print({'len(' * number}x{' + 1' * number}{')' * number})\n"


def test_what_much_of_the_class_shares_does_not_count_unless_it_is_all_the_same():
    class_ = [own_way(number) for number in range(1, 8)]
    assert groups(HAND_VALUES, *class_) == []
    copies = [
        f"# Name: Student {number}\n{disguised(HANDS) if number else HANDS}" for number in range(6)
    ]
    assert groups(HAND_VALUES, *copies, *class_) == [("012345", None)]


def test_a_comment_of_ones_own_neither_hides_a_copy_nor_makes_one():
    named = [f"# Name: Student {number}\n{CARDS}" for number in range(7)]
    assert groups(CARD_PARSING, *named) == [("0123456", None)]
    short = "def parse_card(name):\n    return len(name)\n"
    assert groups(CARD_PARSING, *[f"# -*- coding: utf-8 -*-\n{short}"] * 2) == []
    said = "# This is all my own work\n"
    assert groups(CARD_PARSING, said + short, f"# Name: Bo\n{said}{short}") == [("01", None)]
    assert groups(CARD_PARSING, said + short, said + short, said + CARDS) == []


def test_short_katas_are_alike_only_if_the_text_is_the_same_and_has_names_of_its_own():
    words = [
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "jack",
        "queen",
        "king",
        "ace",
    ]
    tests = (f"    if name == {w!r}:\n        return {n}\n" for n, w in enumerate(words))
    chain = f"def parse_card(name):\n{''.join(tests)}    return 0\n"
    table = f"VALUES = {dict.fromkeys(words, 1)}\ndef parse_card(name):\n    return VALUES[name]"
    renamed = CARDS.replace("NUMBERS", "WORDS")
    assert groups(CARD_PARSING, chain, chain, table, table, CARDS, renamed) == []
    assert groups(CARD_PARSING, CARDS, chain, CARDS, CARDS) == [("023", None)]


def test_the_members_of_one_group_are_not_compared_with_each_other():
    assert groups(HAND_VALUES, HANDS, HANDS, teams=[0, 1]) == []
    assert groups(HAND_VALUES, HANDS, HANDS, HANDS, teams=[0, 1]) == [("012", None)]


def test_a_kata_with_no_solutions_is_still_compared(tmp_path):
    bare = replace(HAND_VALUES, folder=tmp_path, solution=None)
    assert groups(bare, *[HAND_VALUES.solution.text] * 2, "def broken(:") == [("01", None)]


def test_code_that_could_tamper_with_the_checker_is_flagged():
    folder = folder_of(card_parsing="import gc, sys\nsys._getframe().f_back")
    [flag] = tampering_flags(folder, [CARD_PARSING])
    assert "uses f_back, gc" in flag


@pytest.mark.slow
def test_groups_reach_the_instructors_reports_and_not_the_students(tmp_path):
    code = {"ada": HANDS, "bo": disguised(HANDS), "cy": HAND_VALUES.optional_text("another_way.py")}
    write_files(tmp_path, {f"class/{id_}/hand_values.py": text for id_, text in code.items()})
    graded = Graded(tmp_path, "--katas", 3)
    assert graded.results["similar"] == [{"kata": "hand_values", "students": ["ada", "bo"]}]
    assert [student["flags"] for student in graded.students.values()] == [
        ["Much like the work of bo: hand_values.py."],
        ["Much like the work of ada: hand_values.py."],
        ["Looks like a copy of another_way.py: hand_values.py."],
    ]
    assert {student["score"] for student in graded.students.values()} == {
        graded.results["max_score"]
    }
    assert "<mark>    for my_drac in my_sdrac:</mark>" in (graded.out / "report.html").read_text(
        "utf-8"
    )
    assert "Compared 3 files from 3 students" in graded.said
    assert "like" not in graded.feedback("ada")


@pytest.mark.parametrize("name", ["count", "index", "sum", "values"])
def test_a_variable_that_shares_a_name_with_one_of_pythons_is_still_only_a_name(name):
    def prints(name):
        code = f"def f(self, {name}):\n    self.{name} = [{name}.count(x) for x in {name}]"
        return set(sample(folder_of(hand_values=code), HAND_VALUES).prints)

    assert prints(name) == prints("mine") != set()
