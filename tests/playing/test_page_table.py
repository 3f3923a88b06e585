"""What the table's page is told. This is plain Python, so it needs no browser."""

import json
import random

import pytest

from katas.browser.worker import Worker
from katas.playing.page_table import BROKE, BUY_IN, RULES, PageTable
from reference_engine import Shoe, Table


def seated(shoe):
    (table := PageTable(Table(RULES, shoe))).sit()
    return table


def test_a_scene_keeps_the_hole_card_secret_and_the_coach_prices_a_mistake():
    table = seated(Shoe.stacked("AS 9H 7C 10D"))
    scene = table.deal(100)
    assert scene["dealer"]["cards"] == ["9♥", "?"]
    assert "10♦" not in str(scene)
    values = dict(scene["advice"]["values"])
    assert scene["advice"]["chart"] == next(iter(values)) == "hit"

    scene = table.play("stand")
    assert f"{values['hit'] - values['stand']:.2f} chips" in scene["remark"]
    assert (scene["chips"], scene["news"][-1]) == (BUY_IN - 100, "Player: the dealer wins, -100.")


def test_any_legal_play_can_be_drawn_and_the_chips_add_up():
    table, chance, made = seated(Shoe.shuffled(None, 3)), random.Random(3), set()
    while made != {"hit", "stand", "double", "split", "surrender", "insure", "decline"}:
        scene = table.deal(2)
        while scene["moves"]:
            made.add(move := chance.choice(scene["moves"]))
            scene = json.loads(json.dumps(table.play(move)))
        assert scene["chips"] == BUY_IN + scene["net"]


@pytest.mark.parametrize("bet", [0, 1.5, BUY_IN + 1, None])
def test_a_bad_bet_is_refused_in_words(bet):
    worker = Worker(host=None)
    worker.table.sit(seed=1)
    assert list(json.loads(worker.reply("table.deal", json.dumps({"bet": bet})))) == ["refusal"]


def test_following_the_coach_is_never_a_mistake():
    table = seated(Shoe.shuffled(None, 361))
    advice = table.deal(10)["advice"]
    assert (advice["chart"], advice["values"][0][0]) == ("double", "hit")
    assert table.play("double")["summary"] == "Coach: no mistakes."


def test_a_player_who_has_lost_every_chip_is_told_what_to_do():
    table = seated(Shoe.stacked("10 10 7 9"))
    assert BROKE not in table.deal(BUY_IN)["news"]
    assert table.play("stand")["news"][-1] == BROKE
