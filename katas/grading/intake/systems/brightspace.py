"""Brightspace's download: `11-900 - Ada Byron - Sep 24, 2026 926 PM` for each attempt."""

import re
from dataclasses import replace
from datetime import datetime

from katas.grading.intake.submission import Attempt, Submission, listed
from katas.grading.intake.systems.system import Matched, as_uploaded, grouped_by

NAME = re.compile(
    r"(?s)(?P<id>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<time>[^-]*\d{4} [^-]*?)(?: ?- (?P<file>.+))?"
)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SCHOOLS_NUMBER = re.compile(r"\b[A-Za-z]?\d{5,}\b")  # Some schools put it after the name.


def read(matched: Matched) -> list[Submission]:
    # Should one number ever stand for two names, those are still two people.
    return [
        Submission(id_, name, _attempts(own), other_ids=SCHOOLS_NUMBER.findall(name))
        for id_, numbered in grouped_by("id", matched).items()
        for name, own in grouped_by("name", numbered).items()
    ]


def _attempts(own: Matched) -> list[Attempt]:
    by_time = grouped_by("time", own)
    try:
        return [Attempt(as_uploaded(by_time[t]), _time(t)) for t in sorted(by_time, key=_time)]
    except ValueError:
        entries = as_uploaded(own)
        if len(by_time) > 1:
            fault = f"is from one of several attempts, in no clear order: {listed(by_time)}"
            entries = [replace(entry, fault=fault) for entry in entries]
        return [Attempt(entries)]


def _time(text: str) -> datetime:
    """The time in a folder's name.

    >>> print(_time("Sep 24, 2024 926 PM"))
    2024-09-24 21:26:00
    """
    match = re.fullmatch(r"(.+?),? (\d{4}) (\d{1,2})[:_]?(\d\d)\s?([AP]M)?", text)
    day, month = (re.search(kind, match[1] if match else "") for kind in (r"\d+", "[A-Za-z]{3}"))
    if not (match and day and month):
        raise ValueError(text)
    hour = int(match[3]) % 12 + 12 * (match[5] == "PM") if match[5] else int(match[3])
    number = MONTHS.index(month[0].lower()) + 1
    return datetime(int(match[2]), number, int(day[0]), hour, int(match[4]))
