"""What `run_autograder` runs: one submission in, Gradescope's results.json out."""

import json
import sys
import time
from datetime import datetime
from pathlib import Path
from typing import Any

from katas.checking.workers.confinement import keep_from_other_users
from katas.files.archive_reading import RefusedError
from katas.files.errors import UsageError
from katas.files.writing import format_json, write_text
from katas.grading.assignment import Assignment, read_assignment
from katas.grading.intake.download import list_files
from katas.grading.intake.submission import Attempt, Download, Submission
from katas.grading.marking.run import grade_class
from katas.grading.marking.store import Store
from katas.grading.marks import Grades, rounded
from katas.grading.reports.feedback import about_one_kata, about_the_files, arithmetic
from katas.pack.course import load_course
from katas.terminal.lines import printable
from katas.verdict.data import Status

NOT_GRADED = "Not fully graded, so this score is no mark. Hand in again, or tell your instructor."
UNFINISHED = "The autograder did not finish. Please tell your instructor."


def run(root: Path) -> int:
    """Grade `root/submission`, and return the exit status."""
    began, results = time.monotonic(), root / "results" / "results.json"
    results.parent.mkdir(exist_ok=True)
    write_text(results, format_json({"score": 0, "output": UNFINISHED}))
    try:
        source = root / "source"
        pack, settings = source / "course", source / "assignment.toml"
        keep_from_other_users(results.parent, pack, settings, source / "private")
        course = load_course(pack)
        assignment = read_assignment(settings, course)
        download = Download("Gradescope", [_submission(root, assignment)])
        grades = grade_class(download, assignment, Store(None), own_machine=False)
    except (UsageError, RefusedError, OSError) as error:
        print(f"kata: {printable(str(error))}", file=sys.stderr)  # Only the instructor sees this.
        return 2
    [student] = grades.students
    private = [failure for mark in student.marks for failure in mark.private_failures]
    held = [f"Held: {student.held}"] if student.held else []
    print(printable("\n\n".join([*held, *student.flags, *private])))
    seconds = round(time.monotonic() - began)
    write_text(results, format_json(gradescope_results(grades) | {"execution_time": seconds}))
    return 0


def _submission(root: Path, assignment: Assignment) -> Submission:
    """A group has one score here, so it gets the latest of its members' extensions."""
    attempt = Attempt(list_files(root / "submission"))
    student, path = Submission("student", "student", [attempt]), root / "submission_metadata.json"
    if assignment.deadline and path.is_file():
        metadata = json.loads(path.read_bytes())
        attempt.time = datetime.fromisoformat(metadata["created_at"])
        users = metadata.get("users", ())
        student.other_ids = [str(u[key]) for u in users for key in ("sid", "email") if u.get(key)]
        own = ((user.get("assignment") or {}).get("due_date") for user in users)
        student.extensions += map(datetime.fromisoformat, filter(None, own))
        assignment.deadline.give_extensions(Download("Gradescope", [student]))
    return student


def gradescope_results(grades: Grades) -> dict[str, Any]:
    [student] = grades.students
    tests = [
        {
            "name": f"{mark.kata}: {mark.outcome}",
            "number": mark.kata.label,
            "score": mark.score or 0,
            "max_score": mark.rubric.max_score,
            "status": "passed" if mark.status is Status.PASSED else "failed",
            "output": printable(about_one_kata(mark)),
            "output_format": "text",
            "visibility": "visible",
        }
        for mark in student.marks
    ]
    output = [*arithmetic(student), about_the_files(student), f"Confinement: {grades.confinement}"]
    if student.held:
        output.insert(0, f"{NOT_GRADED} {student.held}")
    return {
        # Gradescope takes no results without a score, so held work keeps what it has earned.
        "score": rounded(student.earned - student.penalty),
        "output": printable("\n\n".join(output)),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {
            "version": 1,
            "held": student.held,
            "flags": student.flags,
            "confinement": grades.confinement,
        },
        "tests": tests,
    }


if __name__ == "__main__":
    sys.exit(run(Path(sys.argv[1])))
