"""The worker: a pytest session that waits for jobs, one JSON object a line on standard input.

Starting pytest and building a suite's tables cost far more than running it, so they are done
ahead. With `--fork`, each job runs in a fork and the worker itself never runs a learner's code.
Without, it runs one job and ends.

    {"prepare": KATA}                                   get ready for this kata
    {"check": KATA, "password", "ahead"}                check it, as the next line says:
    {"folder", "contents", "trusted", "limits", "confined", "suite", "only"}

Only the fork reads that last line, so no fork inherits the memory of another's code. A fork made
`ahead` waits for it, and `{}` sends that fork away.

The replies are `{"so_far": VERDICT}` after each rule, `{"case": SOURCE}` before each example,
`{"verdict": VERDICT}`, and after a fork has gone, `{"ended": "fork"}`.
"""

import gc
import io
import json
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import pytest

from katas.checking.attempt import Attempt
from katas.checking.catalog import Kata, find_kata
from katas.checking.channel import Channel
from katas.checking.folder import CodeFolder
from katas.checking.hard_stop import OUT_OF_CPU_TIME, HardStop
from katas.checking.limits import ADDRESS_SPACE_BYTES, Limits, address_space_limit, peak_memory
from katas.checking.lookout import TOO_LARGE
from katas.checking.plugin import VerdictPlugin, attach, collect, run_unreported
from katas.checking.preparation import prepare, pytest_options, read_the_answers
from katas.checking.source import Source
from katas.checking.trial import Trial
from katas.checking.verdict import Failure, Verdict
from katas.checking.watchdog import Watchdog
from katas.pytest_plugin import RULE_MARKER

FOR_EXTRA_SUITES = ("capture", "debugging", "recwarn", "tmpdir", "unittest")

_exit = os._exit  # While a rule runs, `os._exit` is not the real one.


class Worker:
    """A pytest plugin that serves jobs in place of pytest's own collection and test loop."""

    _hard_stop: HardStop

    def __init__(self, *, fork: bool) -> None:
        self._fork = fork
        self._channel = Channel()
        self._replied = 0.0
        self._case = ""
        self._limits = Limits()

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", RULE_MARKER)

    def pytest_collection(self) -> bool:
        return True

    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        rules = cache(lambda kata: collect(session, kata))
        get_ready_for = cache(lambda kata: prepare(kata, rules(kata)))
        while line := self._channel.orders.readline():
            order = json.loads(line)
            if "prepare" in order:
                get_ready_for(find_kata(order["prepare"]))
                continue
            self._channel.password = order["password"]
            kata = find_kata(order["check"]) if order["check"] else None
            items = rules(kata) if kata else []
            gc.freeze()
            if not self._fork or (child := os.fork()) == 0:
                if order.get("ahead"):
                    _take_own_memory()
                self._serve(session, kata, items)
            self._see_off(child)
        _exit(0)

    def _see_off(self, child: int) -> None:
        _, status = os.waitpid(child, os.WUNTRACED)
        if os.WIFSTOPPED(status):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        os.set_blocking(self._channel.replies.fileno(), True)  # The fork shared this setting.
        stuck = os.WIFSTOPPED(status) or os.WTERMSIG(status) == OUT_OF_CPU_TIME
        self._reply(ended="fork", stuck=stuck)

    def _serve(
        self, session: pytest.Session, kata: Kata | None, items: list[pytest.Function]
    ) -> NoReturn:
        try:
            with io.BufferedReader(self._channel.orders) as jobs:
                job = json.loads(jobs.readline() or "{}")
            if not job:
                _exit(0)
            self._limits = Limits(**job["limits"])
            self._channel.step_aside(Path(job["folder"]))
            # A system without fork has no timer of processor time either.
            by_clock = not (self._fork or self._limits.steady)
            self._hard_stop = HardStop(self._channel.replies, self._limits, by_clock=by_clock)
            if job["confined"]:
                self._confine(Path(job["folder"]), kata)
            if kata:
                self._check(session, job, kata, items)
        except Exception:
            self._reply(fault=traceback.format_exc())
        finally:
            _exit(0)  # Not waiting for any thread that the learner's code left running.

    def _confine(self, folder: Path, kata: Kata | None) -> None:
        from katas.checking.confinement import confine

        if kata:
            read_the_answers(kata)
        self._reply(confinement=confine(folder, self._limits))

    def _check(
        self, session: pytest.Session, job: dict[str, Any], kata: Kata, items: list[pytest.Function]
    ) -> None:
        attempt, verdicts = _begin(session, job, kata, items)
        attempt.on_case = self._note_case
        so_far = attempt.verdict()
        self._reply(so_far=so_far.to_dict())

        def give_up(trial: Trial | None, failure: Failure) -> NoReturn:
            self._reply(verdict=so_far.cut_short(failure).to_dict())
            _exit(0)

        limits, memory = self._limits, peak_memory()
        self._show_life()
        Watchdog(give_up, self._show_life, limits).start()
        with address_space_limit(max(ADDRESS_SPACE_BYTES, 3 * limits.memory_bytes)):
            for verdict in verdicts:
                too_large = limits.steady and peak_memory() - memory > limits.memory_bytes
                if too_large and not attempt.was_stopped:
                    give_up(None, Failure(TOO_LARGE.format(limits.memory_mb), case=self._case))
                self._reply(so_far=(so_far := verdict).to_dict())
            if not (job["suite"] or job.get("only")):
                attempt.diagnose(items[0].module)
        self._reply(verdict=attempt.verdict().to_dict())

    def _show_life(self) -> None:
        """Put off the hard stop, and let the parent know that we are still here."""
        self._hard_stop.put_off()
        if time.monotonic() - self._replied > 5:
            self._reply()

    def _note_case(self, source: str) -> None:
        self._case = source
        self._reply(case=source)

    def _reply(self, **reply: object) -> None:
        self._channel.reply(**reply)
        self._replied = time.monotonic()


def _begin(
    session: pytest.Session, job: dict[str, Any], kata: Kata, items: list[pytest.Function]
) -> tuple[Attempt, Iterator[Verdict]]:
    """A job's attempt, and its verdicts so far, which run the rules as they are asked for."""
    contents = {
        name: None if text is None else bytes.fromhex(text)
        for name, text in job["contents"].items()
    }
    folder, only = CodeFolder(Path(job["folder"]), contents), job.get("only")
    if job["suite"]:
        from katas.checking.extra_suite import LOADING, run_extra_suite

        name, text = job["suite"]
        attempt = Attempt(folder, kata, job["trusted"], [LOADING])
        return attempt, run_extra_suite(
            session, Source(Path(name), bytes.fromhex(text)), attempt, only
        )
    named = {item.name: item for item in items if only is None or item.name in only}
    attempt = attach(list(named.values()), folder, kata, job["trusted"])
    # In the verdict's order, so that the first rule with no result is the one that is running.
    return attempt, run_unreported([named[name] for name in attempt.rules])


def _take_own_memory() -> None:
    """A fork copies each page that it first touches, which is a third of a check. Do that now."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def main() -> None:
    options = pytest_options()
    if "--confined" in sys.argv:
        from katas.checking.confinement import get_ready

        get_ready()
    if "--extra-suites" in sys.argv:
        options = [*pytest_options(keeping=FOR_EXTRA_SUITES), "--capture=no"]
        import_module("katas.checking.extra_suite")  # Once here, and not in every fork.
    worker = Worker(fork="--fork" in sys.argv)
    sys.exit(pytest.main(options, plugins=[worker, VerdictPlugin()]))


if __name__ == "__main__":
    main()
