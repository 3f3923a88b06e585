"""Known mistakes: each is a small change to a worked solution, and a sentence for the learner."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from katas.files.errors import FileError, UsageError, naming
from katas.files.reading import parse_toml
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.source import Source

EXAMPLE = 'says = "Your code..." and forms = [["old text", "new text"]]'


@dataclass(frozen=True)
class Form:
    """One way to make a mistake. The forms of one mistake share its name and sentence."""

    name: str
    sentence: str
    changes: tuple[tuple[str, str], ...]  # Old text and new text.

    def applied_to(self, solution: Source) -> str:
        """Raises `LookupError` unless each old text is in the solution exactly once."""
        text = solution.text
        for old, new in self.changes:
            if text.count(old) != 1:
                raise LookupError(
                    f"The mistake {self.name!r} changes {old!r}, which must be in the worked "
                    f"{solution.path.name} exactly once, and is there {text.count(old)} times."
                )
            text = text.replace(old, new)
        return text


@dataclass(frozen=True, eq=False)
class Mistake:
    """One form of a mistake, as code."""

    name: str
    sentence: str
    folder: CodeFolder  # The worked solutions, with the change made.


@cache
def known_mistakes(kata: Kata) -> tuple[Mistake, ...]:
    """Each form that fits the worked solution. `kata pack check` speaks of any that does not."""
    if not (kata.solution and kata.is_solved):
        return ()
    mistakes = []
    for form in forms_of(kata):
        try:
            code = form.applied_to(kata.solution).encode()
        except LookupError:
            continue
        folder = CodeFolder(kata.solution.path.parent, {kata.name: code})
        mistakes.append(Mistake(form.name, form.sentence, folder))
    return tuple(mistakes)


def require_bugs_to_plant(kata: Kata) -> Source:
    """The worked solution, if there are mistakes to make in it."""
    if kata.solution is None or not known_mistakes(kata):
        lacking = "known mistakes" if kata.solution else "worked solution"
        raise UsageError(f"This course comes with no {lacking} of {kata}, so it has no bug hunt.")
    return kata.solution


def forms_of(kata: Kata) -> list[Form]:
    """Every form of every mistake in `mistakes.toml`."""
    text = kata.mistakes_text
    with naming(kata.folder / "mistakes.toml"):
        entries = parse_toml(text, EXAMPLE) if text.strip() else {}
        return [form for name, entry in entries.items() for form in _forms(name, entry)]


def _forms(name: str, entry: Any) -> list[Form]:
    match entry:
        case {"says": str(says), "forms": [_, *_] as forms} if says and all(map(_is_pairs, forms)):
            sentence = " ".join(says.split())
            return [Form(name, sentence, tuple(zip(f[::2], f[1::2], strict=True))) for f in forms]
    raise FileError(f"[{name}] must be a heading, with these under it: {EXAMPLE}")


def _is_pairs(form: object) -> bool:
    return isinstance(form, list) and len(form) % 2 == 0 and set(map(type, form)) == {str}
