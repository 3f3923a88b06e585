"""Where `kata` starts."""

import gc
import sys


def main() -> None:
    if sys.argv[1:2] in ([], ["check"], ["hint"], ["trace"], ["hunt"]):
        from katas.checking.workers.launch import launch_early

        launch_early()
    gc.disable()  # Importing makes many objects, and no garbage.
    from katas.cli import run

    gc.freeze()
    gc.enable()
    run()


if __name__ == "__main__":
    main()
