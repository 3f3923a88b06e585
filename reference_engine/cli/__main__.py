"""Lets `python -m reference_engine.cli` stand in for the `blackjack` command."""

from reference_engine.cli import main

if __name__ == "__main__":
    main()
