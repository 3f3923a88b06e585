"""The feedback as one zip, under the names by which Canvas or Moodle gives each file back."""

from collections import defaultdict
from dataclasses import replace

from katas.files.archive_writing import zip_bytes
from katas.grading.marking.adjusting import adjust
from katas.grading.marks import Grades, Student
from katas.grading.reports.feedback import feedback


def feedback_zip(grades: Grades) -> bytes | None:
    """None if the download is from a system that takes no such zip."""
    readers: dict[str, list[Student]] = defaultdict(list)
    for student in grades.students:
        if student.submission.feedback_name:
            readers[student.submission.feedback_name].append(student)
    files = {}
    for name, students in readers.items():
        text = feedback(_as_one(students), grades).encode()
        # Canvas shows the file under the name of the student's own, so it must be of that kind.
        files[name] = zip_bytes({"feedback.txt": text}) if name.lower().endswith(".zip") else text
    return zip_bytes(files) if files else None


def _as_one(members: list[Student]) -> Student:
    """A group gets one file, so that holds nothing that is only one member's business."""
    first = members[0]
    group = first.submission.group
    if len(members) == 1 or not group:
        return first
    shared = [row for row in first.adjustments if all(row in m.adjustments for m in members)]
    lateness = first.lateness if all(m.lateness == first.lateness for m in members) else None
    submission = replace(first.submission, id=group, name=group, gradebook_name="")
    whole = adjust(replace(first, submission=submission, lateness=lateness), shared)
    if any(member.score != whole.score for member in members):
        note = "This is the group's score. A member's own score, in the gradebook, may differ."
        whole = replace(whole, notes=(note, *whole.notes))
    return whole
