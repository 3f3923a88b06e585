"""Getting a verdict on a student's code: from the store, or by running it in a scratch folder."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from katas.checking import Checker, CheckerError
from katas.checking.checker import UnsupportedError
from katas.grading.marking.store import Store, key_for
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Status, Verdict

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
ROOM_TO_RUN = 10 * 2**20  # With fewer bytes than this free, a failure may be the disk's doing.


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
        self,
        program: Program,
        files: dict[str, bytes],
        suite: Source | None = None,
        *,
        explain: bool = False,
    ) -> Verdict:
        """Of the kata's own suite or of `suite`. `files` is the whole code folder, by path.

        Raises `NotGradedError`, and stores nothing, if there is no verdict that a mark can rest on.
        """
        katas = {kata.filename for kata in program.kata.course}
        others = [(path, sha256(files[path]).digest()) for path in sorted(files.keys() - katas)]
        code = (program.kata, program.trusted, program.fingerprint, others)
        tests = suite and (suite.path.name, suite.content)
        key = key_for(program.kata.course, self._checker.conditions, code, tests, explain)
        self._keys.add(key)
        if verdict := self._store.get(key):
            return verdict
        try:
            verdict = self._run(program, files, suite, explain)
            if not verdict.passed:
                _require_room(verdict)
            if verdict.not_run and verdict.status is Status.FAILED:
                raise NotGradedError(
                    f"{program.kata.filename} had to be stopped so often that "
                    f"{len(verdict.not_run)} of its rules were not run."
                )
            self._store.put(key, verdict)
        except OSError as error:
            raise NotGradedError(f"This machine could not grade it: {error.strerror}.") from None
        return verdict

    def _run(
        self, program: Program, files: dict[str, bytes], suite: Source | None, explain: bool
    ) -> Verdict:
        for _ in range(2):  # Unconfined, an earlier student's code can end the worker.
            try:
                self._checker.prepare(program.kata)
                with _scratch(files) as path:
                    on_disk = replace(program, folder=CodeFolder(path, program.contents))
                    return self._checker.run(on_disk, suite, explain)
            except UnsupportedError as error:
                raise NotGradedError(
                    f"{program.kata.filename} did not pass, but it needs {error}, which Python in "
                    "WebAssembly lacks. Grade it on Linux."
                ) from None
            except CheckerError as error:
                cause = str(error).strip().splitlines()[-1].removeprefix("INTERNALERROR>").strip()
        raise NotGradedError(f"The checker itself failed: {cause}")


def _require_room(failed: Verdict) -> None:
    """Raise `OSError` if the disk was full during the run, even if the code caught the error."""
    for number in NO_ROOM:
        if f"[Errno {number}] {os.strerror(number)}" in repr(failed.failure):
            raise OSError(number, os.strerror(number))
    with TemporaryFile() as file:
        file.write(bytes(ROOM_TO_RUN))


@contextmanager
def _scratch(files: dict[str, bytes]) -> Iterator[Path]:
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
