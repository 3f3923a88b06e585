"""Sharing out tasks among several workers, with one thread to wait on each."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Protocol, TypeVar


class Closable(Protocol):
    def close(self) -> None: ...


Worker = TypeVar("Worker", bound=Closable)
Item = TypeVar("Item")
Result = TypeVar("Result")


def in_parallel(
    workers: Sequence[Worker], task: Callable[[Worker, Item], Result], items: Sequence[Item]
) -> Generator[Result, None, None]:
    """Have each item done by the next worker that is free. The results come in order.

    If not all of them are taken, the workers are closed, since that is what frees the threads.

    Ctrl-C can stop this thread anywhere, and inside `concurrent.futures` it would leave locks held
    that the other threads then wait on for ever. So they share only queues with this one.
    """
    waiting = deque(enumerate(items))
    results: dict[int, Result] = {}
    errors: SimpleQueue[BaseException | None] = SimpleQueue()

    def serve(worker: Worker) -> None:
        with suppress(IndexError):
            while True:
                place, item = waiting.popleft()
                try:
                    results[place] = task(worker, item)
                    errors.put(None)
                except BaseException as error:
                    errors.put(error)

    threads = [Thread(target=serve, args=[worker], daemon=True) for worker in workers]
    try:
        for thread in threads:
            thread.start()
        for place in range(len(items)):
            while place not in results:
                if error := errors.get():
                    raise error
            yield results.pop(place)
    except BaseException:
        waiting.clear()
        for worker in workers:
            worker.close()
        for thread in filter(Thread.is_alive, threads):
            thread.join()  # It may have a scratch folder to remove.
        raise
