"""Finding each student's row in the gradebook. A row is filled only when there is no doubt."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace

from katas.grading.gradebooks.gradebook import Gradebook, Row
from katas.grading.intake.submission import Attempt, Download, Submission, listed
from katas.grading.spreadsheets import id_key

GROUP_NAME = re.compile(r"team|gr[ou]+p|[eé]quip|pair|\d", re.IGNORECASE)

Key = tuple[str, str]  # The kind of a clue, such as "login", and its text.


class Matching:
    """A download beside a gradebook. `rows` has each student's row, by their id.

    Making one changes the download: a group becomes its members, and each student gains the name
    and the other ids in their row.
    """

    def __init__(self, book: Gradebook, download: Download) -> None:
        self.book = book
        self.rows: dict[str, Row] = {}
        self.notes: list[str] = []
        self.groups: list[str] = []  # Those of which only one member is known.
        self._students = download.submissions
        self._doubted: set[str] = set()
        self._by_key: dict[Key, set[Row]] = defaultdict(set)
        for row in book.rows:
            for key in _keys(row):
                self._by_key[key].add(row)
        self._match_groups()
        for clues in zip(*map(self._clues, self._students), strict=True):
            self._match(dict(zip(self._students, clues, strict=True)))
        self._students.sort(key=lambda student: (student.shown_name.casefold(), student.id))
        if self.groups:
            self.notes.append(
                f"Read as groups: {listed(self.groups)}. Canvas names one member of each, whose "
                "row was filled. To fill every member's row, add a Group column to the export."
            )
        if any(each.is_anonymous and each.system == "Canvas" for each in self._students):
            self.notes.append(
                "Canvas's anonymous ids are not in its gradebook, so those rows cannot be found. "
                "Download the submissions again once Canvas shows the names."
            )

    def add_absent(self, id_: str) -> None:
        """Add the student with this id, who has a row but handed nothing in."""
        found = self._by_key["id", id_key(id_)] or self._by_key["school's id", id_key(id_)]
        if len(found) == 1 and found.isdisjoint(self.rows.values()):
            [row] = found
            is_taken = any(student.id == row.id for student in self._students)
            student = Submission(id_ if is_taken else row.id, row.name or row.label, [Attempt([])])
            self._students.append(student)
            self._take(student, row)

    def _match_groups(self) -> None:
        """Moodle numbers groups apart from participants, so only a group's name can be trusted."""
        members: dict[str, dict[Row, str]] = defaultdict(dict)
        for row in self.book.rows:
            for group in filter(words_in, row.groups):
                members["".join(words_in(group))][row] = group
        own = [each for each in self._students if each.system == self.book.system]
        claims = Counter("".join(words_in(each.name)) for each in own)
        others = set(self._students)
        for submission in own:
            key = "".join(words_in(submission.name))
            if claims[key] == len(set(members[key].values())) == 1:
                self._students.remove(submission)
                for row, group in members[key].items():
                    self._add_member(submission, row, group)
        for other in others:  # Its number may now be a member's.
            if other.id in self.rows:
                other.id = f"{other.name} {other.id}"

    def _add_member(self, submission: Submission, row: Row, group: str) -> None:
        student = replace(
            submission,
            id=row.id,
            name=row.name or row.label,
            attempts=list(map(replace, submission.attempts)),
            notes=[*submission.notes, f"Handed in by the group {group}."],
            problems=[],
            other_ids=[],
            extensions=[],
            group=group,
        )
        self._students.append(student)
        self._take(student, row)

    def _clues(self, student: Submission) -> list[list[Key]]:
        """The ways to tell who they are, surest first. A system's own number means nothing to
        another, and Canvas makes its anonymous ids up."""
        id_, is_folder = id_key(student.id), student.is_plain_folder
        is_internal = student.system in ("Canvas", "Moodle", "Brightspace")
        is_ours = student.system == self.book.system
        others = [id_key(other) for other in student.other_ids if other]
        ids = [id_] if is_folder else others if is_internal else [id_, *others]
        name = " ".join(word for word in student.name.split() if word not in student.other_ids)
        has_our_id = is_ours and not (student.is_anonymous and student.system == "Canvas")
        return [
            [("id", id_)] if has_our_id else [],
            [("school's id", each) for each in ids] + ([("id", id_)] if is_folder else []),
            [("login", each) for each in ids],
            [] if is_ours else [("name", each) for each in spellings(name)],
            # A number at the end of a folder's name is as likely a version as an id.
            [("login", each) for each in others if not re.fullmatch(r"\d{1,3}", each)],
        ]

    def _match(self, clues: dict[Submission, list[Key]]) -> None:
        """A clue counts only where it fits one student and one row."""
        fitting = {
            student: {row for key in keys for row in self._by_key[key]}
            for student, keys in clues.items()
            if student.id not in self.rows and student.id not in self._doubted
        }
        claims = Counter(row for rows in fitting.values() for row in rows)
        owners = {self.rows.get(student.id): student for student in self._students}
        for student, rows in fitting.items():
            if len(rows) > 1:
                self._doubted.add(student.id)
            if len(rows) != 1 or claims[row := rows.pop()] != 1:
                continue
            if owner := owners.get(row):
                if self._names_agree(student, row):
                    cause = f"{owner.id} and {student.id} both fit the row of {row.label}."
                    owner.held = student.held = f"{cause} Keep one of the two submissions."
            elif self._names_agree(student, row):
                self._take(student, row)
            elif student.system == self.book.system == "Canvas" and GROUP_NAME.search(student.name):
                student.group = student.name
                self.groups.append(student.name)
                self._take(student, row)
            else:
                self._doubted.add(student.id)
                self.notes.append(
                    f"{student.label} has the id of {row.label} but another name, so that row was "
                    "left as it was. If they are one person, correct the name in your export. If "
                    "it is a group, the export needs a Group column with that name in each "
                    "member's row."
                )

    def _names_agree(self, student: Submission, row: Row) -> bool:
        if student.is_anonymous or student.is_plain_folder:
            return True
        if student.system == self.book.system:
            return are_one_name(student.name, row.name)
        has_name = id_key(student.name) not in id_key(student.id)
        return not (has_name and row.name) or could_be_one_person(student.name, row.name)

    def _take(self, student: Submission, row: Row) -> None:
        self.rows[student.id] = row
        student.gradebook_name = row.name
        student.other_ids += [row.id, *row.other_ids]
        if row.is_draft:
            student.problems.append("Moodle has this work as a draft, which was never submitted.")


