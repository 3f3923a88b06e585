"""Choosing which of a student's files is meant as each kata. Where two could be, neither is."""

from collections import defaultdict
from contextlib import suppress
from functools import cache

from katas.files.archive_reading import Entry, RefusedError
from katas.grading.intake.file_names import (
    KataNames,
    hints_at,
    is_notebook,
    is_put_aside,
    module_name,
)
from katas.grading.intake.source_files import SourceFiles
from katas.grading.intake.unpacking import Unpacked
from katas.pack.course import Kata
from katas.pack.source import Definition, Source

MOST_RIVALS = 20  # Files that could each be one kata. Past this, none of them is even read.


class KataFiles:
    """The files of one submission that could be katas."""

    def __init__(self, unpacked: Unpacked, names: KataNames, sources: SourceFiles) -> None:
        self._workspaces = unpacked.workspaces
        self._names = names
        self._sources = sources
        spare = [entry for entry in unpacked.files if names.may_be_misnamed(entry.name)]
        scripts = [entry for entry in spare if module_name(entry.name) or is_notebook(entry.name)]
        self._scripts = sorted(scripts, key=lambda entry: len(entry.parts))[:MOST_RIVALS]
        self._claims: dict[Kata | None, list[Entry]] = defaultdict(list)
        for entry in unpacked.files:
            self._claims[names.suggested(entry.name)].append(entry)

    def meant_as(self, kata: Kata, *, is_set: bool) -> list[Entry]:
        """One file, or none, or several that could each be meant. A kata that was set is looked
        for under other names too."""
        named = self._named_for(kata)
        if not (is_set and self._scripts) or len(named) > 1:
            return named
        return (
            named if named and self.is_started(named[0], kata) else self._written_as(kata) or named
        )

    def may_hold(self, kata: Kata, spare: list[Entry]) -> list[Entry]:
        """Those of the `spare` files whose name or functions suggest this kata."""
        return [
            entry
            for entry in spare
            if (hints_at(entry.name, kata) and self._names.may_be_misnamed(entry.name))
            or (entry in self._scripts and self._defines_part(entry, kata))
        ]

    def is_started(self, entry: Entry, kata: Kata) -> bool:
        """A file that cannot be read may hold work, so it counts."""
        source = self._source(entry)
        return source is None or kata.is_started(source)

    def _named_for(self, kata: Kata) -> list[Entry]:
        """The files whose names say that they are this kata, less any that plainly are not."""
        rivals = self._without_workspace_copies(self._claims[kata], kata)
        is_clear = len(rivals) == 1 and self._names.exact(rivals[0].name)
        return rivals if is_clear or len(rivals) > MOST_RIVALS else self._serious(rivals, kata)

    def _written_as(self, kata: Kata) -> list[Entry]:
        """The notebooks, and the files with other names, whose code plainly is this kata."""
        return self._serious([each for each in self._scripts if self._plainly_is(each, kata)], kata)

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

    def _plainly_is(self, entry: Entry, kata: Kata) -> bool:
        """Whether it has most of the kata's functions, and those fit no other kata as well.

        A file with the kata in its name needs only one of them.
        """
        source = self._source(entry)
        found = source.defined & _asked_for(kata) if source else set()
        if not (source and found and kata.is_started(source)):
            return False

        def share(each: Kata) -> float:
            return len(source.defined & _asked_for(each)) / len(_asked_for(each))

        rivals = [each for each in kata.course if each != kata and found <= _asked_for(each)]
        is_best = share(kata) > max([0.5, *map(share, rivals)])
        return is_best or hints_at(entry.name, kata)

    def _defines_part(self, entry: Entry, kata: Kata) -> bool:
        source = self._source(entry)
        return bool(source and source.defined & _asked_for(kata))

    def _source(self, entry: Entry) -> Source | None:
        with suppress(RefusedError):
            return self._sources.read(entry)
        return None


@cache
def _asked_for(kata: Kata) -> set[str]:
    """The functions and classes of a kata's starter, without their methods."""
    top = kata.starter.tree.body if kata.starter.nodes else []
    return {node.name for node in top if isinstance(node, Definition)}
