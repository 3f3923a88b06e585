"""The same random numbers on every run, so that code that uses chance still gets one verdict."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

FIRST_SEED = 2**64  # Far from any seed that a suite gives.

_seed = random.Random.seed


class FixedRandom:
    """Seeds whatever `random` would seed from the system. No two generators of a case are alike."""

    def __init__(self) -> None:
        self._seeds_given = 0

    def start_again(self) -> None:
        """Make the next case's numbers independent of the cases before it."""
        self._seeds_given = 0

    def reseed(self, seed: int = 0) -> None:
        """The same for the `random` module's own generator too."""
        self._seeds_given = seed << 32
        random.seed(FIRST_SEED + self._seeds_given)

    @contextmanager
    def in_place(self) -> Iterator[None]:
        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            _seed(generator, self._next_seed() if a is None else a, version)

        state, method, function = random.getstate(), random.Random.seed, random.seed
        random.Random.seed = seed  # type: ignore[assignment]
        random.seed = function.__self__.seed  # type: ignore[attr-defined]
        self.reseed()
        try:
            yield
        finally:
            random.Random.seed = method  # type: ignore[method-assign]
            random.seed = function
            random.setstate(state)

    def _next_seed(self) -> int:
        self._seeds_given += 1
        return FIRST_SEED + self._seeds_given
