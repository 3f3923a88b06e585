"""Drawing on consoles other than the one that the tests run on."""

import os
import sys

import pytest

from katas.terminal.screen import Screen


@pytest.mark.parametrize(("is_classic", "commands"), [(True, ["cls"]), (False, [])])
def test_only_a_classic_windows_console_is_cleared_by_a_command(monkeypatch, is_classic, commands):
    ran = []
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: is_classic)
    monkeypatch.setattr(os, "system", ran.append)
    Screen().clear()
    assert ran == commands
