"""Which kata a file's name means, after a browser, an editor or its author has changed it."""

import ast
import re
from functools import cache, lru_cache
from pathlib import Path

from katas.pack.course import Course, Kata
from katas.pack.source import Definition

_PYTHON = re.compile(r"(?P<stem>.+?)\.py(?:\s*\(\d+\)|-\d+)?(?:\.py|\.txt)*\s*", re.IGNORECASE)
_COPY_NUMBER = re.compile(r"(?:\s*\(\d+\)|-\d+)+\s*$")
_PUT_ASIDE = {"old", "backup", "backups", "bak", "draft"}
_VERSION_WORDS = _PUT_ASIDE | {
    *("attempt", "try", "version", "v", "copy", "new", "final", "fixed", "submission"),
    *("week", "part", "hw", "homework", "blackjack", "kata", "katas", "starter", "ipynb"),
}
_DATE = re.compile(r"\d{4}[-_]\d\d[-_]\d\d")


def module_name(file_name: str) -> str | None:
    """The name of a Python file without its ending, or the number that a second copy is given.

    >>> module_name("Hand_Values (1).py.txt"), module_name("notes.txt")
    ('Hand_Values', None)
    """
    match = _PYTHON.fullmatch(file_name[:255])
    return _COPY_NUMBER.sub("", match["stem"]).strip() if match else None


def is_notebook(file_name: str) -> bool:
    return file_name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def is_script(file_name: str) -> bool:
    return bool(module_name(file_name)) or is_notebook(file_name)


def without_ending(file_name: str) -> str:
    return Path(file_name).stem.removesuffix(".tar")


def without_copy_number(path: str) -> str:
    """A path as it was before a browser or a classroom system renamed the file.

    >>> without_copy_number("data/values-2.json"), without_copy_number("sums (1).py.txt")
    ('data/values.json', 'sums.py')
    """
    folder, slash, name = path.rpartition("/")
    stem, dot, ending = name.partition(".")
    module = module_name(name)
    plain = f"{module}.py" if module else _COPY_NUMBER.sub("", stem) + dot + ending
    return folder + slash + plain


class KataNames:
    """The katas of one course, by the names that students give their files.

    >>> from katas.pack.course import built_in_course
    >>> names = KataNames(built_in_course())
    >>> print(names.exact("03 Hand-Values-2.PY"), names.exact("ada_hand_values.py"))
    03 hand_values None
    >>> print(names.suggested("ada_hand_values.py"), names.suggested("test_hand_values.py"))
    03 hand_values None
    """

    def __init__(self, course: Course) -> None:
        self._course = course
        self._spellings = {
            "".join(_words(n)): kata for kata in course for n in (kata.name, kata.slug)
        }

    def exact(self, file_name: str) -> Kata | None:
        """The kata whose name this is, but for letter case, spacing and the kata's number."""
        return self._spellings.get("".join(_words(module_name(file_name) or "")))

    def suggested(self, file_name: str) -> Kata | None:
        """The same, or else the one kata whose name is part of this, unless this is its suite."""
        words = _words(module_name(file_name) or "")
        found = [kata for kata in self._course if f"_{kata.name}_" in f"_{'_'.join(words)}_"]
        is_clear = len(found) == 1 and not {"test", "tests"} & set(words)
        return self.exact(file_name) or (found[0] if is_clear else None)

    def may_be_misnamed(self, file_name: str) -> bool:
        """Whether this could be work under a wrong name: it is no kata's file, suite or task."""
        words = set(_words(file_name))
        return not (self.exact(file_name) or words & {"test", "tests", "conftest", "md"})


@cache
def asked_for(kata: Kata) -> set[str]:
    """The functions and classes of a kata's starter, or else what its tests take from it."""
    top = kata.starter.tree.body if kata.starter.nodes else []
    if defined := {node.name for node in top if isinstance(node, Definition)}:
        return defined
    imports = kata.suite.nodes_of(ast.Import)
    aliases = {a.asname or a.name for each in imports for a in each.names if a.name == kata.name}
    taken = {n.attr for n in kata.suite.nodes_of(ast.Attribute) if ast.unparse(n.value) in aliases}
    for module, _, name in (each.partition(".") for each in kata.suite.imported_names()):
        if module == kata.name and name != "*":
            taken.add(name)
    return taken


def hints_at(file_name: str, kata: Kata) -> bool:
    """Whether the kata's name is anywhere in this one, as in `AdaHandValues.ipynb`."""
    return "".join(_words(kata.name)) in "".join(_words(file_name))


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


@lru_cache(maxsize=1000)  # A class's files have much the same names.
def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.lower()))
