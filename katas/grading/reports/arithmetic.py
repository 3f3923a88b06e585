"""How a student's score came about, in sentences: the deadline, and the instructor's own say."""

from collections.abc import Iterator
from datetime import datetime

from katas.grading.marks import Student


def arithmetic(student: Student) -> Iterator[str]:
    """Nothing, if the score is simply what the rules earned and there is no deadline."""
    for mark in student.marks:
        if mark.given is not None:
            yield f"Your instructor set {mark.kata} to {mark.score}, in place of {mark.earned}."
    if late := student.lateness:
        due = f"Due {_written(late.due)}{', with your extension' if late.is_extended else ''}."
        if late.submitted is None:
            yield f"{due} The time of handing in is not known here, so nothing was taken off."
        else:
            days = f"{late.days} day{'s' * (late.days != 1)}"
            how = f"{days} late, counting each day begun" if late.days else "on time"
            yield f"{due} Handed in {_written(late.submitted.astimezone(late.due.tzinfo))}: {how}."
        if late.percent:
            yield (
                f"{days} at {late.percent_per_day:g}% a day takes off {late.percent:g}% of "
                f"{student.earned}, which is {student.penalty}. "
                f"{student.earned} - {student.penalty} = {student.after_penalty}."
            )
    if student.given is not None:
        before = student.after_penalty
        yield f"Your instructor set the total to {student.score}, in place of {before}."


def comments(student: Student) -> Iterator[str]:
    for row in student.adjustments:
        if row.comment:
            yield f"From your instructor{f', on {row.kata}' if row.kata else ''}: {row.comment}"


def _written(time: datetime) -> str:
    """A time with its zone, and with its seconds only if they could matter.

    >>> _written(datetime.fromisoformat("2026-11-13T23:59-05:00"))
    '2026-11-13 23:59 UTC-05:00'
    """
    clock = f"{time:%H:%M:%S}" if time.second else f"{time:%H:%M}"
    return f"{time:%Y-%m-%d} {clock} {time:%Z}"
