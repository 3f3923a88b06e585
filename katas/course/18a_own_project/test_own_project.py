"""The rules of kata 18a. They check your project's shape. Your own tests check what it does."""

import own_project
from katas.suite import rule


def definitions():
    """The functions and classes that your file defines, by name."""
    return {
        name: value
        for name, value in vars(own_project).items()
        if callable(value) and getattr(value, "__module__", "") == "own_project"
    }


def own_tests():
    return [test for name, test in definitions().items() if name.startswith("test_")]


@rule(task=1)
def test_the_docstring_says_what_the_program_does():
    words = (own_project.__doc__ or "").split()
    assert len(words) >= 10, "The docstring at the top of the file needs ten words or more."


@rule(task=2)
def test_there_are_three_functions_or_classes_with_docstrings():
    core = [
        name for name in definitions() if name != "main" and not name.startswith(("test_", "_"))
    ]
    assert len(core) >= 3, "Write three functions or classes, besides `main` and your tests."
    for name in core:
        assert definitions()[name].__doc__, f"`{name}` has no docstring."


@rule(task=3)
def test_there_are_three_tests_and_they_pass():
    assert len(own_tests()) >= 3, "Write three functions whose names begin with `test_`."
    for test in own_tests():
        test()


@rule(task=4)
def test_there_is_a_main_function():
    assert "main" in definitions(), "Write a function called `main`."
