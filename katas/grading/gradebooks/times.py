"""The times and extensions in a Moodle worksheet, which its download does not have."""

import re
from datetime import datetime
from functools import cache

from katas.files.errors import UsageError, quoted
from katas.files.extras import needing_extra
from katas.grading.gradebooks.gradebook import Row
from katas.grading.gradebooks.matching import Matching
from katas.grading.intake.submission import Download

# A spreadsheet writes 3 November as 03/11 or as 11/03, depending on its country.
DAY_OR_MONTH_FIRST = re.compile(r"\b(0?[1-9]|1[0-2])([-./])(?!0?\1\2)(0?[1-9]|1[0-2])\2\d{2,4}\b")


def add_times(download: Download, matching: Matching) -> None:
    for student in download.submissions:
        if row := matching.rows.get(student.id):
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
