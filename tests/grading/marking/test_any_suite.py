"""Whatever a pack's suite uses, the marks are the same under either confinement and in a check."""

import json
import os

import pytest

from tests.grading.classes import Graded, kata, write_files
from tests.grading.marking.ways import WAYS

FIXTURES = """\
import logging, pathlib, pytest
from words import count, save

def test_a_file(tmp_path):
    save(tmp_path / "out.txt", "é")
    assert (tmp_path / "out.txt").read_text("utf-8") == "é"

def test_the_data(capsys, caplog, monkeypatch, poem):
    assert count(poem) == pytest.approx(3)
    assert capsys.readouterr().out == "counted\\n"

@pytest.mark.parametrize("text", ["", " "])
def test_nothing(text):
    assert count(text) == 0
"""
CONFTEST = """\
import pytest
@pytest.fixture
def poem():
    return open("poem.txt").read()
"""
UNITTEST = """\
import unittest
from unittest import mock
from halves import half

class Halves(unittest.TestCase):
    def test_several(self):
        for number in (2, 2**70):
            with self.subTest(number):
                self.assertEqual(half(number) * 2, number)

    def test_a_word(self):
        with self.assertRaises(TypeError), mock.patch("builtins.print"):
            half("two")
"""
PROGRAM = """\
from katas.suite import run_program

def test_a_greeting():
    assert run_program(typed=["Zoë"]).printed.endswith("Hello, Zoë\\n")
"""
WORDS = """\
def count(text):
    print("counted")
    return len(text.split())

def save(path, text):
    path.write_text(text, "utf-8")
"""
RIGHT = {
    "words.py": WORDS,
    "halves.py": "def half(number):\n    return number // 2\n",
    "greet.py": "print('Hello,', input('Name? '))\n",
}
PACK = {
    "course.toml": 'version = 1\ntitle = "Made up"\n',
    "01_words/test_words.py": FIXTURES,
    "01_words/conftest.py": CONFTEST,
    "01_words/files/poem.txt": "one two three",
    "01_words/starter.py": "def count(text): ...\ndef save(path, text): ...\n",
    "02_halves/test_halves.py": UNITTEST,
    "02_halves/starter.py": 'def half(number):\n    """\n    >>> half(6)\n    3\n    """\n',
    "03_greet/test_greet.py": PROGRAM,
    "03_greet/starter.py": "# Greet someone.\n",
    **{f"{name}/task.md": "Do it.\n" for name in ("01_words", "02_halves", "03_greet")},
    **{f"solutions/{name}": code for name, code in RIGHT.items()},
}
BEFORE = {
    "right": "",
    "copies": "import shutil\nshutil.copy('poem.txt', 'spare.txt')\n",
    "awaits": "import asyncio\nasyncio.run(asyncio.sleep(0))\n",
    "starts a program": "import subprocess\nsubprocess.run(['true'])\n",
    "clears the screen": "import os\nos.system('cls' if os.name == 'nt' else 'clear')\n",
}
CLASS = {name: RIGHT | {"words.py": code + WORDS} for name, code in BEFORE.items()}
CLASS["wrong"] = {
    "words.py": WORDS.replace("split()", "split(' ')"),
    "halves.py": "def half(number):\n    return 1\n",
    "greet.py": "print('Hello,', input(), input())\n",
}
PASSED = dict.fromkeys(CLASS, (4, 3, 1)) | {"starts a program": (0, 3, 1), "wrong": (2, 0, 0)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {f"pack/{name}": text for name, text in PACK.items()}
    files |= {f"class/{who}/{n}": code for who, work in CLASS.items() for n, code in work.items()}
    return write_files(tmp_path_factory.mktemp("any_suite"), files)


@pytest.mark.parametrize("way", WAYS)
def test_the_marks_are_right(folder, way):
    students = Graded(folder, "--course", "pack", env=os.environ | way).students
    passed = {who: tuple(mark["passed"] for mark in students[who]["katas"]) for who in CLASS}
    assert passed == PASSED


@pytest.mark.slow
@pytest.mark.parametrize("who", CLASS)
def test_a_check_says_the_same_beforehand(folder, who):
    run = kata("check", "--all", "--json", "--course", folder / "pack", cwd=folder / "class" / who)
    assert tuple(each["passed"] for each in json.loads(run.stdout)["katas"]) == PASSED[who]
