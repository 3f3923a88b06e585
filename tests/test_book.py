"""Each kata's page keeps the conventions in the guide to publishing, and pictures are true."""

import re
from pathlib import Path

import pytest

from docs.pictures.draw import PICTURES
from tests.built_in import KATAS

DOCS = Path(__file__).parent.parent / "docs"
PICTURED = {
    "dealing": "dealing-orders",
    "round_engine": "round-states",
    "strategy_chart": "strategy-chart",
    "expected_value": "dealer-busts",
    "simulation": "error-narrowing",
}

every_kata = pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)


def page_of(kata):
    return (DOCS / "katas" / f"{kata.slug}.md").read_text("utf-8")


@every_kata
def test_a_katas_page_has_its_number_its_editor_and_its_picture(kata):
    page = page_of(kata)
    command = f"In a terminal, run <code>kata watch {kata.name}</code>."
    assert page.startswith(f"# {kata.number:02} ")
    assert page.count(f'<div class="kata-editor" data-kata="{kata.name}">{command}</div>') == 1
    if kata.name in PICTURED:
        assert f'--8<-- "docs/pictures/{PICTURED[kata.name]}.html"' in page


@every_kata
def test_a_solution_is_folded_away_in_a_section_that_search_leaves_out(kata):
    for section in re.split(r"^(?=#{1,6} )", page_of(kata), flags=re.M):
        includes = re.findall(r'^( *)--8<-- "(?:solutions/|.*another_way)', section, re.M)
        if includes or "\n???" in section:
            assert section.partition("\n")[0].endswith("{ data-search-exclude }")
        assert all(includes), "It is not indented, so it is in no fold."
        assert "???+" not in section


def test_every_hand_in_prose_can_be_drawn():
    pages = "".join(page.read_text("utf-8") for page in DOCS.rglob("*.md"))
    hands = re.findall(r'<span class="hand">(.*?)</span>', pages, re.S)
    cards = {card for hand in hands for card in hand.split()}
    assert cards
    assert not [card for card in cards if not re.fullmatch(r"([2-9AJQK]|10)[♠♥♦♣]|\?", card)]


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[pytest.mark.slow] * (n == "error-narrowing")) for n in PICTURES],
)
def test_a_picture_is_what_the_engine_gives_today(name):
    committed = (DOCS / "pictures" / f"{name}.html").read_text("utf-8")
    assert committed == PICTURES[name](), "Run python docs/pictures/draw.py"


@pytest.mark.parametrize("kata", KATAS[3:], ids=lambda kata: kata.slug)
def test_every_kata_after_the_lesson_on_debugging_uses_it(kata):
    before_the_solution = page_of(kata).partition("## After you have tried")[0]
    assert "](../debugging.md#" in before_the_solution.partition('"When a rule breaks"')[2]
