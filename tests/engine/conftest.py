import io
from typing import NamedTuple

import pytest

from reference_engine.cli.app import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def blackjack(capsys, monkeypatch, tmp_path):
    """Run the `blackjack` command in an empty folder. `typed` is its input, a line an answer."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("LC_ALL", raising=False)

    def run(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with pytest.raises(SystemExit) as stopped:
            main(arguments)
        return Run(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def refusal(blackjack):
    """Run a command that must be refused with one line and status 2, and return that line."""

    def run(*arguments):
        status, out, err = blackjack(*arguments)
        assert (status, out) == (2, "")
        assert err.count("\n") == 1
        return err

    return run
