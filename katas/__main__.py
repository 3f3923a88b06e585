"""Where `kata` starts."""

import sys

from katas.checking import launch_early


def main() -> None:
    if sys.argv[1:2] in ([], ["check"]):
        launch_early()
    from katas.cli import run

    run()


if __name__ == "__main__":
    main()
