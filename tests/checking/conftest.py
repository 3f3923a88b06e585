from itertools import count
from textwrap import dedent

import pytest

from katas.pack.course import course_of_tests
from katas.pack.folder import CodeFolder


@pytest.fixture
def exercise(checker, tmp_path):
    """The verdict of `--tests`, on a folder with these tests of this code and any other files."""
    numbers = count()

    def exercise(tests, code, **others):
        (folder := tmp_path / f"exercise {next(numbers)}").mkdir()
        files = {name.replace("_", "."): text for name, text in others.items()}
        for name, text in (files | {"test_task.py": tests, "task.py": code}).items():
            (folder / name).write_text(dedent(text).lstrip("\n"), "utf-8")
        exercise.folder, exercise.kata = folder, course_of_tests(folder / "test_task.py").katas[0]
        return checker.check(CodeFolder(folder), exercise.kata)

    return exercise
