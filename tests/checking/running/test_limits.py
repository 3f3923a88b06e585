"""A loop that can never end is stopped long before the limit, and a slow one is not."""

import pytest

from katas.checking import Checker, Conditions, Limits
from katas.pack.folder import CodeFolder
from tests.built_in import SOLUTIONS, find_kata


@pytest.mark.parametrize(
    ("loop", "passes"),
    [
        ("while turns > 0: name = name", False),
        ("laps = 0\n    while turns > 0: laps += 1", False),
        ("while turns > 0: turns -= 1", True),
        ("laps = 0\n    while turns > 0: laps += 1; turns *= laps < 4_000_000", True),
    ],
)
def test_only_a_loop_whose_state_repeats_is_stopped_early(loop, passes):
    kata = find_kata("card_parsing")
    slow_once = f"    turns = TURNS.pop() if TURNS else 0\n    {loop}\n    return VALUES.get"
    code = "TURNS = [8_000_000]\n" + kata.solution.text.replace("    return VALUES.get", slow_once)
    limits = Limits(call_seconds=600, rule_seconds=600)
    with Checker(Conditions(limits)) as checker:
        verdict = checker.check(
            CodeFolder(SOLUTIONS, {kata.name: code.encode()}), kata, explain=False
        )
    assert (verdict.passed, verdict.cause) == (passes, None if passes else "stopped")


def test_the_time_that_a_library_takes_to_load_is_not_the_codes(tmp_path, monkeypatch):
    (tmp_path / "slow_library.py").write_text("import time\ntime.sleep(0.6)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    kata = find_kata("card_parsing")
    folder = CodeFolder(SOLUTIONS, {kata.name: b"import slow_library\n" + kata.solution.content})
    with Checker(Conditions(Limits(call_seconds=0.3))) as checker:
        assert checker.check(folder, kata, explain=False).passed
