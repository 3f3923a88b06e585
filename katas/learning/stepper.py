"""Stepping through a trace in the terminal, forwards and back."""

from contextlib import suppress
from functools import partial

from katas.terminal import keyboard
from katas.terminal.lines import Line, Role, printable, prose_lines, wrapped
from katas.terminal.screen import Screen
from katas.terminal.viewport import Page, Viewport
from katas.verdict import blocks
from katas.verdict.data import Status
from katas.verdict.text import draw, pasteable
from katas.verdict.trace import Trace

KEYS = "→ next · o over a call · ← back · a first · e last · c the case · q leave"
NOTHING_TO_TRACE = "There is no failing case that runs a line of your code."
LINES_AROUND = 4


class Stepper:
    def __init__(self, trace: Trace, screen: Screen) -> None:
        self._trace = trace
        self._screen = screen
        self._position = 0

    def press(self, key: str, viewport: Viewport) -> None:
        if key in (" ", "page up", "page down"):
            return viewport.scroll(key)
        last, at = len(self._trace.steps) - 1, self._position
        moves = dict.fromkeys(("right", "down", "n", "\n", "\r"), at + 1)
        moves |= dict.fromkeys(("left", "up", "b"), at - 1) | {
            "a": 0,
            "e": last,
            "o": self._trace.over(at),
        }
        self._position = min(max(moves.get(key, at), 0), last)
        footer = [Line(f"  {KEYS}", "note")]
        page = partial(_whole_case, self._trace) if key == "c" else self._page
        return viewport.show(lambda: Page(page(self._screen.width), footer))

    def _page(self, width: int) -> list[Line]:
        trace, position = self._trace, self._position
        step, count = trace.steps[position], f"step {position + 1} of {len(trace.steps)}"
        heading = blocks.Heading(" > ".join(step.calls), count, Status.NOT_STARTED)
        lines = draw([heading, blocks.Case(trace.call.rpartition("\n")[2])], width)
        lines += [Line(), Line(f"  {step.file}", "note")]
        code = trace.files[step.file]
        for number in range(1, len(code) + 1)[
            max(step.line - 1 - LINES_AROUND, 0) : step.line + LINES_AROUND
        ]:
            is_here = number == step.line
            text = f"{'>' if is_here else ' '} {number:4}  {printable(code[number - 1])}"
            lines.append(Line(text[:width].rstrip(), "waiting" if is_here else "code"))
        lines += [Line(), *prose_lines(step.happening, "mistake", width)]
        if step is trace.steps[-1]:
            lines += prose_lines(trace.ending, "mistake", width)
        changed = trace.changed(position)
        lines.append(Line("  A * marks a value that has just changed.", "note"))
        for name, text in step.locals.items():
            sign = "*" if name in changed else " "
            role: Role = "right" if name in changed else "code"
            lines += wrapped(f"{name} = {text}", role, width, f"  {sign} ", "        ", most=2)
        return lines


def _whole_case(trace: Trace, width: int) -> list[Line]:
    return pasteable(f"{trace.setup}\n{trace.call}", width)


def step_through(trace: Trace, screen: Screen) -> None:
    """Take over the terminal until the learner leaves."""
    stepper, viewport, keys = Stepper(trace, screen), Viewport(screen), keyboard.Keys()
    with suppress(KeyboardInterrupt), keyboard.listening(keys.put):
        stepper.press("", viewport)
        while (key := keys.next(keyboard.POLL_SECONDS)) not in keyboard.LEAVING:
            viewport.follow_a_resize()
            if key:
                stepper.press(key, viewport)


def whole_trace(trace: Trace, width: int) -> list[Line]:
    """Every step at once, each after the values that changed before it."""
    lines = [*_whole_case(trace, width), Line()]
    for position, step in enumerate(trace.steps):
        margin, changed = "  " * len(step.calls), trace.changed(position)
        if step.folded:
            lines.append(Line(f"{margin}... {step.folded:,} more steps like these", "note"))
        for name in (name for name in step.locals if name in changed):
            text = f"{name} = {step.locals[name]}"
            lines += wrapped(text, "right", width, f"{margin}      ", f"{margin}          ", most=2)
        if step.returned is None and step.raised is None:
            code = printable(trace.files[step.file][step.line - 1].strip())
            lines.append(Line(f"{margin}{step.line:<4}{code}", "code"))
        else:
            lines += wrapped(step.event, "mistake", width, margin, margin + "    ", most=3)
    return lines + prose_lines(trace.ending, "mistake", width)
