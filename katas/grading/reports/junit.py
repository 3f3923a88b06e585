"""JUnit XML: a suite for each student, and in it a case for each kata."""

import re
from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from katas.grading.marks import HELD, Grades, Mark, Student
from katas.terminal.lines import printable
from katas.verdict.data import Status

CHILDREN = {
    Status.FAILED: "failure",
    Status.ERROR: "error",
    Status.NOT_STARTED: "skipped",
    HELD: "error",
}


def junit_xml(grades: Grades) -> bytes:
    every_mark = (mark for student in grades.students for mark in student.marks)
    root = Element("testsuites", _counts(every_mark), name=_legal(grades.assignment.title))
    root.extend(_suite(student, grades.confinement) for student in grades.students)
    del root.attrib["skipped"]  # Jenkins' schema allows it only on a suite.
    indent(root)
    xml: bytes = tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"


def _suite(student: Student, confinement: str) -> Element:
    # The id is in every case's class name, because GitLab drops cases whose names repeat.
    who = _legal(student.label)
    suite = Element("testsuite", _counts(student.marks), name=who)
    properties = SubElement(suite, "properties")
    outcome = (HELD, student.held) if student.held else ("score", student.score)
    notes = [("note", note) for note in (*student.notes, *student.flags)]
    for name, value in [
        outcome,
        ("max_score", student.max_score),
        ("confinement", confinement),
        *notes,
    ]:
        SubElement(properties, "property", name=name, value=_legal(str(value)))
    for mark in student.marks:
        case = SubElement(suite, "testcase", classname=who, name=mark.kata.slug, time="0")
        if mark.status in CHILDREN:
            summary = f"{mark.outcome}: {mark.held or f'{mark.score} of {mark.rubric.max_score}'}"
            problem = SubElement(case, CHILDREN[mark.status], message=_legal(summary))
            problem.text = _legal("\n\n".join([mark.message, *mark.private_failures]))
    return suite


def _counts(marks: Iterable[Mark]) -> dict[str, str]:
    """No time is given, so that the same work always gives the same file."""
    statuses = Counter(mark.status for mark in marks)
    return {
        "tests": str(statuses.total()),
        "failures": str(statuses[Status.FAILED]),
        "errors": str(statuses[Status.ERROR] + statuses[HELD]),
        "skipped": str(statuses[Status.NOT_STARTED]),
        "time": "0",
    }


def _legal(text: str) -> str:
    """XML has no way to write a control character, or either of these two."""
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))
