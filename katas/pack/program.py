"""A program: one kata of a code folder, and the earlier katas that it builds on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from katas.pack.course import Kata
from katas.pack.folder import CodeFolder, Contents
from katas.pack.source import Source
from katas.verdict.data import Rule, Status, Verdict


@dataclass(frozen=True, eq=False)
class Program:
    """An earlier kata is the folder's own if it is `trusted`. Otherwise its worked solution, if
    it has one, stands in."""

    folder: CodeFolder
    kata: Kata
    trusted: tuple[str, ...] = ()

    @classmethod
    def trusting(
        cls, folder: CodeFolder, kata: Kata, passes: Callable[["Program"], bool]
    ) -> "Program":
        """The program in which each earlier kata that it imports is trusted if it `passes`."""
        trusted: list[str] = []

        def program_of(each: Kata) -> Program:
            imported = folder.contents(each)
            return cls(folder, each, tuple(name for name in trusted if name in imported))

        for earlier in cls(folder, kata).earlier_katas:
            if passes(program_of(earlier)):
                trusted.append(earlier.name)
        return program_of(kata)

    @cached_property
    def contents(self) -> Contents:
        return dict(sorted(self.folder.contents(self.kata).items()))

    @property
    def source(self) -> Source | None:
        """The kata's own file."""
        return self.folder.source(self.kata.name)

    @property
    def earlier_katas(self) -> list[Kata]:
        """Those that the kata imports, directly or not."""
        return [earlier for earlier in self.kata.earlier if earlier.name in self.contents]

    @property
    def stand_ins(self) -> dict[str, Source]:
        """What an import finds in place of the folder's own file. A kata's helpers are its own."""
        untrusted = (earlier for earlier in self.kata.earlier if earlier.name not in self.trusted)
        helpers = {
            name.removesuffix(".py").replace("/", "."): Source(
                self.kata.folder / "files" / name, code
            )
            for name, code in self.kata.files.items()
            if name.endswith(".py")
        }
        return helpers | {each.name: each.solution for each in untrusted if each.solution}

    @property
    def fingerprint(self) -> str:
        """This changes whenever the code or the kata does."""
        kata, code = self.kata, [item for item in self.contents.items() if item[1] is not None]
        given = [*([kata.conftest.content] if kata.conftest else []), *kata.files.items()]
        return sha256(kata.suite.content + repr([*code, *given]).encode()).hexdigest()[:32]

    def verdict(self, status: Status, rules: tuple[Rule, ...]) -> Verdict:
        kata, titles = self.kata, tuple(task.title for task in self.kata.tasks)
        return Verdict(kata.number, kata.name, titles, status, rules, letter=kata.letter)
