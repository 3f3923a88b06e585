"""Each kata's page keeps the conventions in the guide to publishing, and pictures are true."""

import re
from pathlib import Path

import pytest

from docs.pictures.draw import PICTURES
from katas.pack.html_pages import broken_links, kata_page, walkthrough_text
from katas.pack.spoilers import answers_of, solution_quoted
from tests.built_in import COURSE

DOCS = Path(__file__).parent.parent / "docs"
KATAS = COURSE.katas
MAIN_KATAS = [kata for kata in KATAS if not kata.is_side]


def page_of(kata):
    return kata.optional_text("walkthrough.md")


@pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)
def test_a_katas_page_has_its_tasks_and_editor_and_folds_its_solution_away(kata):
    assert page_of(kata)
    assert broken_links(kata) == []
    page = kata_page(kata)
    assert page.h1.get_text() == f"{kata.label} {kata.title}"
    assert [editor["data-kata"] for editor in page.select(".kata-editor")] == [kata.name]
    assert kata.tasks[-1].title.replace("`", "") in page.get_text()
    assert bool(solution_quoted(answers_of(kata), page.get_text())) == bool(answers_of(kata))
    for fold in page.select("details[data-search-exclude]:not([open])"):
        fold.extract()
    assert not solution_quoted(answers_of(kata), page.get_text())


@pytest.mark.parametrize("kata", MAIN_KATAS, ids=lambda kata: kata.slug)
def test_a_main_katas_walkthrough_has_both_solutions_and_reads_in_a_terminal(kata):
    for included in (f"solutions/{kata.filename}", "another_way.py"):
        assert included in page_of(kata)
    assert not re.search(r"</?(span|div|svg)|!!!|--8<--|\]\(\.\./", walkthrough_text(kata))


def test_every_hand_in_prose_can_be_drawn():
    pages = "".join(page.read_text("utf-8") for page in DOCS.rglob("*.md"))
    pages += "".join(map(page_of, KATAS))
    hands = re.findall(r'<span class="hand">(.*?)</span>', pages, re.S)
    cards = {card for hand in hands for card in hand.split()}
    assert cards
    assert not [card for card in cards if not re.fullmatch(r"([2-9AJQK]|10)[♠♥♦♣]|\?", card)]


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[pytest.mark.slow] * ("error-narrowing" in n)) for n in PICTURES],
)
def test_a_picture_is_what_the_engine_gives_today(name):
    committed = (COURSE.path / name).read_text("utf-8")
    assert Path(name).name in page_of(COURSE.find(Path(name).parent.name))
    assert committed == PICTURES[name](), "Run python docs/pictures/draw.py"


@pytest.mark.parametrize("kata", MAIN_KATAS[3:], ids=lambda kata: kata.slug)
def test_every_kata_after_the_lesson_on_debugging_uses_it(kata):
    before_the_solution = page_of(kata).partition("## After you have tried")[0]
    assert "](../debugging.md#" in before_the_solution.partition('"When a rule breaks"')[2]
