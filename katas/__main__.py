"""Where `kata` starts."""

import gc
import sys

from katas.checking.workers.launch import launch_early


def main() -> None:
    if sys.argv[1:2] in ([], ["check"]):
        launch_early()
    gc.disable()  # Importing makes many objects, and no garbage.
    from katas.cli import run

    gc.freeze()
    gc.enable()
    run()


if __name__ == "__main__":
    main()
