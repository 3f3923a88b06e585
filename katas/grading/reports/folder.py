"""The results folder: which file is which, and writing them all."""

import json
from contextlib import suppress
from pathlib import Path

from katas.errors import UsageError
from katas.grading.gradebooks.filling import Filling, fill
from katas.grading.gradebooks.reading import Gradebook
from katas.grading.marks import Grades
from katas.grading.reports import tables
from katas.grading.reports.feedback import feedback, file_names
from katas.grading.reports.junit import junit_xml
from katas.grading.reports.page import report_html
from katas.grading.spreadsheets import csv_bytes
from reference_engine.files import format_json, write_bytes, write_text

RESULTS, GRADES, JUNIT, REPORT = "results.json", "grades.csv", "junit.xml", "report.html"
GRADEBOOK, FEEDBACK, VERDICTS = "gradebook-filled.csv", "feedback", ".verdicts.jsonl"


def claim(out: Path, download: Path, gradebook: Path | None) -> None:
    """Make the folder, and refuse now if writing in it would cost the instructor anything."""
    if out.resolve() == download.resolve():
        raise UsageError("--out is the folder of submissions. Give the results one of their own.")
    if out.exists() and not out.is_dir():
        raise UsageError(f"--out must be a folder, and {out} is a file.")
    for name in (GRADES, GRADEBOOK):
        if gradebook and gradebook.resolve() == (out / name).resolve():
            raise UsageError(f"{gradebook} would be written over. Move it out of {out} first.")
    if not (out / VERDICTS).exists():
        for name in (RESULTS, GRADES, JUNIT, REPORT, GRADEBOOK):
            if (out / name).exists() and _earlier_results(out) is None:
                raise UsageError(
                    f"{out / name} is not from `kata grade`, and would be written over. Move it, "
                    "or choose another folder with --out."
                )
    (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
    (out / VERDICTS).touch()


def write_reports(out: Path, grades: Grades, book: Gradebook | None) -> Filling | None:
    """results.json is written last, so whoever sees a new one knows that the rest is there."""
    names = file_names(grades.students)
    _clear_out_of_date(out, set(names.values()), keep_gradebook=book is not None)
    for student in grades.students:
        # These can be made again at any time, so a thousand waits for the disk would buy nothing.
        (out / FEEDBACK / names[student.id]).write_text(feedback(student, grades), "utf-8")
    filling = fill(book, grades) if book else None
    if book:
        write_bytes(out / GRADEBOOK, csv_bytes(book.rows))
    write_bytes(out / GRADES, csv_bytes(tables.grade_rows(grades)))
    write_bytes(out / JUNIT, junit_xml(grades))
    write_text(out / REPORT, report_html(grades, filling))
    write_text(out / RESULTS, format_json(tables.results(grades, names, filling)))
    return filling


def _clear_out_of_date(out: Path, current: set[str], *, keep_gradebook: bool) -> None:
    """Remove what the last run wrote and this one will not, which could be taken for new."""
    had_gradebook, names = _earlier_results(out) or (False, set())
    for name in names - current:
        (out / FEEDBACK / name).unlink(missing_ok=True)
    if had_gradebook and not keep_gradebook:
        (out / GRADEBOOK).unlink(missing_ok=True)


def _earlier_results(out: Path) -> tuple[bool, set[str]] | None:
    """Whether the last run filled in a gradebook, and the names of its feedback files."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        results = json.loads((out / RESULTS).read_bytes())
        names = {Path(student["feedback"]).name for student in results["students"]}
        return bool(results["gradebook"]), {name for name in names if name.endswith(".txt")}
    return None
