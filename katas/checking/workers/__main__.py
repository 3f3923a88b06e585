"""Where a worker starts. Its arguments are a module to load at once, and perhaps `--fork`."""

import gc
import sys
from importlib import import_module

if __name__ == "__main__":
    gc.disable()  # Importing makes many objects, and no garbage.
    from katas.checking.workers.worker import Worker

    import_module(sys.argv[1])
    gc.freeze()
    gc.enable()
    Worker().serve(fork="--fork" in sys.argv)
