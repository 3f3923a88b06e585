"""What watch shows: the verdict with its task, the instructions, and the keys."""

from dataclasses import replace

from katas.learning.pages import markdown_lines, task_page
from katas.pack.course import Kata
from katas.terminal.lines import Line, prose_lines
from katas.verdict.blocks import heading, verdict_blocks
from katas.verdict.data import Cause, Status, Verdict
from katas.verdict.text import draw

_KEYS = """\
  h  a hint, and each time one more      n  the next kata
  t  step through the failing case       b  the kata before
  i  the instructions for this task      l  the list of katas
  d  the walkthrough, in your browser    u  undo: your previous version
  s  the worked solution                 r  reset to the starter
  p  hunt planted bugs with your tests   q  quit

  Enter checks again. Space, ↓ and ↑ move through a long page."""
KEYS = [Line("Keys", "waiting"), Line(), *map(Line, _KEYS.splitlines())]

TYPING = (
    "Are you typing? Code goes in your editor, and commands go in another terminal. "
    "Press Enter to go on here."
)
ENTER_FIRST = "To be sure that you are not typing a word: press Enter first, and then {}."
PASSED = "Every rule holds. Compare yours with the worked solution, or move on when you are ready."


def verdict(
    kata: Kata, shown: Verdict, width: int, room: int | None, is_new_task: bool
) -> list[Line]:
    """The task is above the verdict if there is `room`, and if not, what is needed first is.

    With no `room` given, the lines go to a file or a pipe, where each task is shown once.
    """
    if shown.failure and shown.failure.task:  # The kata is not started.
        rest = replace(shown, failure=replace(shown.failure, task=""))
        top, _, *advice = draw(verdict_blocks(rest), width)
        return [top, Line(), *advice, Line(), *instructions(kata, shown.task, width)[2:]]
    lines = draw(verdict_blocks(shown), width)
    if shown.passed:
        return [*lines, Line(), *prose_lines(PASSED, width=width)]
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


def instructions(kata: Kata, task: int | None, width: int) -> list[Line]:
    """What holds for the whole kata, and then this task, or else the last."""
    about = markdown_lines(kata.introduction, width)
    return [
        Line(f"{kata} · {kata.title}", "waiting"),
        Line(),
        *([*about, Line()] if about else []),
        *task_page(kata, kata.tasks[(task or len(kata.tasks)) - 1], width),
    ]


def key_line(shown: Verdict, has_file: bool) -> str:
    if shown.passed:
        return "n next kata · s solution · p bug hunt · l list · ? keys · q quit"
    if not has_file:
        return "u bring it back · r start again · l list · ? keys · q quit"
    if shown.explaining:
        return "Looking for the cause... · h hint · ? keys · q quit"
    if shown.status is Status.FAILED and shown.cause is not Cause.UNWRITTEN:
        return "t step through it · h hint · i task · d walkthrough · ? keys · q quit"
    return f"edit {shown.name}.py · h hint · i task · d walkthrough · ? keys · q quit"
