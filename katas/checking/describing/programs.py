"""A whole program that went wrong: its conversation, and where that first differs."""

from dataclasses import replace
from itertools import takewhile

from katas.checking.describing.differences import compared
from katas.checking.describing.exceptions import describe_error
from katas.checking.describing.shown import Shown
from katas.checking.running.programs import AskedForMore
from katas.checking.running.runner import Runner
from katas.suite.expectations import Raised, Such
from katas.suite.programs import ProgramRun
from katas.verdict.data import Cause, Failure, Value
from katas.verdict.values import show

ASKS_FOR_MORE = (
    "Your program asks for input again on line {}, but {}. It should have finished by now, or "
    "not have asked."
)
ENDS_EARLY = "Your program ended before it asked for {}, which was to be typed next."


def describe_program(run: ProgramRun, shown: Shown, runner: Runner) -> Failure:
    if run.error:
        failure = describe_error(run.error, runner, Shown(run.command))
    else:
        failure = _wrong_output(run, shown)
    if isinstance(run.error, EOFError | AskedForMore):
        count = len(run.typed)
        given = {0: "nothing is typed", 1: "only 1 line is typed"}.get(count)
        why = ASKS_FOR_MORE.format(
            failure.place and failure.place.line, given or f"only {count} lines are typed"
        )
        failure = Failure(
            why, Cause.ASKS_FOR_INPUT, place=failure.place, topic="asking for too much input"
        )
    elif run.unread and not run.error:
        failure = replace(failure, explanation=ENDS_EARLY.format(show(run.unread[0])))
    lines = tuple(run.transcript.splitlines()) or ("",)
    return replace(failure, case=run.command, conversation=lines)


def _wrong_output(run: ProgramRun, shown: Shown) -> Failure:
    got, wanted = _as_text(shown.result), _as_text(shown.expected)
    whole = next((t for t in (run.transcript, run.printed) if got is not None and got in t), None)
    if isinstance(shown.result, Raised):
        return Failure()
    if got is not None and isinstance(shown.expected, Such):
        return Failure(values=(Value("expected", show(shown.expected), is_right=True),))
    if got is None or wanted is None or whole is None:
        title = shown.source.rpartition("\n")[2]
        return Failure(values=tuple(replace(row, of=title) for row in compared(shown)))
    at = len(list(takewhile(bool, map(str.__eq__, got, wanted))))
    start = got.rfind("\n", 0, at) + 1
    mine, theirs = (text[start:].splitlines(keepends=True)[:1] for text in (got, wanted))
    if all(line.endswith("\n") for line in mine + theirs):
        mine, theirs = ([line[:-1] for line in lines] for lines in (mine, theirs))
    nothing = Such("nothing more", bool)
    first, second = compared(Shown("", next(iter(mine), nothing), next(iter(theirs), nothing)))
    differs_at = _line_of(whole[: whole.rindex(got) + at], run.transcript)
    return Failure(values=(replace(first, label="printed"), second), differs_at=differs_at)


def _as_text(value: object) -> str | None:
    """Output, which a test may have split into lines."""
    if isinstance(value, list) and all(type(line) is str for line in value):
        return "".join(f"{line}\n" for line in value)
    return value if isinstance(value, str) else None


def _line_of(start: str, transcript: str) -> int:
    """The line at which this much has been printed. The transcript has typed lines too."""
    at = 0
    for character in start:
        at = transcript.find(character, at) + 1
    return transcript.count("\n", 0, at)
