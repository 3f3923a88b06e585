"""Every name, argument and option in the manual of release 99b65fe is still there."""

import json
from pathlib import Path

import pytest

from tests.releases.interface import options_of, parts_of

RELEASED = json.loads((Path(__file__).with_name("interface.json")).read_bytes())


@pytest.mark.parametrize("name", RELEASED["names"])
def test_a_public_name_keeps_its_parts_in_their_order(name):
    then = RELEASED["names"][name].split()
    assert [part for part in parts_of(name) if part in then] == then


@pytest.mark.slow
@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_keeps_its_options(command):
    assert set(options_of(command)) >= set(RELEASED["commands"][command].split())
