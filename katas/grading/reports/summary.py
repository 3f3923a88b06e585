"""What the terminal says when a run is over."""

import statistics
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from katas.grading.gradebooks.filling import Filling
from katas.grading.intake.submission import listed
from katas.grading.marks import OUTCOMES, Grades
from katas.grading.reports import folder
from katas.grading.reports.common_mistakes import common_mistakes
from katas.terminal.lines import Line, prose_lines
from katas.verdict.data import Status

MOST_LESSONS = 3
MOST_CONCERNS = 8


def summary(
    grades: Grades, filling: Filling | None, out: Path, earlier: list[str], width: int
) -> list[Line]:
    """`earlier` are notes about the last run in the same folder."""

    def section(title: str, items: list[str]) -> list[Line]:
        # One line an item, so that a name with a line end in it cannot pass for more of our text.
        texts = (f"- {' '.join(item.split())}" for item in items)
        lines = [line for text in texts for line in prose_lines(text, "note", width)]
        return [Line(), Line(title, "waiting"), *lines] if items else []

    students = grades.students
    median = statistics.median(student.percent for student in students)
    reused = sum(student.is_unchanged for student in students)
    unchanged = f", {reused} of them unchanged since an earlier run" if reused else ""
    teach = [
        f"{len(lesson.students)} in {lesson.kata}: {lesson.title}"
        for lesson in common_mistakes(grades)[:MOST_LESSONS]
    ]
    concerns = [f"{student.name}: {text}" for student in students for text in student.concerns]
    labels = {student.id: student.label for student in students}
    # Copies of one solution are bound to be like each other, which need not be said as well.
    copies = {(g.kata, id_) for g in grades.alike if g.published for id_ in g.students}
    alike = [
        f"{group.kata}: {listed(map(labels.get, group.students), '; ')}"
        + (f", like {group.published}" if group.published else "")
        for group in grades.alike
        if group.published or not {(group.kata, id_) for id_ in group.students} <= copies
    ]
    names = (folder.GRADEBOOK, folder.GRADES, folder.RESULTS, folder.JUNIT, folder.FEEDBACK_ZIP)
    files = [*(name for name in names if (out / name).exists()), f"{folder.FEEDBACK}/"]
    return [
        Line(f"Graded {len(students)} student{'s' * (len(students) != 1)}{unchanged}.", "passed"),
        Line(f"Read as: {grades.system}. Out of {grades.max_score}, the median is {median:.0f}%."),
        Line(),
        *_by_kata(grades),
        *section("Teach again", teach),
        *section("To look at", [*_first(grades.notes), *_first(concerns), *_nobody_did(grades)]),
        *section("Much alike, and side by side in the report", _first(alike)),
        *section("Late work and adjustments", list(_changes(grades))),
        *section("Gradebook", filling.summary(listed) if filling else []),
        *section("Confinement", [grades.confinement]),
        *section("From the last run", earlier),
        Line(),
        Line(f"Open {out / folder.REPORT}"),
        Line(f"Beside it: {', '.join(files)}"),
    ]


def _changes(grades: Grades) -> Iterator[str]:
    late = [
        f"{student.label} by {by.days} day{'s' * (by.days != 1)}"
        for student in grades.students
        if (by := student.lateness) and by.days
    ]
    if late:
        yield f"Late: {listed(late, '; ')}."
    if adjusted := [student.label for student in grades.students if student.adjustments]:
        yield f"Adjusted: {listed(adjusted, '; ')}."


def _first(items: list[str]) -> list[str]:
    more = len(items) - MOST_CONCERNS
    rest = [f"And {more} more, which are in the report."] if more > 0 else []
    return [*items[:MOST_CONCERNS], *rest]


def _by_kata(grades: Grades) -> list[Line]:
    lines = [Line(" " * 22 + "  ".join(OUTCOMES.values()))]
    for index, rubric in enumerate(grades.rubrics):
        counts = Counter(student.marks[index].status for student in grades.students)
        cells = (f"{counts[status]:>{len(words)}}" for status, words in OUTCOMES.items())
        lines.append(Line(f"  {rubric.kata!s:<20}{'  '.join(cells)}"))
    return lines


def _nobody_did(grades: Grades) -> list[str]:
    started = {
        m.kata for s in grades.students for m in s.marks if m.status is not Status.NOT_STARTED
    }
    untouched = len(grades.rubrics) - len(started)
    if not (started and untouched):
        return []
    numbers = ",".join(str(kata.number) for kata in sorted(started))
    return [f"Nobody handed in {untouched} of the katas. To leave those out, add --katas {numbers}"]
