"""What each student is told. It holds nothing of a private test but its name."""

import html
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import cache

from katas.files.archive_writing import zip_bytes
from katas.files.writing import format_json
from katas.grading.intake.submission import counted, listed
from katas.grading.marking.adjusting import adjust
from katas.grading.marks import Grades, Mark, Student, rounded
from katas.pack.pages import WALKTHROUGH
from katas.terminal.lines import WIDTH, printable
from katas.verdict.data import Status

RESULTS = {True: "holds", False: "BROKEN", None: "not run"}
RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)

# The lines of `comment_lines`, which come back to us in the next export of the gradebook.
OUR_LINE = re.compile(
    r"Score: \S+ of \S+|\d\d\w? \w+: \S+ of \S+, (passed|wrong|could not run|not handed in|held)\."
    r"|Your instructor set [\w ]+ to [\d.]+(, in place of [\d.]+)?\."
    r"|Due \d{4}-.*(on time|each day begun|nothing was taken off)\."
    r"|\d+ days? at \S+ a day .* = [\d.]+"
)


def feedback(student: Student, grades: Grades) -> str:
    summary = [
        f"  {m.kata!s:<22}{_shown(m.score):>7} of {m.rubric.max_score:<7g}{m.outcome}"
        for m in student.marks
    ]
    parts = [
        f"{grades.assignment.title}\n{student.label}\n{_wrapped(_total(student))}",
        "\n".join(summary),
        *map(_wrapped, (*arithmetic(student), *comments(student))),
        about_the_files(student),
        *(f"{'-' * WIDTH}\n{about_one_kata(mark)}" for mark in student.marks),
        f"{'-' * WIDTH}\n{_wrapped(f'Confinement: {grades.confinement}')}",
    ]
    return printable("\n\n".join(parts)) + "\n"


def comment_lines(student: Student) -> list[str]:
    """The scores and the instructor's comments, as HTML for a gradebook's cell."""
    scores = (
        f"{m.kata}: {_shown(m.score)} of {m.rubric.max_score}, {m.outcome}." for m in student.marks
    )
    text = "\n".join([_total(student), *scores, *arithmetic(student), *comments(student)])
    return html.escape(printable(text), quote=False).split("\n")


def arithmetic(student: Student) -> Iterator[str]:
    """How the score came about. Nothing, if it is what the rules earned with no deadline."""
    for mark in student.marks:
        if mark.given is not None:
            before = "" if mark.held else f", in place of {mark.earned}"
            yield f"Your instructor set {mark.kata} to {mark.score}{before}."
    after_penalty = rounded(student.earned - student.penalty)
    if (late := student.lateness) and not late.doubt:
        due = f"Due {_written(late.due)}{', with your extension' if late.is_extended else ''}."
        days = counted(late.days, "day")
        if late.submitted is None:
            yield f"{due} The download has no time of handing in, and nothing was taken off."
        else:
            how = f"{days} late, counting each day begun" if late.days else "on time"
            yield f"{due} Handed in {_written(late.submitted)}: {how}."
        if late.percent and not student.doubts:
            yield (
                f"{days} at {late.percent_per_day:g}% a day takes off {late.percent:g}% of "
                f"{student.earned}, which is {student.penalty}. "
                f"{student.earned} - {student.penalty} = {after_penalty}."
            )
    if student.given is not None:
        before = "" if student.doubts else f", in place of {after_penalty}"
        yield f"Your instructor set the total to {student.score}{before}."


def comments(student: Student) -> Iterator[str]:
    for row in student.adjustments:
        if row.comment:
            yield f"From your instructor{f', on {row.kata}' if row.kata else ''}: {row.comment}"


def about_the_files(student: Student) -> str:
    lines = [f"Files that were read: {listed(student.used) or 'none'}.", *student.notes]
    if unexplained := [name for name in student.unused if not any(name in n for n in lines)]:
        lines.append(f"Not needed for this assignment: {listed(unexplained)}.")
    return "\n".join(textwrap.fill(f"- {line}", WIDTH, subsequent_indent="  ") for line in lines)


def about_one_kata(mark: Mark) -> str:
    """The verdict that `kata check` gives, and then how every rule went."""
    if mark.status is not Status.FAILED:
        return mark.message
    rules = zip(mark.results, mark.rubric.titles, strict=True)
    listing = "\n".join(f"  {RESULTS[result]:<9}{title}" for result, title in rules)
    has_one = mark.kata.optional_text(WALKTHROUGH)
    pointer = f"\n\n  The walkthrough: kata docs {mark.kata.name}" if has_one else ""
    return f"{mark.message}\n\n{listing}{pointer}"


def file_names(students: Iterable[Student]) -> dict[str, str]:
    """A path for each student's file, by id, that is safe and distinct on any file system."""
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
        names[student.id] = f"feedback/{stem}.txt"
    return names


def _total(student: Student) -> str:
    if student.held:
        return f"Held for your instructor, with no score yet. {student.held}"
    return f"Score: {student.score} of {student.max_score}"


def _shown(score: float | None) -> str:
    return "-" if score is None else str(score)


def _written(time: datetime) -> str:
    """A time with its zone, and with its seconds only if they could matter."""
    return time.strftime("%Y-%m-%d %H:%M:%S %Z" if time.second else "%Y-%m-%d %H:%M %Z")


@cache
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


def feedback_zip(grades: Grades, texts: dict[str, str]) -> bytes | None:
    """Their `texts`, under the names by which Canvas or Moodle gives each back. Or else None."""
    readers: dict[str, list[Student]] = defaultdict(list)
    for student in grades.students:
        if student.submission.feedback_name and not student.held:
            readers[student.submission.feedback_name].append(student)
    files = {
        name: _as_file(name, feedback(_as_one(who), grades) if who[1:] else texts[who[0].id])
        for name, who in readers.items()
    }
    return zip_bytes(files) if files else None


def _as_file(name: str, text: str) -> bytes:
    """Canvas shows the file under the name of the student's own, so it must be of that kind."""
    if name.lower().endswith(".ipynb"):
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
        return format_json(notebook).encode()
    is_a_zip = name.lower().endswith(".zip")
    return zip_bytes({"feedback.txt": text.encode()}) if is_a_zip else text.encode()


def _as_one(members: list[Student]) -> Student:
    """A group gets one file, so that holds nothing that is only one member's business."""
    first, group = members[0], members[0].submission.group
    shared = [row for row in first.adjustments if all(row in m.adjustments for m in members)]
    lateness = first.lateness if all(m.lateness == first.lateness for m in members) else None
    submission = replace(first.submission, id=group, name=group, gradebook_name="")
    whole = adjust(replace(first, submission=submission, lateness=lateness), shared)
    if any(member.score != whole.score for member in members):
        note = "This is the group's score. A member's own score, in the gradebook, may differ."
        whole = replace(whole, notes=(note, *whole.notes))
    return whole
