"""Checking in a workspace, which keeps each version and remembers each result."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from katas.files.errors import FileError, UsageError
from katas.learning import saves
from katas.learning.history import Version
from katas.learning.state import HuntResult, Result, hunt_fingerprint
from katas.learning.workspace import Workspace
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder, Contents
from katas.pack.mistakes import known_mistakes
from katas.pack.program import Program
from katas.pack.source import MOST_BYTES
from katas.verdict.data import Failure, Status, Verdict
from katas.verdict.hunt import Hunt

if TYPE_CHECKING:
    from katas.checking import Checker

NOT_KEPT = (
    "This version could not be kept in your history. Is the disk full, or the workspace read-only?"
)


def katas_with_tests(folder: CodeFolder, course: Course) -> list[Kata]:
    """Those for which the learner has begun a bug hunt."""
    return [kata for kata in course if folder.source(kata.own_tests) and known_mistakes(kata)]


def furthest_started(folder: CodeFolder, course: Course) -> Kata:
    return max((k for k in course if k.is_started(folder.source(k.name))), default=course.katas[0])


class Progress:
    def __init__(self, workspace: Workspace, checker: "Checker | None" = None) -> None:
        self.workspace = workspace
        self.course = workspace.course
        self._checker = checker

    @property
    def checker(self) -> "Checker":
        """It is made when it is first needed, since results that are remembered need none."""
        from katas.checking import Checker, Conditions, Limits

        self._checker = self._checker or Checker(Conditions(Limits.of(self.course)))
        return self._checker

    def close(self) -> None:
        if self._checker:
            self._checker.close()

    def expect(self, katas: Iterable[Kata], folder: CodeFolder, *, afresh: bool = False) -> None:
        """Get ready for these katas' results, or with `afresh`, their verdicts."""
        known, named = self.workspace.state().results, set(katas)
        needed = named.union(*(Program(folder, kata).earlier_katas for kata in named))
        begun = (Program(folder, k) for k in needed if k.is_started(folder.source(k.name)))
        stale = {p.kata for p in begun if not ((was := known.get(p.kata.name)) and was.is_of(p))}
        if katas_to_run := sorted(stale | named if afresh else stale):
            self.checker.expect(folder, katas_to_run)

    def check(self, kata: Kata, folder: CodeFolder | None = None) -> Verdict:
        *_, verdict = self.verdicts(kata, folder or CodeFolder(self.workspace.path))
        return verdict

    def verdicts(self, kata: Kata, folder: CodeFolder, explain: bool = True) -> Iterator[Verdict]:
        """Those of `Checker.verdicts`. The code is kept even if the check is interrupted."""
        contents, first = folder.contents(kata), None
        try:
            program = Program.trusting(folder, kata, self._passes)
            verdicts = self.checker.verdicts(program, explain=explain)
            first = next(verdicts)
        finally:
            versions, notes = self._keep(folder, contents, first.status if first else None)
        for count, verdict in enumerate(chain([first], verdicts)):
            if folder.source(kata.name) is None and self.workspace.keeps_versions:
                verdict = self._missing(kata, verdict)
            if count == 0:
                self._note_score(program, verdict, versions.get(kata.name))
            yield replace(verdict, notes=(*notes, *verdict.notes))

    def _passes(self, earlier: Program) -> bool:
        return self.result(earlier.kata, earlier.folder).status is Status.PASSED

    def _note_score(self, program: Program, verdict: Verdict, version: Version | None) -> None:
        with suppress(FileError, OSError):  # A score can be worked out again.
            if version:
                self.workspace.history(verdict.name).mark(version, verdict.held, len(verdict.rules))
        with self.workspace.changing_state() as state:
            state.results[verdict.name] = Result.of(verdict, program)

    def result(self, kata: Kata, folder: CodeFolder | None = None) -> Result:
        """How a kata stands now. It is checked again only if something has changed."""
        program = Program(folder or CodeFolder(self.workspace.path), kata)
        known = self.workspace.state().results.get(kata.name)
        if known and known.is_of(program):
            return known
        if (source := program.source) and not (source.is_empty or kata.is_started(source)):
            return Result(program.fingerprint, Status.NOT_STARTED, held=0, total=0)
        *_, verdict = self.verdicts(kata, program.folder, explain=False)
        return Result.of(verdict, program)

    def results(self) -> Iterator[tuple[Kata, Result]]:
        """Each kata's, as soon as it is known."""
        self.expect(self.course, folder := CodeFolder(self.workspace.path))
        return ((kata, self.result(kata, folder)) for kata in self.course)

    def hunt(self, kata: Kata, folder: CodeFolder) -> Hunt:
        """The learner's tests are kept in the history, as their code is."""
        hunt = self.checker.hunt(folder, kata)
        self._keep(folder, folder.with_own_tests(kata), None if hunt.valid else Status.ERROR)
        with self.workspace.changing_state() as state:
            state.hunts[kata.name] = HuntResult.of(hunt, folder, kata)
        return hunt

    def hunts(self) -> dict[Kata, HuntResult]:
        """Of each kata that has tests. They are run again only if something has changed."""
        folder, known = CodeFolder(self.workspace.path), self.workspace.state().hunts
        return {
            kata: known[kata.name]
            if kata.name in known and known[kata.name].fingerprint == hunt_fingerprint(folder, kata)
            else HuntResult.of(self.hunt(kata, folder), folder, kata)
            for kata in katas_with_tests(folder, self.course)
        }

    def current(self) -> Kata:
        """The kata that was just edited, or the one last worked on, or the first unfinished."""
        remembered = self.course.named(self.workspace.state().current)
        kata = (
            self.workspace.last_edited() or remembered or self.unfinished() or self.course.katas[-1]
        )
        self.workspace.move_to(kata)
        return kata

    def unnamed(self) -> list[Kata]:
        """The katas that a command means if it names none."""
        if self.workspace.keeps_versions:
            return [self.current()]
        if present := [kata for kata in self.course if self.workspace.file(kata).is_file()]:
            return present
        raise UsageError(
            f"{self.workspace.path} is no workspace, and has no kata's file, such as "
            f"{self.course.katas[0].filename}. Run `kata` to make a workspace, or name a folder "
            "with --dir."
        )

    def unfinished(self, after: Kata | None = None, main_only: bool = False) -> Kata | None:
        """The next kata that does not pass, going round to any that were skipped.

        A side kata is not offered to a learner who has already started a later kata.
        """
        folder, katas = CodeFolder(self.workspace.path), self.course.katas
        start = katas.index(after) + 1 if after else 0
        furthest = furthest_started(folder, self.course)
        for kata in katas[start:] + katas[:start]:
            is_passed_over = kata == after or (kata.is_side and (main_only or kata < furthest))
            if not is_passed_over and self.result(kata, folder).status is not Status.PASSED:
                return kata
        return None

    def _keep(
        self, folder: CodeFolder, contents: Contents, status: Status | None
    ) -> tuple[dict[str, Version], list[str]]:
        """Put whole files in the history. Returns their versions, and any notes for the verdict."""
        if not self.workspace.keeps_versions:
            return {}, []
        halves = set[str]()
        if status is not Status.PASSED:  # What passes is worth keeping, and needs no wait.
            halves = saves.half_written(folder, contents, patiently=status is Status.ERROR)
        try:
            versions = {
                name: self.workspace.history(name).keep(content, "checked")
                for name, content in contents.items()
                if content is not None and len(content) <= MOST_BYTES and name not in halves
            }
            return versions, self._lost_helpers(contents)
        except (FileError, OSError):
            return {}, [NOT_KEPT]

    def _lost_helpers(self, contents: dict[str, bytes | None]) -> list[str]:
        """Where to find each module of the learner's own that is still imported, but has gone."""
        helpers = sorted(contents.keys() - {kata.name for kata in self.course})
        return [
            f"{name}.py was deleted or renamed, but your last version is safe. Copy it back from "
            f"{latest.path.relative_to(self.workspace.path)}"
            for name in helpers
            if contents[name] is None and (latest := self.workspace.history(name).latest())
        ]

    def _missing(self, kata: Kata, verdict: Verdict) -> Verdict:
        if not self.workspace.history(kata.name).latest():
            advice = f"There is no {kata.filename} here yet. `kata update` adds it."
            return replace(verdict, failure=Failure(advice))
        advice = (
            f"{kata.filename} was deleted or renamed, but your last version is safe. "
            f"`kata undo {kata.name}` brings it back."
        )
        return replace(verdict, status=Status.ERROR, failure=Failure(advice))


