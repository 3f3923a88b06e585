"""Checking the settings of a TOML file, with errors that say what each should hold."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from typing import Any, NamedTuple

from katas.files.errors import FileError, quoted


class Kind(NamedTuple):
    """What a setting may hold. `convert` may raise `ValueError` or `TypeError`."""

    description: str
    fits: Callable[[Any], object]
    convert: Callable[[Any], Any] = lambda value: value


def list_of(description: str, *types: type) -> Kind:
    return Kind(description, lambda v: type(v) is list and all(type(each) in types for each in v))


def number(least: float, most: float) -> Kind:
    """It may be in quotes."""
    return Kind(
        f"a number from {least:,} to {most:,}",
        lambda value: type(value) in (int, float) and least <= value <= most,
        lambda value: float(value) if type(value) is str else value,
    )


TEXT = Kind("text in quotes", lambda value: type(value) is str)
FLAG = Kind("true or false", lambda value: type(value) is bool)
TABLE = Kind("a [heading], with its settings on the next lines", lambda value: type(value) is dict)


def checked(name: str, value: Any, kind: Kind) -> Any:
    with suppress(ValueError, TypeError):
        if kind.fits(converted := kind.convert(value)):
            return converted
    given = value.isoformat() if isinstance(value, date) else quoted(value)
    raise FileError(f"{name} must be {kind.description}, not {given}.")


def all_checked(
    table: Mapping[str, Any], known: Mapping[str, Kind], what: str = "a setting"
) -> dict[str, Any]:
    for name, value in table.items():
        if name not in known:
            close = get_close_matches(name.lower(), known, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(known)}."
            raise FileError(f"{quoted(name)} is not {what}. {advice}")
        for inner in value.keys() & known.keys() if isinstance(value, dict) else ():
            raise FileError(f"{inner} is under a [heading]. Move it above the first one.")
    return {name: checked(name, value, known[name]) for name, value in table.items()}
