"""Moodle's download: `Ada Byron_12_assignsubmission_file`, as a folder or before a file's name.

For group work, the name and the number are the group's. Only the worksheet tells which it is.
"""

import re

from katas.grading.intake.submission import Attempt, Submission
from katas.grading.intake.systems.system import Matched, System, as_uploaded, grouped_by

FEEDBACK = "assignsubmission_file_feedback.txt"


class Moodle(System):
    # Students who are in no group have one submission between them, with no number.
    pattern = re.compile(
        r"(?s)(?P<who>(?P<name>.+?)(?:_(?P<id>\d+))?)_assignsubmission_[a-z]+"
        r"(?:_(?P<file>.*)|(?=\.zip).*)?"
    )
    about_times = "Moodle's times are in its grading worksheet, which you give with --gradebook."

    def read(self, matched: Matched) -> list[Submission]:
        students = []
        for own in grouped_by("who", matched).values():
            name, id_ = own[0][0].group("name", "id")
            student = Submission(id_ or name, name, [Attempt(as_uploaded(own))])
            if id_:  # Moodle takes the number from between the first two underscores.
                student.feedback_name = f"{name.replace('_', ' ')}_{id_}_{FEEDBACK}"
            students.append(student)
        # Under blind marking, everyone is called Participant, in the site's language.
        names = {student.name for student in students}
        if names == {"Participant"} or (len(students) > 1 == len(names) and " " not in min(names)):
            for student in students:
                student.name, student.is_anonymous = f"{student.name} {student.id}", True
        return students
