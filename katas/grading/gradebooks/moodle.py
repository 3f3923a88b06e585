"""Moodle's grading worksheet: a row a participant, for one assignment.

Moodle translates the headings, but keeps the columns in this order. Those in brackets may be
missing: identifier, [name, email and other ids], status, [group], grade, maximum grade, ..., time
of the submission, [online text], time of the grade, [feedback comments].
"""

import re
from collections.abc import Iterable, Sequence

from katas.files.errors import FileError
from katas.grading.gradebooks.gradebook import Gradebook, Row, maximum_in
from katas.grading.intake.submission import listed
from katas.grading.spreadsheets import Table, plain_heading

PARTICIPANT = re.compile(r"[^\W\d_][^\d@]*?(\d+)")  # "Participant 12", in any language.
TIME = re.compile(r"-|.*\d{4}.*\d[:.h]\d\d.*")
EMAIL = re.compile(r"\S+@\S+")

# The English headings, as `plain_heading` gives them.
SUBMITTED, GRADED, COMMENTS = "lastmodifiedsubmission", "lastmodifiedgrade", "feedbackcomments"
ID_HEADINGS = ("idnumber", "username")
STUDENTS_HEADINGS = ("fullname", "emailaddress", "group", "onlinetext", *ID_HEADINGS)


def read(table: Table, column: str | None, titles: Sequence[str]) -> Gradebook | None:
    headings, body = [plain_heading(cell) for cell in table[0]], table[1:]
    in_english = {"identifier", "grade"} <= set(headings)
    if not body or not (in_english or _starts_with_participants(table)):
        return None
    if "scale" in headings:
        raise FileError("This assignment is graded on a scale. In Moodle, set it to use points.")
    places = {heading: headings.index(heading) for heading in headings}
    for heading, place in _by_position(headings, body).items():
        if not in_english or heading == "maximumgrade":
            places.setdefault(heading, place)
    chosen = places.get(plain_heading(column) if column else "grade")
    if chosen is None:
        raise FileError(f"Add --column with the heading of the grades: one of {listed(table[0])}.")

    def cell(row: list[str], heading: str) -> str:
        return row[places[heading]].strip() if heading in places else ""

    rows = []
    for row in body:
        if participant := PARTICIPANT.fullmatch(row[places.get("identifier", 0)].strip()):
            name, texts = cell(row, "fullname"), [each.strip() for each in row]
            ids = (*filter(EMAIL.fullmatch, texts), *(cell(row, each) for each in ID_HEADINGS))
            others = tuple(text for text in texts[1:chosen] if text not in (name, *ids))
            groups = (cell(row, "group"),) if in_english else others
            rows.append(Row(row, participant[1], name, ids, groups, cell(row, SUBMITTED)))
    maximum = next(filter(None, (cell(row, "maximumgrade") for row in body)), "")
    students = [places[heading] for heading in STUDENTS_HEADINGS if heading in places]
    return Gradebook(
        "Moodle",
        table,
        rows,
        chosen,
        out_of=maximum_in(maximum, table[0][chosen]),
        students_columns=students if in_english else [*range(chosen), *students],
        comment_column=places.get(COMMENTS),
        has_groups="group" in places,
    )


def _starts_with_participants(table: Table) -> bool:
    """Whether every row but the header starts with one and the same word, and then a number."""
    heading, *cells = (row[0].strip() for row in table)
    words = {cell.rstrip("0123456789") for cell in cells}
    is_header = not re.search(r"\d", heading)
    return is_header and len(words) == 1 and all(map(PARTICIPANT.fullmatch, cells))


def _by_position(headings: list[str], body: Table) -> dict[str, int]:
    """Where the columns seem to be, under their English headings, going by what is in them."""
    places: dict[str, int] = {}
    constant = [i for i in range(2, len(headings)) if _is_one_number(row[i] for row in body)]
    # If everyone has one grade already, that is constant too, and the maximum is the later one.
    if maximum := next((i for i in constant if i + 1 not in constant), None):
        places |= {"grade": maximum - 1, "maximumgrade": maximum}
    # Under blind marking the status comes second, and a class has only a few of those.
    if maximum != 3 and headings[1] != "status" and 2 * len({row[1] for row in body}) > len(body):
        places["fullname"] = 1
    later = range(maximum or 0, len(headings))
    times = [i for i in later if all(TIME.fullmatch(row[i].strip()) for row in body)]
    if len(times) == 2:
        places |= {SUBMITTED: times[0], GRADED: times[1]}
        if times[1] - times[0] > 1:
            places["onlinetext"] = times[0] + 1
        if times[1] + 1 < len(headings):
            places[COMMENTS] = times[1] + 1
    return places


def _is_one_number(cells: Iterable[str]) -> bool:
    values = {cell.strip() for cell in cells}
    return len(values) == 1 and bool(re.fullmatch(r"\d{1,6}([.,]\d+)?", values.pop()))
