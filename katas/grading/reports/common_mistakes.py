"""What to teach again tomorrow: the mistakes that the most students share."""

from collections import defaultdict
from dataclasses import dataclass, replace

from katas.grading.marks import Grades, Mark, Student
from katas.pack.course import Kata
from katas.verdict.blocks import Block, Listing, failure_blocks
from katas.verdict.data import Cause, Status

MOST_LESSONS = 10

# Whichever rule these break first, they are one lesson.
CAUSES = {
    Cause.STOPPED: "The code never finishes: a loop does not end, or it takes far too long.",
    Cause.EXITS: "The code ends the program with `exit()`, where it should `return`.",
    Cause.ASKS_FOR_INPUT: "The code asks for `input()`, where it should use its parameters.",
    Cause.PRINTS: "The code prints its answer, where it should `return` it.",
    Cause.RETURNS_NOTHING: "A function ends without returning its answer.",
    Cause.MISNAMED: "A function or a class is missing, or has another name than the task gives it.",
}


@dataclass(frozen=True)
class CommonMistake:
    """`title` is a cause, a known mistake's sentence, or else the first rule that they broke."""

    kata: Kata
    title: str
    students: list[Student]
    example: list[Block]
    task: int | None  # Whose idea to teach again. A cause has nothing to do with any.


def common_mistakes(grades: Grades) -> list[CommonMistake]:
    """The most common first. Of two that tie, the earlier kata's comes first."""
    shared: dict[tuple[Kata, str], list[tuple[Student, Mark]]] = defaultdict(list)
    for student in grades.students:
        for mark in student.marks:
            if mark.status is Status.FAILED or mark.verdict.cause in CAUSES:
                title = _title(mark)
                shared[mark.kata, title].append((student, mark))
    found = [
        CommonMistake(
            kata,
            title,
            [student for student, _ in cases],
            _example(cases[0][1]),
            None if title in CAUSES.values() else cases[0][1].verdict.task,
        )
        for (kata, title), cases in shared.items()
    ]
    found.sort(key=lambda lesson: (-len(lesson.students), lesson.kata, lesson.title))
    return found[:MOST_LESSONS]


def _title(mark: Mark) -> str:
    cause = CAUSES.get(mark.verdict.cause or Cause.OTHER)
    return cause or mark.verdict.mistake or f"Broken rule: {''.join(mark.broken[:1])}."


def _example(mark: Mark) -> list[Block]:
    """One student's failure, without the sentence that is the title."""
    if (failure := mark.verdict.failure) is None:
        return [Listing(tuple(text.splitlines())) for text in mark.private_failures[:1]]
    untitled = replace(failure, mistake=None, explanation="")
    return failure_blocks(untitled if _title(mark) == failure.mistake else failure)
