"""What an instructor may want to read for themselves. A flag never changes a score."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence

from katas.grading.intake.submission import listed
from katas.grading.marks import Alike, Student
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder

# A kata has no use for these, and they are how the checker could be fooled from inside.
TAMPERING_MODULES = {"ctypes", "gc", "marshal", "_pytest", "pluggy", "builtins"}
TAMPERING_NAMES = {"f_back", "f_locals", "f_globals", "_current_frames", "__subclasses__"}


def tampering_flags(folder: CodeFolder, katas: Sequence[Kata]) -> Iterator[str]:
    imported = {name for kata in katas for name in folder.contents(kata)}
    for source in filter(None, map(folder.source, sorted(imported))):
        attributes = {node.attr for node in source.nodes if isinstance(node, ast.Attribute)}
        if found := sorted(source.imports & TAMPERING_MODULES | attributes & TAMPERING_NAMES):
            yield (
                f"{source.path.name} uses {', '.join(found)}, with which code can tamper with "
                "the checker. Read it."
            )


def copying_flags(alike: Sequence[Alike], students: Sequence[Student]) -> dict[str, list[str]]:
    """Each student's flags, by their id."""
    labels = {student.id: student.label for student in students}
    files: dict[tuple[str, str], list[str]] = defaultdict(list)
    for group in alike:
        for id_ in group.students:
            if group.published:
                flag = f"Looks like a copy of {group.published}"
            else:
                others = (labels[other] for other in group.students if other != id_)
                flag = f"Much like the work of {listed(others, '; ')}"
            files[id_, flag].append(group.kata.filename)
    flags = defaultdict(list)
    for (id_, flag), names in files.items():
        flags[id_].append(f"{flag}: {', '.join(names)}.")
    return flags
