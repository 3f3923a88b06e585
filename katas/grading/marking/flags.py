"""What an instructor may want to read for themselves. A flag never changes a score."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from katas.grading.assignment import Assignment
from katas.grading.intake.submission import counted, listed
from katas.grading.marking.copying import Sample, find_alike
from katas.grading.marks import Alike, Grades, Student
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.verdict.data import Status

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


def notes_on_the_class(students: Sequence[Student], assignment: Assignment) -> Iterator[str]:
    started = {m.kata for s in students for m in s.marks if m.status is not Status.NOT_STARTED}
    if started and (untouched := len(assignment.katas) - len(started)):
        numbers = ",".join(f"{kata.number}{kata.letter}" for kata in sorted(started))
        yield f"Nobody handed in {untouched} of the katas. To leave those out: --katas {numbers}"


def with_copies(grades: Grades, samples: Sequence[dict[Kata, Sample]]) -> Grades:
    """The grades, with the work that is much alike. `samples` go with their students."""
    class_ = list(zip(grades.students, samples, strict=True))
    alike: list[Alike] = []
    for kata in grades.assignment.katas:
        alike += find_alike(kata, [(who, code[kata]) for who, code in class_ if kata in code])
    labels = {student.id: student.label for student in grades.students}
    files: dict[str, dict[str, list[str]]] = {id_: defaultdict(list) for id_ in labels}
    for group in alike:
        for id_ in group.students:
            if group.published:
                flag = f"Looks like a copy of {group.published}"
            else:
                others = [labels[other] for other in group.students if other != id_]
                flag = f"Much like the work of {listed(others, '; ')}"
            files[id_][flag].append(group.kata.filename)
    students = []
    for each in grades.students:
        flags = (f"{flag}: {', '.join(names)}." for flag, names in files[each.id].items())
        students.append(replace(each, flags=(*flags, *each.flags)))
    has_solutions = any(kata.solution or kata.another_way for kata in grades.assignment.katas)
    compared = (
        f"Compared {counted(sum(map(len, samples)), 'file')} from "
        f"{counted(sum(map(bool, samples)), 'student')} with classmates' work"
        f"{' and with the solutions' if has_solutions else ''}. "
        f"Found {counted(len(alike), 'group') if alike else 'nothing'} much alike."
    )
    return replace(grades, students=tuple(students), alike=tuple(alike), compared=compared)
