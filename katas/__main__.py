"""Where `kata` starts."""

import sys

from katas.checking.worker_process import start_early


def main() -> None:
    if sys.argv[1:2] in ([], ["check"]):
        start_early()
    from katas.cli import run

    run()


if __name__ == "__main__":
    main()
