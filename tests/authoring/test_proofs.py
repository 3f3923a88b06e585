"""`kata pack check` finds each way in which a pack can be unsound, and says which."""

import re
import shutil
from pathlib import Path

import pytest

from katas.authoring.proofs import Prover
from katas.authoring.starting import start_pack
from katas.files.errors import UsageError
from katas.pack.course import load_course
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from tests.authoring.packs import MISTAKES, SOLUTION, STARTER, SUITE, TASK, WRONG, edit
from tests.built_in import KATAS, SOLUTIONS

RIGHT = "from calendar import isleap as is_leap\n"
READS_A_FILE = 'from pathlib import Path\nPath(__file__).with_name("mistakes.toml").read_text()'
HELPER = '__import__("katas.suite").suite.function("is_leap")'


def findings(checker, pack, name="1"):
    return list(Prover(checker, load_course(pack).find(name)).findings())


def test_a_new_pack_is_sound(checker, pack):
    assert findings(checker, pack) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        (STARTER, "", RIGHT, "starter passes every rule"),
        (STARTER, "-> bool:", "-> bool", "starter cannot be imported"),
        (SOLUTION, "% 4 ", "% 5 ", "worked solution does not pass"),
        (SOLUTION, "", "", "is empty"),
        (SOLUTION, "def is", "import leap_years\ndef is", "students do not have it"),
        ("01_leap_years/another_way.py", "", WRONG, "another_way.py does not pass"),
        (TASK, "(False, True)", "(True, True)", "task.md, line 21"),
        (TASK, ">>> is_leap(1900)", ">>>is_leap(1900)", "lacks blank after >>>"),
        (TASK, ">>> is_leap(1900)", ">>> exit()", "example"),
        (SUITE, "task=2", "task=1", "No rule checks task 2"),
        (SUITE, "task=2", "task=3", "must be one in task.md"),
        (SUITE, "points=2", "points=0", "must be above 0"),
        (SUITE, "def test_every", "def check_every", "does not run `check_every"),
        (SUITE, "import pytest", "import pytest(", "line 3"),
        (SUITE, "import pytest", "import pytest, subprocess", "run_program"),
        (SUITE, "assert is_leap(1900)", "return is_leap(1900)", "returns a value"),
        (SUITE, "assert is_leap(1900)", "is_leap(1900)", "Put `assert` in front"),
        (SUITE, "is_leap(1900) is False", "(is_leap(1900), False)", "always counts as true"),
        (
            SUITE,
            "most_centuries_are_not_leap_years",
            "every_fourth_century_is_a_leap_year",
            "replaces it",
        ),
        (SUITE, "import pytest", f"import pytest\n{READS_A_FILE}", "a folder called files"),
        (SUITE, "assert is_leap(1900) is False", f"{HELPER}(1900)", "never made"),
        (
            SUITE,
            "assert is_leap(1900) is False",
            f"with pytest.raises(TypeError): {HELPER}('')",
            "Raises(",
        ),
        (MISTAKES, "return False", "return not year % 400", "passes every rule"),
        (MISTAKES, "return False", "return (", "cannot be imported"),
        (MISTAKES, "return False", "return year > 0", "caught but not named"),
        (MISTAKES, 'return year % 400 == 0", "return False', 'year", "x', "exactly once"),
        (MISTAKES, '[["return year % 400 == 0", "return False"]]', '["a", "b"]', "forms = [["),
        (MISTAKES, "says = ", "says ", "not valid TOML"),
    ],
)
def test_a_fault_is_found_and_named(checker, pack, file, old, new, says):
    edit(pack / file, old, new)
    faults = [f"{f.says} {f.detail}" for f in findings(checker, pack) if f.is_fault]
    assert says in " ".join(" ".join(faults).split())


def test_a_rule_that_is_skipped_is_no_fault(checker, pack):
    skipped = "import pytest\n@pytest.mark.skip\n@pytest.mark.rule(task=1)\ndef test_later(): ..."
    edit(pack / SUITE, "import pytest", skipped)
    assert findings(checker, pack) == []


