"""The browser gives the terminal's verdicts, and lives through whatever the code does."""

from dataclasses import replace

import pytest

from katas.browser.reports import in_a_page
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import known_mistakes
from katas.verdict.blocks import verdict_blocks
from katas.verdict.text import draw
from tests.browser.reader import words
from tests.built_in import COURSE, find_kata

pytestmark = pytest.mark.slow

CARD_PARSING, HAND_VALUES = find_kata("card_parsing"), find_kata("hand_values")
SOLVED = CARD_PARSING.solution.text


@pytest.fixture
def in_a_terminal(checker, workspace):
    """The verdict's words, for the same code in a new workspace."""

    def in_a_terminal(kata, code):
        workspace.file(kata).write_text(code, "utf-8")
        verdict = checker.check(CodeFolder(workspace.path), kata)
        blocks = [replace(b, setup="") if b.kind == "case" else b for b in verdict_blocks(verdict)]
        lines = [line.text for line in draw(blocks, 2000)]
        # The page marks a difference in colour, and draws its own bullets.
        return words(" ".join(in_a_page(line).strip(" ^").removeprefix("- ") for line in lines))

    return in_a_terminal


def parse_card(*lines):
    return "def parse_card(name):\n" + "".join(f"    {line}\n" for line in lines)


def test_every_worked_solution_passes_on_the_ones_before_it(reader):
    statuses = reader.visit().page.evaluate(
        """async ([address, solutions]) => {
            const { edit } = await import(`${address}work.js`);
            const { askAboutWork } = await import(`${address}checking.js`);
            const statuses = {};
            for (const [name, code] of Object.entries(solutions)) {
                edit(name, code);
                const { blocks } = await askAboutWork("check", { name });
                statuses[name] = blocks[0].status;
            }
            return statuses;
        }""",
        [reader.scripts, {kata.name: kata.solution.text for kata in COURSE}],
    )
    assert statuses == {kata.name: "passed" for kata in COURSE}

    reader.visit("table/?seed=1").press("Play on your own engine")
    assert reader.text_of(".line-up").startswith("All of this engine is yours")


@pytest.mark.parametrize("kata", [HAND_VALUES, find_kata("chips")], ids=lambda kata: kata.slug)
def test_a_starter_a_mistake_and_a_solution_get_the_terminals_verdicts(warm, in_a_terminal, kata):
    reader = warm(kata.name)
    starter, mistake = kata.starter.text, known_mistakes(kata)[0]
    assert reader.code == starter
    # The page has the task beside the verdict, so it shows the first gap in its place.
    told, gap = in_a_terminal(kata, starter), kata.starter.place(kata.starter.first_gap)
    heading, advice = told.partition("not started")[0], told.rpartition("Write your code")[2]
    shown = f"{kata.filename}, line {gap.line} {words(gap.code)}"
    assert reader.run() == f"{heading}not started {shown} Write your code{advice}"

    wrong = mistake.folder.source(kata.name).text
    assert reader.run(wrong) == in_a_terminal(kata, wrong)
    assert words(mistake.sentence) in reader.verdict

    solution = kata.solution.text
    assert reader.run(solution) == in_a_terminal(kata, solution)
    assert reader.standing == "passed"


def test_ordinary_accidents_get_the_terminals_verdicts(warm, in_a_terminal):
    reader = warm("card_parsing")
    for code in [
        "def parse_card(name)\n    return 2\n",
        "# Nothing yet.\n",
        "def parse(name):\n    return 2\n",
        parse_card("print(2)"),
        parse_card("return input()"),
        parse_card("exit()"),
        parse_card("import os", "os._exit(0)"),
        parse_card("return parse_card(name)"),
        parse_card("breakpoint()", "return 3"),
    ]:
        assert reader.run(code) == in_a_terminal(CARD_PARSING, code)


def test_an_endless_loop_is_named_with_its_line_and_its_case(warm, in_a_terminal):
    reader = warm("card_parsing")
    swallowing = ["try:", "    while True:", "        pass", "except:", "    pass"]
    for code in [
        parse_card("total = 0", "while total < 21:", "    total *= 2"),
        parse_card("while True:", "    print('again')"),
        parse_card("while True:", *(f"    {line}" for line in swallowing)),
        parse_card("grown = []", "while True:", "    grown.append('x' * 10**6)"),
        "while True:\n    pass\n",
    ]:
        # Code that will not stop ends a terminal's worker, which then confirms no line.
        ours, theirs = reader.run(code), in_a_terminal(CARD_PARSING, code)
        assert ours in (theirs, theirs.replace("It was stopped at", "Look at"))
        assert "card_parsing.py, line " in reader.verdict
    assert "· passed" in reader.run(SOLVED)


