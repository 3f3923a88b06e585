"""The values against those of other programs, which figures/README.md credits."""

import csv
from pathlib import Path

import pytest

from reference_engine import Rules
from reference_engine.advice import Situation, calculator_for, dealer_odds, player_edge


def figures(name):
    with (Path(__file__).parent / "figures" / name).open(newline="") as file:
        return list(csv.DictReader(file))


def one_in(step, rows):
    """Every row as a case, with all but one in each `step` left to the slow tests."""
    return [
        pytest.param(row, marks=pytest.mark.slow if place % step else ())
        for place, row in enumerate(rows)
    ]


def label(row):
    return " ".join(list(row.values())[:5])


def rules_of(row, **settings):
    return Rules(
        decks=row["decks"],
        hits_soft_17=row["dealer_hits_soft_17"] == "true",
        double_after_split=row.get("double_after_split") == "true",
        **settings,
    )


@pytest.mark.parametrize("row", one_in(5, figures("moves.csv")), ids=label)
def test_moves_are_worth_the_published_values(row):
    hand = Situation.of(row["player"], row["up"])
    values = calculator_for(rules_of(row, max_hands=2, surrender="none")).values(hand)
    expected = {move: float(row[move]) for move in ["stand", "hit", "double", "split"] if row[move]}
    assert values.moves == pytest.approx(expected, abs=1e-11)
    if row["split_resplit4"]:
        resplit = calculator_for(rules_of(row, max_hands=4)).values(hand)["split"]
        assert resplit == pytest.approx(float(row["split_resplit4"]), abs=1e-11)


@pytest.mark.parametrize("row", one_in(5, figures("edges.csv")), ids=label)
def test_a_round_is_worth_the_published_value(row):
    rules = rules_of(
        row,
        surrender=row["surrender"],
        max_hands=row["max_hands"],
        resplit_aces=row["resplit_aces"] == "true",
        blackjack_pays=row["blackjack_payout"],
        double_on={"any_two": "any", "hard_9_11": "9-11", "hard_10_11": "10-11"}[row["double_on"]],
    )
    assert player_edge(rules) == pytest.approx(float(row["player_ev"]), abs=1e-11)


@pytest.mark.parametrize("row", figures("dealer.csv"), ids=label)
def test_the_dealer_ends_on_each_total_as_often_as_published(row):
    expected = {total: float(row[f"p{total}"]) for total in range(17, 22)}
    expected |= {end: float(row[end]) for end in ["blackjack", "bust"]}
    assert dealer_odds(row["up"], rules_of(row)) == pytest.approx(expected, abs=1e-11)


def test_soft_18_against_a_nine_returns_most_when_hit():
    values = calculator_for(Rules(decks="inf")).values(Situation.of("A 7", up="9"))
    returns = {move: round(1 + value, 6) for move, value in values.moves.items()}
    assert returns == {"stand": 0.816837, "hit": 0.899256, "double": 0.709781, "surrender": 0.5}
