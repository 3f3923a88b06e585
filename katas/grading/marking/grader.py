"""Marking one student's work from its verdicts."""

import os
from dataclasses import replace
from pathlib import Path

from katas.checking import GARBLED
from katas.files.errors import UsageError
from katas.grading.assignment import Assignment
from katas.grading.intake.attempts import attempts_to_grade
from katas.grading.intake.submission import Submission
from katas.grading.intake.work import Work
from katas.grading.marking.copying import Sample, sample
from katas.grading.marking.flags import tampering_flags
from katas.grading.marking.verdicts import Verdicts
from katas.grading.marks import Mark, Rubric, Student, mark, private_failure
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.data import Cause, Failure, Status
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
        verdict = self._verdicts.get(program, files)
        if kata.is_solved and not verdict.passed:
            raise UsageError(
                f"Even the worked solution does not pass {kata} here, so nobody was graded. If "
                "the assignment sets limits, raise them. If the pack is your own, run "
                f"`kata pack check`.\n\n{message(verdict)}"
            )
        private = {}
        for suite in self._assignment.private.get(kata, ()):
            extra = self._verdicts.get(program, files, suite)
            if kata.is_solved and not extra.passed:
                raise UsageError(
                    f"The worked solution of {kata} does not pass your private tests, so nobody "
                    f"was graded. In {private_failure(suite, extra)}"
                )
            if extra.status is Status.ERROR:
                raise UsageError(
                    f"Your private tests do not load. In {private_failure(suite, extra)}"
                )
            if not extra.rules:
                raise UsageError(f"{suite.path} has no tests. Their names must start with test_.")
            if not all(rule.points > 0 for rule in extra.rules):
                raise UsageError(f"In {suite.path}, each rule's points must be a number above 0.")
            private[suite] = extra.rules
        return Rubric(kata, verdict.rules, private, self._assignment.weights.get(kata))

    def grade(
        self, submission: Submission, rubrics: tuple[Rubric, ...]
    ) -> tuple[Student, dict[Kata, Sample]]:
        """The attempt that counts, with its code for comparing. A tie goes to the later attempt."""
        scores: list[float] = []
        for work in attempts_to_grade(submission, self._assignment):
            student = self._student(submission, work, rubrics)
            if not scores or student.score > max(scores):
                best, folder = student, work.folder
            scores.insert(0, student.score)
        if len(scores) > 1:
            note = (
                f"Graded the best of {len(scores)} attempts. Oldest first, and after any late "
                f"penalty, they score {', '.join(map(str, scores))}."
            )
            best = replace(best, notes=(note, *best.notes))
        started = (mark.kata for mark in best.marks if mark.status is not Status.NOT_STARTED)
        is_unchanged = self._verdicts.are_all_from_earlier_runs
        return replace(best, is_unchanged=is_unchanged), {k: sample(folder, k) for k in started}

    def _student(self, submission: Submission, work: Work, rubrics: tuple[Rubric, ...]) -> Student:
        marks, deadline = self._marks(work, rubrics), self._assignment.deadline
        flagged = tuple(tampering_flags(work.folder, self._assignment.katas))
        shortcuts = [
            f"{mark.kata.filename} takes its answers from the worked solutions, the reference "
            "engine or the checker, so it earns nothing."
            for mark in marks
            if mark.failure and mark.failure.cause is Cause.SHORTCUT
        ]
        return Student(
            submission,
            marks,
            notes=(*work.problems, *shortcuts, *submission.notes, *work.notes),
            flags=flagged,
            concerns=(*work.problems, *shortcuts, *flagged),
            used=tuple(work.used),
            unused=tuple(work.unused),
            lateness=deadline.lateness(submission, work.time) if deadline and work.used else None,
        )

    def _marks(self, work: Work, rubrics: tuple[Rubric, ...]) -> tuple[Mark, ...]:
        """Mark each kata. A worked solution stands in for any earlier kata that does not pass."""
        marks: dict[Kata, Mark] = {}

        def passes(program: Program) -> bool:
            if program.kata in marks:
                return marks[program.kata].status is Status.PASSED
            # It is not part of the assignment.
            return bool(program.source) and self._verdicts.get(program, work.files).passed

        for rubric in rubrics:
            program = Program.trusting(work.folder, rubric.kata, passes)
            marks[rubric.kata] = self._mark(work, rubric, program)
        return tuple(marks.values())

    def _mark(self, work: Work, rubric: Rubric, program: Program) -> Mark:
        def no_mark(status: Status, why: str) -> Mark:
            unrun = program.verdict(status, rubric.public)
            return mark(rubric, unrun.lost_to(Failure(why), status), {})

        if rubric.kata in work.obstacles:
            return no_mark(Status.ERROR, work.obstacles[rubric.kata])
        if program.source is None:
            return no_mark(Status.NOT_STARTED, f"No {rubric.kata.filename} was handed in.")
        verdict = self._verdicts.get(program, work.files)
        suites = rubric.private if verdict.status in (Status.PASSED, Status.FAILED) else {}
        private = {suite: self._verdicts.get(program, work.files, suite) for suite in suites}
        try:
            return mark(rubric, verdict, private)
        except LookupError:  # A verdict comes from the student's process, so it may name any task.
            return no_mark(Status.ERROR, GARBLED)
