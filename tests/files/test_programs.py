"""What `kata` and `blackjack` have in common: their help, their version, and how they give up."""

import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

from katas import cli as kata
from reference_engine.cli import app as blackjack

PROGRAMS = {"kata": kata.app, "blackjack": lambda wanted: blackjack.make_program()}
LINES = [
    f"{name} {command}"
    for name, program in PROGRAMS.items()
    for command in ("", *(each.name for each in program("").registered_commands))
]


@pytest.mark.parametrize("line", LINES)
def test_help_shows_no_python_type_and_no_cut_off_sentence(line):
    name, *command = line.split()
    shown = CliRunner().invoke(
        PROGRAMS[name]("".join(command)), [*command, "--help"], terminal_width=60
    )
    assert shown.exit_code == 0
    assert not re.search(r"<[a-z]|\.\.\.$", shown.output.partition("\n")[2], flags=re.MULTILINE)


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_version_is_the_installed_one(name):
    shown = CliRunner().invoke(PROGRAMS[name](""), ["--version"])
    assert shown.output == f"blackjack-katas {version('blackjack-katas')}\n"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full is Linux's")
@pytest.mark.parametrize(
    "arguments", [("reference_engine.cli", "rules"), ("katas", "history", "-h")]
)
def test_a_full_disk_is_one_message(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-u", "-m", *arguments]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr.partition(": ")[2]) == (2, "No space left on device.\n")
