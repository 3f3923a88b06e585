"""Whatever pytest collects is a suite, with pytest's own outcomes, and a failure is explained."""

import pytest

from katas.pack.course import course_of_tests
from katas.pack.folder import CodeFolder
from katas.verdict.text import message

DOUBLE = "def double(n):\n    return n + 2\n"
TALLY = """
class Tally:
    def __init__(self, start=0):
        self.total = start

    def add(self, n):
        self.total = n

    def read(self):
        return self.total
"""
EVERY_KIND = """
import unittest
import pytest
from task import double

@pytest.fixture
def spoiled():
    yield 2
    raise OSError("in tearing down")

@pytest.fixture
def missing():
    raise OSError("in setting up")

def test_plain(): assert double(2) == 4
def test_wrong(): assert double(3) == 6
def test_from_conftest(two): assert double(two) == 4
def test_tear_down(spoiled): assert double(spoiled) == 4
def test_set_up(missing): pass
def test_approx(): assert double(2.0) == pytest.approx(4)
def test_output(capsys): print(double(2)); assert capsys.readouterr().out == "4\\n"
def test_files(tmp_path): (tmp_path / "a").write_text("a"); assert list(tmp_path.iterdir())
def test_patch(monkeypatch): monkeypatch.setattr("builtins.input", lambda: "2"); assert input()
def test_skips_itself(): pytest.skip()
@pytest.mark.skip
def test_skipped(): assert False
@pytest.mark.xfail
def test_expected_to_fail(): assert False
@pytest.mark.xfail(strict=True)
def test_had_to_fail(): pass
@pytest.mark.parametrize("n", [2, 5])
def test_each(n): assert double(n) == 2 * n
def test_raises():
    with pytest.raises(TypeError):
        double(None)

class TestGroup:
    def test_inside(self): assert double(2) == 4

class Old(unittest.TestCase):
    def setUp(self): self.n = 2
    def test_equal(self): self.assertEqual(double(self.n), 4)
    def test_subtests(self):
        for n in (2, 3, 2):
            with self.subTest(n):
                self.assertEqual(double(n), 2 * n)
"""


def test_the_outcomes_are_those_of_pytest(exercise):
    conftest = "import pytest\n@pytest.fixture\ndef two(): return 2"
    verdict = exercise(EVERY_KIND, DOUBLE, conftest_py=conftest)
    failed = ["wrong", "tear_down", "set_up", "had_to_fail", "each[1]"]
    assert {rule.name for rule in verdict.rules if not rule.held} == {
        *(f"test_{name}" for name in failed),
        "Old::test_subtests",
    }
    assert len(verdict.rules) == 16
    assert "Skipped, and not counted: 3 of the tests." in verdict.notes


@pytest.mark.parametrize(
    ("body", "case", "values"),
    [
        ("n = 3; assert double(n) == 6", "double(3)", "5 | 6"),
        ("expected = 6; assert expected == double(3)", "double(3)", "5 | 6"),
        ("got = double(3); assert got == 6, 'twice'", "double(3)", "5 | 6"),
        ("for n in (2, 7): assert double(n) == n * 2", "double(7)", "9 | 14"),
        ("n = 3; assert str(double(n)) == '6'", "str(double(3))", '"5" | "6"'),
        ("assert double(3) > 5", "double(3)", "5 | more than 5"),
        ("assert double(3) in (0, 6)", "double(3)", "5 | one of (0, 6)"),
        ("assert not double(0)", "double(0)", "2 | a value that counts as false"),
        ("assert double(1.5) == pytest.approx(3, abs=0.1)", "double(1.5)", "3.5 | 3 ± 0.1"),
        ("with pytest.raises(ValueError): double(-1)", "double(-1)", "1 | it to raise ValueError"),
        ("unittest.TestCase().assertEqual(6, double(3))", "double(3)", "5 | 6"),
        (
            "assert double(np.array([2, 3])).tolist() == [4, 6]",
            "double(array([2, 3])).tolist()",
            "[4, 5] | [4, 6]",
        ),
        (
            "np.testing.assert_array_equal(double(np.eye(2)), 2 * np.eye(2))",
            "double(array([[1., 0.], [0., 1.]]))",
            None,
        ),
    ],
)
def test_a_failure_shows_the_real_call_both_values_and_the_line(exercise, body, case, values):
    imports = "import pytest, unittest" + (", numpy as np" if "np." in body else "")
    verdict = exercise(f"{imports}\nfrom task import double\ndef test_it():\n    {body}", DOUBLE)
    assert verdict.failure.case == case, message(verdict)
    assert values in (None, " | ".join(value.text for value in verdict.failure.values))
    assert verdict.failure.remark == ("twice" if "twice" in body else "")


def test_an_object_is_shown_with_the_calls_that_made_it(exercise):
    tests = """
    import unittest
    from task import Tally

    class TallyTest(unittest.TestCase):
        def setUp(self):
            self.other, self.tally = Tally(9), Tally()

        def test_addsUp(self):
            for n in (2, 3):
                self.tally.add(n)
            self.assertEqual(self.tally.read(), 5)
    """
    verdict = exercise(tests, TALLY)
    assert verdict.failure.case == "tally = Tally()\ntally.add(2)\ntally.add(3)\ntally.read()"
    assert (verdict.broken_rule.title, verdict.lines) == ("adds up", [6])


