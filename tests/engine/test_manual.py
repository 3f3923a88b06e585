"""The engine's pages against the engine: the parts of them that are not runnable examples."""

import json
import re
import shlex
from pathlib import Path
from typing import get_args

import reference_engine
from reference_engine import Rules, errors, events
from reference_engine.rules import PRESETS

PAGES = Path(__file__).parents[2] / "docs" / "engine"


def page(name):
    return (PAGES / name).read_text(encoding="utf-8")


def test_the_reference_has_every_public_name_event_and_error():
    names = {*reference_engine.__all__, *(event.__name__ for event in get_args(events.Event))}
    names |= {name for name in vars(errors) if name.endswith("Error")}
    assert names - set(re.findall(r"`(\w+)", page("api.md"))) == set()


def test_the_rules_page_has_every_setting_with_its_default_and_every_preset():
    for name, default in Rules().to_dict().items():
        assert f"| `{name}` | `{json.dumps(default)}` |" in page("rules.md")
    for name in PRESETS:
        assert f"| `{name}` |" in page("rules.md")


def test_the_game_on_the_commands_page_is_what_really_happens(blackjack):
    command, shown = re.search(
        r"`blackjack (.*)`:\n\n```text\n([^`]*)```", page("commands.md")
    ).groups()
    typed = re.findall(r"(?:\]:|\?) (\w+)$", shown, flags=re.MULTILINE)
    assert blackjack(*shlex.split(command), typed=typed).out == shown
