"""The rules of kata 05d. Each imports only what it needs, so that you can do one task at a time."""

from contextlib import suppress

from katas.suite import rule


@rule(task=1)
def test_each_colour_has_its_value():
    from small_values import Colour

    assert Colour.WHITE.value == 1
    assert Colour.RED.value == 5
    assert Colour.GREEN.value == 25
    assert Colour.BLACK.value == 100


@rule(task=1)
def test_there_are_four_colours_in_order():
    from small_values import Colour

    assert list(Colour) == [Colour.WHITE, Colour.RED, Colour.GREEN, Colour.BLACK]


@rule(task=2)
def test_a_stack_has_a_colour_and_a_count():
    from small_values import Colour, Stack

    stack = Stack(Colour.RED, 4)
    assert stack.colour == Colour.RED
    assert stack.count == 4


@rule(task=2)
def test_the_count_is_1_if_it_is_left_out():
    from small_values import Colour, Stack

    assert Stack(Colour.GREEN).count == 1


@rule(task=2)
def test_stacks_with_the_same_fields_are_equal():
    from small_values import Colour, Stack

    assert Stack(Colour.RED, 4) == Stack(Colour.RED, 4)
    assert Stack(Colour.RED, 4) != Stack(Colour.RED, 5)


@rule(task=3)
def test_a_stack_is_worth_all_of_its_chips():
    from small_values import Colour, Stack

    assert Stack(Colour.RED, 4).worth == 20
    assert Stack(Colour.BLACK, 3).worth == 300


@rule(task=4)
def test_a_stack_cannot_be_changed():
    from small_values import Colour, Stack

    stack = Stack(Colour.RED, 4)
    with suppress(AttributeError):  # A frozen dataclass raises a kind of this error.
        stack.count = 99
    assert stack.count == 4, "`stack.count = 99` changed the stack. Is `Stack` frozen?"


@rule(task=4)
def test_plus_returns_a_new_stack():
    from small_values import Colour, Stack

    stack = Stack(Colour.GREEN, 4)
    assert stack.plus(2) == Stack(Colour.GREEN, 6)
    assert stack.count == 4
