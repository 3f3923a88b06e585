"""The results folder: which file is which, and writing them all without losing anything.

A file of an earlier run is never written over or deleted. If this run would change it, or no
longer has it, it is moved to `earlier/<number>/`.
"""

from pathlib import Path

from katas.files.errors import UsageError
from katas.files.output_folder import edited_files, read_record, update_folder
from katas.files.writing import format_json
from katas.grading.earlier_runs import RESULTS, Run
from katas.grading.gradebooks.filling import Filling, gradebook_csv
from katas.grading.gradebooks.gradebook import Gradebook
from katas.grading.intake.submission import listed
from katas.grading.marks import Grades
from katas.grading.reports import tables
from katas.grading.reports.feedback import feedback, feedback_zip, file_names
from katas.grading.reports.page import junit_xml, report_html

GRADES, JUNIT, REPORT = "grades.csv", "junit.xml", "report.html"
GRADEBOOK, FEEDBACK_ZIP, VERDICTS = "gradebook-filled.csv", "feedback.zip", ".verdicts.jsonl"
REPORTS = (GRADEBOOK, GRADES, RESULTS, JUNIT, FEEDBACK_ZIP, REPORT)


def check_before_grading(out: Path, inputs: list[Path], last: Run | None) -> None:
    """Refuse now if `out` is no place for results."""
    if out.exists() and not out.is_dir():
        raise UsageError(f"--out must be a folder, and {out} is a file.")
    for path in inputs:
        if path.resolve() == out.resolve():
            raise UsageError(
                f"--out is {path}, which is read. Give the results a folder of their own."
            )
        if path.resolve() in [(out / name).resolve() for name in REPORTS]:
            raise UsageError(f"{path} would be written over. Move it out of {out} first.")
    if not (last or read_record(out) or (out / VERDICTS).exists()):
        for path in filter(Path.exists, (out / name for name in REPORTS)):
            raise UsageError(
                f"{path} is not from `kata grade`, and would be written over. Move it, or choose "
                "another folder with --out."
            )


def reports(grades: Grades, book: Gradebook | None, filling: Filling | None) -> dict[str, bytes]:
    """Every file, by its path. results.json is last, so a new one means that the rest is there."""
    names = file_names(grades.students)
    texts = {each.id: feedback(each, grades) for each in grades.students}
    files = {names[id_]: text.encode() for id_, text in texts.items()}
    if packed := feedback_zip(grades, texts):
        files[FEEDBACK_ZIP] = packed
    if book:
        files[GRADEBOOK] = gradebook_csv(book)
    return files | {
        GRADES: tables.grades_csv(grades),
        JUNIT: junit_xml(grades).encode(),
        REPORT: report_html(grades, filling).encode(),
        RESULTS: format_json(tables.results(grades, names, filling)).encode(),
    }


def write_reports(out: Path, files: dict[str, bytes], last: Run | None = None) -> list[str]:
    """Returns what to tell the instructor about the files of the `last` run."""
    ours, edited = set(read_record(out)), edited_files(out)
    if last and not ours:  # The folder is from before there was a record.
        ours = {*REPORTS, *(student.feedback for student in last.students)}
    changes = update_folder(out, files, move={*files, *ours})
    notes = [f"Earlier files that differ are now in {changes.moved_to}"] if changes.moved else []
    if gone := [name for name in changes.moved if name not in files]:
        notes.append(f"This run did not make these again, so they are only there: {listed(gone)}.")
    if edited := [name for name in edited if name in changes.moved]:
        notes.append(
            f"You had edited {listed(edited)}. Your edits are kept there, and are not in the new "
            "files. To have a score or a comment in every run, put it in an --adjustments sheet."
        )
    return notes
