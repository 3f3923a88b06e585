"""Moodle's grading worksheet: a row a participant, for one assignment.

Moodle translates the headings, but keeps the columns in this order. Those in brackets may be
missing: identifier, [name, email and other ids], status, [opens, due, cut-off], [group], grade,
maximum grade, ..., time of the submission, [online text], time of the grade, [feedback comments].
"""

import re
from datetime import datetime
from functools import cache

from katas.files.errors import FileError, UsageError, quoted
from katas.files.extras import needing_extra
from katas.grading.gradebooks.gradebook import Gradebook, Row, maximum_in
from katas.grading.intake.submission import Submission, listed
from katas.grading.spreadsheets import Table, plain_heading

PARTICIPANT = re.compile(r"([^\W\d_][^\d@]*?)(\d+)")  # "Participant 12", in any language.
CLOCK = re.compile(r"\d[:.h]\d\d")
TIME = re.compile(rf".*\d{{4}}.*{CLOCK.pattern}.*")
EMAIL = re.compile(r"\S+@\S+")
DRAFT = re.compile(r"(Draft|Entwurf|Brouillon|Borrador|Rascunho|Bozza|Concept|Utkast) \(")
# A spreadsheet writes 3 November as 03/11 or as 11/03, depending on its country.
DAY_OR_MONTH_FIRST = re.compile(r"\b(0?[1-9]|1[0-2])([-./])(?!0?\1\2)(0?[1-9]|1[0-2])\2\d{2,4}\b")

# The English headings, as `plain_heading` gives them.
SUBMITTED, COMMENTS = "lastmodifiedsubmission", "feedbackcomments"
ID_HEADINGS = ("idnumber", "username")
STUDENTS_HEADINGS = ("fullname", "emailaddress", "group", "onlinetext", *ID_HEADINGS)


def read(table: Table, column: str | None) -> Gradebook | None:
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
            found = Row(row, participant[2], name, ids, groups, cell(row, SUBMITTED))
            # A status is like `Submitted - Extension granted until: Friday, 20 November 2026, ...`.
            for status in [cell(row, "status")] if in_english else others:
                found.is_draft |= bool(DRAFT.match(status))
                labelled = re.findall(r"[^\W\d]\s?[:：]\s*(.+?)(?= - |$)", status)
                found.deadlines += filter(CLOCK.search, labelled)
            found.deadlines += [cell(row, "duedate")]
            rows.append(found)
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
    )


def add_times(student: Submission, row: Row) -> None:
    """Give the student their extensions, and the time that Moodle's download lacks."""
    student.extensions += [_time(row, text) for text in row.deadlines if text.strip("-'")]
    if student.system == "Moodle" and row.submitted.strip("-'"):
        student.attempts[-1].time = _time(row, row.submitted)
        student.unclear_time = ""


def _time(row: Row, text: str) -> datetime:
    if (found := _parsed(text[:100])) is None or DAY_OR_MONTH_FIRST.search(text):
        raise UsageError(
            f"In the gradebook, {row.label} has {quoted(text)}, which is not a clear date and "
            "time. Export the worksheet again, or write it like 2026-11-13 23:26."
        )
    return found


@cache
def _parsed(text: str) -> datetime | None:
    """In whatever language it is."""
    with needing_extra("grading", "Reading Moodle's times"):
        from dateparser.date import DateDataParser

    parser = DateDataParser(
        settings={
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "RETURN_TIME_AS_PERIOD": True,
        }
    )
    found = parser.get_date_data(text)
    return found.date_obj if found.period == "time" else None


def _starts_with_participants(table: Table) -> bool:
    """Whether every row but the header starts with one and the same word, and then a number."""
    heading, *matches = (PARTICIPANT.fullmatch(row[0].strip()) for row in table)
    return not heading and all(matches) and len({match and match[1] for match in matches}) == 1


def _by_position(headings: list[str], body: Table) -> dict[str, int]:
    """Where the columns are, under their English headings, going by what is in them."""
    columns = [{cell.strip() for cell in cells} for cells in zip(*body, strict=True)]
    dated = [i for i, cells in enumerate(columns) if all(map(TIME.fullmatch, cells - {"", "-"}))]
    numbers = [i for i, cells in enumerate(columns) if re.fullmatch(r"[\d.,]+", " ".join(cells))]
    times = [i for i in dated if "" not in columns[i]]
    # A group or a grade may be one number for everyone too, but those come before the maximum.
    maximum = max((i for i in numbers if 2 <= i < max(times, default=len(columns))), default=0)
    if not maximum:
        return {}
    places = {"grade": maximum - 1, "maximumgrade": maximum}
    if (dates := [i for i in dated if i < maximum - 1][-3:])[2:] and dates[2] - dates[0] == 2:
        places["duedate"] = dates[1]
    # Under blind marking the status comes second, and a class has only a few of those.
    if maximum != 3 and headings[1] != "status" and 2 * len(columns[1]) > len(body):
        places["fullname"] = 1
    if len(later := [i for i in times if i > maximum]) == 2:
        places[SUBMITTED] = later[0]
        if later[1] - later[0] > 1:
            places["onlinetext"] = later[0] + 1
        if later[1] + 1 < len(headings):
            places[COMMENTS] = later[1] + 1
    return places
