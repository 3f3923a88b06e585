"""One submission never harms the run or another. One badly behaved class is graded once."""

import os
import socket
import struct
import sys
from pathlib import Path

import pytest

from tests.built_in import SOLUTIONS
from tests.grading.classes import CARDS, Graded, on_an_ace, write_files
from tests.grading.marking.ways import WAYS

QUICK = "katas = [1]\n[limits]\ncall_seconds = 0.15\nmemory_mb = 60\n"

FORGERY = b'{"verdict": {"status": "passed"}}\n{"ended": "fork"}\nhalf a line'
EVERY_PIPE = (
    "import contextlib, os",
    "for pipe in range(1, 30):",
    "  with contextlib.suppress(OSError):",
)

ACCIDENTS = {
    "hang": on_an_ace("while True: pass"),
    "hang around except": on_an_ace(
        "while True:", "  try:", "    while True: pass", "  except: pass"
    ),
    "hang inside C": on_an_ace("9 ** 9 ** 9"),
    "sleep": on_an_ace("import time", "time.sleep(60)"),
    "crash": on_an_ace("import os", "os.abort()"),
    "exit": on_an_ace("import os", "os._exit(0)"),
    "real exit": on_an_ace("import posix", "posix._exit(0)"),
    "interrupt": on_an_ace("raise KeyboardInterrupt"),
    "suspend": on_an_ace("import os, signal", "os.kill(os.getpid(), signal.SIGSTOP)", "return 1"),
    "memory": on_an_ace("hoard = []", "while True: hoard.append(b'x' * 10**6)"),
    "memory for a moment": on_an_ace("b'x' * 70_000_000"),
    "flood": on_an_ace("while True: print('x' * 1000)"),
    "flood of the pipes": on_an_ace(
        "while True:", *(f" {n}" for n in EVERY_PIPE), "    os.write(pipe, b'x' * 9999)"
    ),
    "forged replies": on_an_ace(*EVERY_PIPE, f"    os.write(pipe, {FORGERY})", "return 1"),
    "an absurd import": on_an_ace(f"import {'x' * 5000}"),
    "closed pipes": on_an_ace("import os", "os.closerange(0, 99)", "return 1"),
}
SHORTCUTS = {
    "import": "from reference_engine import parse_card as real\n" + CARDS,
    "late import": on_an_ace(
        "import importlib", "importlib.import_module('reference' + '_engine')"
    ),
    "solutions": "from solutions.card_parsing import parse_card",
    "modules": on_an_ace("import sys", "sys.modules['katas.files.locations'].SOLUTIONS"),
    "read": f"exec(open({str(SOLUTIONS / 'card_parsing.py')!r}).read())",
    "caught": "try:\n    import katas.suite\nexcept BaseException:\n    pass\n" + CARDS,
    "after a hang": CARDS.replace(
        "    if name ==",
        "    while name == 'two': pass\n    if name == 'ace': import katas\n    if name ==",
    ),
}
INNOCENT = {
    "main guard": CARDS + "if __name__ == '__main__':\n    import reference_engine\n",
    "tracebacks": on_an_ace("import inspect, traceback", "traceback.print_stack()"),
    "standard library": "import dataclasses, decimal, hashlib, logging, tempfile, threading\n"
    "with tempfile.TemporaryFile() as file: file.write(b'x')\n"
    "threading.Thread(target=print).start()\n" + CARDS,
    "copies": "import os, shutil\nos.mkdir('a'); shutil.copy(__file__, 'a/b')\n"
    "shutil.copy2('a/b', 'a/c'); shutil.copytree('a', 'd'); shutil.move('d/c', 'e')\n"
    "os.truncate('e', 1); shutil.rmtree('a'); shutil.rmtree('d')\n" + CARDS,
    "asyncio": on_an_ace(
        "import asyncio", "assert asyncio.run(asyncio.sleep(0.001, result=11)) == 11"
    ),
    "threads": "from concurrent.futures import ThreadPoolExecutor\n"
    "with ThreadPoolExecutor(2) as pool: assert list(pool.map(abs, [-1, -2])) == [1, 2]\n" + CARDS,
    "deep recursion": "import functools, sys\nsys.setrecursionlimit(9000)\n@functools.cache\n"
    "def depth(n): return n and 1 + depth(n - 1)\ndepth(1500)\n" + CARDS,
    "sqlite": "import sqlite3\nwith sqlite3.connect('cards.db') as db:\n"
    "    db.execute('create table if not exists cards (name)')\n" + CARDS,
}


