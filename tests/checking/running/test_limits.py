"""The shorter limit on a `while` loop, which a browser uses."""

import pytest

from katas.checking import Checker, Conditions, Limits
from katas.pack.folder import CodeFolder
from tests.built_in import SOLUTIONS, find_kata

SLOW_ONCE = """
    global is_first
    until, is_first = time.process_time() + is_first, False
    while time.process_time() < until: pass
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "before", "passes"),
    [
        ("card_parsing", "    return VALUES.get", False),
        ("shoe", "    left = list(cards)", False),
        ("simulation", "    while True:", True),
    ],
    ids=["one call", "a tight loop in a longer case", "a generator of rounds"],
)
def test_only_a_loop_that_looks_endless_is_stopped_early(name, before, passes):
    kata = find_kata(name)
    code = kata.solution.text.replace(before, SLOW_ONCE + before)
    folder = CodeFolder(SOLUTIONS, {name: f"import time\nis_first = True\n{code}".encode()})
    with Checker(Conditions(Limits(call_seconds=5, while_seconds=0.4, steady=True))) as checker:
        assert checker.check(folder, kata, explain=False).passed == passes
