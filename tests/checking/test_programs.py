"""Whole programs, which `run_program` runs as `python` would."""

from katas.pack.folder import CodeFolder
from katas.verdict.text import message

TESTS = """
from katas.suite import run_program

def test_it_adds():
    for a, b in ((2, 3), (10, 1), (4, 4)):
        assert run_program([a, b]).transcript == f"First: {a}\\nSecond: {b}\\nSum: {a + b}\\nBye\\n"
"""
RIGHT = """
first = int(input("First: "))
second = int(input("Second: "))
total = first + second
print("Sum:", total)
print("Bye")
"""


def test_a_program_is_run_and_is_not_imported(exercise):
    assert exercise(TESTS, RIGHT).passed


def test_it_gets_its_arguments_and_gives_its_status(exercise):
    tests = """
    from katas.suite import run_program
    def test_it():
        run = run_program(args=["a b", 2])
        assert (run.printed, run.status) == ("['a b', '2']\\n", 1)
        assert run.transcript == run.printed + "No\\n"
    """
    code = 'import sys\nif __name__ == "__main__":\n    print(sys.argv[1:])\n    sys.exit("No")'
    assert exercise(tests, code).passed


def test_the_first_difference_is_marked_and_the_line_is_found(exercise, checker):
    verdict = exercise(TESTS, RIGHT.replace("first + second", "first * second"))
    failure = verdict.failure
    assert failure.conversation[failure.differs_at] == "Sum: 6"
    assert [value.text for value in failure.values] == ['"Sum: 6"', '"Sum: 5"']
    assert (failure.case, verdict.lines) == ("python task.py", [3])
    assert "> Sum: 6" in message(verdict)
    steps = checker.trace(CodeFolder(exercise.folder), exercise.kata).steps
    assert (steps[3].line, steps[3].locals) == (4, {"first": "2", "second": "3", "total": "6"})


def test_a_program_that_asks_for_more_is_told_so(exercise):
    for more in ('input("Again? ")', "while True:\n    try: input()\n    except Exception: pass"):
        failure = exercise(TESTS, RIGHT + more).failure
        assert "but only 2 lines are typed" in failure.explanation


def test_an_error_is_shown_on_its_line(exercise):
    verdict = exercise(TESTS, RIGHT.replace('int(input("Second: "))', 'input("Second: ")'))
    assert verdict.failure.place.line == 3
    assert verdict.failure.conversation == ("First: 2", "Second: 3")
