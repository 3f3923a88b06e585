"""The many ways in which people write a chart's rows, columns, sections and cells.

Each reader returns None for text that it does not know, so that its caller can say where it was.
Nothing is guessed: `s8` means split in one chart and `S18` soft in another, so alone, both are
unknown.
"""

import re
import unicodedata
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from reference_engine.advice.charts.chart import ROWS, Kind, Play, Row
from reference_engine.advice.totals import ACE
from reference_engine.cards import parse_card
from reference_engine.errors import CardError

LONGEST = 80  # No spelling is longer, so longer text is not worth matching.


class Section(NamedTuple):
    """What a heading says about the rows under it."""

    kind: Kind | None = None
    surrender: bool = False  # The cells say only whether to surrender.


class Answer(Enum):
    """A cell that leaves part of the play to other cells."""

    YES = "y"
    NO = "n"
    SURRENDER = "r"  # Without saying what to do where that is not allowed.


_SECTIONS = {
    "hard|h": Section(Kind.HARD),
    "soft": Section(Kind.SOFT),
    "pair split(?:s|ting)?|splitting pairs|pairs? of|pairs?|splitting|splits?|p": Section(
        Kind.PAIR
    ),
    "(?:late |early )?surrenders?|sur": Section(surrender=True),
}

# A cell is read word by word, so "Double, else stand" and "D/S" both come to "ds".
_CELL_WORDS = {
    "h": "hit",
    "s": "stand stay stick",
    "d": "double dbl dd das",
    "p": "split sp",
    "r": "surrender sur surr sr su u",
    "y": "yes true",
    "n": "no false",
    "": "or else otherwise then if allowed offered possible down",
}
_LETTERS = {word: letter for letter, words in _CELL_WORDS.items() for word in words.split()}
_CELLS: dict[str, Play | Answer] = {
    **{play.lower(): play for play in Play},
    **{answer.value: answer for answer in Answer},
    "dh": Play.DOUBLE_OR_HIT,
    "yn": Play.SPLIT_IF_DAS,
    "rdh": Play.SURRENDER_OR_DOUBLE,
    "rsp": Play.SURRENDER_OR_SPLIT,
}

_CARD = "10|[2-9atjqk]"
_AND_UP = r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:up|more|over|above|higher))"
_AND_DOWN = r"(?:<=|≤) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|under|below|lower|fewer))"


@lru_cache(maxsize=1024)
def tidy(text: str) -> str:
    """Drop what only looks different: case, spare spaces, kinds of dash, and the .0 of a number."""
    text = unicodedata.normalize("NFKC", text[: 10 * LONGEST]).casefold()
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = " ".join(re.sub("[‐-―−]", "-", text).replace("_", " ").split())
    return re.sub(r"(?<=\d)\.0+$", "", text).strip("'")[: LONGEST + 1]


@lru_cache(maxsize=1024)
def read_cell(text: str) -> Play | Answer | None:
    """
    >>> read_cell("Dh"), read_cell("Y/N"), read_cell("Double, else stand"), read_cell("2")
    ('D', 'Pd', 'Ds', None)
    """
    words = re.split("[ ,/()-]+", tidy(text))
    code = "".join(_LETTERS.get(word, word) for word in words)
    return _CELLS.get(re.sub("^u", "r", code))  # Either letter stands for surrender.


def read_column(text: str) -> int | None:
    """The value of the dealer's up card.

    >>> [read_column(text) for text in ["A", "1", "11", "T", "dealer king", "10/J/Q/K", "12"]]
    [11, 11, 11, 10, 10, 10, None]
    """
    names = re.sub(r"^(?:dealer|up|vs?\.?) ?", "", tidy(text)).split("/")
    values = {_card_value(name.strip()) for name in names}
    return values.pop() if len(values) == 1 else None


def read_heading(text: str) -> Section | None:
    """Read a title such as "Soft totals". One that only mentions soft 17 starts no section."""
    title = _in_words(text).partition(" (")[0]
    for words, section in _SECTIONS.items():
        pattern = rf"\W*(?:player(?:'s)? )?(?:{words})(?: ?totals?| ?hands?)?(?: table| chart)?\W*"
        # "Late surrender strategy" may well be the title of a whole chart.
        name = title.removesuffix(" strategy") if section.kind else title
        if len(text.strip()) > 1 and re.fullmatch(pattern, name):
            return section
    return None


