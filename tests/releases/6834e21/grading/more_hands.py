import pytest
from hand_values import hand_value


@pytest.mark.rule(points=3)
def test_a_hand_of_forty_cards():
    assert hand_value(["two"] * 40) == (80, False)
