"""Where a suite gets its randomness, so that one seed decides every sample of cases."""

import os
from random import Random

SEED_VARIABLE = "KATAS_SEED"
_SEED = os.environ.get(SEED_VARIABLE) or "0"


def chance(label: int | str) -> Random:
    """A generator for sampling cases. Under one seed, one label always gives one sample.

    The seed is an assignment's `seed`, or else the environment variable KATAS_SEED, or else 0.
    """
    return Random(label if _SEED == "0" else f"{_SEED} {label}")
