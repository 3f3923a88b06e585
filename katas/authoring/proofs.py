"""Proving that a kata is fit for students. Each proof yields what it finds amiss.

Only the workers load pytest and run the pack's code, so a module that needs it is imported late.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.authoring.examples import false_examples
from katas.authoring.task_order import written_up_to
from katas.checking import Checker, CheckerError
from katas.checking.suite_faults import faults_in
from katas.files.errors import UsageError
from katas.files.output_folder import create_files
from katas.pack.course import Kata, built_in_course, load_course
from katas.pack.folder import CodeFolder
from katas.pack.handout import code_withheld, giveaways, handout_files
from katas.pack.html_pages import broken_links
from katas.pack.mistakes import Form, forms_of
from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.blocks import broken_rule_blocks
from katas.verdict.data import Cause, Status, Verdict
from katas.verdict.text import as_text


@dataclass(frozen=True)
class Finding:
    """A fault makes the pack unsound. Anything else is only worth its author's knowing."""

    says: str
    detail: str = ""  # Laid out already, such as a verdict.
    is_fault: bool = True


class Prover:
    def __init__(self, checker: Checker, kata: Kata) -> None:
        self._checker = checker
        self._kata = kata
        self._folder = kata.course.solutions or kata.folder

    def findings(self) -> Iterator[Finding]:
        """Every proof. The later ones are left out while the worked solution is at fault."""
        try:
            found = [*self.imports(), *self.tests(), *self.solution()]
            yield from (*found, *self.starter(), *self.pages())
            if self._kata.is_solved and not any(finding.is_fault for finding in found):
                for proof in (
                    self.order,
                    self.another_way,
                    self.examples,
                    self.mistakes,
                    self.handout,
                    self.public_solution,
                ):
                    yield from proof()
        except UsageError as error:
            yield Finding(str(error))
        except CheckerError as error:
            yield Finding("The suite broke the checker.", str(error))

    def imports(self) -> Iterator[Finding]:
        kata = self._kata
        allowed = sys.stdlib_module_names | {earlier.name for earlier in kata.earlier}
        allowed |= {name.partition("/")[0].removesuffix(".py") for name in kata.files}
        for needed in kata.course.requires:
            from katas.checking.running.suite import modules_of

            allowed |= set(modules_of(needed))
        for source in filter(None, (kata.starter, kata.solution, kata.another_way)):
            for name in sorted(source.imports - allowed):
                says = f"{source.path.name} imports `{name}`, which is no earlier kata"
                if kata.course.named(name) or CodeFolder(self._folder).source(name):
                    yield Finding(f"{says}, so students do not have it.")
                else:
                    advice = "List it under `requires` in course.toml."
                    yield Finding(f"{says} and does not come with Python. {advice}", is_fault=False)

    def tests(self) -> Iterator[Finding]:
        suite = self._kata.suite
        tests = [rule.name for rule in self._verdict(self._kata.starter.content).rules]
        if "skip" in suite.text or "xfail" in suite.text:  # Such a test is no rule, and no fault.
            tests += [name for name in suite.defined if name.startswith("test")]
        for line, says in faults_in(suite, tests):
            yield Finding(f"{suite.path.name}, line {line}: {says}")
        if "subprocess" in suite.imports:
            from katas.checking.describing.failures import STARTS_A_PROGRAM

            yield Finding(STARTS_A_PROGRAM.format(f"file {suite.path.name}"))

    def solution(self) -> Iterator[Finding]:
        kata, course = self._kata, self._kata.course
        if kata.solution is None:
            yield Finding(
                f"There is no worked solution, solutions/{kata.filename}. Without one, nothing "
                "proves that the kata can be passed, no known mistake is named, and nothing "
                "stands in for it.",
                is_fault=course.solutions is not None and not course.is_handout,
            )
        elif not kata.is_solved:
            yield Finding("Its solution imports a kata that has none.", is_fault=False)
        elif not kata.is_started(kata.solution):
            yield Finding("The worked solution is empty, or is the same as the starter.")
        else:
            yield from self._must_pass(kata.solution, "The worked solution")

    def order(self) -> Iterator[Finding]:
        """With only the first few tasks written, every rule of those tasks must hold."""
        for task in self._kata.tasks[:-1]:
            code = written_up_to(self._kata, task.number)
            verdict = self._verdict(code) if code else None
            if verdict and verdict.task and verdict.task <= task.number:
                yield Finding(
                    f"A rule of task {verdict.task} calls a function of a later task, so a student "
                    "who works in order cannot get past it.",
                    as_text(broken_rule_blocks(verdict)[:2]),
                )
                return

    def public_solution(self) -> Iterator[Finding]:
        """What a student who copies ours would get in a variant of one of our katas."""
        original = built_in_course().named(self._kata.name)
        if original and original.solution and original != self._kata:
            rules = self._verdict(original.solution.content).rules
            share = sum(r.points for r in rules if r.held) / sum(r.points for r in rules)
            says = f"The public solution of {original.name} would earn {share:.0%} of the points."
            yield Finding(says, is_fault=False)

    def another_way(self) -> Iterator[Finding]:
        if other := self._kata.another_way:
            yield from self._must_pass(other, "another_way.py")
            if self._kata.solution and other.does_the_same_as(self._kata.solution):
                yield Finding("another_way.py is the same as the worked solution.", is_fault=False)

    def starter(self) -> Iterator[Finding]:
        verdict = self._verdict(self._kata.touched_starter)
        if verdict.status is Status.ERROR:
            yield Finding("The starter cannot be imported.", _shown(verdict))
        elif verdict.passed:
            yield Finding("The starter passes every rule, so there is nothing left to write.")
        for task in self._kata.tasks:
            held = [rule.held for rule in verdict.rules if rule.task == task.number]
            if not held:
                yield Finding(f"No rule checks task {task.number}. Add @rule(task={task.number}).")
            elif all(held) and not verdict.passed:
                yield Finding(f"The starter passes task {task.number} already.", is_fault=False)

    def pages(self) -> Iterator[Finding]:
        yield from map(Finding, [*broken_links(self._kata), *giveaways(self._kata)])
        yield from (Finding(says, is_fault=False) for says in code_withheld(self._kata))

    def examples(self) -> Iterator[Finding]:
        for report in false_examples(self._kata, CodeFolder(self._folder)):
            yield Finding("An example is not true of the worked solution.", report)

    def mistakes(self) -> Iterator[Finding]:
        kata, set_aside = self._kata, []
        assert kata.solution
        self._checker.prepare(kata)
        for form in forms_of(kata):
            try:
                code = form.applied_to(kata.solution)
            except LookupError as error:
                if _came_with_a_copy(form, kata):
                    set_aside.append(form.name)
                else:
                    yield Finding(str(error))
            else:
                yield from self._must_be_named(form, self._diagnosis(code.encode()))
        if set_aside:
            yield Finding(
                "Some forms of these mistakes came with the copy and do not fit your solution, so "
                f"they are not used: {', '.join(dict.fromkeys(set_aside))}.",
                is_fault=False,
            )

    def handout(self) -> Iterator[Finding]:
        """The suite must work with only the files that students get."""
        trusted = tuple(earlier.name for earlier in self._kata.earlier)
        with TemporaryDirectory(prefix="katas-handout-") as scratch:
            whole = replace(self._kata.course, open=self._kata.course.katas)
            create_files(Path(scratch), handout_files(whole))
            kata = load_course(Path(scratch)).find(self._kata.name)
            alone = CodeFolder(Path(scratch), CodeFolder(self._folder).contents(self._kata))
            try:
                verdict = self._checker.run(Program(alone, kata, trusted))
                why = "" if verdict.passed else _shown(verdict)
            except UsageError as error:
                why = str(error)
        if why:
            yield Finding(
                "The worked solution does not pass as a student's would. A suite or a solution can "
                "read no other file of the pack, and a solution cannot import `katas` or "
                "`reference_engine`.",
                why,
            )

    def _must_pass(self, source: Source, title: str) -> Iterator[Finding]:
        verdict = self._verdict(source.content)
        yield from map(Finding, verdict.faults)
        if not (verdict.passed or verdict.cause is Cause.FAULTY_TEST):
            yield Finding(f"{title} does not pass.", _shown(verdict))

    def _must_be_named(self, form: Form, verdict: Verdict) -> Iterator[Finding]:
        about = f"The mistake {form.name!r}, with {form.changes[0][1]!r} in it,"
        if verdict.passed:
            yield Finding(f"{about} passes every rule. Add a case that it gets wrong.")
        elif verdict.status is Status.ERROR:
            yield Finding(f"{about} cannot be imported.", _shown(verdict))
        elif verdict.mistake != form.sentence:
            yield Finding(
                f"{about} is caught but not named. It must give wrong results that no other "
                "mistake gives.",
                _shown(verdict),
            )

    def _verdict(self, code: bytes) -> Verdict:
        return self._checker.check(self._with(code), self._kata, explain=False)

    def _diagnosis(self, code: bytes) -> Verdict:
        """The verdict once it names a mistake. The rest of an explanation takes far longer."""
        for verdict in self._checker.verdicts(self._checker.program(self._with(code), self._kata)):
            if verdict.mistake:
                break
        return verdict

    def _with(self, code: bytes) -> CodeFolder:
        return CodeFolder(self._folder, self._kata.unsolved_starters | {self._kata.name: code})


def _shown(verdict: Verdict) -> str:
    return as_text(broken_rule_blocks(verdict))


def _came_with_a_copy(form: Form, kata: Kata) -> bool:
    """A variant's author has changed our solution, and need not keep our mistakes up."""
    original = built_in_course().named(kata.name)
    if not (original and original.solution and kata.solution):
        return False
    return original.solution.content != kata.solution.content and form in forms_of(original)
