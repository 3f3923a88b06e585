"""A plain text file for each student. It holds nothing of a private test but its name."""

import html
import re
import sys
import textwrap
from collections.abc import Iterable

from katas.grading.intake.submission import listed
from katas.grading.marks import Grades, Mark, Student
from katas.grading.reports.arithmetic import arithmetic, comments
from katas.pack.pages import WALKTHROUGH
from katas.terminal.lines import WIDTH, printable
from katas.verdict.data import Status

RESULTS = {True: "holds", False: "BROKEN", None: "not run"}
RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def feedback(student: Student, grades: Grades) -> str:
    summary = [
        f"  {mark.kata!s:<22}{mark.score:>7} of {mark.rubric.max_score:<7g}{mark.outcome}"
        for mark in student.marks
    ]
    parts = [
        f"{grades.assignment.title}\n{student.label}\n{_total(student)}",
        "\n".join(summary),
        *map(_wrapped, (*arithmetic(student), *comments(student))),
        about_the_files(student),
        *(f"{'-' * WIDTH}\n{about_one_kata(mark)}" for mark in student.marks),
        f"{'-' * WIDTH}\n{textwrap.fill(f'Confinement: {grades.confinement}', WIDTH)}",
    ]
    return printable("\n\n".join(parts)) + "\n"


def short_feedback(student: Student) -> str:
    """The scores and the instructor's comments, as HTML for a gradebook's cell."""
    scores = (f"{m.kata}: {m.score} of {m.rubric.max_score}, {m.outcome}." for m in student.marks)
    text = "\n".join([_total(student), *scores, *arithmetic(student), *comments(student)])
    return html.escape(printable(text), quote=False).replace("\n", "<br>")


def about_the_files(student: Student) -> str:
    lines = [f"Files that were read: {listed(student.used) or 'none'}.", *student.notes]
    if unexplained := [name for name in student.unused if not any(name in n for n in lines)]:
        lines.append(f"Not needed for this assignment: {listed(unexplained)}.")
    return "\n".join(textwrap.fill(f"- {line}", WIDTH, subsequent_indent="  ") for line in lines)


def about_one_kata(mark: Mark) -> str:
    """The verdict that `kata check` gives, and then how every rule went."""
    if mark.status is not Status.FAILED:
        return mark.message
    rules = zip(mark.held, mark.rubric.titles, strict=True)
    listing = "\n".join(f"  {RESULTS[held]:<9}{title}" for held, title in rules)
    has_one = mark.kata.optional_text(WALKTHROUGH)
    pointer = f"\n\n  The walkthrough: kata docs {mark.kata.name}" if has_one else ""
    return f"{mark.message}\n\n{listing}{pointer}"


def file_names(students: Iterable[Student]) -> dict[str, str]:
    """A name for each student's file, by id, that is safe and distinct on any file system."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for student in students:
        pieces = dict.fromkeys(_safe(text) for text in (student.submission.name, student.id))
        stem = first_choice = "_".join(filter(None, pieces)) or "student"
        count = 1
        while stem.casefold() in taken or RESERVED_ON_WINDOWS.fullmatch(stem):
            count += 1
            stem = f"{first_choice}_{count}"
        taken.add(stem.casefold())
        names[student.id] = f"{stem}.txt"
    return names


def _total(student: Student) -> str:
    return f"Score: {student.score} of {student.max_score}"


def _wrapped(text: str) -> str:
    return "\n".join(textwrap.fill(line, WIDTH) for line in text.split("\n"))


def _safe(text: str) -> str:
    """
    >>> _safe("../Zoë O'Neil: <b>")
    'Zoë_O_Neil_b'
    """
    words = re.sub(r"[^\w-]+", "_", text).strip("_-")
    encoding = sys.getfilesystemencoding()
    return words.encode(encoding, "ignore")[:100].decode(encoding, "ignore")
