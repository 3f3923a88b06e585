"""Fixtures that the tests of the course and its tools share."""

import os
import shutil
import signal
import subprocess
import sysconfig

import pytest

from katas.checking import Checker, Conditions, Limits
from katas.learning.install import make_workspace
from katas.pack.folder import CodeFolder
from tests.browser.hosting import chromium
from tests.built_in import COURSE, KATAS, SOLUTIONS, find_kata


def pytest_collection_modifyitems(config, items):
    if "slow" not in config.option.markexpr:
        slow = [item for item in items if item.get_closest_marker("slow")]
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)


def pytest_terminal_summary(config, terminalreporter):
    if "slow" not in config.option.markexpr and terminalreporter.stats.get("deselected"):
        terminalreporter.write_line("Slow and browser tests were skipped. Run them: pytest -m slow")


@pytest.fixture(scope="session", autouse=True)
def _bytecode_as_users_have_it():
    """Child processes cache bytecode, so a stale cache would show. It also makes them quicker."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_as_users_have_it():
    """A shell's background jobs ignore Ctrl-C, and child processes would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="session")
def checker():
    """It does not count the time that a busy machine keeps the code waiting."""
    with Checker(Conditions(Limits(steady=True))) as checker:
        yield checker


@pytest.fixture(scope="module")
def browser():
    """Playwright cannot be started twice in one thread, so this ends with the module."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def solved(tmp_path):
    """A finished code folder, at a path with a space and an accent."""
    return shutil.copytree(SOLUTIONS, tmp_path / "my café", ignore=shutil.ignore_patterns("__*"))


@pytest.fixture
def check(checker, solved):
    """The verdict on one kata's code, in a folder where the others are solved."""

    def check(name, code):
        kata = find_kata(name)
        (solved / kata.filename).write_bytes(code.encode() if isinstance(code, str) else code)
        return checker.check(CodeFolder(solved), kata)

    return check


@pytest.fixture
def workspace(tmp_path):
    """That of a learner who has gone straight to kata 01."""
    workspace, _ = make_workspace(tmp_path / "my café katas", COURSE)
    workspace.move_to(KATAS[0])
    return workspace


@pytest.fixture
def run():
    """Run one of this environment's commands, such as `kata` or `pytest`, with no terminal."""

    def run(command, *arguments, cwd, typed="", **environment):
        return subprocess.run(
            [shutil.which(command, path=sysconfig.get_path("scripts")), *map(str, arguments)],
            cwd=cwd,
            input=typed,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=False,
        )

    return run
