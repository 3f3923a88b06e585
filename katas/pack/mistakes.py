"""Known mistakes: each is a small change to a worked solution, and a sentence for the learner."""

import tomllib
from dataclasses import dataclass
from functools import cache

from katas.errors import UsageError
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.source import Source


@dataclass(frozen=True, eq=False)
class Mistake:
    """One form of a mistake. The forms of one mistake share its name and sentence."""

    name: str
    sentence: str
    folder: CodeFolder  # The worked solutions, with the change made.


@cache
def known_mistakes(kata: Kata) -> tuple[Mistake, ...]:
    """Every form of every mistake in `mistakes.toml`. With no worked solution there are none."""
    if kata.solution is None:
        return ()
    return tuple(
        Mistake(name, " ".join(entry["says"].split()), _changed(kata.solution, name, form))
        for name, entry in tomllib.loads(kata.optional_text("mistakes.toml")).items()
        for form in entry["forms"]
    )


def _changed(solution: Source, name: str, form: list[str]) -> CodeFolder:
    """Apply a form, which is a list of old text, new text, old text, new text and so on."""
    text = solution.text
    for old, new in zip(form[::2], form[1::2], strict=True):
        if text.count(old) != 1:
            raise UsageError(
                f"The mistake {name!r} changes {old!r}, which must be in the worked "
                f"{solution.path.name} exactly once, and is there {text.count(old)} times."
            )
        text = text.replace(old, new)
    return CodeFolder(solution.path.parent, {solution.path.stem: text.encode()})
