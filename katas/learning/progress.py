"""Checking in a workspace, which keeps each version and remembers each result."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from katas.checking.catalog import Kata, course
from katas.checking.checker import Checker
from katas.checking.folder import CodeFolder, packaged
from katas.checking.source import MOST_BYTES
from katas.checking.verdict import Failure, Status, Verdict
from katas.learning.furnishing import recognise_our_files
from katas.learning.history import Version
from katas.learning.state import Result
from katas.learning.workspace import Workspace
from reference_engine.errors import FileError

NOT_KEPT = (
    "This version could not be kept in your history. Is the disk full, or the workspace read-only?"
)


class Progress:
    def __init__(self, workspace: Workspace, checker: Checker) -> None:
        self.workspace = workspace
        self.checker = checker
        recognise_our_files(workspace)

    def check(self, kata: Kata, folder: CodeFolder | None = None) -> Verdict:
        """Check a kata. Its code goes into the history first, in case the check is interrupted."""
        folder = folder or CodeFolder(self.workspace.path)
        contents = folder.contents(kata)
        try:
            versions, notes = self._keep(contents), self._lost_helpers(contents)
        except (FileError, OSError):
            versions, notes = {}, [NOT_KEPT]
        verdict = self.checker.check(folder, kata)
        if folder.source(kata.name) is None:
            verdict = self._missing(verdict)
        with suppress(FileError, OSError):  # A score can be worked out again.
            if kata.name in versions:
                history = self.workspace.history(kata.name)
                history.mark(versions[kata.name], verdict.held, len(verdict.rules))
            with self.workspace.changing_state() as state:
                state.results[kata.name] = result_of(verdict, folder)
        return replace(verdict, notes=(*notes, *verdict.notes))

    def result(self, kata: Kata, folder: CodeFolder | None = None) -> Result:
        """How a kata stands now. It is checked again only if something has changed."""
        folder = folder or CodeFolder(self.workspace.path)
        known = self.workspace.state().results.get(kata.name)
        if known and known.fingerprint == fingerprint(kata, folder):
            return known
        return result_of(self.check(kata, folder), folder)

    def results(self) -> dict[Kata, Result]:
        folder = CodeFolder(self.workspace.path)
        return {kata: self.result(kata, folder) for kata in course()}

    def current(self) -> Kata:
        """The kata that was just edited, or the one last worked on, or the first unfinished."""
        name = self.workspace.state().current
        remembered = next((kata for kata in course() if kata.name == name), None)
        kata = self.workspace.last_edited() or remembered or self.unfinished() or course()[-1]
        self.workspace.move_to(kata)
        return kata

    def unfinished(self, after: Kata | None = None) -> Kata | None:
        """The next kata that does not pass, going round to any that were skipped."""
        start = course().index(after) + 1 if after else 0
        katas = (kata for kata in course()[start:] + course()[:start] if kata != after)
        return next((k for k in katas if self.result(k).status is not Status.PASSED), None)

    def _keep(self, contents: dict[str, bytes | None]) -> dict[str, Version]:
        return {
            name: self.workspace.history(name).keep(content, "checked")
            for name, content in contents.items()
            if content is not None and len(content) <= MOST_BYTES
        }

    def _lost_helpers(self, contents: dict[str, bytes | None]) -> list[str]:
        """Where to find each module of the learner's own that is still imported, but has gone."""
        helpers = sorted(contents.keys() - {kata.name for kata in course()})
        return [
            f"{name}.py was deleted or renamed, but your last version is safe. Copy it back from "
            f"{latest.path.relative_to(self.workspace.path)}"
            for name in helpers
            if contents[name] is None and (latest := self.workspace.history(name).latest())
        ]

    def _missing(self, verdict: Verdict) -> Verdict:
        kata = verdict.kata
        if not self.workspace.history(kata.name).latest():
            advice = f"There is no {kata.filename} here yet. `kata update` adds it."
            return replace(verdict, failure=Failure(advice))
        advice = (
            f"{kata.filename} was deleted or renamed, but your last version is safe. "
            f"`kata undo {kata.name}` brings it back."
        )
        return replace(verdict, status=Status.ERROR, failure=Failure(advice))


def result_of(verdict: Verdict, folder: CodeFolder) -> Result:
    checked = fingerprint(verdict.kata, folder)
    return Result(checked, verdict.status, verdict.held, len(verdict.rules))


def fingerprint(kata: Kata, folder: CodeFolder) -> str:
    """This changes whenever the kata's verdict might."""
    code = sorted(item for item in folder.contents(kata).items() if item[1] is not None)
    return sha256(packaged(kata.suite).content + repr(code).encode()).hexdigest()[:32]
