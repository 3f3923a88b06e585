"""Sharing numbered tasks among processes, none of which outlives the call.

The standard pools will not do: one waits for ever if a worker dies, and the other cannot stop a
worker that is stuck in someone's endless loop. loky's workers start slowly, and live on if their
parent is killed. `multiprocessing` is imported only when there is more than one worker, because a
browser has no processes.
"""

import os
import pickle
import signal
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any, TypeVar

from reference_engine.advice.errors import SimulationError
from reference_engine.errors import BlackjackError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Result = TypeVar("Result")

MOST_WORKERS = 256


def share_out(
    work: Callable[[int], Result], tasks: range, workers: int
) -> Generator[Result, None, None]:
    """Yield each task's result, in no set order. Closing the generator ends every worker."""
    workers = min(workers, len(tasks))
    if workers == 1 or not _can_reach_workers(work):
        yield from map(work, tasks)
        return

    from multiprocessing import Pipe, Process
    from multiprocessing.connection import wait

    processes, owed = [], {}  # How many results each worker's pipe has yet to bring.
    try:
        for number in range(workers):
            reader, writer = Pipe(duplex=False)
            share = tasks[number::workers]
            process = Process(target=_work_through, args=(work, share, writer), daemon=True)
            process.start()
            processes.append(process)
            owed[reader] = len(share)
            writer.close()  # Now the pipe ends when the worker does.
        while busy := [reader for reader in owed if owed[reader]]:
            ready = wait(busy)
            for reader in [reader for reader in busy if reader in ready]:
                owed[reader] -= 1
                yield _receive(reader)
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for reader in owed:
            reader.close()


def _can_reach_workers(work: object) -> bool:
    """Where a worker is not a copy of this process, a lambda cannot be sent to it."""
    from multiprocessing import get_start_method

    try:
        return get_start_method() == "fork" or bool(pickle.dumps(work))
    except (pickle.PicklingError, AttributeError, TypeError):
        return False


def _work_through(work: Callable[[int], object], tasks: range, results: "Connection") -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends us.
    Thread(target=end_with_parent, daemon=True).start()  # Unless it is killed outright.
    try:
        for task in tasks:
            results.send(work(task))
    except BlackjackError as error:
        results.send(error)


def _receive(reader: "Connection") -> Any:
    try:
        result = reader.recv()
    except EOFError:
        raise SimulationError(
            "A worker stopped before it had finished. Use one worker to see why."
        ) from None
    if isinstance(result, BlackjackError):
        raise result
    return result
