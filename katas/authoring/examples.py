"""Running the `>>>` examples of a kata's tasks on its worked solution, in a worker."""

import doctest
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from katas.checking import Conditions, Limits
from katas.checking.running.runner import Runner
from katas.checking.running.scratch import Scratch
from katas.checking.workers.process import JobError, WorkerProcess
from katas.checking.workers.protocol import Job
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.suite.expectations import Raised

PATIENCE = 10  # All of the examples together get this many times the limit of one call.


def false_examples(kata: Kata, solutions: CodeFolder) -> list[str]:
    """What doctest says of each example that does not give what it shows."""
    if ">>>" not in kata.task_text:
        return []  # The solution may be a program, which cannot be imported.
    try:
        with WorkerProcess(Conditions(Limits(steady=True).times(PATIENCE))) as worker:
            return list(filter(None, worker.run(_Job(solutions, kata))))
    except JobError as error:
        return [
            f"The examples in task.md did not finish. {error.fault or error.failure.explanation}"
        ]


@dataclass(frozen=True)
class _Job(Job[str]):
    report_type = str
    kata: Kata

    def run(self, on_case: Callable[[str], None]) -> Iterator[str]:
        program, said = Program(self.folder, self.kata), list[str]()
        runner = Runner(program, scratch=Scratch(program))
        with runner.active():
            result = runner.call(partial(self._try, dict(vars(runner.load())), said))
        for text in said:
            yield re.sub(r'\A\*+\nFile "task.md", (line \d+).*\n', r"task.md, \1. ", text).rstrip()
        if isinstance(result, Raised):
            why = runner.halt.explanation if runner.halt else result.error
            yield f"The examples in task.md could not be run: {why}"

    def _try(self, names: dict[str, object], said: list[str]) -> None:
        # A fence ends an answer, and spaces that nobody can see are no part of one.
        text = re.sub(r"(?m)^ *(```|~~~).*| +$", "", self.kata.task_text)
        examples = doctest.DocTestParser().get_doctest(text, names, "task.md", "task.md", 0)
        doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
            examples, out=said.append
        )
