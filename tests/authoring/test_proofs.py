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
        (SUITE, "task=2", "task=3", "needs @rule(task=N)"),
        (SUITE, "@rule(task=1)\n", "", "test_every_fourth_year_is_a_leap_year needs @rule"),
        (SUITE, "points=2", "points=0", "must be above 0"),
        (SUITE, "def test_", "def check_", "starts with test_"),
        (SUITE, "import calendar", "import calendar(", "line 3"),
        (SUITE, "import calendar", "import leap_years", 'function("is_leap")'),
        (SUITE, "(2024) == True", "(2024)", "use =="),
        (SUITE, "(2024) == True", "(2024) is True", "with =="),
        (SUITE, "import calendar", f"import calendar\n{READS_A_FILE}", "no other file"),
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


def test_a_rule_that_pytest_itself_fails_does_not_break_the_checker(checker, pack):
    edit(pack / SUITE, "import calendar", "import calendar\nimport pytest")
    edit(pack / SUITE, "assert is_leap(2024) == True", "with pytest.raises(TypeError): is_leap('')")
    assert "Raises(ValueError)" in findings(checker, pack)[0].says
    kata = load_course(pack).find("1")
    checker.prepare(kata)
    assert not checker.check(CodeFolder(pack / "solutions"), kata).passed
