"""The times in a Moodle worksheet, which its download does not have."""

import re

from dateparser.date import DateDataParser

from katas.files.errors import UsageError, quoted
from katas.grading.gradebooks.matching import Matching
from katas.grading.intake.layouts import Download

# A spreadsheet writes 3 November as 03/11 or as 11/03, depending on its country.
DAY_OR_MONTH_FIRST = re.compile(r"\b(0?[1-9]|1[0-2])([-./])(?!0?\1\2)(0?[1-9]|1[0-2])\2\d{2,4}\b")


def add_times(download: Download, matching: Matching) -> None:
    """Give each student who has no time the one in their row, in whatever language it is."""
    parser = DateDataParser(
        settings={
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "RETURN_TIME_AS_PERIOD": True,
        }
    )
    for student in download.submissions:
        row, latest = matching.rows.get(student.id), student.attempts[-1]
        if row and not latest.time and row.submitted.strip("-'"):
            found = parser.get_date_data(row.submitted[:100])
            if found.period != "time" or DAY_OR_MONTH_FIRST.search(row.submitted):
                raise UsageError(
                    f"In the gradebook, {row.label} handed in at {quoted(row.submitted)}, which is "
                    "not a clear date and time. Export the worksheet again, or write it like "
                    "2026-11-13 23:26."
                )
            latest.time = found.date_obj
