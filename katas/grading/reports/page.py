"""The reports that are made from templates: the class's page, and JUnit XML."""

import base64
import hashlib
import statistics
from collections import Counter
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from katas.grading.gradebooks.filling import Filling
from katas.grading.marks import OUTCOMES, Grades
from katas.grading.reports.common_mistakes import common_mistakes
from katas.grading.reports.feedback import arithmetic, comments
from katas.pack.html_pages import lesson_html
from katas.terminal.lines import printable

TEMPLATES = Path(__file__).parent / "templates"

BANDS = [*(f"{low}–{low + 9}" for low in range(0, 100, 10)), "100"]

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["image", "link"])
_JINJA = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
_JINJA.filters["sentence"] = cache(lambda text: Markup(_MARKDOWN.renderInline(printable(text))))


def junit_xml(grades: Grades) -> str:
    """A suite for each student, and in it a case for each kata."""
    statuses = [mark.status for student in grades.students for mark in student.marks]
    xml = _JINJA.get_template("junit.xml").render(grades=grades, statuses=statuses)
    return xml.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")  # XML cannot hold these.


def report_html(grades: Grades, filling: Filling | None) -> str:
    """One file that asks nothing of any other file or host."""
    counts = Counter(min(int(percent // 10), 10) for percent in grades.percents)
    taught = common_mistakes(grades)
    columns = list(zip(*(student.marks for student in grades.students), strict=True))
    # The page's policy lets this script run, and no other.
    script = (TEMPLATES / "report.js").read_text("utf-8")
    return _JINJA.get_template("report.html").render(
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        arithmetic=arithmetic,
        comments=comments,
        grades=grades,
        filling=filling,
        places={student.id: place for place, student in enumerate(grades.students, start=1)},
        mean=statistics.mean(grades.percents or [0]),
        median=statistics.median(grades.percents or [0]),
        spread=[(band, counts[index]) for index, band in enumerate(BANDS)],
        tallest=max(counts.values(), default=1),
        lessons=taught,
        walkthroughs={k: Markup(lesson_html(k)) for k in sorted({each.kata for each in taught})},
        averages=[
            100 * statistics.fmean([m.share for m in c if not m.held] or [0]) for c in columns
        ],
        outcomes=[Counter(mark.outcome for mark in column) for column in columns],
        outcome_names=list(OUTCOMES.values()),
    )