def read_file_name(stem: str) -> Section | None:
    """The one section that a file's name mentions.

    >>> [read_file_name(stem).kind.value for stem in ["SoftTotals", "hits_soft_17_pairs"]]
    ['soft', 'pair']
    """
    name = re.sub(r"soft\W?17", "", _in_words(stem))
    named = {section for word in re.findall("[a-z]+", name) if (section := read_heading(word))}
    named = {section for section in named if section.kind} or named  # As in "no_surrender_hard".
    return named.pop() if len(named) == 1 else None


@lru_cache(maxsize=1024)
def read_number(text: str, under: Section) -> Row | None:
    """A label that is one number, no higher than a hand can reach, whether or not it is a row."""
    label, _, section = _split_label(text, under)
    if re.fullmatch("[0-9]{1,2}", label) and int(label) <= 31:
        return Row(section.kind or Kind.HARD, int(label))
    return None


@lru_cache(maxsize=1024)
def read_rows(text: str, under: Section) -> tuple[list[Row], Section] | None:
    """The rows that a label stands for, and its section, which the label itself may name.

    >>> [str(read_rows(text, Section())[0][0]) for text in ["16", "A7", "22", "split10"]]
    ['hard 16', 'soft 18', 'pair 2', 'pair 10']
    >>> len(read_rows("8 or less", Section())[0])
    5
    """
    label, named, under = _split_label(text, under)
    rows = _span(label, under.kind)
    # Under a heading, `8,8` is a pair whatever the heading is. But `hard 8,8` is nonsense.
    if not rows or named not in (None, rows[0].kind):
        return None
    return rows, under


def _in_words(name: str) -> str:
    return tidy(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))


def _split_label(text: str, under: Section) -> tuple[str, Kind | None, Section]:
    """A label without the name of a section, the kind that it names, and the section it is in."""
    label = tidy(text)
    for words, named in _SECTIONS.items():
        if match := re.fullmatch(rf"(?:{words})(?: totals?)?[ :-]*(.+)|(.+) (?:{words})", label):
            section = Section(named.kind, named.surrender or under.surrender)
            return match[1] or match[2], named.kind, section
    return label, None, under


def _span(label: str, kind: Kind | None) -> list[Row]:
    """One row, or a run of them: `17+`, `8 or less`, `13-16`, `A2-A3`."""
    if row := _row(label, kind):
        return _between(row, row)
    for pattern, end in [(_AND_UP, 21), (_AND_DOWN, 0)]:
        match = re.fullmatch(pattern, label)
        if match and (row := _row(match[1] or match[2], kind)):
            return _between(*sorted([row, row._replace(number=end)]))
    for dash in re.finditer(" ?(?:-|to) ?", label):
        low, high = _row(label[: dash.start()], kind), _row(label[dash.end() :], kind)
        if low and high and low.kind is high.kind:
            return _between(low, high)
    return []


def _between(low: Row, high: Row) -> list[Row]:
    return [row for row in ROWS if row.kind is low.kind and low.number <= row.number <= high.number]


def _row(label: str, kind: Kind | None) -> Row | None:
    if re.fullmatch("11[,:;/ -]*11|1[,:;/ -]+1", label):  # Only here is a number an ace: see 10-11.
        return Row(Kind.PAIR, ACE)
    if cards := re.fullmatch(f"({_CARD}) ?[,:;/ -]? ?({_CARD})", label):
        low, high = sorted(parse_card(card).value for card in cards.groups())
        if low == high:
            return Row(Kind.PAIR, low)
        return Row(Kind.SOFT, low + ACE) if high == ACE else None
    if plural := re.fullmatch("(.+?)'?s", label):  # 8s, or aces.
        label, kind = plural[1], Kind.PAIR
    if kind is Kind.PAIR:
        card = _card_value(label)
        return None if card is None else Row(kind, card)
    return Row(kind or Kind.HARD, int(label)) if re.fullmatch("[0-9]{1,2}", label) else None


def _card_value(text: str) -> int | None:
    if text in ("1", "11"):
        return ACE
    try:
        return parse_card(text).value
    except CardError:
        return None
