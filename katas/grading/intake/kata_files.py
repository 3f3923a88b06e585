"""Choosing which of a student's files is meant as each kata. Where two could be, neither is."""

import ast
from collections import defaultdict

from katas.files.archive_reading import Entry, RefusedError
from katas.grading.intake.extracts import defined_in
from katas.grading.intake.file_names import (
    KataNames,
    asked_for,
    hints_at,
    is_a_version,
    is_notebook,
    is_put_aside,
    is_script,
)
from katas.grading.intake.source_files import Code, read_code
from katas.grading.intake.unpacking import Unpacked
from katas.pack.course import Kata

MOST_RIVALS = 20  # Files that could each be one kata. Past this, none of them is even read.
MOST_CODE_BYTES = 2_000_000  # Python takes up to a hundred times as much memory to parse it.


class KataFiles:
    """The files of one submission that could be katas. Each is read once, into `read`."""

    def __init__(self, unpacked: Unpacked, names: KataNames) -> None:
        self.read: dict[Entry, Code] = {}
        self._bytes = 0
        self._unpacked = unpacked
        self._names = names
        scripts = [entry for entry in unpacked.files if is_script(entry.name)]
        spare = [entry for entry in scripts if names.may_be_misnamed(entry.name)]
        self._scripts = sorted(spare, key=lambda entry: len(entry.parts))[:MOST_RIVALS]
        self._claims: dict[Kata | None, list[Entry]] = defaultdict(list)
        for entry in scripts:
            self._claims[names.suggested(entry.name)].append(entry)

    def code(self, entry: Entry) -> Code | None:
        """None if the file is refused."""
        if entry not in self.read and entry not in self._unpacked.refused:
            try:
                code = read_code(entry)
                if self._bytes + len(code.source.content) > MOST_CODE_BYTES:
                    raise RefusedError(f"is past the limit of {MOST_CODE_BYTES:,} bytes of code")
                self._bytes += len(code.source.content)
                self.read[entry] = code
            except RefusedError as error:
                self._unpacked.refused[entry] = str(error)
        return self.read.get(entry)

    def meant_as(self, kata: Kata, *, is_set: bool) -> list[Entry]:
        """One file, or none, or several that could each be meant. A kata that was set is looked
        for under other names too."""
        named = self._named_for(kata)
        if not (is_set and self._scripts) or any(self.is_started(each, kata) for each in named[:2]):
            return named
        written = [each for each in self._scripts if self._plainly_is(each, kata)]
        return self._serious(written, kata) or named

    def may_hold(self, kata: Kata, spare: list[Entry]) -> list[Entry]:
        """The `spare` files whose names suggest this kata, and the scripts with a part of it."""
        parts = [entry for entry in self._scripts if self._defines_part(entry, kata)]
        return list(dict.fromkeys([*(e for e in spare if hints_at(e.name, kata)), *parts]))

    def other_versions(self, kata: Kata, chosen: Entry) -> list[Entry]:
        """The notebooks that have the kata's name, and other functions than the chosen file."""

        def functions(entry: Entry) -> set[str]:
            code = self.code(entry)
            return set(map(ast.dump, code.source.functions.values())) if code else set()

        named = (e for e in self._scripts if is_notebook(e.name) and hints_at(e.name, kata))
        return [e for e in named if not is_put_aside(str(e)) and functions(e) != functions(chosen)]

    def people_with(self, kata: Kata, owner: str) -> set[str]:
        """The names that tell several people's work on a kata apart, as in a section's folder."""
        written = [each for each in self._scripts if self._plainly_is(each, kata)]
        rivals = self._without_workspace_copies(self._claims[kata] + written, kata)
        if not rivals[1:]:
            return set()
        started = (each for each in rivals[:MOST_RIVALS] if self.is_started(each, kata))
        # A file's own name tells people apart only if it has the kata's too, as in a download.
        paths = [each.parts if hints_at(each.name, kata) else each.parts[:-1] for each in started]
        names = set()
        for path in paths:
            own = (name for name in path if not all(name in other for other in paths))
            names.add(next((n for n in own if not is_a_version(n, f"{owner} {kata.filename}")), ""))
        return names - {""} if len(names - {""}) > 1 else set()

    def is_started(self, entry: Entry, kata: Kata) -> bool:
        """A file that cannot be read may hold work, so it counts."""
        code = self.code(entry)
        return code is None or kata.is_started(code.source)

    def _named_for(self, kata: Kata) -> list[Entry]:
        """The files whose names say that they are this kata, less any that plainly are not."""
        rivals = self._without_workspace_copies(self._claims[kata], kata)
        is_clear = len(rivals) == 1 and self._names.exact(rivals[0].name)
        return rivals if is_clear or len(rivals) > MOST_RIVALS else self._serious(rivals, kata)

    def _without_workspace_copies(self, rivals: list[Entry], kata: Kata) -> list[Entry]:
        """The file that `kata` was checking, once started, has no rival in its own workspace."""
        if len(rivals) <= 1:
            return rivals
        paths = {(*workspace, kata.filename) for workspace in self._unpacked.workspaces}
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
                code = self.code(entry)
                by_text.setdefault(code.text if code else entry, entry)
        distinct = list(by_text.values())
        started = [entry for entry in distinct if self.is_started(entry, kata)] or distinct[:1]
        return [entry for entry in started if not is_put_aside(str(entry))] or started

    def _plainly_is(self, entry: Entry, kata: Kata) -> bool:
        """Whether it has most of the kata's functions, and those fit no other kata as well.

        A notebook, or a file with the kata in its name, needs only one of them.
        """
        if not asked_for(kata):  # It is a whole program.
            return hints_at(entry.name, kata) or len(self._scripts) == len(kata.course.katas) == 1
        defined = self._defined(entry)
        if not ((found := defined & asked_for(kata)) and self.is_started(entry, kata)):
            return False

        def share(each: Kata) -> float:
            return len(defined & asked_for(each)) / len(asked_for(each))

        rivals = [each for each in kata.course if each != kata and found <= asked_for(each)]
        is_best = share(kata) > max([0 if is_notebook(entry.name) else 0.5, *map(share, rivals)])
        return is_best or hints_at(entry.name, kata)

    def _defines_part(self, entry: Entry, kata: Kata) -> bool:
        return not asked_for(kata) or bool(self._defined(entry) & asked_for(kata))

    def _defined(self, entry: Entry) -> set[str]:
        code = self.code(entry)
        return set(defined_in(code.text)) if code else set()
