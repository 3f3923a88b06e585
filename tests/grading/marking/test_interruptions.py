"""Ctrl-C can come just as a lock has been taken, and the run must still end."""

import sys
import threading
import time
import traceback
from types import SimpleNamespace

import pytest

from katas.grading.assignment import Assignment
from katas.grading.intake.submission import Download, Submission
from katas.grading.marking import run
from katas.grading.marking.store import Store
from tests.built_in import COURSE


class IdleGrader:
    """Runs no code."""

    def __init__(self, assignment, verdicts):
        pass

    def rubric(self, kata):
        return SimpleNamespace(kata=kata, max_score=1)

    def grade(self, submission, rubrics):
        time.sleep(0.3)  # So that there is something to wait for.
        return None, {}


def interrupt_the_wait(frame, event, function):
    """Python acts on a signal as a built-in function returns, such as one that takes a lock."""
    if event == "c_return" and function.__name__ in ("acquire", "get"):
        callers = {each.f_code.co_name for each, _ in traceback.walk_stack(frame)}
        if "in_parallel" in callers and "start" not in callers:
            raise KeyboardInterrupt


@pytest.mark.slow
def test_a_run_that_is_interrupted_while_it_waits_for_students_ends(monkeypatch):
    monkeypatch.setattr(run, "Grader", IdleGrader)
    download = Download("folders", [Submission(name, name, []) for name in ("ada", "bo", "cy")])
    ended = threading.Event()

    def grade():
        sys.setprofile(interrupt_the_wait)
        try:
            run.grade_class(download, Assignment.of_all(COURSE).only("1"), Store(None), jobs=2)
        except KeyboardInterrupt:
            ended.set()

    threading.Thread(target=grade, daemon=True).start()
    assert ended.wait(timeout=30)
