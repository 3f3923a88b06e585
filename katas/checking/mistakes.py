"""Known mistakes: each is a small change to a worked solution, and a sentence for the learner."""

import tomllib
from dataclasses import dataclass
from functools import cache

from katas.checking.catalog import Kata
from katas.checking.folder import CodeFolder, packaged
from katas.locations import SOLUTIONS


@dataclass(frozen=True, eq=False)
class Mistake:
    """One form of a mistake. The forms of one mistake share its name and sentence."""

    name: str
    sentence: str
    folder: CodeFolder  # The worked solutions, with the change made.


@cache
def known_mistakes(kata: Kata) -> tuple[Mistake, ...]:
    """Every form of every mistake in the kata's `mistakes.toml`."""
    entries = tomllib.loads((kata.folder / "mistakes.toml").read_text("utf-8"))
    return tuple(
        Mistake(name, " ".join(entry["says"].split()), _changed(kata, name, form))
        for name, entry in entries.items()
        for form in entry["forms"]
    )


def _changed(kata: Kata, name: str, form: list[str]) -> CodeFolder:
    """Apply a form, which is a list of old text, new text, old text, new text and so on."""
    text = packaged(kata.solution).text
    for old, new in zip(form[::2], form[1::2], strict=True):
        if text.count(old) != 1:
            raise ValueError(
                f"The mistake {name!r} of {kata} changes {old!r}, which must be in the worked "
                f"solution exactly once, and is there {text.count(old)} times."
            )
        text = text.replace(old, new)
    return CodeFolder(SOLUTIONS, {kata.name: text.encode()})
