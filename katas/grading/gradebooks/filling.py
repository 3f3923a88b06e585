"""Putting each student's score in their own row of the instructor's gradebook."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from katas.grading.gradebooks.reading import Gradebook, Seat, plain_id
from katas.grading.intake.layouts import FOLDERS
from katas.grading.marks import Grades, Student, rounded

Clue = tuple[Callable[[Student], Iterable[str]], Callable[[Seat], Iterable[str]]]


@dataclass(frozen=True)
class Filling:
    """How it went. Students and rows that found no partner are listed, and left as they were."""

    system: str
    column: str
    filled: int
    not_in_gradebook: list[str]
    no_submission: list[str]
    notes: list[str]

    def summary(self, listing: Callable[[list[str], str], str] | None = None) -> list[str]:
        """`listing` may shorten a long list of names."""
        lines = [f"Filled in {self.filled} rows of {self.column}, for {self.system}.", *self.notes]
        for what, names in [
            ("Graded, but with no certain row in the gradebook", self.not_in_gradebook),
            ("In the gradebook with no submission, and left as they were", self.no_submission),
        ]:
            if names:
                lines.append(f"{what}: {listing(names, '; ') if listing else '; '.join(names)}.")
        return lines


def fill(book: Gradebook, grades: Grades) -> Filling:
    """Write the scores into `book.rows`, scaled to the points that the column is out of."""
    seats, out_of = _match(book, grades), book.out_of or grades.max_score
    excused, replaced = [], 0
    for student in grades.students:
        if seat := seats.get(student.id):
            before = seat.row[book.column].strip()
            if before.upper() == "EX":
                excused.append(_label(student))
                continue
            replaced += bool(re.search(r"\d", before))
            seat.row[book.column] = str(rounded(student.score * out_of / student.max_score))

    notes = []
    if book.out_of is None:
        notes.append(f"The export gives no maximum, so the scores are out of {out_of}.")
        if book.points_row:  # Canvas takes an assignment's points from here.
            book.points_row[book.column] = str(out_of)
    elif out_of != grades.max_score:
        notes.append(f"Scores were scaled from {grades.max_score} to {out_of:g}.")
    if replaced:
        notes.append(f"Grades that were in the column and have been replaced: {replaced}.")
    if excused:
        notes.append(f"Left as excused: {', '.join(excused)}.")
    taken = {id(seat) for seat in seats.values()}
    return Filling(
        book.system,
        book.heading,
        len(seats) - len(excused),
        [_label(student) for student in grades.students if student.id not in seats],
        [_label(seat) for seat in book.seats if id(seat) not in taken],
        notes,
    )


def _match(book: Gradebook, grades: Grades) -> dict[str, Seat]:
    """Each student's row, by their id. A clue counts only if it fits one student and one row."""
    found: dict[str, Seat] = {}
    for of_student, of_seat in _clues(book, grades.system):
        taken = {id(seat) for seat in found.values()}
        rows: dict[str, dict[int, Seat]] = defaultdict(dict)
        for seat in book.seats:
            for key in filter(None, of_seat(seat)):
                rows[key][id(seat)] = seat
        fitting = {
            student.id: {n: s for key in of_student(student) for n, s in rows.get(key, {}).items()}
            for student in grades.students
            if student.id not in found
        }
        claims = Counter(number for seats in fitting.values() for number in seats)
        for id_, seats in fitting.items():
            for number, seat in seats.items():
                if len(seats) == claims[number] == 1 and number not in taken:
                    found[id_] = seat
    return found


def _clues(book: Gradebook, system: str) -> Iterator[Clue]:
    """The ways to tell who is who, surest first."""
    # A number from one system means somebody else in another.
    if system == book.system:
        yield (lambda student: [_key(student.id)]), (lambda seat: [_key(seat.id)])

    has_own_numbers = any(name in system for name in ("Canvas", "Moodle", "Brightspace"))

    def foreign_ids(student: Student) -> list[str]:
        is_internal = student.id.isdigit() and has_own_numbers
        return [_key(student.email), "" if is_internal else _key(student.id)]

    def ids_in_book(seat: Seat, /) -> list[str]:
        """A folder's name could be any of these, and one row's id can be another's SIS id."""
        return [_key(id_) for id_ in (*seat.aliases, seat.id if system == FOLDERS else "")]

    def logins_in_book(seat: Seat, /) -> list[str]:
        return [id_.partition("@")[0] for id_ in ids_in_book(seat)]

    yield foreign_ids, ids_in_book
    yield foreign_ids, logins_in_book

    def names(student: Student, /) -> list[str]:
        """Where both sides have this system's own ids and they differ, it is a namesake."""
        has_own_id = system == book.system and student.id.isdigit()
        return [f"{name}{'?' if has_own_id else ''}" for name in _spellings(student.name)]

    def names_in_book(seat: Seat, /) -> list[str]:
        spellings = _spellings(seat.name)
        return spellings if seat.id.isdigit() else [*spellings, *(f"{s}?" for s in spellings)]

    yield names, names_in_book


def _key(text: str) -> str:
    return plain_id(text).casefold()


def _spellings(name: str) -> list[str]:
    """A name run together as Canvas does it, and in an order that does not depend on commas.

    >>> _spellings("Núñez, Ana"), _spellings("ana_nunez")
    (['nunezana', 'ananunez'], ['ananunez', 'ananunez'])
    """
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", "".join(letters).casefold())
    return ["".join(words), "".join(sorted(words))] if words else []


def _label(person: Student | Seat) -> str:
    return person.name if person.id in ("", person.name) else f"{person.name} ({person.id})"
