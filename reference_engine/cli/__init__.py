"""The `blackjack` command: a thin shell over the engine."""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. They are imported only now, so that `kata` can borrow an option cheaply."""
    from reference_engine.cli import app

    app.main(arguments)
