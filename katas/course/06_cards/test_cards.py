"""The rules of kata 06. `card("10H")` expects a `Card` whose rank is ten and suit is hearts."""

from functools import cache
from itertools import product
from unicodedata import name as unicode_name

from katas.suite import Raises, Such, function, rule, script

read_card = function("read_card")
read_cards = function("read_cards")

name_of = script("""
    from cards import Card, Rank, Suit
    Card(Rank($rank), Suit($suit)).name
""")
value_of = script("""
    from cards import Card, Rank, Suit
    Card(Rank($rank), Suit($suit)).value
""")
with_no_suit = script("""
    from cards import Card, Rank
    card = Card(Rank($rank))
    card.name, card.value
""")
names_in_a_list = script("""
    from cards import Card, Rank, names
    cards = [Card(Rank(mark)) for mark in $marks]
    names(cards), cards
""")
names_in_a_tuple = script("""
    from cards import Card, Rank, Suit, names
    names((Card(Rank.KING, Suit.CLUBS), Card(Rank.TWO)))
""")

deck_size = script("""
    from cards import new_deck
    len(new_deck())
""")
part_of_the_deck = script("""
    from cards import new_deck
    new_deck()[$start:$stop]
""")
is_the_same_list = script("""
    from cards import new_deck
    new_deck() is new_deck()
""")
extra_cards_in_a_second_deck = script("""
    from cards import new_deck
    first, second = new_deck(), new_deck()
    len(second) - len(first)
""")
change_the_rank = script("""
    from cards import Card, Rank, Suit
    card = Card(Rank.TWO, Suit.CLUBS)
    card.rank = Rank.ACE
    card
""")
change_the_suit = script("""
    from cards import Card, Rank, Suit
    card = Card(Rank.TWO, Suit.CLUBS)
    card.suit = Suit.HEARTS
    card
""")
is_a_tuple = script("""
    from cards import Card, Rank
    isinstance(Card(Rank.TWO), tuple)
""")
compared = script("""
    from cards import Card, Rank, Suit
    first = Card(Rank.KING, Suit.SPADES)
    second = Card(Rank($rank), Suit($suit))
    first == second, len({first, second})
""")
different_cards = script("""
    from cards import new_deck
    len(set(new_deck() + new_deck()))
""")
# Reading pictures of cards is the stretch. The ace of spades shows whether it has been taken on.
PICTURE = """
    from cards import {0}
    def read(text):
        try:
            return {0}(text)
        except ValueError:
            return "refused"
    # `read` calls {0}, and gives "refused" in place of a ValueError.
    reads_the_ace_of_spades = read(chr(0x1F0A1)) != "refused"
    reads_the_ace_of_spades, read($text)
"""
picture_read = script(PICTURE.format("read_card"))
pictures_read = script(PICTURE.format("read_cards"))

RANKS = {
    "A": ("ace", 11),
    "2": ("two", 2),
    "3": ("three", 3),
    "4": ("four", 4),
    "5": ("five", 5),
    "6": ("six", 6),
    "7": ("seven", 7),
    "8": ("eight", 8),
    "9": ("nine", 9),
    "10": ("ten", 10),
    "J": ("jack", 10),
    "Q": ("queen", 10),
    "K": ("king", 10),
}
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
DECK = [rank + suit for suit in SUITS for rank in RANKS]
NOT_A_CARD = Raises(ValueError)


@rule(task=1)
def test_the_name_of_a_card_is_the_word_for_its_rank():
    assert name_of("Q", "H") == "queen"
    assert name_of.agrees_with([((r, s), RANKS[r][0]) for s in SUITS for r in RANKS])


@rule(task=1)
def test_a_card_is_worth_what_its_name_is_worth():
    assert value_of("7", "S") == 7
    assert value_of("Q", "H") == 10
    assert value_of.agrees_with([((r, s), RANKS[r][1]) for s in SUITS for r in RANKS])
    assert with_no_suit.agrees_with([((rank,), RANKS[rank]) for rank in RANKS])


@rule(task=2)
def test_the_names_of_some_cards_are_a_list_in_the_same_order():
    assert names_in_a_list(["Q", "A"]) == (["queen", "ace"], cards("Q A"))
    assert names_in_a_list(["2", "9", "2", "A"]) == (
        ["two", "nine", "two", "ace"],
        cards("2 9 2 A"),
    )
    assert names_in_a_list([]) == ([], [])
    assert names_in_a_tuple() == ["king", "two"]


@rule(task=2, points=2)
def test_a_deck_is_52_cards_from_ace_to_king_in_each_suit():
    assert deck_size() == 52
    assert part_of_the_deck(0, 3) == cards("AS 2S 3S")
    assert part_of_the_deck(11, 15) == cards("QS KS AH 2H")
    for start in [0, 13, 26, 39]:
        assert part_of_the_deck(start, start + 13) == [card(c) for c in DECK[start : start + 13]]


@rule(task=2)
def test_each_deck_is_a_new_list():
    assert is_the_same_list() == False
    assert extra_cards_in_a_second_deck() == 0


@rule(task=3)
def test_a_card_cannot_be_changed():
    assert change_the_rank() == Raises(AttributeError)
    assert change_the_suit() == Raises(AttributeError)
    assert is_a_tuple() == False


@rule(task=3)
def test_cards_with_the_same_rank_and_suit_are_equal():
    assert compared("K", "S") == (True, 1)
    assert compared("K", "H") == (False, 2)
    assert compared("Q", "S") == (False, 2)
    assert different_cards() == 52


@rule(task=4, points=2)
def test_a_card_is_written_as_a_rank_and_then_a_suit():
    assert read_card("AS") == card("AS")
    assert read_card("10H") == card("10H")
    assert read_card.agrees_with([((text,), card(text)) for text in DECK])


