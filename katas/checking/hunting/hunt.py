"""One hunt, from start to end.

The tests only ever meet code that is in memory, so they cannot read it, and a bug is caught only
by what it does. Last of all they meet the worked solution again, in disguise. That shows up tests
that tell programs apart in some other way, such as by their bytecode or by counting the runs.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import replace

from katas.checking.hunting.bugs import planted_bugs
from katas.checking.hunting.trial import Trial, try_tests
from katas.checking.running.scratch import Scratch
from katas.checking.suite_faults import faults_in
from katas.checking.suite_run import SuiteRun
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import require_bugs_to_plant
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Cause, Failure
from katas.verdict.hunt import Hunt

NOT_PROMISED = (
    "{} passes on one right solution and fails on another. So it relies on something that the "
    "tasks do not promise, such as a helper's name, an error's wording or a shuffle's order."
)
UNSTEADY = (
    "{} passed on right code at first, and failed on it later. A test must depend only on what the "
    "code does: not on how it is written, on the time, or on an earlier run."
)
READS_SOURCE = (
    "This line looks at how the code is written. A test must call the code, and check what it does."
)
WAYS_TO_READ = {"__code__", "__file__", "__loader__", "getsource", "getsourcelines", "getfile"}


def hunt(folder: CodeFolder, kata: Kata, on_case: Callable[[str], None]) -> Iterator[Hunt]:
    """The hunt before any test is run, in case this Python does not survive, and at its end."""
    worked = require_bugs_to_plant(kata)
    tests = folder.source(kata.own_tests) or Source(folder.file(kata.own_tests), b"")
    helpers, bugs = folder.with_own_tests(kata), planted_bugs(kata)
    scratch = Scratch(Program(folder, kata))

    def trial(code: bytes) -> Trial:
        program = Program(CodeFolder(folder.path, helpers | {kata.name: code}), kata)
        run = SuiteRun(program, tests, on_case)
        run.runner.scratch = scratch
        scratch.restore()
        return try_tests(run)

    def reworded(why: str, tried: Trial) -> Failure | None:
        if tried.failure is None or tried.failure.cause is Cause.STOPPED:
            return tried.failure
        return replace(tried.failure, explanation=why.format(tried.test))

    yield (start := Hunt(str(kata), tests.path.name, total=len(bugs)))
    failure = _reading_of_source(tests, kata) or (first := trial(worked.content)).failure
    for line, says in [] if failure else faults_in(tests, first.tests)[:1]:
        failure = Failure(says, Cause.FAULTY_TEST, place=tests.place(line))
    if kata.another_way and not failure:
        failure = reworded(NOT_PROMISED, trial(kata.another_way.content))
    if failure or not first.tests:
        yield replace(start, failure=failure)
        return
    escaped = [bug for bug in bugs if trial(bug.code).failure is None]
    if failure := reworded(UNSTEADY, trial(_disguised(worked))):
        yield replace(start, failure=failure)
    else:
        nudge = escaped[0].nudge if escaped else None
        yield replace(start, tests=len(first.tests), caught=len(bugs) - len(escaped), nudge=nudge)


def _reading_of_source(tests: Source, kata: Kata) -> Failure | None:
    for node in tests.nodes:
        match node:
            case ast.Attribute(_, name) | ast.alias(name) if name in WAYS_TO_READ:
                return Failure(READS_SOURCE, place=tests.place(node.lineno))
            case ast.Constant(str(text)) if text.endswith(kata.filename) and " " not in text:
                return Failure(READS_SOURCE, place=tests.place(node.lineno))
    return None


def _disguised(source: Source) -> bytes:
    """The same program with other text, other line numbers and other bytecode."""
    tree = ast.parse(source.text)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body.insert(bool(ast.get_docstring(node)), ast.parse("_spare = -0.5").body[0])
    return ast.unparse(tree).encode()
