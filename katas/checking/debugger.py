"""Python's own debugger, in the learner's frame, on the failing case."""

import pdb
import pickle
import sys
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from types import FrameType, TracebackType

from katas.checking.describing.exceptions import own_steps
from katas.checking.running.limits import Limits
from katas.checking.running.runner import Runner
from katas.checking.suite_run import SuiteRun
from katas.checking.workers.resources import address_space_limit
from katas.checking.workers.watchdog import Watchdog
from katas.pack.program import Program
from katas.suite.expectations import Failed, Raised

HELP = (
    "You are in Python's debugger. Type `p name` to print a variable, `n` to run the\n"
    "next line, `s` to step into a call, `c` to continue, or `q` to leave.\n"
    "Ctrl-C stops a loop that does not end."
)
FINISHED = "The case has finished. Press Enter to leave the debugger. "


class _Debugger(pdb.Pdb):
    """It never stops in code that is not the learner's."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(stdin=sys.stdin, stdout=sys.stdout, nosigint=True, readrc=False)
        self._own = runner.importer.own
        self.was_left = False

    def set_quit(self) -> None:
        self.was_left = True
        super().set_quit()

    def stop_here(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename in self._own and super().stop_here(frame)

    def after_the_error(self, error: BaseException) -> None:
        """Open at the learner's innermost line, with their frames as they were."""
        if traceback := _own_part(error, self._own):
            self.message(f"Your code raised {error!r} here.")
            self.reset()
            self.interaction(None, traceback)


def debug(run: SuiteRun) -> bool:
    """Stop at the code's `breakpoint()`, or else where it raises an error, or else at its start.

    Returns whether the case ran to its end, and was not left with `q`.
    """
    broken, failure, runner = run.broken, run.verdict().failure, run.runner.again()
    if not (broken and broken.case and failure):
        return False
    print(f"\nThe failing case is:\n\n{failure.case}\n\n{HELP}\n", flush=True)
    debugger, screen = _Debugger(runner), sys.stdout
    with runner.active():
        runner.load_for(broken.case)
        sys.stdout = screen
        sys.breakpointhook = lambda *_, **__: debugger.set_trace(sys._getframe(1))
        if failure.at_breakpoint or _own_part(_error_in(broken.result), run.runner.importer.own):
            result = runner.result_or_error(broken.case)
        else:
            result = debugger.runcall(runner.result_or_error, broken.case)
        sys.settrace(None)
        if not debugger.was_left and (error := _error_in(result)):
            debugger.after_the_error(error)
    return not debugger.was_left


def _error_in(result: object) -> BaseException | None:
    if isinstance(result, Failed) and result.program_run:
        return result.program_run.error
    return result.error if isinstance(result, Raised) else None


def _own_part(error: BaseException | None, own: Container[str]) -> TracebackType | None:
    """An error's traceback, with only the learner's frames."""
    step = None
    for each in reversed(own_steps(error, own)):
        step = TracebackType(step, each.tb_frame, each.tb_lasti, each.tb_lineno)
    return step


if __name__ == "__main__":  # `Checker.debug` runs this, with the terminal for its own.
    program: Program = pickle.loads(Path(sys.argv[1]).read_bytes())
    shown, limits = SuiteRun(program), Limits.of(program.kata.course)
    with Watchdog(limits, give_up=lambda runner, failure: None):
        list(shown.steps())
    with suppress(KeyboardInterrupt, EOFError), address_space_limit(limits.memory_bytes):
        if debug(shown):
            input(FINISHED)  # Or one `n` too many would be taken for a command to whatever is next.
