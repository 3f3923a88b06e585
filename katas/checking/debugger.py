"""Python's own debugger, in the learner's frame, on the failing case."""

import pdb
import pickle
import sys
from bdb import BdbQuit
from contextlib import suppress
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from types import TracebackType

from katas.checking.running.fixed_random import FixedRandom
from katas.checking.running.limits import Limits
from katas.checking.running.runner import Runner
from katas.checking.session import open_session
from katas.checking.workers.resources import address_space_limit
from katas.checking.workers.watchdog import Watchdog
from katas.pack.program import Program
from katas.suite.cases import Case
from katas.suite.expectations import Raised

HELP = (
    "You are in Python's debugger. Type `p name` to print a variable, `n` to run the\n"
    "next line, `s` to step into a call, `c` to continue, or `q` to leave.\n"
    "Ctrl-C stops a loop that does not end."
)
FINISHED = "The case has finished. Press Enter to leave the debugger. "


class _Debugger(pdb.Pdb):
    """It never stops in code that is not the learner's."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(skip=["*"], nosigint=True, readrc=False)
        self._own = runner.importer.own
        self.was_left = False

    def set_quit(self) -> None:
        self.was_left = True
        super().set_quit()

    def is_skipped_module(self, module_name: str) -> bool:
        return getattr(sys.modules.get(module_name), "__file__", None) not in self._own

    def after_the_error(self, error: BaseException) -> None:
        """Open at the learner's innermost line, with their frames as they were."""
        steps: list[TracebackType] = []
        step = error.__traceback__
        while step:
            if step.tb_frame.f_code.co_filename in self._own:
                steps.append(step)
            step = step.tb_next
        traceback = None
        for step in reversed(steps):
            traceback = TracebackType(traceback, step.tb_frame, step.tb_lasti, step.tb_lineno)
        if traceback:
            print(f"Your code raised {error!r} here.")
            self.reset()
            self.interaction(None, traceback)


def debug(program: Program, case: Case, result: object, *, at_breakpoint: bool) -> bool:
    """Stop at the code's `breakpoint()`, or else where it raises an error, or else at its start.

    Returns whether the case ran to its end, and was not left with `q`.
    """
    print(f"\nThe failing case is:\n\n{case.source}\n\n{HELP}\n", flush=True)
    runner, hook = Runner(program), sys.breakpointhook
    debugger = _Debugger(runner)
    sys.breakpointhook = lambda *_, **__: debugger.set_trace(sys._getframe(1))
    with runner.importer.importable(), FixedRandom().in_place(), suppress(BdbQuit):
        try:
            function = case.subject.bind(import_module(program.kata.name))
            if at_breakpoint or isinstance(result, Raised):
                function(*deepcopy(case.arguments))
            else:
                debugger.runcall(function, *deepcopy(case.arguments))
        except BdbQuit:
            raise
        except Exception as error:
            sys.settrace(None)
            debugger.after_the_error(error)
        finally:
            sys.settrace(None)
            sys.breakpointhook = hook
    return not debugger.was_left


if __name__ == "__main__":  # `Checker.debug` runs this, with the terminal for its own.
    shown: Program = pickle.loads(Path(sys.argv[1]).read_bytes())
    with Watchdog(Limits(), give_up=lambda runner, failure: None):
        broken = open_session(False).first_broken(shown)
    with suppress(KeyboardInterrupt, EOFError), address_space_limit():
        if broken and broken.case and debug(shown, broken.case, broken.result, at_breakpoint=True):
            input(FINISHED)  # Or one `n` too many would be taken for a command to whatever is next.
