"""What to teach again tomorrow: the mistakes that the most students share."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from katas.grading.marks import Grades, Mark, Student
from katas.locations import SITE_CONFIG
from katas.pack.course import Kata
from katas.verdict.blocks import Block, Listing, failure_blocks
from katas.verdict.data import Status

MOST_LESSONS = 10


@dataclass(frozen=True)
class CommonMistake:
    """`title` is a known mistake's sentence, or else the first rule that these students broke."""

    kata: Kata
    title: str
    students: list[Student]
    example: list[Block]
    task: int | None


def common_mistakes(grades: Grades) -> list[CommonMistake]:
    """The most common first. Of two that tie, the earlier kata's comes first."""
    shared: dict[tuple[Kata, str], list[tuple[Student, Mark]]] = defaultdict(list)
    for student in grades.students:
        for mark in student.marks:
            if mark.status is Status.FAILED:
                title = mark.mistake or f"Broken rule: {mark.broken[0] if mark.broken else ''}."
                shared[mark.kata, title].append((student, mark))
    found = [
        CommonMistake(
            kata, title, [student for student, _ in cases], _example(cases[0][1]), cases[0][1].task
        )
        for (kata, title), cases in shared.items()
    ]
    found.sort(key=lambda lesson: (-len(lesson.students), lesson.kata, lesson.title))
    return found[:MOST_LESSONS]


def teaching_part(kata: Kata) -> str:
    """A kata's walkthrough in Markdown, up to its tasks, so that it gives no solution away."""
    page = SITE_CONFIG.parent / "docs" / "katas" / f"{kata.slug}.md"
    if not page.is_file():
        return kata.introduction
    before_tasks = page.read_text("utf-8").partition(f"{kata.slug}/task.md")[0]
    text = before_tasks.rpartition("\n## ")[0].partition("\n")[2]
    text = re.sub(r"(?m)^ *(<!--.*-->|--8<--.*)\n", "", text)
    text = re.sub(r"</?span\b[^>]*>", "", text)  # The site draws these as cards.
    return re.sub(r"!?\[([^]\n]+)\]\([^)\s]*(?:\.md|\.svg|\.png|#|http)[^)\s]*\)", r"\1", text)


def _example(mark: Mark) -> list[Block]:
    """One student's failure, without the sentence that is the title."""
    if mark.failure is None:
        return [Listing(tuple(text.splitlines())) for text in mark.private_failures[:1]]
    untitled = replace(mark.failure, mistake=None, explanation="")
    return failure_blocks(untitled if mark.mistake else mark.failure)
