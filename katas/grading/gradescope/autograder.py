"""What `run_autograder` runs: one submission in, Gradescope's results.json out."""

import sys
import time
from pathlib import Path
from typing import Any

from katas.archive_reading import RefusedError
from katas.errors import UsageError
from katas.grading.assignment import read_assignment
from katas.grading.intake.download import list_files
from katas.grading.intake.layouts import Download
from katas.grading.intake.submission import Attempt, Submission
from katas.grading.marking.run import grade_class
from katas.grading.marking.store import Store
from katas.grading.marks import Grades
from katas.grading.reports.feedback import about_one_kata, about_the_files
from katas.pack.course import built_in_course
from katas.verdict.data import Status
from katas.verdict.text import printable
from reference_engine import BlackjackError
from reference_engine.files import format_json, write_text

UNFINISHED = "The autograder did not finish. Please tell your instructor."


def run(root: Path) -> int:
    """Grade `root/submission`, and return the exit status."""
    began, results = time.monotonic(), root / "results" / "results.json"
    results.parent.mkdir(exist_ok=True)
    write_text(results, format_json({"score": 0, "output": UNFINISHED}))
    try:
        assignment = read_assignment(root / "source" / "assignment.toml", built_in_course())
        submission = Submission("student", "student", [Attempt(list_files(root / "submission"))])
        grades = grade_class(Download("Gradescope", [submission]), assignment, Store(None))
    except (UsageError, BlackjackError, RefusedError, OSError) as error:
        print(f"kata: {printable(str(error))}", file=sys.stderr)  # Only the instructor sees this.
        return 2
    [student] = grades.students
    private = [failure for mark in student.marks for failure in mark.private_failures]
    print(printable("\n\n".join([*student.flags, *private])))
    seconds = round(time.monotonic() - began)
    write_text(results, format_json(gradescope_results(grades) | {"execution_time": seconds}))
    return 0


def gradescope_results(grades: Grades) -> dict[str, Any]:
    [student] = grades.students
    tests = [
        {
            "name": f"{mark.kata}: {mark.outcome}",
            "number": f"{mark.kata.number:02}",
            "score": mark.score,
            "max_score": mark.rubric.max_score,
            "status": "passed" if mark.status is Status.PASSED else "failed",
            "output": printable(about_one_kata(mark)),
            "output_format": "text",
            "visibility": "visible",
        }
        for mark in student.marks
    ]
    return {
        "score": student.score,
        "output": printable(f"{about_the_files(student)}\n\nConfinement: {grades.confinement}"),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"version": 1, "flags": student.flags, "confinement": grades.confinement},
        "tests": tests,
    }


if __name__ == "__main__":
    sys.exit(run(Path(sys.argv[1])))
