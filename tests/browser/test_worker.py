"""The worker's Python checks a kata. It needs no browser, but it does need a process to itself."""

import json
import subprocess
import sys

from tests.built_in import KATAS

ASK = """
import sys, types
from katas.browser.worker import Worker
host = types.SimpleNamespace(post=len, memory_in_use=int, ring=bool)
print(Worker(host).reply("check", sys.stdin.read()))
"""


def test_a_check_runs_the_earlier_katas_that_it_imports_and_gives_each_result():
    first, second = KATAS[:2]
    work = {kata.name: {"code": kata.solution.text, "result": None} for kata in (first, second)}
    question = json.dumps({"name": second.name, "work": work, "cut_short": {}})
    reply = subprocess.check_output([sys.executable, "-c", ASK], input=question, text=True)
    results = json.loads(reply)["answer"]["results"]
    assert [results[kata.name]["status"] for kata in (first, second)] == ["passed", "passed"]
