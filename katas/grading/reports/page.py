"""The class report: one HTML file that asks nothing of any other file or host."""

import base64
import hashlib
import statistics
from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from katas.grading.gradebooks.filling import Filling
from katas.grading.marks import OUTCOMES, Grades, Mark
from katas.grading.reports.arithmetic import arithmetic, comments
from katas.grading.reports.common_mistakes import common_mistakes
from katas.pack.html_pages import lesson_html
from katas.terminal.lines import printable
from katas.verdict.data import Status

TEMPLATES = Path(__file__).parent / "templates"

BANDS = [*(f"{low}–{low + 9}" for low in range(0, 100, 10)), "100"]


def report_html(grades: Grades, filling: Filling | None) -> str:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["image", "link"])
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {
        "sentence": lambda text: Markup(markdown.renderInline(printable(text))),
        "shade": _shade,
    }
    percents = [student.percent for student in grades.students]
    counts = Counter(min(int(percent // 10), 10) for percent in percents)
    taught = common_mistakes(grades)
    columns = list(zip(*(student.marks for student in grades.students), strict=True))
    # The page's policy lets this script run, and no other.
    script = (TEMPLATES / "report.js").read_text("utf-8")
    return environment.get_template("report.html").render(
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        arithmetic=arithmetic,
        comments=comments,
        grades=grades,
        filling=filling,
        places={student.id: place for place, student in enumerate(grades.students, start=1)},
        mean=statistics.mean(percents),
        median=statistics.median(percents),
        spread=[(band, counts[index]) for index, band in enumerate(BANDS)],
        tallest=max(counts.values()),
        lessons=taught,
        walkthroughs={k: Markup(lesson_html(k)) for k in sorted({each.kata for each in taught})},
        averages=[100 * statistics.mean(mark.share for mark in column) for column in columns],
        outcomes=[Counter(mark.outcome for mark in column) for column in columns],
        outcome_names=list(OUTCOMES.values()),
    )


def _shade(mark: Mark) -> str:
    """A cell's class in the heat map. Wrong work has four shades, by how much of it holds."""
    if mark.status is Status.FAILED:
        return f"wrong{min(int(mark.share * 4), 3)}"
    return mark.status.value
