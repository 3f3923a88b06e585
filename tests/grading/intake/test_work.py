"""What students do to their files is put right and noted, or else reported. Nothing is guessed."""

import pytest

from tests.built_in import KATAS, find_kata
from tests.grading.classes import CARDS, HANDS, modules_in, notebook, write_files, zipped

CODE = "def hand_value(cards):\n    return 'café'\n"
OTHER = "def hand_value(cards):\n    return 0\n"
HAND_VALUES = find_kata("hand_values")


@pytest.fixture
def work(tmp_path, take_in):
    def work(files):
        files = {f"ada/{name}": content for name, content in files.items()}
        return take_in(write_files(tmp_path, files | {"bo/notes.txt": ""}))[1]["ada"]

    return work


def test_tidy_work_gets_no_note(work):
    found = work(
        {"hand_values.py": "import card_parsing", "card_parsing.py": "", "settlement.py": ""}
    )
    assert (found.notes, found.problems, found.unused) == ([], [], ["settlement.py"])


@pytest.mark.parametrize(
    "name",
    [
        *("hand_values (1).py", "hand_values(2).py", "hand_values-2.py", "Hand_Values.PY"),
        *("hand_values.py.txt", "hand_values.py.py", "HandValues (1).py.txt", "03_hand_values.py"),
        *("ada_hand_values_final.py", "hand_values - Copy.py"),
    ],
)
def test_a_changed_name_is_repaired_and_noted(work, name):
    found = work({name: CODE})
    assert found.folder.source("hand_values").text == CODE
    assert found.notes == [f"Read {name} as hand_values.py."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("first_line", ["#\n", "# -*- coding: utf-8 -*-\n"])
def test_an_encoding_that_python_cannot_read_is_converted_and_noted(work, encoding, first_line):
    found = work({"hand_values.py": (first_line + CODE).encode(encoding)})
    assert found.folder.source("hand_values").text.partition("\n")[2] == CODE
    assert ("to UTF-8" in str(found.notes)) == (encoding != "utf-8-sig")


@pytest.mark.parametrize(("word", "encoding"), [("очки", "cp1251"), ("表", "shift_jis")])
def test_a_true_coding_comment_is_obeyed_as_python_obeys_it(work, word, encoding):
    text = f"# coding: {encoding}\n{word} = '{word}'\n"
    assert work({"hand_values.py": text.encode(encoding)}).folder.source("hand_values").text == text


def test_folders_and_zips_are_searched_however_they_are_nested(work):
    found = work({"a/b.zip": zipped({"c\\d.ZIP": zipped({"e/hand_values.py": CODE})})})
    assert found.folder.source("hand_values").text == CODE
    assert found.notes == ["Found the work inside a/b.zip/c/d.ZIP/e."]


def test_a_whole_clone_with_its_environment_and_history_gives_the_students_own_file(work):
    decoys = [
        *("workspace/.kata/history/hand_values/hand_values.py", "solutions/hand_values.py"),
        *("env/pyvenv.cfg", "env/lib/hand_values.py", "katas/course/x", "reference_engine/x"),
        *("__MACOSX/hand_values.py", "workspace/hand_values (1).py", "workspace/conftest.py"),
    ]
    files = dict.fromkeys(decoys, OTHER) | {"workspace/hand_values.py": CODE}
    found = work({"all.zip": zipped(files)})
    assert found.folder.source("hand_values").text == CODE
    told = " ".join(found.notes)
    assert all(
        name in told for name in (".kata", "solutions", "env", "__MACOSX", "(1)", "conftest")
    )


@pytest.mark.parametrize(
    "names",
    [
        ("hand_values.py", "hand_values (1).py"),
        ("monday/hand_values.py", "tuesday/hand_values.py"),
        ("hand_values.py", "hand_values_final.py"),
        ("starter/hand_values.py", "scratch/hand_values.py"),
    ],
)
def test_where_two_files_could_be_meant_neither_is_graded(work, names):
    found = work(dict(zip(names, (CODE, OTHER), strict=True)))
    assert not modules_in(found)
    assert all(name in found.doubts[HAND_VALUES] for name in names)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("hand_values.py", CODE.replace("\n", "\r\n").encode("utf-16")),
        ("hand_values.py", HAND_VALUES.starter.content),
        ("old/hand_values.py", OTHER),
        ("test_hand_values.py", OTHER),
        ("hand_values_scribbles.py", "print(21)"),
    ],
    ids=["the same", "the starter", "put aside", "a suite", "only a mention"],
)
def test_a_file_that_is_plainly_not_the_one_is_no_rival(work, name, content):
    found = work({"hand_values (1).py": CODE, name: content})
    assert found.folder.source("hand_values").text == CODE
    assert any(note.startswith("Not used:") for note in found.notes)


