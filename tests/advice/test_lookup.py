"""What the charts say, and how a lookup falls back."""

import pytest

from reference_engine import Move, Rules
from reference_engine.advice import (
    Advisor,
    Chart,
    Situation,
    audit_chart,
    derive_chart,
    load_chart,
    player_edge,
)
from reference_engine.advice.errors import ChartError
from reference_engine.rules import PRESETS
from tests.advice.charts import chart_with, differences

S17, H17 = load_chart("s17"), load_chart("h17")


def lookup(cards, up, chart=S17, rules=None, **options):
    return chart.lookup(Situation.of(cards, up, **options), rules)


@pytest.mark.parametrize(
    ("chart", "preset"), [(S17, "default"), pytest.param(H17, "h17", marks=pytest.mark.slow)]
)
def test_the_bundled_charts_are_what_the_analysis_gives(chart, preset):
    assert chart.rules == PRESETS[preset]
    assert differences(chart, derive_chart(chart.rules)) == set()


def test_hitting_soft_17_changes_six_cells():
    assert {cell: H17[cell] for cell in differences(S17, H17)} == {
        ("hard 11", "A"): "D",
        ("soft 18", "2"): "Ds",
        ("soft 19", "6"): "Ds",
        ("hard 15", "A"): "Rh",
        ("hard 17", "A"): "Rs",
        ("pair 8", "A"): "Rp",
    }


def test_soft_18_stands_when_it_cannot_double():
    assert lookup("A 2 5", "4") is Move.STAND
    assert lookup("A 7", "4", rules=Rules(double_on="9-11")) is Move.STAND


def test_a_soft_hand_is_not_played_as_a_hard_one():
    assert (lookup("A 6", "7"), lookup("K 7", "7")) == (Move.HIT, Move.STAND)


def test_three_cards_do_not_double_unless_told_that_they_can():
    assert lookup("2 4 5", "6") is Move.HIT
    assert lookup("2 4 5", "6", can_double=True) is Move.DOUBLE
    assert lookup("6 5", "6", can_double=False) is Move.HIT


def test_eights_against_an_ace_surrender_else_split_else_play_as_16():
    assert lookup("8 8", "A", H17) is Move.SURRENDER
    assert lookup("8 8", "A", H17, can_surrender=False) is Move.SPLIT
    assert lookup("8 8", "A", H17, can_surrender=False, can_split=False) is Move.HIT


def test_a_pair_that_cannot_be_split_is_played_as_its_total():
    assert lookup("8 8", "10") is Move.SPLIT
    assert lookup("8 8", "10", rules=Rules(max_hands=1)) is Move.SURRENDER
    assert lookup("8 8", "6", hands=4) is Move.STAND
    assert lookup("A A", "7", can_split=False) is Move.HIT


def test_some_pairs_split_only_if_they_may_double_afterwards():
    no_das = Rules(double_after_split=False)
    assert (lookup("4 4", "5"), lookup("4 4", "5", rules=no_das)) == (Move.SPLIT, Move.HIT)
    assert lookup("6 6", "4", chart_with({"pair 6": "Pd"}), no_das) is Move.STAND
    assert lookup("6 6", "4", chart_with({"pair 6": "Ph"}), no_das) is Move.HIT


def test_surrender_falls_back_to_the_cell_s_second_choice():
    none = Rules(surrender="none")
    assert (lookup("10 6", "A", H17, none), lookup("10 7", "A", H17, none)) == ("hit", "stand")


def test_a_king_and_a_queen_are_a_pair_only_by_value():
    splits_tens = chart_with({"pair 10": "P"})
    assert lookup("K Q", "6", splits_tens) is Move.SPLIT
    assert lookup("K Q", "6", splits_tens, Rules(split_by="rank")) is Move.STAND


def test_a_split_ace_stands_on_its_one_card():
    assert lookup("A 2", "9", hands=2) is Move.STAND


def test_a_chart_s_own_rules_apply_until_others_are_given():
    assert (Advisor(chart=H17).rules, Advisor(chart=H17).warnings) == (H17.rules, ())
    assert Advisor(Rules(decks=2, min_bet=5), H17).warnings == (
        "The chart was made for decks = 6, but the table has 2.",
        "The chart was made for hits_soft_17 = true, but the table has false.",
    )


def test_a_chart_cannot_be_made_with_a_hole():
    with pytest.raises(ChartError, match="row hard 4, column 2"):
        Chart("empty", {})


def test_a_table_that_no_bundled_chart_suits_gets_its_own():
    advice = Advisor(Rules.preset("european")).advise(Situation.of("8 8", "10"))
    assert (advice.chart_move, lookup("8 8", "10")) == (Move.HIT, Move.SPLIT)


def test_a_derived_chart_follows_the_rules():
    early = derive_chart(Rules(decks="inf", surrender="early"))
    assert [early[row, "A"] for row in ["hard 5", "hard 17", "pair 8"]] == ["Rh", "Rs", "Rp"]
    single = derive_chart(Rules(decks=1, max_hands=2))
    assert (single["hard 8", "6"], single["pair 7", "10"]) == ("D", "Rs")


def test_an_audit_lists_the_wrong_cells_by_what_each_costs():
    blunder, slip = {("hard 19", "6"): "H"}, {("hard 12", "3"): "S"}
    audit = audit_chart(chart_with(slip | blunder | {("hard 11", "6"): "H"}))
    assert [(cell.row, cell.up, cell.play, cell.better) for cell in audit.wrong_cells] == [
        ("hard 19", "6", "H", "S"),
        ("hard 11", "6", "H", "D"),
        ("hard 12", "3", "S", "H"),
    ]
    alone = player_edge(chart=S17) - player_edge(chart=chart_with(slip))
    assert audit.wrong_cells[-1].cost == pytest.approx(alone, abs=1e-12)
    assert audit.cost > audit.wrong_cells[0].cost


def test_a_cell_that_differs_only_in_a_move_the_table_lacks_is_not_wrong():
    audit = audit_chart(S17, Rules(surrender="none", double_after_split=False, max_hands=2))
    assert (audit.wrong_cells, audit.cost) == ((), pytest.approx(0, abs=1e-12))
