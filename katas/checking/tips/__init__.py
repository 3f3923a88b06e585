"""Tips: ways to write passing code better. They never change a pass or a score.

A tip is a sentence, and a function in `CHECKS` that gives the lines that it fits. The sentence uses
only Python that the learner has met, and following it must not break a rule.
"""

from contextlib import suppress
from itertools import islice

from katas.checking.tips import habits, leftovers, repeats
from katas.pack.program import Program
from katas.verdict.data import Tip

MOST_TIPS = 3

# The most useful first.
CHECKS = (
    repeats.earlier_katas,
    repeats.tables_of_answers,
    habits.global_variables,
    habits.catching_everything,
    habits.shared_defaults,
    repeats.chains_of_answers,
    repeats.copied_branches,
    repeats.copied_lines,
    leftovers.unreachable_lines,
    habits.choosing_true_or_false,
    habits.comparing_with_true,
    habits.looping_over_positions,
    leftovers.unused_definitions,
    leftovers.debugging_lines,
    leftovers.unused_variables,
    leftovers.unused_imports,
    habits.hiding_built_ins,
    leftovers.code_in_comments,
)


def tips_for(program: Program) -> tuple[Tip, ...]:
    """At most three. Each kind is told once, at its first line, and no line has two."""
    tips: dict[int, Tip] = {}
    source, kata = program.source, program.kata
    if source is None or not source.nodes:
        return ()
    for check in CHECKS:
        with suppress(RecursionError):  # Python can run code that is too deep to look through.
            if tip := min(check(source, kata), default=None):
                tips.setdefault(tip.line, tip)
    return tuple(islice(tips.values(), MOST_TIPS))
