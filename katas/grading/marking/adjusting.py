"""Giving each of the instructor's adjustments to its student."""

from collections import defaultdict
from dataclasses import replace

from katas.files.errors import UsageError, quoted
from katas.grading.adjustments import Adjustment
from katas.grading.gradebooks.matching import Matching
from katas.grading.intake.submission import Download, StudentIds
from katas.grading.marks import Grades, Student

ByStudent = dict[str, list[Adjustment]]


def by_student(rows: list[Adjustment], download: Download, matching: Matching | None) -> ByStudent:
    """Raises `UsageError` for a row that is nobody's, or is a second score for one thing."""
    ids = StudentIds(download.submissions)
    # A total may be given to someone in the gradebook who handed their work in another way.
    for row in rows:
        is_total = row.kata is None and row.score is not None
        if matching and is_total and not ids.find(row.id, row.place):
            matching.add_absent(row.id)
    ids = StudentIds(download.submissions)
    found: ByStudent = defaultdict(list)
    for row in rows:
        students = ids.find(row.id, row.place)
        if row.made_for is not None:  # Then its id is the one in the reports, and no other.
            students = [student for student in students if student.id == row.id]
        elif not students:
            raise UsageError(
                f"{row.place}: no submission has the id {quoted(row.id)}. Use an id from "
                f"grades.csv, such as {quoted(download.submissions[0].id)}."
            )
        for student in students:
            for other in found[student.id]:
                if other.kata == row.kata and len({other.score, row.score} - {None}) > 1:
                    raise UsageError(
                        f"{row.place}: {student.label} has another score for "
                        f"{row.kata or 'the total'} in {other.place}. Keep one."
                    )
            found[student.id].append(row)
    return found


def adjusted(grades: Grades, rows: list[Adjustment], found: ByStudent) -> Grades:
    """Raises `UsageError` if a row that was kept is about other katas, or other weights."""
    kept = [row for row in rows if row.made_for is not None]
    for row in kept:
        now = {r.kata.name: r.max_score for r in grades.rubrics if row.kata in (None, r.kata)}
        if row.made_for != now:
            raise UsageError(
                "The folder for the results has adjustments that were for other katas or weights. "
                "Give --adjustments again, or choose another folder with --out."
            )
    students = tuple(adjust(each, found.get(each.id, [])) for each in grades.students)
    waiting = tuple(row for row in kept if row.id not in found)
    return replace(grades, students=students, waiting_adjustments=waiting)


def adjust(student: Student, rows: list[Adjustment]) -> Student:
    """The student with these adjustments, and with no others."""
    scores = {row.kata: row.score for row in rows if row.score is not None}
    most = {mark.kata: mark.rubric.max_score for mark in student.marks}
    too_high = (
        f"Your score of {score:g} for {kata or 'the total'} is above the maximum."
        for kata, score in scores.items()
        if score > (most[kata] if kata else student.max_score)
    )
    return replace(
        student,
        marks=tuple(replace(mark, given=scores.get(mark.kata)) for mark in student.marks),
        given=scores.get(None),
        adjustments=tuple(rows),
        concerns=(*student.concerns, *too_high),
    )
