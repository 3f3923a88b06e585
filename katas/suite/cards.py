"""What a rule expects of cards and events, whose classes are the learner's own."""

from collections.abc import Iterable
from functools import cache

from katas.suite.expectations import Such


@cache
def card(shown: str) -> Such:
    """A `Card` that Python shows like this, such as `10H`. Text will not do."""

    def is_that_card(found: object) -> bool:
        return type(found).__name__ == "Card" and repr(found) == shown

    wanted = f"<Card {shown}>" if shown.isdigit() else shown  # As a verdict shows a real one.
    return Such(wanted, is_that_card, gist=repr, type_name="Card")


def cards(shown: str | Iterable[object]) -> tuple[Such, ...]:
    """A tuple of cards, from text such as "10 6" or from the reference engine's cards."""
    return tuple(card(str(each)) for each in (shown.split() if isinstance(shown, str) else shown))


def events(words: str) -> tuple[Such, ...]:
    """A `Shown` for each card in the text, and a `Result` for each outcome: "7 K dealer_bust"."""
    return tuple(_result(word) if word.islower() else _shown(word) for word in words.split())


def _shown(word: str) -> Such:
    return Such(f"Shown(..., card={word})", lambda event: card(word).accepts(event.card), gist=repr)


def _result(word: str) -> Such:
    wanted = f"Result(..., outcome={word!r}, ...)"
    return Such(wanted, lambda event: event.outcome == word, gist=repr)
