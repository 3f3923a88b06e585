"""The worker's Python answers the page. It needs no browser, but does need a process to itself."""

import ast
import json
import re
import subprocess
import sys

import pytest

from katas.browser.reports import in_a_page
from katas.files.locations import PACKAGE
from tests.built_in import KATAS

FIRST, SECOND = KATAS[:2]

# With `rings`, each look lasts until the next signal has come, as it may on a busy machine.
ASK = """
import json, signal, sys, time, types
from katas.browser.worker import Worker

news, (questions, rings, wanted) = [], json.load(sys.stdin)

def post(text):
    news.append(json.loads(text))
    time.sleep(0.003 * (rings and news[-1] == {"running": True}))

def ring(ringing):
    if rings:
        signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
        signal.setitimer(signal.ITIMER_REAL, 0.002 * ringing, 0.002)

host = types.SimpleNamespace(post=post, memory_in_use=int, ring=ring, is_wanted=lambda: wanted)
worker = Worker(host)
answers = [json.loads(worker.reply(name, json.dumps(given)))["answer"] for name, given in questions]
print(json.dumps([answers, news]))
"""


def ask(*questions, rings=False, wanted=True):
    given = json.dumps([questions, rings, wanted])
    command = [sys.executable, "-c", ASK]
    return json.loads(subprocess.check_output(command, input=given, text=True, timeout=120))


def about(question, codes, **more):
    work = {name: {"code": code, "result": None} for name, code in codes.items()}
    return f"bench.{question}", {"name": [*codes][-1], "work": work, "cut_short": {}} | more


def said(answer):
    return json.dumps(answer["blocks"])


def test_a_check_runs_the_earlier_katas_that_it_imports_and_tells_each_result():
    _, news = ask(about("check", {kata.name: kata.solution.text for kata in (FIRST, SECOND)}))
    results = {name: result for each in news for name, result in each.get("results", {}).items()}
    assert [results[kata.name]["status"] for kata in (FIRST, SECOND)] == ["passed", "passed"]
    assert results[SECOND.name]["done"] == [task.number for task in SECOND.tasks]


@pytest.mark.slow
def test_the_broken_rule_is_told_at_once_and_the_explanation_only_while_it_is_wanted():
    question = about("check", {FIRST.name: FIRST.solution.text.replace('"two": 2', '"two": 3')})
    [full], news = ask(question)
    first = next(each["report"] for each in news if "report" in each)
    assert "checking the other rules" in said(first)
    assert "Broken rule" in said(first)
    assert [mark["kind"] for mark in full["marks"]].count("suspect") >= 1

    [brief], _ = ask(question, wanted=False)
    assert "rules hold" in said(brief)
    assert "suspect" not in [mark["kind"] for mark in brief["marks"]]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It has no interval timer.")
def test_a_signal_during_a_look_does_not_change_why_the_code_was_stopped():
    swallowing = "for _ in range(3):\n    try:\n        while True: pass\n    except: pass\n"
    answers, _ = ask(
        *(about("check", {FIRST.name: code}) for code in ("while True: pass\n", swallowing)),
        rings=True,
    )
    assert all("was still running here" in said(answer) for answer in answers)


def test_the_prompt_keeps_names_until_the_code_changes():
    old, new = ({FIRST.name: f"NUMBER = {number}\n"} for number in (1, 2))
    answers, _ = ask(
        about("enter", old, typed="mine = NUMBER + 1"),
        about("enter", old, typed="for n in range(mine):\n    print(n)\n\n'done'"),
        about("enter", new, typed="NUMBER\nmine"),
        about("enter", {FIRST.name: "def broken(:\n"}, typed="1"),
    )
    assert [answer["is_fresh"] for answer in answers] == [True, False, True, True]
    assert answers[1]["blocks"][0]["lines"] == ["0", "1", '"done"']
    assert answers[2]["blocks"][0]["lines"] == ["2"]
    assert "NameError" in said(answers[2])
    assert "First get card_parsing.py to run" in said(answers[3])


def test_no_verdict_tells_a_reader_of_the_page_to_save_or_to_type_a_command():
    """Files that only a terminal runs are left out, and so is text about how a file is encoded."""
    sentences = []
    for file in [*PACKAGE.glob("checking/**/*.py"), *PACKAGE.glob("verdict/*.py")]:
        if not {"workers", "plain_pytest.py", "checker.py", "debugger.py", "text.py"} & set(
            file.parts
        ):
            tree = ast.parse(file.read_bytes())
            parts = {id(n.value) for n in ast.walk(tree) if isinstance(n, ast.Expr)}
            parts |= {
                id(v) for n in ast.walk(tree) if isinstance(n, ast.JoinedStr) for v in n.values
            }
            texts = (n for n in ast.walk(tree) if isinstance(n, ast.Constant | ast.JoinedStr))
            sentences += [ast.unparse(n).strip("f'\"") for n in texts if id(n) not in parts]
    of_the_terminal = re.compile(r"\bsave\b|`kata\b", re.I).search
    assert any(map(of_the_terminal, sentences))
    assert not [text for text in map(in_a_page, sentences) if of_the_terminal(text)]
