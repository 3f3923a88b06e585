"""The runner hands the code copies of a sweep's arguments."""

from copy import deepcopy

import pytest

from katas.checking.running.runner import CaseError, Runner
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.suite import function
from tests.built_in import SOLUTIONS, find_kata

EMPTIES_INNER_LISTS = b"""
def size(items):
    for item in items:
        if isinstance(item, list):
            item.clear()
    return len(items)
"""


@pytest.mark.parametrize("row", range(10))
def test_a_change_inside_an_argument_is_caught_in_any_row(row):
    table = [(([1, [2] if number == row else 2],), 2) for number in range(10)]
    before = deepcopy(table)
    kata = find_kata("card_parsing")
    runner = Runner(Program(CodeFolder(SOLUTIONS, {kata.name: EMPTIES_INNER_LISTS}), kata))
    with runner.active(), pytest.raises(CaseError) as caught:
        function("size").agrees_with(table)
    assert caught.value.result.after == [1, []]
    assert table == before
