"""Moodle's download: `Ada Byron_12_assignsubmission_file`, as a folder or before a file's name.

For group work, the name and the number are the group's. Only the worksheet tells which it is.
"""

import re
from collections import defaultdict

from katas.grading.intake.submission import Attempt, Submission
from katas.grading.intake.systems.system import Matched, as_uploaded, grouped_by

# Students who are in no group have one submission between them, with no number.
NAME = re.compile(
    r"(?s)(?P<who>(?P<name>.+?)(?:_(?P<id>\d+))?)_assignsubmission_[a-z]+"
    r"(?:_(?P<file>.*)|(?=\.zip).*)?"
)
NO_TIME = "The late penalty needs their time from Moodle's grading worksheet: give --gradebook."
FEEDBACK = "assignsubmission_file_feedback.txt"


def read(matched: Matched) -> list[Submission]:
    students, members = [], defaultdict(list)
    for own in grouped_by("who", matched).values():
        name, id_ = own[0][0].group("name", "id")
        students.append(student := Submission(id_ or name, name, [Attempt(as_uploaded(own))]))
        if id_:  # Moodle takes the number from between the first two underscores.
            student.feedback_name = f"{name.replace('_', ' ')}_{id_}_{FEEDBACK}"
        # Older Moodle gives each member the group's files, under `Team Red-Ada Byron`.
        files = tuple((entry.parts, entry.size) for entry in student.attempts[0].entries)
        for dash in re.finditer("-", name):
            members[name[: dash.start()], files].append(student)
    for (group, _), found in sorted(members.items(), key=lambda item: len(item[0][0])):
        for student in found if len(found) > 1 else ():
            student.group = group  # The longest that they share, as `Team-1` and not `Team`.
    # Under blind marking, everyone is called Participant, in the site's language.
    names = {student.name for student in students}
    if names == {"Participant"} or (len(students) > 1 == len(names) and " " not in min(names)):
        for student in students:
            student.name, student.is_anonymous = f"{student.name} {student.id}", True
    return students
