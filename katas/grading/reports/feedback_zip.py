"""The feedback as one zip, under the names by which Canvas or Moodle gives each file back."""

from collections import defaultdict
from dataclasses import replace

from katas.files.archive_writing import zip_bytes
from katas.files.writing import format_json
from katas.grading.marking.adjusting import adjust
from katas.grading.marks import Grades, Student
from katas.grading.reports.feedback import feedback


def feedback_zip(grades: Grades, texts: dict[str, str]) -> bytes | None:
    """`texts` has each student's feedback, by id. None if their system takes no such zip."""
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
