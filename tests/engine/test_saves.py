import json
import os
from copy import deepcopy

import pytest

from reference_engine import (
    Rules,
    Shoe,
    Table,
    files,
    replay,
    round_from_json,
    round_to_json,
    table_from_json,
    table_to_json,
)
from reference_engine.errors import FileError
from tests.engine.playing import play, play_at, table_of


def saved_round():
    state, _ = replay(Rules(), [10], Shoe.shuffled(6, seed=7), "stand")
    return round_to_json(state)


def saved_table():
    table = Table(Rules(), Shoe.shuffled(6, seed=7))
    table.join("Ann", 100)
    table.join("Bob", 100)
    play_at(table, "stand", Ann=10)
    return table_to_json(play_at(table, Ann=10, Bob=10))


FORMATS = pytest.mark.parametrize(
    ("save", "load"), [(saved_round, round_from_json), (saved_table, table_from_json)]
)


def test_a_round_on_a_stacked_shoe_is_saved_with_its_cards():
    state = play("8s 9 8h 9 3 K K", "split")
    assert round_from_json(round_to_json(state)) == state


def test_a_round_saved_in_version_1_still_loads():
    rules = Rules().to_dict()
    shoe = {"seed": 7, "shuffle": 0, "position": 0}
    save = {"format": "blackjack-round", "version": 1, "rules": rules, "bets": [10], "shoe": shoe}
    state = round_from_json(json.dumps(save | {"moves": ["stand"], "dealt": "JH 8S 7H 9H"}))
    assert state.net == 0


@FORMATS
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "Upgrade"),
        ('"version": 1', '"version": "one"', "version"),
        ('"format": "blackjack', '"format": "poker', "not a blackjack"),
        ('"seed": 7', '"seed": 8', "damaged"),
        ('"peek": true,', "", "peek is missing"),
        ('"decks": 6', '"decks": null', "decks is missing"),
        ('"moves": [', '"moves": ["fold"], "old": [', "'fold' is not a move"),
        ('"bets"', '"bats"', '"bets" is missing'),
    ],
)
def test_a_damaged_or_newer_save_gets_one_clear_message(save, load, old, new, message):
    with pytest.raises(FileError, match=message):
        load(save().replace(old, new))


@pytest.mark.parametrize("load", [round_from_json, table_from_json])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param("", "nothing in it", id="empty"),
        pytest.param("[]", "one JSON object", id="list"),
        pytest.param(" " * 2_000_000, "too large", id="oversized"),
        pytest.param("[" * 200_000, "too deeply", id="nested"),
        pytest.param('{"version": ' + "9" * 5000 + "}", "too long", id="long number"),
    ],
)
def test_a_file_that_is_no_save_gets_one_clear_message(load, content, message):
    with pytest.raises(FileError, match=message):
        load(content)


@FORMATS
def test_a_save_cut_short_anywhere_is_refused(save, load):
    whole = save().strip()
    for length in range(len(whole)):
        with pytest.raises(FileError):
            load(whole[:length])


def damaged_copies(data):
    """The data with each of its parts in turn swapped for something that does not belong."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            for junk in [-(10**40), 1.5, "\x1b", [[]], *damaged_copies(data[key])]:
                copy = deepcopy(data)
                copy[key] = junk
                yield copy


@FORMATS
def test_junk_in_any_part_of_a_save_is_refused_on_one_line(save, load):
    for damaged in damaged_copies(json.loads(save())):
        if isinstance(damaged["rules"], dict) and damaged["rules"]["blackjack_pays"] == 1.5:
            continue  # That is 3:2.
        with pytest.raises(FileError) as refused:
            load(json.dumps(damaged))
        assert str(refused.value).isprintable()


def test_a_saved_table_remembers_waiting_bets_and_players_who_left():
    table = Table(Rules(), Shoe.shuffled(6, seed=7))
    table.join("Ann", 100, seat=3)
    table.join("Bob", 50)
    table.bet("Ann", 10)
    table.leave("Bob")
    loaded = table_from_json(table_to_json(table))
    assert (loaded.seats, loaded.bets) == ({"Ann": 3}, {"Ann": 10})
    assert (loaded.balance("Ann"), loaded.balance("Bob")) == (90, 50)


def test_a_saved_table_cannot_have_a_waiting_bet_in_mid_round():
    saved = table_to_json(play_at(table_of("10 9 6 9", Ann=100), Ann=10))
    with pytest.raises(FileError, match="bet on the next round"):
        table_from_json(saved.replace('"bet": 0', '"bet": 10'))


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    files.write_text(path, "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(FileError, match="No space left"):
        files.write_text(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
