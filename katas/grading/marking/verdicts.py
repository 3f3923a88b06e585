"""Getting a verdict on a student's code: from the store, or by running it in a scratch folder."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.checking import CAN_FORK, Checker, CheckerError
from katas.grading.marking.store import Store, key_for
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Status, Verdict

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class NotGradedError(Exception):
    """The work could not really be graded. The message gives the cause, for the instructor."""


class Verdicts:
    """The verdicts that one student, or one rubric, needs."""

    def __init__(self, checker: Checker, store: Store) -> None:
        self._checker = checker
        self._store = store
        self._keys: set[str] = set()

    @property
    def are_all_from_earlier_runs(self) -> bool:
        return bool(self._keys) and self._keys <= self._store.earlier

    def get(
        self, program: Program, files: dict[str, bytes], suite: Source | None = None
    ) -> Verdict:
        """Of the kata's own suite or of `suite`. `files` is the whole code folder, by path.

        Raises `NotGradedError`, and stores nothing, if there is no verdict that a mark can rest on.
        """
        katas = {kata.filename for kata in program.kata.course}
        others = [(path, sha256(files[path]).digest()) for path in sorted(files.keys() - katas)]
        code = (program.kata, program.trusted, program.fingerprint, others)
        tests = suite and (suite.path.name, suite.content)
        key = key_for(program.kata.course, self._checker.conditions, code, tests)
        self._keys.add(key)
        if verdict := self._store.get(key):
            return verdict
        try:
            verdict = self._run_twice_if_need_be(program, files, suite)
            if verdict.not_run and verdict.status is Status.FAILED:
                raise NotGradedError(
                    f"{program.kata.filename} had to be stopped so often that "
                    f"{len(verdict.not_run)} of its rules were not run."
                )
            self._store.put(key, verdict)
        except OSError as error:
            raise NotGradedError(f"This machine could not grade it: {error.strerror}.") from None
        return verdict

    def _run_twice_if_need_be(
        self, program: Program, files: dict[str, bytes], suite: Source | None
    ) -> Verdict:
        with suppress(CheckerError):  # Unconfined, an earlier student's code can end the worker.
            return self._run(program, files, suite)
        try:
            return self._run(program, files, suite)
        except CheckerError as error:
            cause = str(error).strip().splitlines()[-1].removeprefix("INTERNALERROR>").strip()
            raise NotGradedError(f"The checker itself failed: {cause}") from None

    def _run(self, program: Program, files: dict[str, bytes], suite: Source | None) -> Verdict:
        if CAN_FORK:
            self._checker.prepare(program.kata)
        with scratch(files) as path:
            program = replace(program, folder=CodeFolder(path, program.contents))
            return self._checker.run(program, suite)


@contextmanager
def scratch(files: dict[str, bytes]) -> Iterator[Path]:
    """A folder for one run, with only these files in it."""
    folder = TemporaryDirectory(prefix="katas-scratch-", ignore_cleanup_errors=True)
    try:
        path = Path(folder.name).resolve()
        for name, content in files.items():
            try:
                (path / name).parent.mkdir(parents=True, exist_ok=True)
                (path / name).write_bytes(content)
            except OSError as error:
                # A zip can hold a name that this disk does not take. A full disk is another matter.
                if error.errno in NO_ROOM:
                    raise
        yield path
    finally:
        with suppress(RecursionError):  # The code made folders too deep for Python to remove.
            folder.cleanup()