@rule(task=4)
def test_the_suit_may_be_left_out():
    assert read_card.agrees_with([((rank,), card(rank)) for rank in RANKS])


@rule(task=4)
def test_a_ten_may_be_a_letter_and_a_suit_may_be_a_symbol():
    assert read_card("TS") == card("10S")
    assert read_card("T") == card("10")
    assert read_card("Q♦") == card("QD")
    assert read_card.agrees_with([((text,), card(c)) for text, c in spellings().items()])


@rule(task=4)
def test_small_letters_and_white_space_around_a_card_are_fine():
    assert read_card("as") == card("AS")
    assert read_card(" 10H ") == card("10H")
    assert read_card("\tK\r\n") == card("K")
    for change in [str.lower, str.capitalize, lambda text: text[0].lower() + text[1:]]:
        assert read_card.agrees_with([((change(t),), card(c)) for t, c in spellings().items()])


@rule(task=4, points=2)
def test_any_other_text_is_not_a_card():
    for text in ["nothing", "joker", "ace", "1", "11", "AX", "SA", "ASH", "A S", "", " "]:
        assert read_card(text) == NOT_A_CARD
    assert read_card.agrees_with(near_misses())


@rule(task=5)
def test_several_cards_are_read_in_order():
    assert read_cards("AS") == cards("AS")
    assert read_cards("K 10h AS") == cards("K 10H AS")
    assert read_cards("8 8 t q♦ 8") == cards("8 8 10 QD 8")
    assert read_cards(" ".join(DECK)) == [card(text) for text in DECK]


@rule(task=5)
def test_any_amount_of_white_space_separates_cards():
    assert read_cards("AS  K") == cards("AS K")
    assert read_cards(" AS\tK\n2 ") == cards("AS K 2")
    assert read_cards("") == []
    assert read_cards("  ") == []


@rule(task=5)
def test_one_word_that_is_not_a_card_is_an_error():
    for text in ["AS joker", "joker AS", "2 1 3", "AS,KH", "AS, KH", "ASKH", "A S"]:
        assert read_cards(text) == NOT_A_CARD


@rule(task=5, points=2)
def test_the_52_pictures_are_all_refused_or_all_read_as_their_cards():
    assert picture_read(chr(0x1F0A1)) == refused_or("AS")
    assert picture_read(chr(0x1F0BE)) == refused_or("KH")
    assert picture_read.agrees_with([((text,), refused_or(c)) for text, c in pictures().items()])
    assert picture_read(f" {chr(0x1F0A1)} ") == refused_or("AS")
    assert pictures_read(f"{chr(0x1F0DD)} 10h") == refused_or("QC 10H")


@rule(task=5)
def test_a_knight_or_any_other_picture_is_not_a_card():
    assert read_card(chr(0x1F0BC)) == NOT_A_CARD
    nearby = [*range(0x1F0A0, 0x1F130), *range(0x1F09F, 0x1F050, -1), 0xF0A1, 0x2F0A1]
    others = [chr(number) for number in nearby if chr(number) not in pictures()]
    assert read_card.agrees_with([((text,), NOT_A_CARD) for text in others])
    for text in [chr(0x1F0A1) * 2, chr(0x1F0A1) + "S", "A" + chr(0x1F0A1)]:
        assert read_card(text) == NOT_A_CARD


# What the rules above expect, and the tables that they sweep.


@cache
def card(shown):
    rank = shown.rstrip("SHDC")
    suit = shown[len(rank) :] or None

    def is_that_card(found):
        marks = found.rank.value, None if found.suit is None else found.suit.value
        return type(found).__name__ == "Card" and marks == (rank, suit) and repr(found) == shown

    wanted = f"<Card {shown}>" if shown.isdigit() else shown
    return Such(wanted, is_that_card, gist=repr, type_name="Card")


def cards(shown):
    return [card(word) for word in shown.split()]


def refused_or(shown):
    wanted = cards(shown)

    def is_refused_or_read(answer):
        reads_pictures, found = answer
        if not reads_pictures:
            return found == "refused"
        pairs = zip(wanted, found if len(wanted) > 1 else [found], strict=True)
        return all(card.accepts(each) for card, each in pairs)

    read = wanted if len(wanted) > 1 else wanted[0]
    return Such(f'(True, {read}), or else (False, "refused")', is_refused_or_read, gist=repr)


@cache
def spellings():
    """Every way to write a card in capitals, with how that card is shown."""
    ranks = [*zip(RANKS, RANKS, strict=True), ("T", "10")]
    suits = [("", ""), *zip("SHDC♠♥♦♣", "SHDCSHDC", strict=True)]
    return {rank + suit: r + s for (suit, s), (rank, r) in product(suits, ranks)}


@cache
def near_misses():
    texts = ["23", "JQ", "02", "+2", "-2", "2.0", "1 0", "100", "AS KH", "10HH", "²", "２"]
    texts += ["A" + hollow_suit for hollow_suit in "♤♡♢♧"]
    texts += [word for word, _ in RANKS.values()]
    texts += [chr(number) for number in range(128)]
    texts += map("".join, product("A012TKSHX♦ ", repeat=2))
    texts += map("".join, product("A01TSH♦ ", repeat=3))
    return [((text,), NOT_A_CARD) for text in texts if text.strip().upper() not in spellings()]


@cache
def pictures():
    """Each picture with how its card is shown, going by the names that Unicode gives them."""
    shown = {
        f"playing card {RANKS[rank][0]} of {SUITS[suit]}".upper(): rank + suit
        for suit, rank in product(SUITS, RANKS)
    }
    named = {chr(number): unicode_name(chr(number), "") for number in range(0x1F0A0, 0x1F100)}
    return {picture: shown[name] for picture, name in named.items() if name in shown}
