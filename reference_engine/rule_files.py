"""Rules in a TOML or JSON file: any settings, on top of a preset."""

import os
from pathlib import Path
from typing import Any

from reference_engine import files
from reference_engine.errors import RulesError, quoted
from reference_engine.rules import PRESETS, Rules

VERSION = 1
MOST_BYTES = 20_000

# What word processors and web pages make of spaces and quotes.
_TYPOGRAPHY = str.maketrans({"\u00a0": " ", "“": '"', "”": '"'})


def load_rules(source: str | Path) -> Rules:
    """Return the preset with this name, or else the rules in this file.

    A `Path` is always a file. Raises `FileError` if it cannot be read, and `RulesError` if there
    is no such preset or file.

    >>> load_rules("h17")
    Rules(hits_soft_17=True)
    """
    if isinstance(source, str):
        if source.lower() in PRESETS:
            return Rules.preset(source)
        if not os.path.lexists(source):
            raise RulesError(
                f"{quoted(source)} is neither a preset nor a file. "
                f"The presets are {', '.join(PRESETS)}."
            )
    text = files.read_text(source, MOST_BYTES).translate(_TYPOGRAPHY)
    is_json = Path(source).suffix.lower() == ".json" or text.lstrip().startswith("{")
    with files.naming(source):
        return _read_settings(files.parse_json(text) if is_json else files.parse_toml(text))


def _read_settings(data: dict[str, Any]) -> Rules:
    # People copy names from the command line, where they have dashes.
    settings = {name.strip().lower().replace("-", "_"): value for name, value in data.items()}
    if len(settings) < len(data):
        raise RulesError("One setting is given twice, in two spellings. Keep one.")
    for name, value in settings.items():
        if value is None and name != "max_bet":  # As decks, it would quietly mean infinite.
            raise RulesError(f"{quoted(name)} is null. Give it a value, or leave it out.")
    files.check_version(settings.pop("version", VERSION), VERSION)
    return Rules.preset(settings.pop("preset", "default")).change(**settings)
