"""A round as versioned JSON, and back.

A save holds what decides the round: rules, bets, shoe and moves. Loading plays it again, so no
file can describe a position that the rules could not reach. A save holds the seed, so it is not
for players' eyes.
"""

from typing import Any, TypeVar

from reference_engine import files
from reference_engine.errors import BlackjackError, FileError, quoted
from reference_engine.replays import replay
from reference_engine.rules import Rules
from reference_engine.settings import is_whole
from reference_engine.shoe import Shoe
from reference_engine.state import Round

Value = TypeVar("Value")
Data = dict[str, Any]

ROUND_FORMAT = "blackjack-round"
VERSION = 1
LATER_RULES = {"even_money": False}  # Older saves lack these, and were played like this.


def round_to_json(state: Round) -> str:
    """Write a round at any point, finished or not."""
    data = {"format": ROUND_FORMAT, "version": VERSION, "rules": state.rules.to_dict()}
    return files.format_json(data | round_to_data(state))


def round_from_json(text: str) -> Round:
    """Read a round back, equal to the one written. Anything else raises `FileError`.

    >>> from reference_engine import deal
    >>> state, _ = deal(Rules(), [10], Shoe.shuffled(6, seed=7))
    >>> round_from_json(round_to_json(state)) == state
    True
    """
    data = files.parse_json(text)
    check_format(data, ROUND_FORMAT, VERSION)
    try:
        return round_from_data(data, rules_from_data(data))
    except BlackjackError as error:
        raise FileError(f"The saved round is damaged. {error}") from error


def check_format(data: Data, name: str, newest: int) -> None:
    if data.get("format") != name:
        found = quoted(data["format"]) if "format" in data else "missing"
        raise FileError(f'This is not a {name} save: its "format" is {found}.')
    files.check_version(data.get("version"), newest)


def rules_from_data(data: Data) -> Rules:
    """Read a save's rules. Only one that is newer than the save may be missing."""
    settings = LATER_RULES | entry(data, "rules", dict)
    rules = Rules().change(**settings)
    for name in rules.to_dict():
        # A default would change the game unnoticed, and so would null, which as decks is infinite.
        if settings.get(name) is None:
            raise FileError(f"The rule {name} is missing.")
    return rules


def round_to_data(state: Round) -> Data:
    return {
        "bets": state.bets,
        "shoe": shoe_to_data(state.opening_shoe),
        "moves": state.moves,
        "dealt": _cards_dealt(state),
    }


def round_from_data(data: Data, rules: Rules) -> Round:
    shoe = shoe_from_data(entry(data, "shoe", dict), rules)
    state, _ = replay(rules, entry(data, "bets", list), shoe, entry(data, "moves", list))
    # A changed digit in the seed would otherwise pass for a different, perfectly legal round.
    if _cards_dealt(state) != entry(data, "dealt", str):
        raise FileError("Its shoe and moves do not give the cards that it says were dealt.")
    return state


def shoe_to_data(shoe: Shoe) -> Data:
    """Write a shoe that is ready for a round. A seed stands for its cards."""
    if shoe.seed is None:
        return {"cards": " ".join(map(str, shoe.cards)), "position": shoe.position}
    return {"seed": shoe.seed, "shuffle": shoe.shuffle, "position": shoe.position}


def shoe_from_data(data: Data, rules: Rules) -> Shoe:
    if "cards" in data:
        shoe = Shoe.stacked(entry(data, "cards", str))
    else:
        shoe = Shoe.shuffled(rules.decks, entry(data, "seed", int), count(data, "shuffle"))
    return shoe.after(count(data, "position", most=len(shoe.cards)))


def entry(data: object, key: str, kind: type[Value]) -> Value:
    """Return `data[key]`, or raise `FileError` if it is missing or of the wrong kind."""
    if not isinstance(data, dict) or key not in data:
        raise FileError(f'"{key}" is missing.')
    value = data[key]
    if not isinstance(value, kind) or isinstance(value, bool):
        expected = {int: "a whole number", str: "text", list: "a list"}.get(kind, "an object")
        raise FileError(f'"{key}" should be {expected}, not {quoted(value)}.')
    return value


def count(data: object, key: str, least: int = 0, most: int = 10**30) -> int:
    """Like `entry`, for a whole number in a range."""
    value = entry(data, key, int)
    if not is_whole(value, least, most):
        raise FileError(f'"{key}" cannot be {quoted(value)}.')
    return value


def _cards_dealt(state: Round) -> str:
    return " ".join(map(str, state.opening_shoe.upcoming(state.cards_drawn)))
