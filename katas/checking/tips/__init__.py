"""Tips: ways to write passing code better. They never change a pass or a score.

A tip is a sentence with the change that it asks for, from a function in `CHECKS`. It is given only
if the code, changed in that way, still passes. It uses only Python that the learner has met.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from katas.checking.tips import habits, leftovers
from katas.checking.tips.suggestion import Suggestion
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.data import Tip

MOST_TIPS = 3

# The most useful first.
CHECKS = (
    habits.earlier_katas,
    habits.catching_everything,
    habits.chains_of_answers,
    habits.choosing_true_or_false,
    habits.comparing_with_true,
    habits.looping_over_positions,
    leftovers.unreachable_lines,
    leftovers.unused_definitions,
    leftovers.debugging_lines,
    leftovers.unused_variables,
    leftovers.unused_imports,
)


def suggestions_for(program: Program) -> list[Suggestion]:
    """At most three. Each kind is told once, at its first line, and no line has two."""
    found: dict[int, Suggestion] = {}
    source = program.source
    for check in CHECKS if source and source.nodes else ():
        with suppress(RecursionError):  # Python can run code that is too deep to look through.
            if source and (first := min(check(source, program.kata), default=None)):
                found.setdefault(first.line, first)
    return list(found.values())[:MOST_TIPS]


def checked_tips(
    program: Program, suggestions: list[Suggestion], passes: Callable[[Program], bool]
) -> tuple[Tip, ...]:
    tips = []
    for line, says, changes in suggestions:
        assert program.source
        code = program.source.utf8
        for start, end, text in sorted(changes, reverse=True):
            code = code[:start] + text.encode() + code[end:]
        folder = CodeFolder(program.folder.path, program.contents | {program.kata.name: code})
        if passes(replace(program, folder=folder)):
            tips.append(Tip(line, says))
    return tuple(tips)
