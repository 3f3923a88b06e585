"""The docs cannot drift: their examples, commands and verdicts are run."""

import doctest
import importlib
import pkgutil
import re
import shlex
import textwrap
from pathlib import Path

import pytest

import katas
import reference_engine
from katas.checking.running.importer import Importer
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import known_mistakes
from katas.verdict.text import message
from tests.built_in import COURSE, KATAS, SOLUTIONS, find_kata

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PAGES += sorted(COURSE.path.glob("*/walkthrough.md"))
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

BLOCK = re.compile(
    r"^(?: *<!-- verdict: (?P<verdict>.*) -->\n)?(?P<indent> *)```(?P<language>\w+).*\n"
    r"(?P<code>(?:.*\n)*?)(?P=indent)```$",
    re.M,
)


# A number in prose, and the Python that gives it: 2,197<!-- = 13**3 -->
NUMBER = re.compile(r"(?P<shown>[-+]?\d[\d,]*(?:\.\d+)?%?)<!-- = (?P<source>.*?) -->", re.S)


def blocks(page, *languages):
    found = BLOCK.finditer(page.read_text("utf-8"))
    return [b for b in found if b["language"] in languages and "--8<--" not in b["code"]]


def pages_with(*languages, matching=None):
    pages = [
        page
        for page in PAGES
        if blocks(page, *languages) or (matching and matching.search(page.read_text("utf-8")))
    ]
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def real_verdict(checker, label):
    kata_name, name = label.split()
    kata = find_kata(kata_name)
    mistake = next(mistake for mistake in known_mistakes(kata) if mistake.name == name)
    return message(checker.check(mistake.folder, kata)) + "\n"


def written_like(shown, value):
    """`value` with as many decimal places as `shown`, and with its commas, sign and per cent."""
    places = len(shown.removesuffix("%").partition(".")[2])
    flags = "+" * shown.startswith("+") + "," * ("," in shown)
    return f"{value:{flags}.{places}{'%' if shown.endswith('%') else 'f'}}"


def test_a_number_is_compared_as_it_is_written():
    shown = ["2,197", "42.3%", "-0.50", "+3"]
    assert list(map(written_like, shown, [13**3, 0.42315, -0.5, 3])) == shown


@pages_with("python", "pycon", matching=NUMBER)
def test_a_pages_python_runs_and_gives_what_it_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": __name__}
    runner = doctest.DocTestRunner(optionflags=FLAGS)
    with Importer(CodeFolder(SOLUTIONS), COURSE, {}).importable():
        for block in blocks(page, "python", "pycon"):
            code = textwrap.dedent(block["code"])
            if block["language"] == "python":
                exec(compile(code, str(page), "exec"), names)
                continue
            line = block.string.count("\n", 0, block.start("code"))
            examples = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), line)
            runner.run(examples, clear_globs=False)
            names = examples.globs
        for number in NUMBER.finditer(page.read_text("utf-8")):
            value = eval(number["source"], names)
            assert number["shown"] == written_like(number["shown"], value), number["source"]
    assert runner.failures == 0


@pytest.mark.slow
@pages_with("console")
def test_a_pages_commands_print_what_it_shows(page, tmp_path, run):
    for block in BLOCK.finditer(page.read_text("utf-8")):
        # A file that the page shows, under a title, is there for its later commands to read.
        if title := re.search(r'```\w+ title="([\w./-]+)"', block[0]):
            (tmp_path / title[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title[1]).write_text(textwrap.dedent(block["code"]), "utf-8")
        if block["language"] != "console":
            continue
        for step in re.split(r"^\$ ", textwrap.dedent(block["code"]), flags=re.M)[1:]:
            command, _, shown = step.replace("\\\n", "").partition("\n")
            result = run(*shlex.split(command), cwd=tmp_path, COLUMNS="80")
            printed = result.stdout + result.stderr
            assert doctest.OutputChecker().check_output(shown, printed, FLAGS), (
                f"$ {command}\n{printed}"
            )


@pytest.mark.slow
@pytest.mark.parametrize(
    "block",
    [block for page in PAGES for block in blocks(page, "text") if block["verdict"]],
    ids=lambda block: block["verdict"],
)
def test_a_verdict_that_is_shown_is_the_real_one(checker, block):
    assert textwrap.dedent(block["code"]) == real_verdict(checker, block["verdict"])


def modules_with_examples():
    for package in (katas, reference_engine):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            origin = found.module_finder.find_spec(found.name).origin
            if ">>> " in Path(origin).read_text("utf-8"):
                yield found.name
    yield "reference_engine"


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_a_modules_docstrings_are_true(name):
    results = doctest.testmod(importlib.import_module(name), optionflags=FLAGS)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", ["README.md", "docs/figures.md"])
def test_the_counts_of_rules_and_known_mistakes_are_true(page):
    rules = sum(kata.suite.text.count("\n@rule(") for kata in KATAS)
    mistakes = sum(len({mistake.name for mistake in known_mistakes(kata)}) for kata in KATAS)
    text = (ROOT / page).read_text("utf-8")
    assert f" {rules} rules" in text
    assert f" {mistakes} known mistakes" in text
