"""Finding each student's row in the gradebook. A row is filled only when there is no doubt."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from katas.grading.gradebooks.gradebook import Gradebook, Row
from katas.grading.gradebooks.names import are_one_name, could_be_one_person, spellings, words_in
from katas.grading.intake.layouts import FOLDERS, Download
from katas.grading.intake.submission import Attempt, Submission, listed
from katas.grading.intake.systems import SYSTEMS
from katas.grading.intake.systems.canvas import GROUP_NAME
from katas.grading.spreadsheets import id_key

Clue = tuple[Callable[[Submission], Iterable[str]], Callable[[Row], Iterable[str]]]


class Matching:
    """A download beside a gradebook. `rows` has each student's row, by their id.

    Making one changes the download: a group becomes its members, and each student gains the name
    and the other ids in their row.
    """

    def __init__(self, book: Gradebook, download: Download) -> None:
        self.book = book
        self.rows: dict[str, Row] = {}
        self.notes: list[str] = []
        self.has_unknown_members = False  # Of groups, so that an empty row may not be missing work.
        self._download = download
        self._doubted: set[str] = set()  # Students whose id and name disagree.
        if download.system == book.system:  # A number from one system is somebody else in another.
            self._match_groups()
            self._match_own_ids()
        for clue in self._clues():
            for student, row in self._pairs(clue):
                has_name = not (
                    student.is_plain_folder or id_key(student.name) in id_key(student.id)
                )
                agree = not (has_name and row.name) or could_be_one_person(student.name, row.name)
                self._take(student, row) if agree else self._doubt(student, row)
        download.submissions.sort(key=lambda student: (student.shown_name.casefold(), student.id))

    def add_absent(self, id_: str) -> Submission | None:
        """Add the student with this id, who has a row but handed nothing in."""
        key = id_key(id_)
        found = [row for row in self.book.rows if key == id_key(row.id)]
        found = found or [row for row in self.book.rows if key in map(id_key, row.other_ids)]
        taken = {student.id for student in self._download.submissions}
        if len(found) != 1 or found[0] in self.rows.values():
            return None
        [row] = found
        student = Submission(
            id_ if row.id in taken else row.id, row.name or row.label, [Attempt([])]
        )
        self._download.submissions.append(student)
        self._take(student, row)
        return student

    def _match_groups(self) -> None:
        """Moodle numbers groups apart from participants, so only a group's name can be trusted."""
        members: dict[str, dict[Row, str]] = defaultdict(dict)
        for row in self.book.rows:
            for group in filter(words_in, row.groups):
                members["".join(words_in(group))][row] = group
        submissions = self._download.submissions
        claims = Counter("".join(words_in(each.name)) for each in submissions)
        students, others = [], []
        for submission in submissions:
            key = "".join(words_in(submission.name))
            if claims[key] > 1 or len(set(members[key].values())) != 1:
                others.append(submission)
                continue
            for row, group in members[key].items():
                student = replace(
                    submission,
                    id=row.id,
                    name=row.name or f"Participant {row.id}",
                    attempts=list(map(replace, submission.attempts)),
                    notes=[*submission.notes, f"Handed in by the group {group}."],
                    other_ids=[],
                    group=group,
                )
                students.append(student)
                self._take(student, row)
        names = {row.id: row.name for row in self.book.rows}
        for other in others:
            is_a_person = other.is_plain_folder or are_one_name(other.name, names.get(other.id, ""))
            if students and self.book.system == "Moodle" and not is_a_person:
                self.notes.append(f"No one group in the worksheet is named {other.name}.")
                other.id = f"group {other.id}"
                self._doubted.add(other.id)
            elif other.id in self.rows:
                other.id = f"{other.name} {other.id}"
        submissions[:] = students + others

    def _match_own_ids(self) -> None:
        def own_id(student: Submission, /) -> list[str]:
            """Canvas makes its anonymous ids up, so one that is a user's is so by chance."""
            is_made_up = student.is_anonymous and self.book.system == "Canvas"
            return [] if is_made_up else [id_key(student.id)]

        pairs = self._pairs((own_id, lambda row: [id_key(row.id)]))
        odd = [(student, row) for student, row in pairs if not self._agree(student, row)]
        # Canvas names a group's files after the group, but gives the id of one of its members.
        groups = [
            student
            for student, _ in odd
            if self.book.system == "Canvas"
            and (GROUP_NAME.search(student.name) or len(odd) > max(len(pairs) / 2, 1))
            and not any(are_one_name(student.name, row.name) for row in self.book.rows)
        ]
        for student, row in pairs:
            if student in groups:
                student.group = student.name
            is_certain = student in groups or (student, row) not in odd
            self._take(student, row) if is_certain else self._doubt(student, row)
        if groups:
            self.has_unknown_members = True
            self.notes.append(
                f"Read as groups: {listed(student.name for student in groups)}. Canvas names one "
                "member of each, whose row was filled. To fill every member's row, add a column "
                "named Group to the export."
            )
        if self.book.system == "Canvas" and any(s.is_anonymous for s in self._download.submissions):
            self.notes.append(
                "The download is anonymous, and Canvas's anonymous ids are not in its gradebook, "
                "so those rows cannot be found. Download the submissions again once Canvas shows "
                "the names."
            )

    def _agree(self, student: Submission, row: Row) -> bool:
        if student.is_anonymous or student.is_plain_folder:
            return True
        return are_one_name(student.name, row.name) if row.name else not self.book.has_groups

    def _clues(self) -> Iterator[Clue]:
        """The other ways to tell who is who, surest first."""
        system = self._download.system
        has_own_numbers = any(s.has_own_numbers and s.__name__ in system for s in SYSTEMS)

        def foreign_ids(student: Submission) -> list[str]:
            is_internal = student.is_anonymous or (student.id.isdigit() and has_own_numbers)
            others = [] if student.is_plain_folder else student.other_ids
            return [id_key(id_) for id_ in (*others, "" if is_internal else student.id)]

        def ids(row: Row, /) -> list[str]:
            """A folder's name could be any of these, and one row's id can be another's SIS id."""
            return [id_key(id_) for id_ in (*row.other_ids, row.id if system == FOLDERS else "")]

        def logins(row: Row, /) -> list[str]:
            return [id_.partition("@")[0] for id_ in ids(row)]

        def names(student: Submission, /) -> list[str]:
            """Where both sides have this system's own ids and they differ, it is a namesake."""
            name = " ".join(word for word in student.name.split() if word not in student.other_ids)
            has_own_id = system == self.book.system and student.id.isdigit()
            return [f"{each}{'?' if has_own_id else ''}" for each in spellings(name)]

        def names_in_book(row: Row, /) -> list[str]:
            found = spellings(row.name)
            return found if row.id.isdigit() else [*found, *(f"{name}?" for name in found)]

        def repository_logins(student: Submission, /) -> list[str]:
            """A number at the end of a folder's name is as likely a version as an id."""
            return [id_key(id_) for id_ in student.other_ids if not re.fullmatch(r"\d{1,3}", id_)]

        yield foreign_ids, ids
        yield foreign_ids, logins
        yield names, names_in_book
        yield repository_logins, logins

    def _pairs(self, clue: Clue) -> list[tuple[Submission, Row]]:
        """A clue counts only where it fits one student and one row, and both are still free."""
        of_student, of_row = clue
        by_key: dict[str, set[Row]] = defaultdict(set)
        for row in self.book.rows:
            for key in filter(None, of_row(row)):
                by_key[key].add(row)
        fitting = [
            (student, {row for key in of_student(student) for row in by_key[key]})
            for student in self._download.submissions
            if student.id not in self.rows and student.id not in self._doubted
        ]
        claims = Counter(row for _, rows in fitting for row in rows) + Counter(self.rows.values())
        return [(s, row) for s, rows in fitting for row in rows if len(rows) == claims[row] == 1]

    def _take(self, student: Submission, row: Row) -> None:
        self.rows[student.id] = row
        student.gradebook_name = row.name
        student.other_ids += [row.id, *row.other_ids]

    def _doubt(self, student: Submission, row: Row) -> None:
        self._doubted.add(student.id)
        self.notes.append(
            f"{student.label} has the id of {row.label} but another name, so that row was left "
            "as it was. If they are one person, correct the name in your export. If it is a "
            "group, the export needs a Group column with that name in each member's row."
        )
