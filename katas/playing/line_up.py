"""Which parts of an engine are the learner's, in words for the terminal and for the page."""

from collections.abc import Iterable
from typing import NamedTuple

from katas.playing.composition import Composition, Part
from katas.terminal.lines import Role


class Row(NamedTuple):
    label: str
    text: str
    role: Role


def line_up(composition: Composition) -> tuple[str, list[Row]]:
    """A heading, and rows on what is theirs, what is theirs in part, and what stands in."""
    whole = [part for part in composition.parts if part.is_whole]
    rows = [Row("yours", _katas(whole), "right")] if whole else []
    rows += [Row("in part", _share(p), "mistake") for p in composition.yours if not p.is_whole]
    if absent := [part for part in composition.parts if not part.written]:
        rows.append(Row("stand-ins", f"the worked solutions of {_katas(absent)}", "note"))
    if not composition.yours:
        return "None of this engine is yours yet", rows
    if composition.is_whole:
        return "All of this engine is yours", rows
    return "Your part of this engine", rows


def listed(words: Iterable[str]) -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def _share(part: Part) -> str:
    gaps = [*part.unwritten, *(f"the rest of {name}" for name in part.begun)]
    return (
        f"{part.kata.slug}: your {listed(part.written)}, with the worked solution standing in for "
        f"{listed(gaps)}"
    )


def _katas(parts: list[Part]) -> str:
    return ", ".join(part.kata.slug for part in parts)
