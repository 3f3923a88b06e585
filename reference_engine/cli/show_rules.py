"""`blackjack rules`: the rules in force, written as a file to keep and edit."""

import json

from reference_engine.cli.options import AsJson
from reference_engine.cli.rule_options import RuleOptions, takes_rules
from reference_engine.rule_files import VERSION


@takes_rules
def show_rules(rules: RuleOptions, as_json: AsJson = False) -> None:
    """Print every rule setting, as a file that --rules can read."""
    settings = {"version": VERSION} | rules.resolve().to_dict()
    if as_json:
        print(json.dumps(settings))
        return
    for name, value in settings.items():
        print(f"{name} = {json.dumps(value)}")  # TOML writes these values just as JSON does.
