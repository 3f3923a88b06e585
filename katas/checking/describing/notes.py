"""The notes at the end of a verdict."""

from dataclasses import replace

from katas.checking.running.runner import Runner
from katas.pack.course import Kata
from katas.pack.program import Program
from katas.verdict.data import Failure, Verdict

BREAKPOINT = (
    "This case reaches your `breakpoint()`. In a terminal, `kata` and `kata check` open Python's "
    "debugger there."
)
NO_BREAKPOINT = (
    "Your `breakpoint()` was passed over. It opens the debugger only if a failing case reaches it."
)


def with_notes(verdict: Verdict, runner: Runner, stopped: Failure | None, skipped: int) -> Verdict:
    """`stopped` is the failure of a later rule, in which the code had to be stopped."""
    program, failure, stood_in = runner.program, verdict.failure, runner.importer.stood_in
    # A rule may use other worked solutions too, which replace nothing of the learner's.
    stand_ins = [kata for kata in program.earlier_katas if kata.name in stood_in]
    notes = [stopped.aside] if stopped else []
    if runner.io.met_a_breakpoint:
        notes.append(BREAKPOINT if failure and failure.at_breakpoint else NO_BREAKPOINT)
    if skipped:
        notes.append(f"Skipped, and not counted: {skipped} of the tests.")
    notes += [*program.folder.notes, _stand_in_note(program, stand_ins)]
    numbers = ", ".join(str(kata.number) for kata in program.kata.earlier if kata.name in stood_in)
    if failure and numbers:
        setup = f"from katas.your_engine import stand_in\nstand_in({numbers})"
        failure = replace(failure, setup=setup)
    names = tuple(sorted(kata.name for kata in stand_ins))
    return replace(verdict, failure=failure, stand_ins=names, notes=tuple(filter(None, notes)))


def _stand_in_note(program: Program, stand_ins: list[Kata]) -> str:
    if len(stand_ins) > 3:
        return f"Worked solutions stood in for {len(stand_ins)} earlier katas that do not pass yet."
    if len(stand_ins) > 1:
        listed = ", ".join(f"{earlier.number:02}" for earlier in stand_ins)
        return (
            f"This kata builds on katas {listed}, directly or through others. Yours do not pass "
            "yet, so the worked solutions stood in for them."
        )
    for earlier in stand_ins:
        route = _route(program.kata, earlier)
        is_there = program.folder.source(earlier.name)
        why = (
            f"Your {earlier.name} does not pass yet"
            if is_there
            else f"There is no {earlier.filename} here"
        )
        note = f"{why}, so the worked solution stood in for it."
        return f"{note} This kata uses it through {' and '.join(route)}." if route else note
    return ""


def _route(kata: Kata, earlier: Kata) -> list[str]:
    """The fewest katas by way of which the course has `kata` import `earlier`."""
    routes: dict[Kata, list[str]] = {kata: []}
    waiting = [kata]
    for each in waiting:
        imports = (each.solution or each.starter).imports
        if earlier.name in imports:
            return routes[each]
        for other in kata.earlier:
            if other.name in imports and other not in routes:
                routes[other] = [*routes[each], other.name]
                waiting.append(other)
    return []
