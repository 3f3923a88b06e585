"""Choosing which of a student's files is meant as each kata. Where two could be, neither is."""

from collections import defaultdict
from contextlib import suppress

from katas.archive_reading import Entry, RefusedError
from katas.grading.intake.file_names import (
    KataNames,
    hints_at,
    is_put_aside,
    module_name,
)
from katas.grading.intake.source_files import SourceFiles
from katas.grading.intake.unpacking import Unpacked
from katas.pack.course import Kata
from katas.pack.source import Source

MOST_RIVALS = 20  # Files that could each be one kata. Past this, none of them is even read.


class KataFiles:
    """The files of one submission that could be katas."""

    def __init__(self, unpacked: Unpacked, names: KataNames, sources: SourceFiles) -> None:
        self._workspaces = unpacked.workspaces
        self._names = names
        self._sources = sources
        self._claims: dict[Kata | None, list[Entry]] = defaultdict(list)
        for entry in unpacked.files:
            self._claims[names.suggested(entry.name)].append(entry)

    def named_for(self, kata: Kata) -> list[Entry]:
        """The files whose names say that they are this kata, less any that plainly are not."""
        rivals = self._without_workspace_copies(self._claims[kata], kata)
        is_clear = len(rivals) == 1 and self._names.exact(rivals[0].name)
        return rivals if is_clear or len(rivals) > MOST_RIVALS else self._serious(rivals, kata)

    def may_hold(self, kata: Kata, spare: list[Entry]) -> list[Entry]:
        """Those of the `spare` files whose name or functions suggest this kata."""
        spare = [entry for entry in spare if self._names.may_be_misnamed(entry.name)]
        scripts = [entry for entry in spare if module_name(entry.name)][:MOST_RIVALS]
        return [
            entry
            for entry in spare
            if hints_at(entry.name, kata) or (entry in scripts and self._defines_part(entry, kata))
        ]

    def is_started(self, entry: Entry, kata: Kata) -> bool:
        """A file that cannot be read may hold work, so it counts."""
        source = self._source(entry)
        return source is None or kata.is_started(source)

    def _without_workspace_copies(self, rivals: list[Entry], kata: Kata) -> list[Entry]:
        """The file that `kata` was checking, once started, has no rival in its own workspace."""
        if len(rivals) <= 1:
            return rivals
        paths = {(*workspace, kata.filename) for workspace in self._workspaces}
        checked = [entry for entry in rivals if entry.parts in paths][:MOST_RIVALS]
        settled = [entry.parts[:-1] for entry in checked if self.is_started(entry, kata)]
        return [
            entry
            for entry in rivals
            if entry.parts in paths or not any(entry.parts[: len(w)] == w for w in settled)
        ]

    def _serious(self, rivals: list[Entry], kata: Kata) -> list[Entry]:
        """Leave out files that only mention the kata, repeats, and those put aside or untouched."""
        by_text: dict[object, Entry] = {}
        for entry in sorted(rivals, key=lambda e: (e.name != kata.filename, len(e.parts))):
            if self._names.exact(entry.name) or self._defines_part(entry, kata):
                source = self._source(entry)
                by_text.setdefault(
                    source.content.replace(b"\r\n", b"\n") if source else entry, entry
                )
        distinct = list(by_text.values())
        started = [entry for entry in distinct if self.is_started(entry, kata)] or distinct[:1]
        return [entry for entry in started if not is_put_aside(str(entry))] or started

    def _defines_part(self, entry: Entry, kata: Kata) -> bool:
        source = self._source(entry)
        return bool(source and source.defined & kata.starter.defined)

    def _source(self, entry: Entry) -> Source | None:
        with suppress(RefusedError):
            return self._sources.read(entry)
        return None
