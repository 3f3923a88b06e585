"""Time that passes through no fault of the code is not held against it."""

import os
import signal
import sys
import time
from itertools import count
from types import SimpleNamespace

import pytest

from katas.checking import worker_process
from katas.checking.catalog import find_kata
from katas.checking.checker import Checker
from katas.checking.conditions import Conditions
from katas.checking.folder import CodeFolder
from katas.checking.limits import Limits
from katas.checking.worker_process import WorkerProcess
from tests.checking.accidents import SOLVED
from tests.terminal import family

# In the middle sleep no thread runs and no processor time passes, as when a machine is paused.
PAUSE = "import ctypes, time; time.sleep(0.2); ctypes.PyDLL(None).sleep(3); time.sleep(0.2)\n"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="this pauses through the C library")
@pytest.mark.parametrize("steady", [False, True], ids=["learning", "grading"])
def test_a_machine_may_stand_still_for_a_while(tmp_path, steady):
    (tmp_path / "card_parsing.py").write_text(PAUSE + SOLVED)
    with Checker(Conditions(limits=Limits(steady=steady))) as checker:
        assert checker.check(CodeFolder(tmp_path), find_kata("card_parsing")).passed


def test_the_command_may_be_suspended_while_it_waits_for_a_verdict(check, monkeypatch):
    an_hour_later_each_time = SimpleNamespace(monotonic=count(step=3600).__next__)
    monkeypatch.setattr(worker_process, "time", an_hour_later_each_time)
    assert check("card_parsing", SOLVED).passed


@pytest.mark.slow
def test_a_worker_that_falls_silent_is_ended(monkeypatch):
    monkeypatch.setattr(worker_process, "SILENCE_SECONDS", 1)
    worker = WorkerProcess()
    assert worker.listen("verdict") == {"said": "", "ended": "worker", "stuck": True}
    assert not worker.alive


def test_a_worker_that_has_gone_is_not_waited_for_twice():
    worker = WorkerProcess()
    worker.kill()
    assert worker.listen("verdict") == worker.listen("verdict") == {"said": "", "ended": "worker"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("other", [False, True], ids=["its kata", "another kata"])
def test_a_fork_that_died_while_it_stood_by_is_replaced(solved, other):
    with Checker() as checker:
        checker.stand_by(find_kata("1"))
        while len(processes := family(checker._worker._process.pid)) < 2:
            time.sleep(0.01)
        os.kill(processes[1], signal.SIGKILL)
        assert checker.check(CodeFolder(solved), find_kata("2" if other else "1")).passed
