"""The rules of kata 00c. Each one runs your program, types a total, and looks at the answer."""

from katas.suite import rule, run_program


def lines_after(total):
    """The lines that your program prints after the total is typed."""
    return run_program(typed=[total]).after(1).splitlines()


@rule(task=1)
def test_a_total_over_21_is_bust():
    assert lines_after(25)[:1] == ["Bust"]
    assert lines_after(22)[:1] == ["Bust"]


@rule(task=1)
def test_a_total_of_21_or_less_is_not_bust():
    assert "Bust" not in run_program(typed=[18]).printed
    assert "Bust" not in run_program(typed=[21]).printed


@rule(task=2)
def test_a_total_under_21_is_still_in():
    assert lines_after(18)[:1] == ["Still in"]
    assert lines_after(20)[:1] == ["Still in"]
    assert lines_after(4)[:1] == ["Still in"]


@rule(task=2)
def test_a_bust_total_is_not_still_in():
    assert "Still in" not in run_program(typed=[25]).printed


@rule(task=3)
def test_exactly_21_has_its_own_answer():
    assert lines_after(21)[:1] == ["Twenty-one"]
    assert "Still in" not in run_program(typed=[21]).printed


@rule(task=4)
def test_a_bust_total_is_told_how_far_over_it_is():
    assert lines_after(25)[:2] == ["Bust", "Over by 4"]
    assert lines_after(22)[:2] == ["Bust", "Over by 1"]


@rule(task=4)
def test_every_player_is_thanked_at_the_end():
    assert lines_after(18) == ["Still in", "Thanks for playing"]
    assert lines_after(21) == ["Twenty-one", "Thanks for playing"]
    assert lines_after(30) == ["Bust", "Over by 9", "Thanks for playing"]
