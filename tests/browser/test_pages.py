"""The pages in a real browser: what they fetch, the table, and that anyone can use them."""

import subprocess
from itertools import product

import pytest

from katas.learning.site import build
from katas.pack.mistakes import known_mistakes
from reference_engine import Rules, Shoe, deal
from tests.browser.hosting import Host
from tests.built_in import KATAS, find_kata

pytestmark = pytest.mark.slow

AXE = "axe-core@4.14.1"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
# axe would judge a colour that it caught half-way to another.
NO_FADING = "*, ::before, ::after { transition: none !important; animation: none !important }"


def looks(*pairs):
    return pytest.mark.parametrize(
        "look",
        [{"color_scheme": scheme, "viewport": viewport} for scheme, viewport in pairs],
        ids=lambda look: f"{look['color_scheme']}-{look['viewport']['width']}",
    )


@pytest.fixture(scope="session")
def faults_in(npm, tmp_path_factory):
    """What axe finds serious on a page with its folds open, and whether it is too wide."""
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run([npm, "install", "--ignore-scripts", "--prefix", folder, AXE], check=True)

    def faults_in(page):
        page.add_style_tag(content=NO_FADING)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        page.add_script_tag(path=folder / "node_modules/axe-core/axe.min.js")
        for _ in range(2):  # What scrolls is made to take the focus at the end of the first frame.
            page.evaluate("new Promise(requestAnimationFrame)")
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        faults = [
            (f["id"], f["nodes"][0]["html"], f["nodes"][0]["failureSummary"]) for f in serious
        ]
        too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return faults + ["too wide"] * too_wide

    return faults_in


def first_seed_with_a_choice():
    rules = Rules(decks=None)
    for seed in range(100):
        state, _ = deal(rules, [10], Shoe.shuffled(None, seed))
        if "stand" in state.legal_moves and state.hand.total < 12:
            return seed, state
    raise AssertionError("No seed deals a low hand.")


def tab_to(reader, name):
    target = reader.editor if name == "editor" else reader.button(name)
    for _ in range(200):
        # Asked in one step, because the editor may change from a plain box between two.
        if target.and_(reader.page.locator(":focus")).count():
            return
        reader.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}.")


# Every page takes minutes, so each scheme and each width gets one turn.
@looks(("light", DESKTOP), ("dark", PHONE))
def test_axe_finds_nothing_serious_on_any_page(new_reader, site, faults_in, look):
    reader = new_reader(**look)
    paths = [page.parent.relative_to(site).as_posix() for page in site.rglob("index.html")]
    faults = {path: faults_in(reader.visit(f"{path}/").page) for path in sorted(paths)}
    assert len(faults) > len(KATAS)
    assert not {path: found for path, found in faults.items() if found}


@looks(*product(("light", "dark"), (DESKTOP, PHONE)))
def test_axe_finds_nothing_serious_while_the_site_is_in_use(new_reader, faults_in, look):
    kata = find_kata("hand_values")
    reader = new_reader(**look).open(kata.name)
    reader.run(kata.solution.text)
    assert not faults_in(reader.page)
    reader.press("Reset")
    reader.run(known_mistakes(kata)[0].folder.source(kata.name).text)
    reader.press("Hint")
    assert not faults_in(reader.page)
    assert not faults_in(reader.visit().page)

    reader.visit(f"table/?seed={first_seed_with_a_choice()[0]}")
    for name in ("Sit down", "Deal", "Ask the coach"):
        reader.press(name)
    assert not faults_in(reader.page)


def test_a_kata_can_be_solved_by_keyboard_alone_and_the_verdict_is_announced(reader):
    # CodeMirror gives up on indenting a line if a busy machine makes parsing seem to take long.
    reader.page.clock.set_fixed_time("2030-01-01 09:00")
    keyboard = reader.open("card_parsing").page.keyboard
    before = reader.code
    tab_to(reader, "editor")
    reader.page.locator(".cm-content").wait_for()
    tab_to(reader, "Run")
    assert reader.code == before  # Passing through is no trap, and indents nothing.

    keyboard.press("Shift+Tab")
    keyboard.press("ControlOrMeta+a")
    keyboard.type("def parse_card(name):\nreturn 2")
    keyboard.press("Tab")
    assert reader.code == "def parse_card(name):\n        return 2"
    keyboard.press("ControlOrMeta+Enter")
    announced = reader.page.locator("[aria-live=polite][aria-busy=false] .verdict")
    assert "Broken rule" in announced.inner_text()

    keyboard.press("Escape")
    tab_to(reader, "Hint")
    keyboard.press("Enter")
    assert "Hint 1 of" in reader.page.locator("[aria-live=polite] .hint").inner_text()
    tab_to(reader, "card_parsing.py, line 2")
    keyboard.press("Enter")
    keyboard.type("1")
    assert reader.code.endswith("return 21")