def test_code_that_is_slow_but_right_passes_and_cut_output_says_so(warm):
    reader = warm("card_parsing")
    slow = "import time\nend = time.monotonic() + 2\nwhile time.monotonic() < end:\n    pass\n"
    assert "· passed" in reader.run(slow + SOLVED)
    assert reader.try_out("print('x' * 9000)").endswith("(the rest was cut)")


def test_the_page_outlives_a_python_that_is_stuck_or_dead(new_reader):
    reader = new_reader(steady=False).open("card_parsing")
    stuck = reader.run(parse_card("import itertools", "return sum(itertools.repeat(0))"))
    assert 'parse_card("two") Python was stuck' in stuck
    assert "Python itself ended" in reader.run(parse_card("import os", "os.abort()"))
    assert "stopped" in reader.run(parse_card("import time", "time.sleep(1000)"))
    cached = "import functools\n@functools.cache\n" + parse_card("parse_card(name)")
    assert "0 of" in reader.run(cached)
    assert "· passed" in reader.run(SOLVED)


def test_right_code_may_use_asyncio_and_threads_and_a_missing_module_is_owned_up_to(warm):
    reader = warm("card_parsing")
    both = "import asyncio, threading\nasyncio.run(asyncio.sleep(0))\nthreading.Thread().start()\n"
    assert "· passed" in reader.run(both + SOLVED)
    assert "A browser does not have the module tkinter" in reader.run(f"import tkinter\n{SOLVED}")


def test_one_run_leaves_nothing_behind_for_the_next(warm):
    reader = warm("card_parsing")
    assert "· passed" in reader.run(f"import builtins, math\nbuiltins.TWO = math.pi = 2\n{SOLVED}")
    assert "NameError" in reader.run(parse_card("return TWO"))
    assert "returned 3 expected 2" in reader.run(parse_card("import math", "return int(math.pi)"))


def test_what_the_code_prints_or_raises_is_only_text(warm):
    reader = warm("card_parsing")
    markup = "<img src=x onerror=alert(1)><b>bold</b>"
    verdict = reader.run(parse_card(f"print({markup!r})", f"raise ValueError({markup!r})"))
    assert verdict.count(markup) >= 3
    assert reader.page.locator(".verdict :is(img, b)").count() == 0


def test_a_later_kata_uses_the_readers_own_earlier_one_once_it_passes(warm):
    reader = warm("hand_values")
    wrong = "from card_parsing import parse_card\nhand_value = lambda _: parse_card('two')\n"
    reader.store("card_parsing", parse_card("print('mine')", "return 2"))
    verdict = reader.run(wrong)
    assert "the worked solution stood in" in verdict
    assert "printed" not in verdict

    reader.store("card_parsing", f"{SOLVED}print('mine')\nMINE = 77\n")
    verdict = reader.run("from card_parsing import MINE\nhand_value = lambda _: MINE\n")
    assert "returned 77" in verdict
    assert "printed" not in verdict


def test_an_earlier_kata_that_gets_python_stuck_does_not_spoil_a_later_one(warm):
    reader = warm("hand_values")
    reader.store("card_parsing", "import itertools\nsum(itertools.repeat(0))\n")
    verdict = reader.run(HAND_VALUES.solution.text)
    assert "· passed" in verdict
    assert "the worked solution stood in" in verdict


def test_hints_open_one_at_a_time_for_the_task_in_hand(warm):
    reader = warm("hand_values")
    for shown in range(1, len(HAND_VALUES.hints(1)) + 1):
        reader.press("Hint")
        assert len(reader.hints) == shown
    assert reader.hints[0].endswith(words(HAND_VALUES.hints(1)[0]))
    reader.press("Hint")
    assert reader.said == "That was the last hint for this task."

    mistake = next(m for m in known_mistakes(HAND_VALUES) if m.name == "lowers-one-ace")
    reader.write(mistake.folder.source("hand_values").text)
    reader.press("Hint")
    [hint] = reader.hints  # Those of task 1 are folded away with it.
    assert hint.endswith(words(HAND_VALUES.hints(2)[0]))

    reader.write("def hand_value(")
    reader.press("Hint")
    assert reader.said.startswith("First get hand_values.py to run.")