def test_a_missing_solution_is_a_fault_unless_the_pack_has_none(checker, pack):
    (pack / SOLUTION).rename(pack / "solutions/leap_year.py")
    assert [finding.is_fault for finding in findings(checker, pack)] == [True]
    shutil.rmtree(pack / "solutions")
    assert [finding.is_fault for finding in findings(checker, pack)] == [False]


def test_a_hint_that_quotes_the_solution_gets_a_note(checker, pack):
    edit(pack / "01_leap_years/hints.md", "", (pack / SOLUTION).read_text())
    [note] = findings(checker, pack)
    assert (note.is_fault, note.says[:12]) == (False, "hints.md has")


def test_the_command_exits_with_1_for_an_unsound_pack_and_2_for_none(pack, run):
    (pack / STARTER).unlink()
    unsound, none = (run("kata", "pack", "check", path, cwd=pack) for path in (".", "solutions"))
    assert (unsound.returncode, none.returncode) == (1, 2)
    assert "has no starter.py" in unsound.stdout


def test_a_new_pack_replaces_nothing(pack):
    with pytest.raises(UsageError, match="in use already"):
        start_pack(pack, "1")


@pytest.mark.slow
def test_the_manuals_edits_make_a_variant_that_the_public_solution_fails(checker, tmp_path):
    start_pack(tmp_path, "settlement")
    page = (Path(__file__).parents[2] / "docs/instructors/packs.md").read_text("utf-8")
    file = None
    for row in page.partition("| in | change | to |\n")[2].partition("\n\n")[0].splitlines()[1:]:
        named, old, new = (re.findall(r"`(.+?)`", cell) for cell in row.split("|")[1:4])
        [file] = named or [file]
        for change in zip(old, new, strict=True):
            edit(tmp_path / file, *change)
    assert [finding for finding in findings(checker, tmp_path, "5") if finding.is_fault] == []
    verdict = checker.check(CodeFolder(SOLUTIONS), load_course(tmp_path).find("5"))
    assert verdict.broken_rule.title == "a blackjack wins 6 to 5 rounded down"


@pytest.mark.slow
@pytest.mark.parametrize("kata", KATAS[5:], ids=lambda kata: kata.slug)
def test_a_copy_brings_all_that_its_kata_imports(checker, tmp_path, kata):
    start_pack(tmp_path, kata.name)
    copy = load_course(tmp_path).find(kata.name)
    # No earlier kata is the folder's own, so each must be there to stand in.
    folder = CodeFolder(tmp_path / "empty", {kata.name: kata.solution.content})
    assert checker.run(Program(folder, copy), explain=False).passed


def test_a_solution_that_reads_a_file_which_students_lack_is_a_fault(checker, pack):
    edit(pack / "solutions/years.txt", "", "400")
    edit(pack / SOLUTION, "def is", 'open("years.txt").close()\ndef is')
    assert any("no other file" in each.says for each in findings(checker, pack) if each.is_fault)


def test_an_example_can_read_the_katas_files(checker, pack):
    edit(pack / "01_leap_years/files/years.txt", "", "400")
    edit(pack / TASK, ">>> is_leap(1900)", ">>> open('years.txt').read()\n'400'\n>>> is_leap(1900)")
    assert findings(checker, pack) == []


def test_a_rule_may_not_call_a_function_of_a_later_task(checker, pack):
    edit(
        pack / STARTER,
        "def is",
        "def days(year):\n    raise NotImplementedError  # Task 2\n\ndef is",
    )
    edit(pack / SOLUTION, "def is", "def days(year):\n    return 365 + is_leap(year)\n\ndef is")
    edit(pack / SUITE, "import is_leap", "import days, is_leap")
    edit(pack / SUITE, "assert is_leap(year) is True", "assert days(year) == 366")
    [finding] = findings(checker, pack)
    assert "A rule of task 1 calls a function of a later task" in finding.says
