import unicodedata

import pytest

from reference_engine import Card, Rank, Suit, parse_card, parse_hand
from reference_engine.cards import DECK
from reference_engine.errors import CardError
from tests.engine.playing import text


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        (Card(Rank.ACE), ["A", "a", "ace", "ACE", " Ace "]),
        (Card(Rank.TEN), ["10", "T", "t", "ten"]),
        (Card(Rank.KING), ["K", "king"]),
        (Card(Rank.ACE, Suit.SPADES), ["AS", "As", "A♠", "A♤", "♠A", "A♠\ufe0f", "♠\ufe0fA", "🂡"]),
        (Card(Rank.TEN, Suit.HEARTS), ["10h", "Th", "0H", "♡10", "ten of hearts", "10 of Hearts"]),
        (Card(Rank.ACE, Suit.HEARTS), ["Ace of Hearts", "ace  of\thearts"]),
    ],
)
def test_a_card_can_be_written_in_many_ways(card, spellings):
    for spelling in spellings:
        assert parse_card(spelling) == card
        assert parse_hand(spelling) == (card,)


def test_every_card_reads_back_from_its_own_text_and_from_its_unicode_glyph():
    for card in DECK:
        glyph = unicodedata.lookup(f"PLAYING CARD {card.rank.name} OF {card.suit.name}")
        assert parse_card(str(card)) == parse_card(glyph) == card


def test_any_two_cards_can_be_run_together():
    cards = [*DECK, *map(Card, Rank)]
    for first in cards:
        for second in cards:
            assert parse_hand(f"{first}{second}") == (first, second)


def test_an_ace_is_11_and_a_picture_card_10():
    assert [Card(rank).value for rank in Rank] == [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


@pytest.mark.parametrize(
    ("written", "cards"),
    [
        *[(written, "A 7") for written in ["A 7", "A,7", "A-7", "A7", "A:7", "A, 7", " a - 7\n"]],
        ("AsKs", "AS KS"),
        ("1010", "10 10"),
        ("TT", "10 10"),
        ("22", "2 2"),
        ("♠A♥K", "AS KH"),
        ("🂡🂾", "AS KH"),
        ("Ace of Hearts, KING OF CLUBS three", "AH KC 3"),
        ("", ""),
    ],
)
def test_a_hand_can_be_written_in_many_ways(written, cards):
    assert text(parse_hand(written)) == cards


@pytest.mark.parametrize(
    "word", ["1", "0", "11", "16", "20", "Ax", "aces", "♠", "SA", "🂠", "🃏", "ace of cups", "A7!"]
)
def test_anything_else_is_refused_by_name(word):
    with pytest.raises(CardError, match=f"'{word}' is not a card"):
        parse_card(word)
    with pytest.raises(CardError, match=f"'{word}' is not a card"):
        parse_hand(f"5 {word} 9")


@pytest.mark.parametrize("written", ["A,,7", "-7", "A-"])
def test_a_gap_in_a_hand_is_refused(written):
    with pytest.raises(CardError, match="missing"):
        parse_hand(written)


def test_two_cards_are_not_one_card():
    with pytest.raises(CardError):
        parse_card("A7")


def test_a_refusal_is_short_and_safe_to_print():
    with pytest.raises(CardError) as refused:
        parse_card("\x1b[2J" + "x" * 5000)
    assert str(refused.value).isprintable()
    assert len(str(refused.value)) < 200


def test_an_endless_hand_is_refused():
    with pytest.raises(CardError, match="limit"):
        parse_hand("A" * 1_000_000)


@pytest.mark.parametrize("parts", [("1",), ("12",), (10,), ("ace",), (Rank.ACE, "X")])
def test_a_card_that_no_deck_has_cannot_be_made(parts):
    with pytest.raises(CardError, match="not a card"):
        Card(*parts)


def test_a_card_made_from_symbols_holds_a_real_rank_and_suit():
    assert Card("A", "S").rank is Rank.ACE
    assert Card("A", "S").suit is Suit.SPADES
    assert Card("10").suit is None
