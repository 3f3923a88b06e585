"""Marking one student's work from its verdicts."""

import os
import re
from dataclasses import replace
from pathlib import Path

from katas.checking.workers.process import GARBLED
from katas.grading.assignment import Assignment
from katas.grading.intake.attempts import attempts_to_grade
from katas.grading.intake.extracts import cited
from katas.grading.intake.submission import Submission, listed
from katas.grading.intake.work import Work
from katas.grading.marking.copying import Sample, sample
from katas.grading.marking.flags import tampering_flags
from katas.grading.marking.verdicts import NotGradedError, Verdicts
from katas.grading.marks import HELD, Mark, Rubric, Student, mark, rounded
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.blocks import verdict_blocks
from katas.verdict.data import Cause, Failure, Rule, Status, Verdict
from katas.verdict.text import message


class Grader:
    """It makes one rubric, or grades one submission."""

    def __init__(self, assignment: Assignment, verdicts: Verdicts) -> None:
        self._assignment = assignment
        self._verdicts = verdicts

    def rubric(self, kata: Kata) -> Rubric:
        """Find a kata's rules, and prove on any worked solution that they can all be met."""
        code = kata.solution.content if kata.solution else kata.touched_starter
        modules = kata.unsolved_starters | {kata.name: code}
        files = {f"{name}.py": content for name, content in modules.items()}
        program = Program(CodeFolder(Path(os.devnull), modules), kata)
        public = self._rules(program, files)
        suites = self._assignment.private.get(kata, ())
        private = {suite: self._rules(program, files, suite) for suite in suites}
        return Rubric(kata, public, private, self._assignment.weights.get(kata))

    def _rules(
        self, program: Program, files: dict[str, bytes], suite: Source | None = None
    ) -> tuple[Rule, ...]:
        kata, verdict = program.kata, self._verdicts.get(program, files, suite)
        if verdict.faults:
            fault = verdict.faults[0]
        elif kata.is_solved and not verdict.passed:
            fault = (
                f"Even the worked solution of {kata} does not pass. If the assignment sets limits, "
                f"raise them. If the tests are your own, check them.\n\n{message(verdict)}"
            )
        elif suite and verdict.status is Status.ERROR:
            fault = f"These private tests do not load.\n\n{message(verdict)}"
        elif not verdict.rules:
            fault = "It has no tests. Their names must start with test_."
        elif not all(rule.points > 0 for rule in verdict.rules):
            fault = "Each rule's points must be a number above 0."
        else:
            return verdict.rules
        raise NotGradedError(f"In {(suite or kata.suite).path}: {fault}")

    def grade(
        self, submission: Submission, rubrics: tuple[Rubric, ...]
    ) -> tuple[Student, dict[Kata, Sample]]:
        """The attempt that counts, with its code for comparing. A tie goes to the later attempt."""
        scores: list[float | None] = []
        best = None
        for work in attempts_to_grade(submission, self._assignment):
            student = self._student(submission, work, rubrics)
            if best is None or _most_possible(student) > _most_possible(best):
                best, folder = student, work.folder
            scores.insert(0, student.score)
        assert best is not None
        if len(scores) > 1:
            note = (
                f"Graded the best of {len(scores)} attempts. Oldest first, and after any late "
                f"penalty, they score {', '.join(HELD if s is None else str(s) for s in scores)}."
            )
            best = replace(best, notes=(note, *best.notes))
        started = (
            mark.kata for mark in best.marks if mark.status not in (Status.NOT_STARTED, HELD)
        )
        is_unchanged = self._verdicts.are_all_from_earlier_runs
        return replace(best, is_unchanged=is_unchanged), {k: sample(folder, k) for k in started}

    def _student(self, submission: Submission, work: Work, rubrics: tuple[Rubric, ...]) -> Student:
        marks: dict[Kata, Mark] = {}
        for rubric in rubrics:
            try:
                marks[rubric.kata] = self._mark(work, rubric, marks)
            except NotGradedError as error:
                unrun = Program(work.folder, rubric.kata).verdict(Status.ERROR, ())
                marks[rubric.kata] = Mark(rubric, unrun, (), held=str(error))
        flagged = tuple(tampering_flags(work.folder, self._assignment.katas))
        problems = [*submission.problems, *work.problems] + [
            f"{kata.filename} takes its answers from the worked solutions, the reference "
            "engine or the checker, so it earns nothing."
            for kata, mark in marks.items()
            if mark.verdict.cause is Cause.SHORTCUT
        ]
        lateness = None
        if (deadline := self._assignment.deadline) and work.used:
            needed = work.graded | {
                Path(f).as_posix() for m in marks.values() for f in m.verdict.files
            }
            time = work.time_of([entry for path, entry in work.origins.items() if path in needed])
            lateness = deadline.lateness(submission, time)
        return Student(
            submission,
            tuple(marks.values()),
            notes=(*problems, *submission.notes, *work.notes),
            flags=flagged,
            concerns=(*problems, *flagged, *(f"Wrote: {text}" for text in submission.comments)),
            used=tuple(work.used),
            unused=tuple(work.unused),
            code=work.code,
            lateness=lateness,
        )

    def _mark(self, work: Work, rubric: Rubric, earlier: dict[Kata, Mark]) -> Mark:
        """A worked solution stands in for any earlier kata that does not pass."""

        def passes(program: Program) -> bool:
            if program.kata in earlier:
                return earlier[program.kata].status is Status.PASSED
            try:  # It is not part of the assignment.
                return bool(program.source) and self._verdicts.get(program, work.files).passed
            except NotGradedError:
                return False

        if work.held:
            raise NotGradedError(work.held)
        program = Program.trusting(work.folder, rubric.kata, passes)
        if program.source is None:
            why = Failure(f"No {rubric.kata.filename} was handed in.")
            unrun = program.verdict(Status.NOT_STARTED, rubric.public)
            found = mark(rubric, unrun.lost_to(why, Status.NOT_STARTED), {})
        else:
            found = self._run(program, work, rubric)
        doubt = work.doubts.get(rubric.kata) or _looked_for_elsewhere(found.verdict, work)
        if doubt and found.status is not Status.PASSED:
            raise NotGradedError(doubt)
        return found

    def _run(self, program: Program, work: Work, rubric: Rubric) -> Mark:
        def verdict_of(suite: Source | None) -> Verdict:
            verdict = self._verdicts.get(program, work.files, suite, explain=suite is None)
            return cited(verdict, work.extracts, rubric.kata.filename) if work.extracts else verdict

        verdict = verdict_of(None)
        ran, expected = ({rule.name for rule in rules} for rules in (verdict.rules, rubric.public))
        if (verdict.passed and ran != expected) or (verdict.held and ran - expected):
            raise NotGradedError(
                f"The tests that ran on {rubric.kata.filename} are not the usual ones."
            )
        suites = rubric.private if verdict.status in (Status.PASSED, Status.FAILED) else {}
        private = {suite: verdict_of(suite) for suite in suites}
        try:
            verdict_blocks(verdict)
            return mark(rubric, verdict, private)
        except LookupError:  # A verdict comes from the student's process, so it may name any task.
            unrun = program.verdict(Status.ERROR, rubric.public)
            return mark(rubric, unrun.lost_to(Failure(GARBLED)), {})


def _looked_for_elsewhere(verdict: Verdict, work: Work) -> str:
    """About a file that the code did not find, though it was handed in.

    Uploading loses folders, and the student's own disk may ignore letter case.
    """
    missing = {Path(path).name for path in verdict.files if Path(path).as_posix() not in work.files}
    raised = (verdict.failure and verdict.failure.value("raised")) or ""
    if raised.startswith("FileNotFoundError"):
        missing.update(re.findall(r"[/\\']([^/\\']+)'", raised)[-1:])
    elif raised.startswith("ModuleNotFoundError") and verdict.failure and verdict.failure.place:
        missing.update(f"{name}.py" for name in re.findall(r"\w+", verdict.failure.place.code))
    names = set(map(str.lower, missing))
    found = listed(path for path in (*work.used, *work.unused) if Path(path).name.lower() in names)
    return found and f"{found} was handed in, but is not where the code looks for it."


def _most_possible(student: Student) -> float:
    """An attempt that is held counts, unless another is certain to be as good."""
    most = sum(m.rubric.max_score if m.score is None else m.score for m in student.marks)
    late = student.lateness
    return rounded(most * (1 - late.percent / 100) if late and not late.doubt else most)
