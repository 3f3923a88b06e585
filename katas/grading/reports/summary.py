"""What the terminal says when a run is over."""

import statistics
import textwrap
from collections import Counter
from pathlib import Path

from katas.grading.gradebooks.filling import Filling
from katas.grading.intake.submission import counted, listed
from katas.grading.marks import OUTCOMES, Grades
from katas.grading.reports import folder
from katas.grading.reports.common_mistakes import common_mistakes
from katas.terminal.lines import Line, prose_lines

MOST_LESSONS = 3
MOST_ITEMS = 10


def summary(
    grades: Grades, filling: Filling | None, out: Path, earlier: list[str], width: int
) -> list[Line]:
    """`earlier` are notes about the last run in the same folder."""

    def section(title: str, items: list[str]) -> list[Line]:
        if items[MOST_ITEMS:]:
            items = [*items[:MOST_ITEMS], f"And {len(items) - MOST_ITEMS} more, in the report."]
        # One line an item, so that a name with a line end in it cannot pass for more of our text.
        texts = (f"- {textwrap.shorten(item, 1000)}" for item in items)
        lines = [line for text in texts for line in prose_lines(text, "note", width)]
        return [Line(), Line(title, "waiting"), *lines] if items else []

    students, percents = grades.students, grades.percents
    held = [f"{student.label}: {student.held}" for student in students if student.held]
    reused = sum(student.is_unchanged for student in students if not student.held)
    count = f"Graded {counted(len(percents), 'student')}"
    count += f", {reused} of them unchanged since an earlier run" if reused else ""
    median = f", the median is {statistics.median(percents):.0f}%" if percents else ""
    teach = [
        f"{len(lesson.students)} in {lesson.kata}: {lesson.title}"
        for lesson in common_mistakes(grades)[:MOST_LESSONS]
    ]
    concerns = [f"{student.label}: {text}" for student in students for text in student.concerns]
    files = [name for name in (*folder.REPORTS[:-1], "feedback/") if (out / name).exists()]
    return [
        *section(f"Held, with no mark: {counted(len(held), 'student')}", held)[1:],
        *([Line()] if held else []),
        Line(f"{count}.", "passed"),
        Line(f"Read as: {grades.system}. Out of {grades.max_score}{median}."),
        Line(),
        *_by_kata(grades),
        *section("Teach again", teach),
        *section("To look at", [*grades.notes, *concerns]),
        *section("Copying", [grades.compared, *_alike(grades)]),
        *section("Late work and adjustments", _changes(grades)),
        *section("Gradebook", filling.sentences(listed) if filling else []),
        *section("Confinement", [grades.confinement]),
        *section("From the last run", earlier),
        Line(),
        Line(f"Open {out / folder.REPORT}"),
        Line(f"Beside it: {', '.join(files)}"),
    ]


def _alike(grades: Grades) -> list[str]:
    """Copies of one solution are bound to be like each other, which need not be said as well."""
    labels = {student.id: student.label for student in grades.students}
    copies = {(g.kata, id_) for g in grades.alike if g.published for id_ in g.students}
    return [
        f"{group.kata}: {listed(map(labels.get, group.students), '; ')}, "
        f"like {group.published or 'each other'}"
        for group in grades.alike
        if group.published or not {(group.kata, id_) for id_ in group.students} <= copies
    ]


def _changes(grades: Grades) -> list[str]:
    late = [
        f"{student.label} by {counted(student.lateness.days, 'day')}"
        for student in grades.students
        if student.lateness and student.lateness.days and not student.held
    ]
    adjusted = [student.label for student in grades.students if student.adjustments]
    lists = {"Late": late, "Adjusted": adjusted}
    return [f"{title}: {listed(names, '; ')}." for title, names in lists.items() if names]


def _by_kata(grades: Grades) -> list[Line]:
    lines = [Line(" " * 22 + "  ".join(OUTCOMES.values()))]
    for index, rubric in enumerate(grades.rubrics):
        counts = Counter(student.marks[index].status for student in grades.students)
        cells = (f"{counts[status]:>{len(words)}}" for status, words in OUTCOMES.items())
        lines.append(Line(f"  {rubric.kata!s:<20}{'  '.join(cells)}"))
    return lines
