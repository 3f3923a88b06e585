"""A whole table as versioned JSON, and back: players, chips, totals and the latest round."""

from collections import Counter

from reference_engine import files, saves
from reference_engine.chips import Bank
from reference_engine.errors import BlackjackError, FileError, quoted
from reference_engine.records import Statistics
from reference_engine.round import check_bet
from reference_engine.saves import Data, count, entry
from reference_engine.settlement import Outcome
from reference_engine.table import Table, check_name

TABLE_FORMAT = "blackjack-table"
VERSION = 1


def table_to_json(table: Table) -> str:
    """Write a table at any point. A ledger's transfers and a history are not part of it."""
    data = {
        "format": TABLE_FORMAT,
        "version": VERSION,
        "rules": table.rules.to_dict(),
        "shoe": saves.shoe_to_data(table.shoe.ready_for(table.rules)),
        "players": [_player_to_data(table, player) for player in table.statistics],
        "round_number": table.round_number,
        "playing": table.playing,
        "round": None if table.round is None else saves.round_to_data(table.round),
    }
    return files.format_json(data)


def table_from_json(text: str) -> Table:
    """Read a table back, with its chips in a new `Bank`. Anything else raises `FileError`."""
    data = files.parse_json(text)
    saves.check_format(data, TABLE_FORMAT, VERSION)
    try:
        return _table_from_data(data)
    except BlackjackError as error:
        raise FileError(f"The saved game is damaged. {error}") from error


def _player_to_data(table: Table, player: str) -> Data:
    return {
        "name": player,
        "seat": table.seats.get(player),
        "chips": table.balance(player) + table.owed(player),
        "bet": table.bets.get(player, 0),
        "statistics": vars(table.statistics[player]),
    }


def _table_from_data(data: Data) -> Table:
    rules = saves.rules_from_data(data)
    bank = Bank()
    table = Table(rules, saves.shoe_from_data(entry(data, "shoe", dict), rules), bank)
    for player in entry(data, "players", list):
        _restore_player(table, bank, player)
    table.round_number = count(data, "round_number")
    playing = entry(data, "playing", list)
    if playing or data.get("round") is not None:
        table.round = saves.round_from_data(entry(data, "round", dict), rules)
        known = list(table.seats if table.in_round else table.statistics)
        if not all(player in known for player in playing):
            raise FileError("Someone in its round is not one of its players.")
        if not len(playing) == len(set(playing)) == len(table.round.bets):
            raise FileError("Its round does not have one player for each bet.")
        shoe = table.round.opening_shoe if table.in_round else table.round.shoe
        if shoe.ready_for(rules) != table.shoe:
            raise FileError("Its shoe is not the one that its round was dealt from.")
        if table.in_round and table.bets:
            raise FileError("It has a bet on the next round before this one is over.")
        table.playing = tuple(playing)
    return table


def _restore_player(table: Table, bank: Bank, data: Data) -> None:
    name = entry(data, "name", str)
    check_name(name)
    if name in table.statistics:
        raise FileError(f"{name} is in it twice.")
    bank.deposit(name, count(data, "chips"))
    table.statistics[name] = _statistics_from_data(entry(data, "statistics", dict))
    bet = count(data, "bet")
    has_left = "seat" in data and data["seat"] is None and not bet
    if not has_left:
        table.join(name, seat=count(data, "seat"))
    if bet:
        check_bet(table.rules, bet)
        table.bets[name] = bet


def _statistics_from_data(data: Data) -> Statistics:
    outcomes = entry(data, "outcomes", dict)
    for name in outcomes:
        if name not in list(Outcome):
            raise FileError(f"{quoted(name)} is not an outcome.")
    return Statistics(
        rounds=count(data, "rounds"),
        wagered=count(data, "wagered"),
        net=count(data, "net", least=-(10**30)),
        rake=count(data, "rake"),
        outcomes=Counter({Outcome(name): count(outcomes, name) for name in outcomes}),
    )