def _keys(row: Row) -> list[Key]:
    others = [id_key(id_) for id_ in row.other_ids if id_]
    return [
        ("id", id_key(row.id)),
        *(("school's id", id_) for id_ in others),
        *(("login", id_.partition("@")[0]) for id_ in others),
        *(("name", name) for name in spellings(row.name)),
    ]


def words_in(name: str) -> list[str]:
    """Without case, accents or apostrophes, which a system may drop from a file's name."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub(r"['’]|amp;", "", "".join(letters)).casefold())


def spellings(name: str) -> list[str]:
    """A name run together as Canvas does it, and in an order that does not depend on commas.

    >>> spellings("Núñez, Ana"), spellings("ana_nunez")
    (['nunezana', 'ananunez'], ['ananunez', 'ananunez'])
    """
    words = words_in(name)
    return ["".join(words), "".join(sorted(words))] if words else []


def are_one_name(handed_in: str, in_gradebook: str) -> bool:
    """Whether two names from one system agree. One may have more words, or be run together.

    >>> [are_one_name(name, "Zoë Núñez") for name in ("nezzo", "nunezzoeana", "Núñez, Zoë A.")]
    [True, True, True]
    >>> [are_one_name(name, "Ada Byron") for name in ("Ada King", "Team Ada", "byron")]
    [False, False, False]
    """
    ours, theirs = words_in(handed_in), words_in(in_gradebook)
    letters = sorted("".join(ours))
    only_ascii = words_in(in_gradebook.encode("ascii", "ignore").decode())
    return (
        letters in (sorted("".join(theirs)), sorted("".join(only_ascii)))
        or (len(ours) > 1 and set(ours) <= set(theirs))
        or (len(theirs) > 1 and set(theirs) <= set(ours))
        or (len(theirs) > len(ours) == 1 and all(word in ours[0] for word in theirs))
    )


def could_be_one_person(handed_in: str, in_gradebook: str) -> bool:
    """Two systems may know a person differently, as Bob Smith and Robert Smith, or B. S."""
    ours, theirs = words_in(handed_in), words_in(in_gradebook)
    initials = {word[0] for word in theirs}
    is_alike = set(ours) & set(theirs) or set(ours) <= initials
    return bool(is_alike) or are_one_name(handed_in, in_gradebook)
