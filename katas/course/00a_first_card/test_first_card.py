"""The rules of kata 00a. Each one runs your program, and looks at the lines that it printed."""

from katas.suite import rule, run_program


def first_lines():
    run = run_program()
    _ = run.status  # Once this is read, an error further down the file does not break the rule.
    return run.printed.splitlines()


@rule(task=1)
def test_the_first_line_names_the_card():
    lines = first_lines()
    assert lines[:1] == ["Ace of spades"]


@rule(task=2)
def test_the_next_three_lines_are_the_picture():
    lines = first_lines()
    assert lines[:4] == ["Ace of spades", "+---+", "| A |", "+---+"]


@rule(task=3)
def test_the_last_line_wishes_you_luck():
    lines = run_program().printed.splitlines()
    assert lines == ["Ace of spades", "+---+", "| A |", "+---+", "Good luck!"]
