"""Work that release 6834e21 left in a browser, or in its zip, opens whole."""

import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "releases" / "6834e21"
STORED = json.loads((RELEASED / "browser_storage.json").read_bytes())


def check_the_work(reader):
    """The reader is on the page of `hand_values`."""
    assert reader.code == "def hand_value(hand):\n    return (0, False)\n"
    assert reader.standing == "1 of 11 rules hold"
    assert len(reader.hints) == 2
    assert "1 of 11 rules hold" in reader.run()
    tab = reader.new_tab()
    assert tab.open("dealer_play").code == "# Not run yet\n"
    assert (tab.open("card_parsing").standing, tab.warning) == ("passed", "")
    tab.page.close()


def test_stored_work_keeps_its_code_results_hints_and_earlier_versions(reader):
    reader.visit().page.evaluate("stored => Object.assign(localStorage, stored)", STORED)
    check_the_work(reader.open("hand_values"))
    reader.without_python().open("first_turn").press("Undo reset")
    assert reader.code == "# Second thoughts, café ♠\n"


def test_a_downloaded_zip_loads(warm):
    reader = warm("hand_values")
    assert reader.load(RELEASED / "browser_work.zip").startswith("Loaded your work on 3 katas")
    check_the_work(reader)
