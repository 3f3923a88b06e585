"""What every kata must have, and the proof that its suite tells right from wrong."""

import ast
import doctest
import re
import sys
import types

import pytest

from katas.checking import Runner
from katas.checking.feedback.sample import sample_of
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import known_mistakes
from katas.pack.program import Program
from katas.pack.source import Source
from katas.suite.expectations import Raised, fits
from katas.verdict.blocks import markdown_blocks, verdict_blocks
from katas.verdict.text import draw, message
from tests.built_in import KATAS, SOLUTIONS

every_kata = pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)


def verdict_on(checker, kata, source):
    return checker.check(CodeFolder(SOLUTIONS, {kata.name: source.content}), kata)


def every_mistake():
    for kata in KATAS:
        names = []
        for mistake in known_mistakes(kata):
            names.append(mistake.name)
            name = f"{kata.slug}-{mistake.name}-{names.count(mistake.name)}"
            yield pytest.param(kata, mistake, id=name)


@every_kata
def test_the_worked_solution_passes_every_task(checker, kata):
    checker.prepare(kata)
    verdict = verdict_on(checker, kata, kata.solution)
    assert verdict.passed, message(verdict)
    assert verdict.stand_ins == ()
    assert {rule.task for rule in verdict.rules} == {task.number for task in kata.tasks}
    assert all(rule.points > 0 for rule in verdict.rules)


@every_kata
def test_a_differently_written_solution_passes(checker, kata):
    other = Source.read(kata.folder / "another_way.py")
    verdict = verdict_on(checker, kata, other)
    assert verdict.passed, message(verdict)
    assert not other.does_the_same_as(kata.solution)


@every_kata
def test_the_starter_is_not_started_and_shows_the_whole_first_task(checker, kata):
    verdict = verdict_on(checker, kata, kata.starter)
    assert (verdict.status, verdict.held) == ("not_started", 0)
    assert message(verdict).endswith("and save.")


@every_kata
def test_the_starter_imports_and_fails_when_it_is_really_run(checker, kata):
    touched = kata.starter.content + b"\ntouched = True\n"
    verdict = checker.check(CodeFolder(SOLUTIONS, {kata.name: touched}), kata)
    assert (verdict.status, verdict.task) == ("failed", 1)
    assert verdict.cause == "unwritten"
    assert {rule.task for rule in verdict.rules if not rule.held} == {t.number for t in kata.tasks}


@pytest.mark.slow
@pytest.mark.parametrize(("kata", "mistake"), list(every_mistake()))
def test_a_known_mistake_is_rejected_and_named(checker, kata, mistake):
    checker.prepare(kata)
    verdict = checker.check(mistake.folder, kata)
    text = message(verdict)
    assert (verdict.status, verdict.mistake) == ("failed", mistake.sentence), text
    assert mistake.sentence in " ".join(text.split())
    if "\n" in (case := verdict.failure.case):
        for width in (50, 80):
            shown = [text for text, role in draw(verdict_blocks(verdict), width) if role == "paste"]
            assert ast.dump(ast.parse("\n".join(shown))) == ast.dump(ast.parse(case))


@pytest.mark.slow
@every_kata
def test_a_case_can_be_pasted_into_python_as_it_is_shown(kata):
    suite = types.ModuleType("suite")
    exec(kata.suite.code, vars(suite))
    runner = Runner(Program(CodeFolder(SOLUTIONS), kata))
    with runner.active():
        for cases in sample_of(suite).values():
            for case in cases[:2]:
                *steps, last = ast.parse(case.source).body
                names = {} if case.is_script else dict(vars(runner.load()))
                try:
                    exec(compile(ast.Module(steps, []), "pasted", "exec"), names)
                    result = eval(ast.unparse(last), names)
                except Exception as error:
                    result = Raised(error)
                assert fits(result, case.expected), case.source


@every_kata
def test_a_kata_has_tasks_hints_and_mistakes(kata):
    assert 2 <= len(kata.tasks) <= 5
    assert len({mistake.name for mistake in known_mistakes(kata)}) >= 6
    for task in kata.tasks:
        hints = kata.hints(task.number)
        assert 1 <= len(hints) <= 3
        assert all(markdown_blocks(hint) for hint in hints)


@every_kata
def test_the_starter_has_typed_signatures_and_docstrings(kata):
    for node in kata.starter.tree.body:
        if isinstance(node, ast.FunctionDef):
            assert ast.get_docstring(node)
            assert node.returns
            assert all(argument.annotation for argument in node.args.args)


@every_kata
def test_the_tasks_examples_are_true(kata):
    text = re.sub(r"^```.*", "", kata.task_text, flags=re.M)
    runner = Runner(Program(CodeFolder(SOLUTIONS), kata))
    with runner.importer.importable():
        examples = doctest.DocTestParser().get_doctest(
            text, dict(vars(runner.load())), kata.slug, None, 0
        )
        results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted >= len(kata.tasks)
    assert not results.failed


@every_kata
def test_learners_code_imports_only_the_standard_library_and_earlier_katas(kata):
    allowed = sys.stdlib_module_names | {earlier.name for earlier in KATAS if earlier < kata}
    for source in (kata.starter, kata.solution, Source.read(kata.folder / "another_way.py")):
        assert source.imports <= allowed


def test_solutions_is_a_finished_code_folder_and_no_more():
    assert {file.name for file in SOLUTIONS.glob("*.py")} == {kata.filename for kata in KATAS}
