"""Pictures of the table, made from a player's view alone. Nothing here prints or asks.

Everything is built as Rich `Text`, which takes names literally and never as markup.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from reference_engine.cards import Card, Suit
from reference_engine.commentary import hand_label, hand_status, spell
from reference_engine.state import View


@dataclass(frozen=True)
class Glyphs:
    """The characters that cards are drawn with."""

    top: str
    side: str
    bottom: str
    back: str
    pointer: str
    suit_symbols: bool

    def name(self, card: Card) -> str:
        return spell(card) if self.suit_symbols else str(card)


UNICODE = Glyphs("┌───┐", "│", "└───┘", "░░░", "←", suit_symbols=True)
ASCII = Glyphs("+---+", "|", "+---+", "###", "<-", suit_symbols=False)


def draw_table(
    view: View, names: Sequence[str], glyphs: Glyphs, dealer: str, only_seat: int | None = None
) -> Text:
    """The dealer's cards, then each hand's, with a caption beside them.

    `names` go by seat, and `dealer` describes the dealer's hand once the round is over.
    """
    rows: list[tuple[Sequence[Card | None], Text]]
    if view.is_over:
        rows = [(view.dealer, Text(f"Dealer: {dealer}"))]
    else:
        rows = [((*view.dealer, None)[:2], Text("Dealer"))]
    for index, hand in enumerate(view.hands):
        if only_seat in (None, hand.seat):
            caption = Text(f"{hand_label(names, hand)}: {hand_status(view, hand)}")
            if index == view.turn:
                caption.append(f"  {glyphs.pointer}")
                caption.stylize("bold")
            rows.append((hand.cards, caption))
    widest = max(len(cards) for cards, _ in rows)
    lines = []
    for cards, caption in rows:
        faces = Text().join(_draw_face(card, glyphs) for card in cards)
        faces.pad_right(len(glyphs.top) * (widest - len(cards)) + 2)
        lines += [Text(glyphs.top * len(cards)), faces + caption, Text(glyphs.bottom * len(cards))]
    return Text("\n").join(lines)


def _draw_face(card: Card | None, glyphs: Glyphs) -> Text:
    if card is None:
        return Text.assemble(glyphs.side, (glyphs.back, "blue"), glyphs.side)
    style = "bold red" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "bold"
    face = glyphs.name(card).ljust(2).rjust(3)
    return Text.assemble(glyphs.side, (face, style), glyphs.side)
