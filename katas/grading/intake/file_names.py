"""Which kata a file's name means, after a browser, an editor or its author has changed it."""

import re
from functools import cache

from katas.pack.course import Course, Kata

_PYTHON = re.compile(r"(?P<stem>.+?)\.py(?:\s*\(\d+\)|-\d+)?(?:\.py|\.txt)*\s*", re.IGNORECASE)
_COPY_NUMBER = re.compile(r"(?:\s*\(\d+\)|-\d+)+\s*$")
_PUT_ASIDE = {"old", "backup", "backups", "bak", "draft", "starter", "starters"}
_VERSION_WORDS = _PUT_ASIDE | {
    *("attempt", "try", "version", "v", "copy", "new", "final", "fixed", "submission"),
    *("week", "part", "hw", "homework", "blackjack", "kata", "katas"),
}
_DATE = re.compile(r"\d{4}[-_]\d\d[-_]\d\d")


def module_name(file_name: str) -> str | None:
    """The name of a Python file without its ending, or the number that a second copy is given.

    >>> module_name("Hand_Values (1).py.txt"), module_name("notes.txt")
    ('Hand_Values', None)
    """
    match = _PYTHON.fullmatch(file_name[:255])
    return _COPY_NUMBER.sub("", match["stem"]).strip() if match else None


def kata_named(file_name: str, course: Course) -> Kata | None:
    """The kata whose name this is, but for letter case, spacing and the kata's number.

    >>> from katas.pack.course import built_in_course
    >>> print(kata_named("03 Hand-Values-2.PY", built_in_course()))
    03 hand_values
    """
    return _spellings(course).get("".join(_words(module_name(file_name) or "")))


def kata_mentioned(file_name: str, course: Course) -> Kata | None:
    """The one kata whose name is part of this one, unless this is its suite.

    >>> from katas.pack.course import built_in_course
    >>> names = "ada_hand_values_final.py", "test_hand_values.py"
    >>> print(*(kata_mentioned(name, built_in_course()) for name in names))
    03 hand_values None
    """
    words = _words(module_name(file_name) or "")
    found = [kata for kata in course if f"_{kata.name}_" in f"_{'_'.join(words)}_"]
    return found[0] if len(found) == 1 and not {"test", "tests"} & set(words) else None


def may_be_misnamed(file_name: str, course: Course) -> bool:
    """Whether this could be work under a wrong name: it is no kata's file, suite or task."""
    return not (kata_named(file_name, course) or {"test", "tests", "md"} & set(_words(file_name)))


def hints_at(file_name: str, kata: Kata) -> bool:
    """Whether the kata's name is anywhere in this one, as in `AdaHandValues.ipynb`."""
    return kata.name.replace("_", "") in "".join(_words(file_name))


def is_put_aside(path: str) -> bool:
    """Whether its author has marked this as not the one, as in `old/hand_values.py`."""
    return not _PUT_ASIDE.isdisjoint(_words(path))


def is_a_version(name: str, owner: str = "") -> bool:
    """Whether a folder or a zip is named as a part or a copy of some work, and not as a person.

    >>> [is_a_version(name, "ada") for name in ("Ada v2.zip", "2026-09-24", "katas-bo", "1024")]
    [True, True, False, False]
    """
    words, owners = (set(_words(re.sub(r"\d|(?i:\.zip$)", " ", text))) for text in (name, owner))
    return bool(_DATE.match(name) or words) and words <= _VERSION_WORDS | owners


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


@cache
def _spellings(course: Course) -> dict[str, Kata]:
    return {name.replace("_", ""): kata for kata in course for name in (kata.name, kata.slug)}
