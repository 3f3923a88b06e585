"""Code runs in a scratch copy, and neither it nor any edit of it changes anything else."""

import pytest

from katas.learning.progress import Progress
from katas.pack.folder import CodeFolder
from tests.built_in import find_kata

TESTS = "from task import total\ndef test_it(): assert total([1, 2]) == 3 and total([5]) == 5"


def everything_in(folder):
    return {p: (p.stat().st_mode, p.is_file() and p.read_bytes()) for p in folder.rglob("*")}


@pytest.mark.parametrize(
    "harm",
    [
        "os.remove({})",
        "open({}, 'a').write('more')",
        "os.chmod({}, 0)",
        "os.makedirs({} + '.d/e')",
        "shutil.rmtree(os.path.dirname(os.path.abspath({})))",
        "sqlite3.connect({} + '.db').execute('create table t (a)')",
        "os.system('rm ' + {})",
        "subprocess.run(['rm', {}])",
    ],
)
@pytest.mark.parametrize("where", ["'save.json'", "OUTSIDE"])
def test_a_line_that_only_an_edit_reaches_does_no_harm(exercise, checker, tmp_path, harm, where):
    (outside := tmp_path / "outside" / "save.json").parent.mkdir()
    outside.write_text("precious")
    code = f"""
    import os, shutil, sqlite3, subprocess
    OUTSIDE = {str(outside)!r}
    def total(numbers):
        if len(numbers) > 2:
            {harm.format(where)}
        return numbers[0] * 7 - 9
    """
    exercise(TESTS, "", save_json="precious")
    (exercise.folder / "task.py").write_text(code.replace("\n    ", "\n"))
    before = everything_in(tmp_path)
    assert checker.check(CodeFolder(exercise.folder), exercise.kata).status == "failed"
    assert everything_in(tmp_path) == before


def test_code_that_writes_its_own_files_is_explained_like_any_other(exercise):
    code = """
    import asyncio, shutil
    shutil.copy("log.txt", "backup.txt")
    asyncio.run(asyncio.sleep(0))
    def total(numbers):
        with open("log.txt", "a") as log:
            log.write("called")
        return sum(numbers) + 1
    """
    assert exercise(TESTS, code, log_txt="one line").lines == [7]
    assert {file.name: file.read_text() for file in exercise.folder.glob("*.txt")} == {
        "log.txt": "one line"
    }


def test_a_check_says_beforehand_what_grading_would_refuse(exercise):
    verdict = exercise(TESTS, "import subprocess\nsubprocess.run(['true'])\ntotal = sum")
    assert "starts another program" in verdict.failure.explanation
    assert verdict.lines == [2]


def test_a_result_lasts_only_while_the_files_that_it_opened_do(workspace, checker):
    kata, progress = find_kata("card_parsing"), Progress(workspace, checker)
    reading = 'import json\nNAME = "ace"\nACE = json.load(open(f"{NAME}.json"))\n'
    workspace.file(kata).write_text(reading + kata.solution.text.replace(": 11", ": ACE"))
    for value, status in (("11", "passed"), ("12", "failed"), ("11", "passed")):
        (workspace.path / "ace.json").write_text(value)
        assert progress.result(kata).status == status
