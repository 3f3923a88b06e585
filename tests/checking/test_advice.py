"""What a beginner is told of everyday faults. `# here` marks the line that must be shown."""

from textwrap import dedent

import pytest

from katas.verdict.text import message
from tests.built_in import find_kata

TESTS = """
import pytest
from task import evens

@pytest.mark.parametrize(
    "numbers", [[], [7, 4, 9, 2], [1, 3, 6], [8, 5, 5, 0, 12], [3], [10, 11, 2, 6]]
)
def test_evens(numbers):
    assert evens(list(numbers)) == [n for n in numbers if n % 2 == 0]
"""
RIGHT = """
def evens(numbers):
    found = []
    for n in numbers:
        if n % 2 == 0:
            found.append(n)
    return found
"""
IN_PLACE = """
def evens(numbers):
    for n in numbers:
        if n % 2:
            numbers.remove(n)  # here
    return numbers
"""
STUCK = """
def evens(numbers):
    i = 0
    while i < len(numbers):  # here
        print(numbers[i] * 2 if i else "", end="")
    return numbers
"""
CHECKS_TOO_LATE = """
def evens(numbers):
    for n in numbers:
        if len(numbers) == 0:
            return []
        if n == numbers[-1]:
            return [n for n in numbers if n % 2 == 0]  # here
"""
BY_POSITION = """
def evens(numbers):
    size = len(numbers)
    for i in range(size):
        if numbers[i] % 2:
            del numbers[i]  # here
    return numbers
"""
EMPTIES_ITS_LIST = """
def evens(numbers):
    found = []
    for _ in range(len(numbers)):
        n = numbers.pop(0)
        if n % 2 != 0:  # here
            found.append(n)
    return found
"""
KEEPS = "def keep():\n    numbers_that_we_keep = []"


def changed(old, new):
    assert RIGHT.count(old) == 1
    return RIGHT.replace(old, new)


