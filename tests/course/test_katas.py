"""The proofs of `kata pack check`, and what a built-in kata must have besides."""

import ast
from textwrap import dedent

import pytest

from katas.authoring.proofs import Prover
from katas.checking.running.runner import Runner
from katas.checking.running.sample import sample_of
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import known_mistakes
from katas.pack.program import Program
from katas.suite.cases import Example
from katas.suite.expectations import Raised, fits
from katas.verdict.blocks import markdown_blocks
from katas.verdict.text import message, pasteable
from tests.built_in import COURSE, KATAS, SIDE_KATAS, SOLUTIONS

every_kata = pytest.mark.parametrize("kata", COURSE.katas, ids=lambda kata: kata.slug)
every_main_kata = pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)
every_side_kata = pytest.mark.parametrize("kata", SIDE_KATAS, ids=lambda kata: kata.slug)


@every_kata
@pytest.mark.parametrize(
    "proof", ["imports", "tests", "solution", "another_way", "starter", "examples"]
)
def test_the_quick_proofs_of_pack_check_find_nothing(checker, kata, proof):
    assert list(getattr(Prover(checker, kata), proof)()) == []


@pytest.mark.slow
@every_kata
def test_pack_check_finds_nothing(checker, kata):
    assert list(Prover(checker, kata).findings()) == []


@every_main_kata
def test_a_starter_is_not_started_until_it_is_touched_and_then_is_unwritten(checker, kata):
    untouched, touched = (
        checker.check(CodeFolder(SOLUTIONS, {kata.name: code}), kata, explain=False)
        for code in (kata.starter.content, kata.touched_starter)
    )
    assert (untouched.status, untouched.held) == ("not_started", 0)
    assert message(untouched).endswith("and save.")
    assert (touched.status, touched.task, touched.cause) == ("failed", 1, "unwritten")


@pytest.mark.slow
@every_main_kata
def test_a_case_can_be_pasted_into_python_as_it_is_shown(kata):
    runner = Runner(Program(CodeFolder(SOLUTIONS), kata))
    with runner.active():
        for cases in sample_of(kata).values():
            for case in [each for each in cases[:2] if isinstance(each, Example)]:
                for width in (50, 80) if case.subject.is_script else ():
                    shown = "\n".join(line.text for line in pasteable(case.source, width))
                    assert ast.dump(ast.parse(dedent(shown))) == ast.dump(ast.parse(case.source))
                *steps, last = ast.parse(case.source).body
                names = {} if case.subject.is_script else dict(vars(runner.load()))
                try:
                    exec(compile(ast.Module(steps, []), "pasted", "exec"), names)
                    result = eval(ast.unparse(last), names)
                except Exception as error:
                    result = Raised(error)
                assert fits(result, case.expected), case.source


@every_main_kata
def test_a_kata_has_tasks_examples_hints_mistakes_and_a_second_solution(kata):
    assert kata.another_way
    assert kata.task_text.count(">>> ") >= len(kata.tasks) >= 2
    assert len({mistake.name for mistake in known_mistakes(kata)}) >= 6
    for task in kata.tasks:
        hints = kata.hints(task.number)
        assert 1 <= len(hints) <= 3
        assert all(markdown_blocks(hint) for hint in hints)


@every_main_kata
def test_the_starter_has_typed_signatures_and_docstrings(kata):
    for node in kata.starter.tree.body:
        if isinstance(node, ast.FunctionDef):
            assert ast.get_docstring(node)
            assert node.returns
            assert all(argument.annotation for argument in node.args.args)


@every_side_kata
def test_a_side_kata_has_a_few_tasks_with_hints_and_starts_at_the_first(checker, kata):
    assert 3 <= len(kata.tasks) <= 6
    assert all(1 <= len(kata.hints(task.number)) <= 3 for task in kata.tasks)
    verdict = checker.check(
        CodeFolder(SOLUTIONS, {kata.name: kata.touched_starter}), kata, explain=False
    )
    assert (verdict.status, verdict.task) == ("failed", 1)


@pytest.mark.parametrize("label", ["01a", "02a", "03a", "04a", "05a"])
def test_each_drill_ends_with_faulty_code_to_mend(label):
    assert COURSE.find(label).tasks[-1].title.startswith("mend ")


@every_kata
def test_a_kata_says_what_its_learner_can_now_do_apart_from_its_tasks(kata):
    assert kata.on_passing.startswith("You can now ")
    assert kata.on_passing not in kata.tasks[-1].text


def test_solutions_is_a_finished_code_folder_and_no_more():
    assert {file.name for file in SOLUTIONS.glob("*.py")} == {kata.filename for kata in COURSE}


@pytest.mark.slow
@pytest.mark.parametrize("module", ["numpy", "statistics"])
def test_a_librarys_mean_will_do_for_a_float(check, module):
    own = "sum(numbers) / len(numbers)"
    solution = (SOLUTIONS / "simulation.py").read_text("utf-8")
    assert own in solution
    verdict = check(
        "simulation", f"import {module}\n" + solution.replace(own, f"{module}.mean(numbers)")
    )
    assert verdict.passed, message(verdict)
