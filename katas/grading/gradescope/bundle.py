"""The zip to upload: two scripts, the assignment, its private tests, its pack and our own code."""

import zipfile
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement

from katas.files.archive_writing import files_in, zip_bytes
from katas.files.errors import UsageError
from katas.files.writing import write_bytes
from katas.grading.assignment import VERSION, Assignment
from katas.grading.intake.submission import Attempt, Download, Submission
from katas.grading.marking.run import grade_class
from katas.grading.marking.store import Store
from katas.pack import settings
from katas.pack.course import Course
from katas.pack.package import package_files

SCRIPTS = ("setup.sh", "run_autograder")


def write_bundle(out: Path, assignment: Assignment) -> tuple[Path, float]:
    """Returns where the zip is, and the assignment's maximum score."""
    path = out / "autograder.zip" if out.is_dir() else out
    if path.exists() and not _is_ours(path):
        raise UsageError(f"{path} is not from `kata gradescope`. Choose another name with --out.")
    # Grading nobody proves the limits and the private tests now, and not at a student's expense.
    nobody = Download("Gradescope", [Submission("nobody", "nobody", [Attempt([])])])
    max_score = grade_class(nobody, assignment, Store(None)).max_score

    # A checkout on Windows may have given the scripts line ends that bash would refuse.
    files = {name: Path(__file__).with_name(name).read_text("utf-8").encode() for name in SCRIPTS}
    files |= _assignment_files(assignment) | _pack_files(assignment.course) | _our_code()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, zip_bytes(files, executable=SCRIPTS))
    return path, max_score


def _is_ours(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "packages/katas/").exists()


def _our_code() -> dict[str, bytes]:
    """The code that is running now, so that Gradescope grades just as this machine does."""
    needed = [
        f"{library.name}{library.specifier}"
        for library in map(Requirement, requires("blackjack-katas") or ())
        if not library.marker or library.marker.evaluate({"extra": "grading"})
    ]
    files = {f"packages/{path}": content for path, content in package_files().items()}
    return files | {"requirements.txt": "\n".join([*needed, ""]).encode()}


def _pack_files(course: Course) -> dict[str, bytes]:
    """The whole pack. Students never see the zip."""
    files = {f"course/{settings.FILE}": (course.path / settings.FILE).read_bytes()}
    for kata in course:
        files |= files_in(kata.folder, f"course/{kata.slug}")
        if kata.solution:
            files[f"course/solutions/{kata.filename}"] = kata.solution.content
    return files


def _assignment_files(assignment: Assignment) -> dict[str, bytes]:
    """The assignment written out again, with its private files at paths inside the zip."""
    katas = assignment.katas
    private = {
        kata.name: {f"private/{kata.name}/{suite.path.name}": suite.content for suite in suites}
        for kata, suites in assignment.private.items()
        if kata in katas
    }
    values: dict[str, object] = {
        "version": VERSION,
        "katas": [kata.name for kata in katas],
        "seed": assignment.seed,
        "weights": {k.name: weight for k, weight in assignment.weights.items() if k in katas},
        "limits": {name: getattr(assignment.limits, name) for name in settings.LIMITS},
        "private": {name: list(suites) for name, suites in private.items()},
    }
    if deadline := assignment.deadline:
        values |= {"due": deadline.due, "late_percent_per_day": deadline.percent_per_day}
        values |= {"timezone": deadline.zone, "extensions": deadline.extensions}
    files = {path: content for suites in private.values() for path, content in suites.items()}
    return {"assignment.toml": settings.format_toml(values).encode(), **files}