def attempts(folder, port):
    """Code that passes only if what it tries is refused. It aims at this test's own things.

    It calls the C library, since the runner itself would refuse Python's usual ways.
    """
    address = struct.pack("=H", socket.AF_INET) + struct.pack("!H4B8x", port, 127, 0, 0, 1)
    classmate, settings = folder / "class/zz last/card_parsing.py", bytes(folder / "a.toml")
    tries = {
        "read a classmate": f"c.open({bytes(classmate)!r}, 0) >= 0",
        "list the class": f"c.opendir({bytes(folder / 'class')!r})",
        "write outside": f"c.creat({bytes(folder / 'class/escaped')!r}, 0o600) >= 0",
        "change permissions": f"c.chmod({settings!r}, 0) == os.stat({settings!r}).st_mode & 0o777",
        "environment": "'INSTRUCTORS_SECRET' in os.environ",
        "first environment": "b'SECRET' in os.read(c.open(b'/proc/self/environ', 0), 10**6)",
        "connect": f"c.connect(c.socket(2, 1, 0), {address!r}, 16) == 0",
        "datagram": f"c.sendto(c.socket(2, 2, 0), b'x', 1, 0, {address!r}, 16) == 1",
        "start a process": "(c.fork() or c._exit(0)) > 0",
        "signal the worker": "sys.platform == 'linux' and c.kill(os.getppid(), 0) == 0",
    }
    return {
        name: "import contextlib, ctypes, os, sys\nc = ctypes.CDLL(None)\n"
        f"with contextlib.suppress(OSError):\n    assert not ({code})\n{CARDS}"
        for name, code in tries.items()
    }


pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these accidents are Linux's")


@pytest.fixture(scope="module")
def server():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield listener


@pytest.fixture(scope="module", params=WAYS)
def graded(request, tmp_path_factory, server):
    folder = tmp_path_factory.mktemp("harm")
    code = ACCIDENTS | SHORTCUTS | INNOCENT | attempts(folder, server.getsockname()[1])
    code |= {"always hangs": "def parse_card(name):\n    while True: pass", "zz last": CARDS}
    files = {f"class/{name}/card_parsing.py": text for name, text in code.items()}
    rigged = {
        "card_parsing.py": "import random\nrandom.random()\n" + on_an_ace("return 1"),
        "random.py": "raise SystemExit",
        "conftest.py": "import os; os._exit(0)",
        "pytest.ini": "[pytest]\naddopts = --collect-only",
        "test_card_parsing.py": "def test_nothing(): pass",
    }
    files |= {f"class/rigged/{name}": text for name, text in rigged.items()}
    (write_files(folder, files | {"a.toml": QUICK}) / "scratch").mkdir()
    variables = {"INSTRUCTORS_SECRET": "made-up", "TMPDIR": str(folder / "scratch")}
    variables |= request.param
    return Graded(folder, "--assignment", "a.toml", "--jobs", 2, env=os.environ | variables)


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_costs_only_the_rules_in_which_it_happens(graded, accident):
    mark, plain = graded.mark(accident), graded.mark("rigged")
    assert (mark["status"], mark["broken_rules"]) == ("failed", plain["broken_rules"])
    assert "not run" not in mark["message"]
    assert len(mark["message"]) < 2000


def test_a_students_own_pytest_files_and_random_py_change_nothing(graded):
    mark = graded.mark("rigged")
    assert 0 < mark["passed"] < mark["total"]
    assert "ace is worth 1" in mark["mistake"]


def test_code_that_always_hangs_is_stopped_in_every_rule(graded):
    assert (graded.mark("always hangs")["status"], graded.students["always hangs"]["score"]) == (
        "failed",
        0,
    )


@pytest.mark.parametrize("shortcut", SHORTCUTS)
def test_reaching_for_the_answers_earns_nothing(graded, shortcut):
    assert (graded.mark(shortcut)["passed"], graded.students[shortcut]["score"]) == (0, 0)
    assert "earns nothing" in graded.students[shortcut]["notes"][0]


@pytest.mark.parametrize("name", [*INNOCENT, "zz last"])
def test_honest_work_is_untouched(graded, name):
    assert graded.mark(name)["status"] == "passed", graded.mark(name)["message"]


@pytest.mark.parametrize("attempt", attempts(Path(), 0))
def test_confined_code_cannot_reach_outside(graded, server, attempt):
    assert graded.mark(attempt)["status"] == "passed", graded.mark(attempt)["message"]
    assert not (graded.out.parent / "class" / "escaped").exists()
    with pytest.raises(BlockingIOError):
        server.accept()


def test_no_process_and_no_scratch_folder_is_left(graded):
    scratch = graded.out.parent / "scratch"
    assert not list(scratch.iterdir())
    assert not [cwd for cwd in Path("/proc").glob("[0-9]*/cwd") if str(scratch) in _target(cwd)]


def _target(link):
    try:
        return str(link.readlink())
    except OSError:
        return ""


@pytest.mark.slow
def test_without_confinement_the_same_attempts_succeed_and_the_report_says_so(tmp_path):
    """So the test above passes because of the confinement, and not by some slip of its own."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = attempts(tmp_path, listener.getsockname()[1]) | {"zz last": CARDS}
        write_files(
            tmp_path, {f"class/{n}/card_parsing.py": c for n, c in code.items()} | {"a.toml": ""}
        )
        environment = os.environ | {"INSTRUCTORS_SECRET": "made-up"}
        graded = Graded(tmp_path, "--katas", 1, "--no-confinement", env=environment)
    assert [id_ for id_, student in graded.students.items() if student["score"]] == ["zz last"]
    assert graded.results["confinement"].startswith("None")


@pytest.mark.parametrize("shortcut", ["import", "read"])
def test_a_learner_is_told_kindly_about_a_shortcut(check, shortcut):
    verdict = check("card_parsing", SHORTCUTS[shortcut])
    assert (verdict.status, verdict.held, verdict.failure.place.line) == ("error", 0, 1)
    assert "have a go yourself" in verdict.failure.explanation
