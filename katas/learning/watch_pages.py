"""What watch shows: the verdict with its task, the instructions, and the keys."""

from katas.learning.pages import markdown_lines, task_page
from katas.learning.progress import LatestCheck, furthest_started
from katas.pack.course import Kata
from katas.pack.pages import WALKTHROUGH
from katas.terminal.lines import Line
from katas.verdict.blocks import heading, verdict_blocks
from katas.verdict.data import Cause, Status
from katas.verdict.text import draw

_KEYS = """\
  h  a hint, and each time one more      n  the next kata
  t  step through the failing case       m  the next main kata
  i  the instructions for this task      b  the kata before
  d  the walkthrough, in your browser    l  the list of katas
  s  the worked solution                 u  undo: your previous version
  p  hunt planted bugs with your tests   r  reset to the starter

  Enter checks again. Space, ↓ and ↑ move through a long page."""
KEYS = [Line("Keys", "waiting"), Line(), *map(Line, _KEYS.splitlines())]


def verdict(check: LatestCheck, width: int, room: int | None, is_new_task: bool) -> list[Line]:
    """The task is above the verdict if there is `room`, and if not, what is needed first is.

    With no `room` given, the lines go to a file or a pipe, where each task is shown once.
    """
    kata, shown = check.kata, check.verdict
    if shown.failure and shown.failure.task:  # The kata is not started.
        steps = markdown_lines(_how_to_start(kata, shown.failure.explanation), width)
        task = instructions(kata, shown.task, width)[2:]
        return [*draw([heading(shown)], width), Line(), *steps, Line(), *task]
    lines = draw(verdict_blocks(shown), width)
    if shown.passed:
        return [*lines, Line(), *markdown_lines(_what_next(check), width)]
    if shown.status is not Status.FAILED or shown.task is None:
        return lines
    task = task_page(kata, kata.tasks[shown.task - 1], width)
    if room is None:
        return [*task, Line(), *lines] if is_new_task else lines
    if len(task) + len(lines) < room:
        return [*task, Line(), *lines]
    if is_new_task and shown.cause is Cause.UNWRITTEN:
        return [*draw([heading(shown)], width), *task[1:], *lines[1:]]
    return [*lines, Line(), *task]


def _how_to_start(kata: Kata, advice: str) -> str:
    steps = ["Read the walkthrough first: press `d`."] if kata.optional_text(WALKTHROUGH) else []
    steps.append(advice)
    if kata.is_side and (main := [k for k in kata.course if k > kata and not k.is_side]):
        steps.append(f"Do you know this already? Press `m` to skip to {main[0]}.")
    return "\n".join(f"- {step}" for step in steps)


def _what_next(check: LatestCheck) -> str:
    kata, offers = check.kata, ["Press `s` to compare your code with the worked solution."]
    if "## A stretch" in kata.optional_text(WALKTHROUGH):
        offers.append("Press `d` for a harder question, at the end of the walkthrough.")
    later = [each for each in kata.course if each > kata]
    if later and furthest_started(check.folder, kata.course) == kata:
        offers.append(f"Press `n` for {later[0].label}: {later[0].title}")
    return f"{kata.on_passing or 'Every rule holds.'}\n\n- " + "\n- ".join(offers)


def instructions(kata: Kata, task: int | None, width: int) -> list[Line]:
    """What holds for the whole kata, and then this task, or else the last."""
    about = markdown_lines(kata.introduction, width)
    return [
        Line(f"{kata} · {kata.title}", "waiting"),
        Line(),
        *([*about, Line()] if about else []),
        *task_page(kata, kata.tasks[(task or len(kata.tasks)) - 1], width),
    ]


def key_line(check: LatestCheck) -> str:
    shown = check.verdict
    if shown.passed:
        other = "p bug hunt" if check.kata.mistakes_text else "s solution"
        return f"n next kata · m next main kata · {other} · l list · ? keys · q quit"
    if check.folder.source(shown.name) is None:
        return "u bring it back · r start again · l list · ? keys · q quit"
    if shown.explaining:
        return "Looking for the cause... · h hint · ? keys · q quit"
    if shown.status is Status.FAILED and shown.cause is not Cause.UNWRITTEN:
        return "t step through it · h hint · i task · d walkthrough · ? keys · q quit"
    return f"edit {shown.name}.py · h hint · i task · d walkthrough · ? keys · q quit"
