"""What to teach again tomorrow: the mistakes that the most students share."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from katas.grading.marks import Grades, Mark, Student
from katas.pack.course import Kata
from katas.verdict.blocks import Block, Listing, failure_blocks
from katas.verdict.data import Cause, Status
from katas.verdict.values import clipped

MOST_LESSONS = 12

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
    """`title` is a cause, a known mistake's sentence, or else the case that goes wrong."""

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
            title + _shared_case([mark for _, mark in cases], title),
            [student for student, _ in cases],
            _example(cases[0][1]),
            None if title in CAUSES.values() else cases[0][1].verdict.task,
        )
        for (kata, title), cases in shared.items()
    ]
    found.sort(key=lambda lesson: (-len(lesson.students), lesson.kata, lesson.title))
    return found[:MOST_LESSONS]


def _title(mark: Mark) -> str:
    """What students must share to be one lesson: a cause, or else the case that goes wrong."""
    failure = mark.verdict.failure
    if failure is None:
        return f"Broken rule: {''.join(mark.broken[:1])}."
    if failure.mistake:
        return failure.mistake
    if failure.topic and failure.cause is not Cause.PRINTS:
        where = f" in `{failure.function}`" if failure.function else ""
        return f"{failure.topic[0].upper()}{failure.topic[1:]}{where}."
    case = failure.case.rpartition("\n")[2]
    wrong = f"A wrong result for `{clipped(case, 70)}`." if case else "The code does not run."
    return CAUSES.get(failure.cause, wrong)


def _shared_case(marks: list[Mark], title: str) -> str:
    failures = [mark.verdict.failure for mark in marks if mark.verdict.failure]
    cases = Counter(f.case for f in failures if f.topic and not f.mistake and "\n" not in f.case)
    for case, count in cases.most_common(1):
        if count > 1 and case and case not in title:
            return f" {'All' if count == len(marks) else count} of them fail `{clipped(case, 70)}`."
    return ""


def _example(mark: Mark) -> list[Block]:
    """One student's failure, without the sentence that is the title."""
    if (failure := mark.verdict.failure) is None:
        return [Listing(tuple(text.splitlines())) for text in mark.private_failures[:1]]
    untitled = replace(failure, mistake=None, explanation="")
    return failure_blocks(untitled if _title(mark) == failure.mistake else failure)
