"""The results folder: which file is which, and writing them all without losing anything.

A file of an earlier run is never written over or deleted. If this run would change it, or no
longer has it, it is moved to `earlier/<number>/`.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from katas.files.errors import UsageError
from katas.files.writing import format_json, write_bytes, write_text
from katas.grading.gradebooks.filling import Filling, gradebook_csv
from katas.grading.gradebooks.gradebook import Gradebook
from katas.grading.intake.submission import listed
from katas.grading.marks import Grades
from katas.grading.reports import tables
from katas.grading.reports.feedback import feedback, file_names
from katas.grading.reports.feedback_zip import feedback_zip
from katas.grading.reports.junit import junit_xml
from katas.grading.reports.page import report_html

RESULTS, GRADES, JUNIT, REPORT = "results.json", "grades.csv", "junit.xml", "report.html"
GRADEBOOK, FEEDBACK, FEEDBACK_ZIP = "gradebook-filled.csv", "feedback", "feedback.zip"
EARLIER, VERDICTS, WRITTEN = "earlier", ".verdicts.jsonl", ".written.json"
REPORTS = (RESULTS, GRADES, JUNIT, REPORT, GRADEBOOK, FEEDBACK_ZIP)

WRITTEN_VERSION = 1


def check_before_grading(out: Path, download: Path, inputs: Iterable[Path]) -> None:
    """Refuse now if `out` is no place for results."""
    if out.resolve() == download.resolve():
        raise UsageError("--out is the folder of submissions. Give the results one of their own.")
    if out.exists() and not out.is_dir():
        raise UsageError(f"--out must be a folder, and {out} is a file.")
    for path in (download, *inputs):
        if path.resolve() in [(out / name).resolve() for name in REPORTS]:
            raise UsageError(f"{path} would be written over. Move it out of {out} first.")
    if not (out / VERDICTS).exists() and "students" not in _json_in(out / RESULTS):
        for path in filter(Path.exists, (out / name for name in REPORTS)):
            raise UsageError(
                f"{path} is not from `kata grade`, and would be written over. Move it, or choose "
                "another folder with --out."
            )


def reports(grades: Grades, book: Gradebook | None, filling: Filling | None) -> dict[str, bytes]:
    """Every file, by its path in the folder.

    results.json comes last, so whoever sees a new one knows that the rest is there.
    """
    names = file_names(grades.students)
    files = {f"{FEEDBACK}/{names[s.id]}": feedback(s, grades).encode() for s in grades.students}
    if packed := feedback_zip(grades):
        files[FEEDBACK_ZIP] = packed
    if book:
        files[GRADEBOOK] = gradebook_csv(book)
    return files | {
        GRADES: tables.grades_csv(grades),
        JUNIT: junit_xml(grades),
        REPORT: report_html(grades, filling).encode(),
        RESULTS: format_json(tables.results(grades, names, filling)).encode(),
    }


def write_reports(out: Path, files: dict[str, bytes]) -> list[str]:
    """Returns what to tell the instructor about the files of the last run."""
    written = _json_in(out / WRITTEN).get("files", {})
    (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
    ours = {*files, *written, *_feedback_in(_json_in(out / RESULTS)), *REPORTS}
    present = [*out.iterdir(), *(out / FEEDBACK).iterdir()]
    earlier = {path.relative_to(out).as_posix(): path for path in present if path.is_file()}
    digests = {name: _digest(path.read_bytes()) for name, path in earlier.items() if name in ours}
    new = {name: _digest(content) for name, content in files.items()}
    moving = sorted(name for name in digests if digests[name] != new.get(name))

    kept = next(path for n in count(1) if not (path := out / EARLIER / str(n)).exists())
    for name in moving:
        (kept / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).rename(kept / name)
    for name, content in files.items():
        if name in REPORTS and not (out / name).exists():
            write_bytes(out / name, content)
        elif not (out / name).exists():  # A thousand waits for the disk would buy nothing.
            (out / name).write_bytes(content)
    write_text(out / WRITTEN, format_json({"version": WRITTEN_VERSION, "files": new}))

    notes = [f"Earlier files that differ from this run's are now in {kept}"] if moving else []
    if gone := [name for name in moving if name not in files]:
        notes.append(f"This run did not make these again, so they are only there: {listed(gone)}.")
    if edited := [name for name in moving if written.get(name, digests[name]) != digests[name]]:
        notes.append(
            f"You had edited {listed(edited)}. Your edits are kept there, and are not in the new "
            "files. To have a score or a comment in every run, put it in an --adjustments sheet."
        )
    return notes


def had_adjustments(out: Path) -> bool:
    """Whether the last run in this folder was given any."""
    with suppress(KeyError, TypeError):
        return any(student["adjustments"] for student in _json_in(out / RESULTS)["students"])
    return False


def _feedback_in(results: dict[str, Any]) -> list[str]:
    with suppress(KeyError, TypeError):
        return [str(student["feedback"]) for student in results["students"]]
    return []


def _json_in(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(path.read_bytes()))
    return {}


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
