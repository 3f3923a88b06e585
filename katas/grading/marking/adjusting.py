"""Giving each of the instructor's adjustments to its student."""

from collections import defaultdict
from dataclasses import replace

from katas.files.errors import UsageError, quoted
from katas.grading.adjustments import Adjustment
from katas.grading.gradebooks.matching import Matching
from katas.grading.intake.layouts import Download
from katas.grading.intake.student_ids import StudentIds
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
        if not (students := ids.find(row.id, row.place)):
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


def adjusted(grades: Grades, rows: ByStudent) -> Grades:
    return replace(grades, students=tuple(adjust(s, rows.get(s.id, [])) for s in grades.students))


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
