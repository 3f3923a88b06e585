"""A trace: the steps that the learner's code takes in one case, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    """A line that is about to run, unless it has just `returned` or `raised` something."""

    file: str
    line: int
    function: str
    locals: dict[str, str]
    calls: tuple[str, ...]  # The functions that are under way, outermost first.
    returned: str | None = None
    raised: str | None = None
    folded: int = 0  # How many steps were left out just before this one.

    @property
    def event(self) -> str:
        if self.raised is not None:
            return f"Line {self.line} raises {self.raised}"
        if self.returned is not None and self.function == "<module>":
            return "The program ends."
        if self.returned is not None:
            return f"`{self.function}` returns {self.returned}"
        return f"Line {self.line} runs next."

    @property
    def happening(self) -> str:
        """The event, after a word on any steps that were left out."""
        folded = f"{self.folded:,} more steps like those are left out. " if self.folded else ""
        return folded + self.event


@dataclass(frozen=True)
class Trace:
    call: str
    steps: tuple[Step, ...]
    files: dict[str, tuple[str, ...]]  # The lines of each file that a step is in.
    ending: str = ""  # Anything that has to be said after the last step.
    setup: str = ""  # What to paste before `call`, where worked solutions stood in.

    def over(self, position: int) -> int:
        """The next step that is not inside a call which this one makes."""
        depth, last = len(self.steps[position].calls), len(self.steps) - 1
        later = (at for at in range(position + 1, last) if len(self.steps[at].calls) <= depth)
        return next(later, last)

    def changed(self, position: int) -> set[str]:
        """The variables that are new or different since the last step of the same call."""
        step, before = self.steps[position], {}
        for earlier in reversed(self.steps[:position]):
            if earlier.calls == step.calls and earlier.returned is None:
                before = earlier.locals
            if len(earlier.calls) <= len(step.calls):
                break
        return {name for name, text in step.locals.items() if before.get(name) != text}