def test_escape_then_tab_leaves_the_editor_with_text_selected_and_after_a_pause(reader):
    page = reader.open("card_parsing").page
    reader.write("# Mine")
    for before in ("End", "ControlOrMeta+a"):
        reader.editor.click()
        page.clock.set_fixed_time("2030-01-01 09:00")
        page.keyboard.press(before)
        page.keyboard.press("Escape")
        page.clock.set_fixed_time("2030-01-01 09:01")
        page.keyboard.press("Tab")
        assert (reader.code, page.locator(":focus").inner_text()) == ("# Mine", "Run")


def test_the_home_page_offers_a_newcomer_one_way_to_start(reader):
    buttons = reader.visit().page.locator("article :is(.md-button--primary, .control):visible")
    assert buttons.all_inner_texts() == ["Start kata 01"]


def test_a_phones_menu_opens_by_keyboard(new_reader):
    page = new_reader(viewport=PHONE).visit().page
    page.get_by_title("Menu").focus()
    page.keyboard.press("Enter")
    assert page.locator("#__drawer").is_checked()


def test_the_table_plays_the_engines_round_by_keyboard_with_the_coach(reader):
    seed, state = first_seed_with_a_choice()
    page = reader.visit(f"table/?seed={seed}").page
    tab_to(reader, "Sit down")
    for _ in ("sit down", "deal"):
        page.keyboard.press("Enter")
        reader.wait()
    table = page.locator(".blackjack-table")
    assert f"{state.hand.total}, bet 10" in table.inner_text()
    assert table.get_by_role("img", name="a card face down").count() == 1
    offered = table.get_by_role("button").all_inner_texts()
    assert offered == [*(move.title() for move in state.legal_moves), "Ask the coach"]

    reader.press("Ask the coach")
    assert "Coach: the chart says" in table.inner_text()
    reader.press("Stand")
    assert "Coach: it was better to" in table.inner_text()
    assert "after 1 round" in table.inner_text()
    assert reader.button("Deal").evaluate("button => button === document.activeElement")


def test_neither_python_nor_the_editor_is_fetched_until_it_is_used(reader, host):
    def fetched():
        return {name.rpartition("/")[2] for name in host.asked if "tools-" in name}

    for path in ("", "table/", f"katas/{KATAS[0].slug}/"):
        reader.visit(path)
    reader.editor.scroll_into_view_if_needed()
    assert fetched() == set()
    reader.editor.click()
    reader.page.locator(".cm-content").wait_for()
    assert fetched() == {"codemirror.js"}
    reader.run()
    assert "pyodide.asm.wasm" in fetched()


@pytest.mark.parametrize("missing", ["course.zip", ".wasm", "python_stdlib.zip"])
def test_a_download_that_fails_is_reported_and_can_be_tried_again(reader, host, missing):
    host.missing = (missing, "codemirror.js")
    reader.open("card_parsing").editor.fill(KATAS[0].solution.text)
    reader.press("Run")
    assert reader.said.startswith("Python could not be loaded.")
    host.missing = ()
    assert "· passed" in reader.run()


def test_without_the_runtime_each_page_gives_the_terminals_command(new_reader, tmp_path):
    build(tmp_path)
    with Host(tmp_path) as plain:
        reader = new_reader(at=plain)
        assert reader.visit().page.locator(".course-map li").count() == len(KATAS)
        place = reader.visit("katas/03_hand_values/").page.locator(".kata-editor")
        assert place.inner_text() == "In a terminal, run kata watch hand_values."
        assert reader.page.get_by_role("img", name="ace of").count() > 0
        assert not [name for name in plain.asked if "runtime/" in name]