@pytest.mark.parametrize("name", ["hand_values.py", "katas/hand_values (1).py"])
def test_a_workspaces_untouched_starter_does_not_hide_the_work(work, name):
    workspace = {"katas/.kata/x": "", "katas/hand_values.py": HAND_VALUES.starter.content}
    assert work(workspace | {name: CODE}).used == [name]


def test_a_file_sent_beside_a_workspace_could_be_meant_in_its_place(work):
    workspace = zipped({".kata/x": "", "hand_values.py": OTHER, "hand_values (1).py": "a = 1"})
    found = work({"katas.zip": workspace, "hand_values.py": CODE})
    assert not modules_in(found)
    assert found.doubts[HAND_VALUES].endswith(": hand_values.py, katas.zip/hand_values.py.")


@pytest.mark.parametrize("name", ["main.py", "AdaHandValues.txt"])
def test_what_only_may_be_a_kata_is_pointed_out_and_not_graded(work, name):
    others = ["card_parsing.py", "tasks/03_hand_values.md", "test_hand_values.py", "notes.py"]
    found = work(dict.fromkeys(others, "") | {name: CODE})
    assert "hand_values" not in modules_in(found)
    assert found.doubts == {
        HAND_VALUES: f"There is no hand_values.py, but the work may be in {name}."
    }


def test_an_untouched_starter_does_not_hide_work_under_another_name(work):
    starter = {"hand_values.py": HAND_VALUES.starter.content}
    assert work(starter | {"main.py": CODE}).doubts == {
        HAND_VALUES: "hand_values.py is not started, but the work may be in main.py."
    }
    assert work(starter | {"main.py": HANDS}).used == ["main.py"]


def test_a_file_that_plainly_is_the_kata_is_read_unless_the_kata_is_there_or_two_are(work):
    assert work({"hw2.py": HANDS}).notes == ["Read hw2.py as hand_values.py."]
    assert "hw2.py, hw3.py" in work({"hw3.py": HANDS + "a = 1"}).doubts[HAND_VALUES]
    assert work({"hand_values.py": CODE}).used == ["hand_values.py"]


@pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)
def test_each_solution_under_another_name_is_taken_for_its_own_kata_alone(tmp_path, take_in, kata):
    write_files(tmp_path, {"ada/hw.py": kata.solution.content, "bo/notes.txt": ""})
    found = take_in(tmp_path, *(each.name for each in KATAS))[1]["ada"]
    assert found.notes == [f"Read hw.py as {kata.filename}."]


def test_one_notebook_may_hold_several_katas(tmp_path, take_in):
    write_files(tmp_path, {"ada/week 2.ipynb": notebook(CARDS, HANDS), "bo/notes.txt": ""})
    assert modules_in(take_in(tmp_path, 1, 2, 3)[1]["ada"]).keys() == {
        "card_parsing",
        "hand_values",
    }


@pytest.mark.parametrize("text", [CODE, "[]", '{"cells": [3]}', "[" * 10**5], ids=range(4))
def test_a_damaged_notebook_is_pointed_out(work, text):
    assert "is not a notebook" in work({"hand_values.ipynb": text}).doubts[HAND_VALUES]


@pytest.mark.parametrize("name", ["essay.pdf", "hand_values.md", ".hand_values.py.icloud"])
def test_a_submission_with_no_kata_that_was_set_is_pointed_out(work, name):
    assert f"may be in {name}" in work({name: "", "card_parsing.py": CARDS}).doubts[HAND_VALUES]


