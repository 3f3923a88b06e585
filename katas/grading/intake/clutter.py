"""What comes along when a student packs a whole folder: environments, history, system files."""

from collections.abc import Sequence

from katas.files.archive_reading import CLIMBS_OUT, Entry

NAMES = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
ENVIRONMENT = {"pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share", "etc"}
CHECKOUT = {"katas", "reference_engine", "solutions", "docs", "tests"}

Parts = tuple[str, ...]


def is_clutter(name: str) -> bool:
    """Whether the name alone shows that this is nobody's work."""
    return name.lower() in NAMES or (name.startswith(".") and name != "..")


def without_clutter(entries: Sequence[Entry]) -> tuple[list[Entry], set[str]]:
    """The entries that may be someone's work, and the paths of what was left out."""
    environments = {entry.parts[:-1] for entry in entries if entry.name == "pyvenv.cfg"}
    # A clone of the course has a file for every kata, and the student wrote none of them.
    checkouts = _holding(entries, "katas", "course") & _holding(entries, "reference_engine")

    def clutter_around(parts: Parts) -> Parts:
        for depth, name in enumerate(parts):
            above = parts[:depth]
            if above in environments and name.lower() in ENVIRONMENT:
                return above or (name,)
            if is_clutter(name) or (above in checkouts and name in CHECKOUT):
                return (*above, name)
        return ()

    kept, left_out = [], set()
    for entry in entries:
        if entry.fault != CLIMBS_OUT and (around := clutter_around(entry.parts)):
            left_out.add("/".join(around))
        else:
            kept.append(entry)
    return kept, left_out


def workspaces(entries: Sequence[Entry]) -> set[Parts]:
    """The folders that `kata` itself has worked in."""
    return _holding(entries, ".kata")


def _holding(entries: Sequence[Entry], *path: str) -> set[Parts]:
    """The folders in which this relative path exists."""
    starts = ((e.parts, e.parts.index(path[0])) for e in entries if path[0] in e.parts)
    return {parts[:start] for parts, start in starts if parts[start : start + len(path)] == path}