@pytest.mark.parametrize(
    ("check", "says"),
    [
        ("math.isclose(double(3), 6)", "`double(3)` returned 5."),
        ("len(str(double(5))) == 2", "`double(5)` returned 7."),
    ],
)
def test_what_the_code_returned_is_told_where_the_test_hides_it(exercise, check, says):
    tests = f"import math\nfrom task import double\ndef test_it():\n    assert {check}"
    assert exercise(tests, DOUBLE).failure.difference.startswith(says)


def test_what_the_test_itself_does_to_an_object_is_part_of_the_case(exercise):
    tests = """
    from task import Tally
    def test_it():
        tally = Tally()
        tally.total = 4
        tally.add(1)
        assert tally.read() == 5
    """
    lines = ["tally = Tally()", "tally.total = 4", "tally.add(1)", "tally.read()"]
    assert exercise(tests, TALLY).failure.case.splitlines() == lines


def test_a_part_that_is_none_is_not_blamed_on_a_return(exercise):
    tests = """
    from task import Tally
    def test_it():
        tally = Tally()
        tally.add(None)
        assert tally.total.upper() == "A"
    """
    failure = exercise(tests, TALLY).failure
    assert failure.cause == "other"
    assert failure.explanation.startswith("`tally.total` is None")


def test_an_argument_is_shown_as_it_was_before_the_code_changed_it(exercise):
    tests = """
    import pytest
    from task import last

    @pytest.mark.parametrize(("items", "wanted"), [([1, 2, 3], 3), ([5, 7], 7), ([4, 0, 1], 1)])
    def test_last(items, wanted):
        assert last(items) == wanted
    """
    verdict = exercise(tests, "def last(items):\n    item = items.pop(0)\n    return item\n")
    assert (verdict.failure.case, verdict.lines) == ("last([1, 2, 3])", [2])


def test_doctests_come_from_the_starter_and_not_from_the_students_copy(checker, tmp_path):
    starter = 'def double(n):\n    """\n    >>> double(3)\n    6\n    """\n'
    (tmp_path / "task.py").write_text(starter)
    kata = course_of_tests(tmp_path / "task.py").katas[0]
    code = starter.replace("6", "5") + "    return n + 2\n"
    failure = checker.check(CodeFolder(tmp_path, {"task": code.encode()}), kata).failure
    assert (failure.case, [value.text for value in failure.values]) == ("double(3)", ["5", "6"])


@pytest.mark.parametrize(
    ("assertion", "right", "wrong"),
    [
        ("find(1) is not None", "0", "None"),
        ("find(1) in (0, 1)", "1", "2"),
        ("find(1) < 2", "1", "2"),
    ],
)
def test_a_helpers_call_means_what_python_says(exercise, assertion, right, wrong):
    tests = "from katas.suite import function\nfind = function('find')\n"
    tests += f"def test_it(): assert {assertion}"
    assert exercise(tests, f"def find(x): return {right}").passed
    assert not exercise(tests, f"def find(x): return {wrong}").passed


def test_a_tuple_is_judged_by_what_it_holds(exercise):
    tests = (
        "from katas.suite import function\nf = function('f')\ndef test_it(): assert f() == (1, 2)"
    )
    code = "class Pair(tuple):\n    def __len__(self): return 2\ndef f(): return Pair()"
    assert not exercise(tests, code).passed


@pytest.mark.parametrize(
    ("line", "is_allowed"),
    [
        ("return sorted(items)", False),
        ("items.sort(); return items", False),
        ("sorted = [min(items), max(items)]\n    return sorted", True),
        ("return [min(items), max(items)]  # Not sorted(items).", True),
    ],
)
def test_what_is_forbidden_earns_nothing_and_is_shown(exercise, line, is_allowed):
    tests = """
    from katas.suite import forbid
    from task import in_order

    forbid("sorted", "sort")

    def test_it():
        assert in_order([2, 1]) == [1, 2]
    """
    verdict = exercise(tests, f"def in_order(items):\n    {line}\n")
    assert (verdict.held, verdict.lines) == ((1, []) if is_allowed else (0, [2]))


def test_a_missing_name_is_named(exercise):
    verdict = exercise("from task import double\ndef test_it(): double(1)", "def duble(n): pass")
    assert "If `duble` is meant to be it" in verdict.failure.explanation
    assert (verdict.status, verdict.lines) == ("error", [1])


def test_a_failing_test_can_be_traced(exercise, checker):
    exercise("import task\ndef test_it(): assert task.double(3) == 6", DOUBLE)
    trace = checker.trace(CodeFolder(exercise.folder), exercise.kata)
    assert (trace.call, trace.steps[0].locals, trace.steps[-1].returned) == (
        "double(3)",
        {"n": "3"},
        "5",
    )
