"""Finding the student whom an id means, where the instructor has written one."""

from collections import defaultdict

from katas.files.errors import UsageError, quoted
from katas.grading.intake.submission import Submission, listed
from katas.grading.spreadsheets import id_key


class StudentIds:
    """A class by its ids. The id in the reports counts first, and then any other."""

    def __init__(self, students: list[Submission]) -> None:
        self._exact = {student.id: student for student in students}
        self._own: dict[str, list[Submission]] = defaultdict(list)
        self._other: dict[str, list[Submission]] = defaultdict(list)
        for student in students:
            self._own[id_key(student.id)].append(student)
            for key in {id_key(id_) for id_ in (*student.other_ids, student.group) if id_}:
                self._other[key].append(student)

    def find(self, id_: str, place: str) -> list[Submission]:
        """Nobody, one student, or the members of a group. `place` starts the error for others."""
        if id_ in self._exact:
            return [self._exact[id_]]
        found = self._own[id_key(id_)] or self._other[id_key(id_)]
        if len(found) > 1 and any(id_key(student.group) != id_key(id_) for student in found):
            raise UsageError(
                f"{place}: {quoted(id_)} could mean {listed((s.label for s in found), ' or ')}. "
                "Use the id in grades.csv."
            )
        return found
