"""The `blackjack` command: a thin shell over the engine."""

import gc
import os
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. They are imported only now, so that `kata` can borrow an option cheaply."""
    # Our matrices are small, so NumPy's threads would only spin. This must come before its import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # Importing makes many objects, and no garbage.
    from reference_engine.cli import app

    try:
        app.main(arguments)
    finally:
        gc.freeze()  # Or Python would walk them all once more on its way out.
