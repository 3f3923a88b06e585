"""What goes on beside a run, on a busy machine or in another thread, is not held against it."""

import builtins
import shutil
import sys
import threading
import time
from itertools import count

import pytest

from katas.checking.running.limits import LimitCheck, Limits
from katas.checking.running.runner import Runner, active_runner
from katas.checking.running.scratch import Scratch
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from tests.built_in import find_kata

CODE = b"def parse_card(name):\n    while name:\n        return look_ten_times()\n"


@pytest.mark.parametrize(("cpu_between_looks", "is_stopped"), [(0, False), (0.05, True)])
def test_a_loop_that_got_no_turn_on_the_processor_is_not_endless(
    tmp_path, monkeypatch, cpu_between_looks, is_stopped
):
    check, looks = LimitCheck(Limits(), lambda: None, lambda: 0), []

    def look_ten_times():
        frame = sys._getframe(1)
        with monkeypatch.context() as patch:
            patch.setattr(time, "process_time", count(0, cpu_between_looks).__next__)
            for _ in range(10):
                looks.append(check.look(0, frame))
        runner.io.interruption = runner.halt = None

    monkeypatch.setattr(builtins, "look_ten_times", look_ten_times, raising=False)
    runner = Runner(
        Program(CodeFolder(tmp_path, {"card_parsing": CODE}), find_kata("card_parsing"))
    )
    with runner.active():
        parse_card = runner.load().parse_card
        runner.call(lambda: parse_card("two"), "parse_card")
    assert (len(looks), any(looks)) == (10, is_stopped)


def test_a_copy_that_another_thread_deletes_does_not_disturb_a_run(tmp_path, monkeypatch):
    program = Program(CodeFolder(tmp_path, {"card_parsing": CODE}), find_kata("card_parsing"))
    copies, seen, remove = [Scratch(program)], [], shutil.rmtree

    def look_and_remove(path, **options):
        seen.append(active_runner())
        remove(path, **options)

    monkeypatch.setattr(shutil, "rmtree", look_and_remove)
    root = copies[0].root
    with (runner := Runner(program, scratch=Scratch(program))).active():
        (collector := threading.Thread(target=copies.clear)).start()
        collector.join()
    assert (set(seen), root.exists()) == ({runner}, False)