@pytest.mark.parametrize(
    ("code", "says"),
    [
        (changed("== 0:", "!= 0:  # here"), "should have been False. Check the"),
        (changed("    return found", "        return found  # here"), "Check its indentation"),
        (changed("return found", "return n  # here"), "must be a list, and this is a whole number"),
        (changed("append(n)\n    return found", "append(n)  # here"), "has no `return`"),
        (changed("found.append(n)", "found += n  # here"), "`n` is 4, a whole number"),
        (changed("found.append(n)", "found = found.append(n)  # here"), "returns None"),
        (
            changed("found.append(n)", "found.append(numbers[n])  # here"),
            "An item is not a position",
        ),
        (changed("found.append(n)", "found.append(numbers[n / 2])  # here"), "`//` does not"),
        (changed("found.append(n)", "found.append[n]  # here"), "has not been called"),
        (changed("found.append(n)", "kept.append(n)  # here"), "has to be made"),
        (changed("found.append(n)", "foun.append(n)  # here"), "Did you mean `found`?"),
        (changed("in numbers:", "in items:  # here"), "parameter is called `numbers`"),
        (changed("in numbers:", "in list:  # here"), "Python's own name for a type"),
        (changed("in numbers:", "in range(len(numbers)):  # here"), "not the items"),
        (changed("n % 2 == 0:", "n not in n % 2:  # here"), "`n % 2` is 1"),
        (changed("return found", "return Counter(found)  # here"), "module `collections`"),
        (changed("in numbers:", "in len(numbers):  # here"), "use `range`"),
        (changed("found = []", "found = numbers = []  # here"), "what the caller passed is lost"),
        (changed("return found", "return sorted(found)  # here"), "from the smallest up"),
        (changed("return found", "return found[::-1]  # here"), "in reverse order"),
        (changed("found = []", "found = [numbers[0]][:0]  # here"), "Only an empty one goes wrong"),
        (changed("    found = []\n", "").replace("\ndef", "found = []  # here\ndef"), "still held"),
        (changed("return found", "return found if n else found  # here"), "ran no times"),
        (changed("n % 2 == 0:", "n % 2 == 0 and n in numbers[n:]:  # here"), "as a position"),
        (changed("n % 2 == 0:", "n % 2 in [0] == True:  # here"), "needs no `== True`"),
        (changed("n % 2 == 0:", "n % 2 <= 1:  # here"), "when the two sides are equal"),
        (
            changed("n % 2 == 0:", "k % 2 == 0:  # here").replace("(n)", "(k)"),
            "calls each item `n`",
        ),
        (changed("found.append(n)", "n += found  # here"), "The left side is the one"),
        (changed("found = []", "found == []  # here"), "A single `=` gives"),
        (changed("return found", "return sum(['1'])  # here"), "Its items are text"),
        (IN_PLACE, "while the loop on line 2 is going through it"),
        (STUCK, "`i` stays 0"),
        (changed("n % 2 == 0:", "n % 2 == [0]:  # here"), "look among its items?"),
        (changed("found.append(n)", "found.extend(n)  # here"), "there is `.append`"),
        (changed("found.append(n)", "found = n + found.copy()  # here"), "is written `[x]`"),
        (
            changed("n in numbers", "i, n in enumerate(numbers)").replace(
                "return found", "return found[: i + 1]  # here"
            ),
            "ran no times, since `numbers` is empty",
        ),
        (changed("found.append(n)", "append(numbers, n)  # here"), "`numbers.append(...)`"),
        (changed("append(n)", "append(found.append(n))  # here"), "this line gets None"),
        (BY_POSITION, "the loop's positions no longer fit"),
        (EMPTIES_ITS_LIST, "Check the comparison"),
        (
            changed("found = []", "found = numbers[0] * []").replace("2 == 0:", "2 > 0:  # here"),
            "Check the comparison",
        ),
        (changed("return found", "return print(found)  # here"), "Return the value itself"),
        (
            IN_PLACE.replace("  # here", "").replace(
                "return numbers", "return numbers.sort()  # here"
            ),
            "that is what this line returns",
        ),
        (CHECKS_TOO_LATE, "The check on line 3 is inside the loop"),
        (
            changed("return found", "return numbers_that_we_keep  # here").replace(
                "numbers:", "[1]:"
            )
            + KEEPS,
            "a variable of `keep`",
        ),
        (
            changed("found = []", "found = [] if numbers == () else [numbers[0]][1:]  # here"),
            "never counts a list as equal to a tuple",
        ),
        (STUCK.replace("print(", "i = i * 2 #"), "Line 4 gives `i` the value that it has already"),
        (changed("in numbers:", "in numbers[1:]:  # here"), "Check which part `numbers[1:]` takes"),
        (changed("append(n)", "append(n * n)  # here"), "of `n * n`. Is it right?"),
        (changed("return found", "return evens(found)  # here"), "makes the very same call again"),
        (changed("return found", "return evens(numbers + [1])  # here"), "and none of them stops"),
        (changed("found = []", "found, n = []  # here"), "and there are not enough"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_the_line_is_shown_with_what_happened_there(exercise, code, says):
    verdict, lines = exercise(TESTS, code), dedent(code).lstrip("\n").splitlines()
    text = message(verdict)
    assert verdict.lines == [n for n, line in enumerate(lines, 1) if "# here" in line], text
    assert says in " ".join(text.split())
    assert len(text.splitlines()) <= 24


def test_an_ordinary_case_comes_before_an_empty_one(exercise):
    verdict = exercise(TESTS, changed("return found", "return len(found)"))
    assert verdict.failure.case == "evens([7, 4, 9, 2])"


def test_an_edit_that_only_fits_the_case_is_no_evidence(exercise):
    verdict = exercise(TESTS, "def evens(numbers):\n    return numbers[1::3]")
    assert (verdict.status, verdict.lines) == ("failed", [])


def test_with_no_line_to_show_it_says_where_the_answer_came_from(exercise):
    verdict = exercise(TESTS, "def evens(numbers):\n    kept = numbers[1::3]\n    return kept")
    assert "on line 3, `kept` was [4] (last changed on line 2)" in verdict.failure.explanation


def test_with_no_line_to_show_it_says_what_decided_the_answer(exercise):
    code = "def evens(numbers):\n    if sum(numbers) > 9:\n        return [4]\n    return []"
    assert "line 2 was True when `sum(numbers)` was 22" in exercise(TESTS, code).failure.explanation


def test_an_object_that_changes_inside_is_not_said_to_stay_the_same(exercise):
    code = """
    class Count:
        seen = 0
    def evens(numbers):
        count = Count()
        while count.seen >= 0:
            count.seen += 1
            numbers += [0] * 9999
    """
    assert "stays" not in exercise(TESTS, code).failure.explanation


def test_a_bad_value_is_followed_back_to_the_call_that_gave_it(exercise):
    code = "def first(row):\n    return row[0]\n\ndef evens(numbers):\n    return first(7 * 7) * 5"
    assert "`row` came from the call of `first` on line 5" in " ".join(
        message(exercise(TESTS, code)).split()
    )


def test_the_function_is_named_when_no_line_is_found(check):
    code = find_kata("hand_values").solution.text
    verdict = check("hand_values", code.replace("return total > 21", "return len(cards) % 3 == 1"))
    assert (verdict.failure.function, verdict.hint_task) == ("is_bust", 4)


def test_what_an_earlier_kata_prints_is_not_this_codes(check, solved):
    earlier = solved / "card_parsing.py"
    earlier.write_text(
        earlier.read_text().replace("    return VAL", "    print(1)\n    return VAL")
    )
    code = "from card_parsing import parse_card\ndef hand_value(cards): return parse_card('two'), 0"
    assert check("hand_values", code).failure.printed == ""
