"""The results as data: results.json for programs, and grades.csv for a spreadsheet."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from katas.grading.adjustments import Adjustment
from katas.grading.gradebooks.filling import Filling
from katas.grading.marks import Grades, Mark, Student, rounded
from katas.grading.reports.feedback import arithmetic, comments
from katas.grading.spreadsheets import as_text, csv_bytes
from katas.pack.settings import LIMITS
from katas.verdict.text import verdict_json

VERSION = 1


def results(grades: Grades, feedback: dict[str, str], filling: Filling | None) -> dict[str, Any]:
    """`feedback` has each student's file, by id."""
    assignment, limits = grades.assignment, grades.assignment.limits
    return {
        "version": VERSION,
        "title": assignment.title,
        "source": grades.system,
        "confinement": grades.confinement,
        "seed": assignment.seed,
        "limits": {name: getattr(limits, name) for name in LIMITS},
        "max_score": grades.max_score,
        "notes": grades.notes,
        "due": assignment.deadline and assignment.deadline.due.isoformat(),
        "attempts": assignment.attempts,
        "compared": grades.compared,
        "similar": [
            {"kata": group.kata.name, "students": group.students}
            for group in grades.alike
            if not group.published
        ],
        "gradebook": filling and asdict(filling),
        "waiting_adjustments": [{"id": r.id} | _adjustment(r) for r in grades.waiting_adjustments],
        "students": [_student(student, feedback[student.id]) for student in grades.students],
    }


def grades_csv(grades: Grades) -> bytes:
    return csv_bytes(["" if c is None else as_text(str(c)) for c in row] for row in _rows(grades))


def _rows(grades: Grades) -> Iterator[list[object]]:
    names = [rubric.kata.name for rubric in grades.rubrics]
    by_kata = [heading for name in names for heading in (name, f"{name} result")]
    yield ["id", "name", "score", "max_score", "percent", *by_kata, "notes", "confinement"]
    for student in grades.students:
        total = [student.score, student.max_score, student.percent]
        marks = [cell for mark in student.marks for cell in (mark.score, mark.outcome)]
        changes = arithmetic(student) if student.penalty or student.adjustments else ()
        held = [f"Held: {student.held}"] if student.held else []
        notes = " ".join([*held, *student.flags, *student.notes, *changes, *comments(student)])
        means = grades.confinement.partition(". ")[0]
        yield [student.id, student.submission.name, *total, *marks, notes, means]


def _student(student: Student, feedback: str) -> dict[str, Any]:
    return {
        "id": student.id,
        "name": student.submission.name,
        "gradebook_name": student.submission.gradebook_name or None,
        "group": student.submission.group or None,
        "held": student.held,
        "score": student.score,
        "max_score": student.max_score,
        "notes": [*student.flags, *student.notes],
        "flags": student.flags,
        "comments": student.submission.comments,
        "late": _late(student),
        "adjustments": list(map(_adjustment, student.adjustments)),
        "files": {"used": student.used, "unused": student.unused},
        "feedback": feedback,
        "katas": list(map(_kata, student.marks)),
    }


def _late(student: Student) -> dict[str, Any] | None:
    if not (late := student.lateness):
        return None
    return {
        "due": late.due.isoformat(),
        "submitted": late.submitted and late.submitted.isoformat(),
        "days": late.days,
        "percent": rounded(late.percent),
        "points": student.penalty,
    }


def _adjustment(row: Adjustment) -> dict[str, Any]:
    return {"kata": row.kata and row.kata.name, "score": row.score, "comment": row.comment}


def _kata(mark: Mark) -> dict[str, Any]:
    """What `kata check --json` gives, with the private tests counted in."""
    return verdict_json(mark.verdict) | {
        "status": mark.status,
        "passed": mark.results.count(True),
        "total": len(mark.rubric.rules),
        "message": mark.message,
        "score": mark.score,
        "max_score": mark.rubric.max_score,
        "broken_rules": mark.broken,
        "private_failures": mark.private_failures,
    }
