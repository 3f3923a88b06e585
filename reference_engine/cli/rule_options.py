"""`--rules` and its overrides, written once for every command.

@takes_rules
def edge(rules: RuleOptions, ...) -> None:
    table_rules = rules.resolve()
"""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

import typer

from reference_engine.rule_files import load_rules
from reference_engine.rules import PRESETS, Rules


@dataclass(frozen=True)
class RuleOptions:
    """What the command line said about the rules, which may be nothing."""

    base: Rules | None = None  # From --rules.
    overrides: Mapping[str, object] = field(default_factory=dict)  # By the names in `Rules`.

    @property
    def given(self) -> bool:
        """Was any rule option used?"""
        return self.base is not None or bool(self.overrides)

    def resolve(self, fallback: Rules | None = None) -> Rules:
        """Apply the overrides to `--rules`, or else to the fallback, or else to the default."""
        return (self.base or fallback or Rules()).change(**self.overrides)


def _text(flag: str, metavar: str, help_text: str) -> Any:
    return Annotated[str | None, typer.Option(flag, metavar=metavar, help=help_text)]


def _switch(flags: str, help_text: str) -> Any:
    return Annotated[bool | None, typer.Option(flags, help=help_text, show_default=False)]


# Values stay text here. `Rules` reads them, so an option and a file accept the same things.
_OPTIONS = {
    "base": _text("--rules", "PRESET|FILE", f"A TOML or JSON file, or {', '.join(PRESETS)}."),
    "decks": _text("--decks", "N|inf", "Decks in the shoe: 1 to 8, or inf."),
    "hits_soft_17": _switch("--h17/--s17", "The dealer hits, or stands on, soft 17."),
    "double_after_split": _switch("--das/--no-das", "Doubling after a split."),
    "surrender": _text("--surrender", "none|late|early", "When a hand may be given up."),
    "max_hands": _text("--max-hands", "N", "The most hands a seat may split to."),
    "resplit_aces": _switch("--resplit-aces/--no-resplit-aces", "Splitting aces again."),
    "blackjack_pays": _text("--blackjack-pays", "3:2", "What a natural wins."),
    "peek": _switch("--peek/--no-peek", "The dealer checks for a natural before play."),
    "insurance": _switch("--insurance/--no-insurance", "Insurance against an ace."),
    "even_money": _switch("--even-money/--no-even-money", "Insurance for a natural too."),
    "rake": _text("--rake", "5%", "The house's share of winnings."),
}


def takes_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every rule option, gathered into its `rules: RuleOptions` parameter."""

    @functools.wraps(command)
    def with_rules(**arguments: Any) -> None:
        options = {name: arguments.pop(name) for name in _OPTIONS}
        source = options.pop("base")
        overrides = {name: value for name, value in options.items() if value is not None}
        base = None if source is None else load_rules(source)
        command(rules=RuleOptions(base, overrides), **arguments)

    # Typer builds a command from its signature, so swap `rules` there for the options.
    own = inspect.signature(command, eval_str=True).parameters
    parameters = [parameter for name, parameter in own.items() if name != "rules"] + [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)
        for name, option in _OPTIONS.items()
    ]
    with_rules.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_rules.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_rules
