"""Time that passes through no fault of the code is not held against it."""

import sys
import tempfile
import time
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest

from katas.checking import Checker, Conditions, Limits
from katas.checking.workers import process
from katas.checking.workers.process import JobError, WorkerProcess
from katas.checking.workers.protocol import Job
from katas.pack.folder import CodeFolder
from tests.built_in import find_kata
from tests.checking.mishaps import SOLVED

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
    monkeypatch.setattr(process, "time", an_hour_later_each_time)
    assert check("card_parsing", SOLVED).passed


@pytest.mark.slow
def test_a_worker_that_falls_silent_is_ended(monkeypatch, tmp_path):
    monkeypatch.setattr(process, "SILENCE_SECONDS", 1)
    worker = WorkerProcess(Conditions(), fork=False)
    worker.prepare(partial(time.sleep, 999))
    with worker, pytest.raises(JobError) as ended:
        list(worker.run(Job(CodeFolder(tmp_path))))
    assert "stuck" in ended.value.failure.explanation


def test_a_worker_that_has_gone_is_not_waited_for_twice(tmp_path):
    worker = WorkerProcess(Conditions(), fork=False)
    worker.close()
    for _ in range(2):
        with pytest.raises(JobError) as ended:
            list(worker.run(Job(CodeFolder(tmp_path))))
        assert "Python itself ended" in ended.value.failure.explanation


@pytest.mark.slow
def test_a_worker_that_died_while_it_was_idle_is_replaced(solved):
    with Checker() as checker:
        checker._worker._connection.kill()
        assert checker.check(CodeFolder(solved), find_kata("1")).passed


def test_a_worker_that_is_ended_while_it_prepares_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    with WorkerProcess(Conditions()) as worker:
        worker.prepare(tempfile.mkdtemp)
        while not list(tmp_path.rglob("tmp*")):
            time.sleep(0.01)
    assert list(tmp_path.iterdir()) == []