class LatestCheck:
    """One check of a kata that is being watched. Its explanation comes after its first verdict."""

    def __init__(self, progress: Progress, kata: Kata) -> None:
        self._progress, self.kata, self._is_debugged = progress, kata, False
        for _ in range(saves.MOST_WRITES):  # Half a save gets no verdict: the whole one does.
            self.folder = folder = CodeFolder(progress.workspace.path)
            for each in kata.course:  # Read now, so that a save of any of them is noticed.
                folder.source(each.name)
                folder.source(each.own_tests)
            program, self._verdicts = Program(folder, kata), progress.verdicts(kata, folder)
            self.verdict = next(self._verdicts)
            self._checksum = folder.checksum(self.verdict.files)
            if self.verdict.passed or not saves.changed_since(folder) & program.contents.keys():
                break

    def has_changed_data(self) -> bool:
        return self.folder.checksum(self.verdict.files) != self._checksum

    def advance(self) -> None:
        self.verdict = next(self._verdicts)

    def finish(self) -> Verdict:
        """Before the checker is used for something else, which would cancel the explanation."""
        while self.verdict.explaining:
            self.advance()
        return self.verdict

    def wants_the_debugger(self) -> bool:
        failure = self.verdict.failure
        return bool(failure and failure.at_breakpoint) and not self._is_debugged

    def debug(self) -> None:
        self._is_debugged = True
        self._progress.checker.debug(self.folder, self.kata)