@pytest.mark.parametrize(
    "content",
    [
        "{\\rtf1\\ansi def hand_value",
        notebook(CODE),
        "\n<!DOCTYPE html>",
        zipped({"word/document.xml": ""}),
        "version https://git-lfs.github.com/spec/v1",
    ],
    ids=range(5),
)
def test_another_kind_of_file_under_the_katas_name_is_pointed_out(work, content):
    assert "is not Python code" in work({"hand_values.py": content}).doubts[HAND_VALUES]


def test_the_whole_folder_comes_along_and_the_notes_say_what_the_code_names(work):
    code = {"hand_values.py": "import random, mylib.sums", "mylib/sums.py": "open('aces.json')"}
    others = dict.fromkeys(["conftest.py", "data/aces.json", "essay.pdf", "random.py"], "")
    found = work({f"katas/{path}": text for path, text in (code | others).items()} | {"cv.pdf": ""})
    assert found.files.keys() == {*code, *others}
    assert found.used == ["katas/hand_values.py", "katas/mylib/sums.py", "katas/data/aces.json"]
    assert (
        found.notes[0] == "Not used: cv.pdf, katas/conftest.py, katas/essay.pdf, katas/random.py."
    )


def test_a_module_or_a_data_file_that_gained_a_number_is_found_by_its_own_name(work):
    found = work({"hand_values.py": "import sums", "sums (1).py": "'a.json'", "a-2.json": "7"})
    assert (found.files["sums.py"], found.files["a.json"]) == (b"'a.json'", b"7")
    assert found.notes == ["Read sums (1).py as sums.py.", "Read a-2.json as a.json."]


@pytest.mark.parametrize(("limit", "value"), [("MOST_FOLDER_FILES", 2), ("MOST_FOLDER_BYTES", 100)])
def test_past_the_folders_limits_the_largest_file_is_left_with_a_note(
    work, monkeypatch, limit, value
):
    monkeypatch.setattr(f"katas.grading.intake.work.{limit}", value)
    found = work({"hand_values.py": CODE, "a film.mp4": "x" * 100, "values.json": "1"})
    assert found.files.keys() == {"hand_values.py", "values.json"}
    assert ("a film.mp4 is past the limit" in found.notes[0], found.doubts) == (True, {})


def test_a_full_folder_does_not_crowd_other_unused_files_out_of_the_note(work):
    tasks = {f"tasks/{number}.md": "" for number in range(18)}
    found = work(tasks | {"hand_values.py": CODE, "thoughts.txt": ""})
    assert found.notes[0].startswith("Not used: thoughts.txt, tasks/")
    assert found.unused == [*sorted(tasks), "thoughts.txt"]


def test_code_past_the_limit_is_refused_before_it_is_parsed(work):
    big = "#" * 900_000
    found = work({"hand_values.py": "import a, b, c", "a.py": big, "b.py": big, "c.py": big})
    assert set(modules_in(found)) == {"hand_values", "a", "b"}
    assert "c.py is past the limit" in found.doubts[HAND_VALUES]


@pytest.mark.parametrize(("comment", "encoding"), [("# ђак", "cp1251"), ("# 手札。", "shift_jis")])
def test_a_comment_in_an_unknown_encoding_does_not_stop_the_code(work, comment, encoding):
    found = work({"hand_values.py": f"{comment}\ndef works(): ...".encode(encoding)})
    assert found.folder.source("hand_values").defined == {"works"}
    assert "to UTF-8" in found.notes[0]


@pytest.mark.parametrize("name", ["data/values.zip", "values.txt.gz", ".values"])
def test_an_archive_or_a_hidden_file_comes_along_whole_if_the_code_names_it(work, name):
    code, data = f"import os\nos.environ\nopen({name!r})", zipped({"values.txt": "7"})
    found = work({"hand_values.py": code, name: data, ".env": "private"})
    assert found.files[name] == data
    assert (found.used, found.unused[-1]) == (["hand_values.py", name], ".env")
