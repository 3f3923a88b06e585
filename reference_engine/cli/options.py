"""Options that more than one command has, apart from the rules."""

from typing import Annotated

import typer

from reference_engine.errors import ShoeError
from reference_engine.rules import Rules
from reference_engine.shoe import Shoe

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
AsciiOnly = Annotated[bool, typer.Option("--ascii", help="Draw with plain ASCII characters.")]
Colour = Annotated[
    bool, typer.Option("--color/--no-color", help="Use colour on a terminal.", show_default=False)
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed deals the same cards.")
]
StackedCards = Annotated[
    str | None, typer.Option("--shoe", metavar="CARDS", help="A stacked shoe, top card first.")
]


def choose_shoe(rules: Rules, cards: str | None, seed: int | None) -> Shoe:
    """Make the shoe that `--shoe` or `--seed` asks for."""
    if cards is not None and seed is None:
        return Shoe.stacked(cards)
    if seed is not None and cards is None:
        return Shoe.shuffled(rules.decks, seed)
    raise ShoeError('Give either a stacked shoe, as in --shoe "10 9 6 7 5", or a --seed.')
