"""The pages in a real browser: what they fetch, their search, and that anyone can use them."""

import subprocess
from itertools import cycle

import pytest

from katas.authoring.starting import start_pack
from katas.learning.book import build_book
from katas.pack.course import load_course
from katas.pack.mistakes import known_mistakes
from tests.browser.hosting import Host
from tests.browser.links import Page
from tests.browser.reader import words
from tests.built_in import COURSE, KATAS, find_kata

pytestmark = pytest.mark.slow

AXE = "axe-core@4.14.1"
A_MINUTE_MS = 60_000
DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
# axe would judge a colour that it caught half-way to another.
NO_FADING = "*, ::before, ::after { transition: none !important; animation: none !important }"


@pytest.fixture(scope="session")
def faults_in(npm, tmp_path_factory):
    """What axe finds serious on a page with its folds open, and whether it is too wide."""
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run([npm, "install", "--ignore-scripts", "--prefix", folder, AXE], check=True)

    def faults_in(page):
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        if not page.evaluate("'axe' in window"):
            page.add_style_tag(content=NO_FADING)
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


# axe takes seconds on a long page, so these are the pages that have something the others lack.
PAGES = ["", "blackjack/", "browser/", "instructors/publishing/", "advice/charts/"]
PAGES += [f"katas/{find_kata(name).slug}/#walkthrough" for name in ("dealing", "strategy_chart")]


def test_axe_finds_nothing_serious_in_the_book(new_reader, faults_in):
    """Each page gets one of two looks."""
    readers = [new_reader(color_scheme="light", viewport=DESKTOP)]
    readers += [new_reader(color_scheme="dark", viewport=PHONE)]
    faults = {path: faults_in(each.visit(path).page) for path, each in zip(PAGES, cycle(readers))}
    assert not {path: found for path, found in faults.items() if found}


def test_axe_finds_nothing_serious_while_the_site_is_in_use(new_reader, faults_in):
    kata = find_kata("card_parsing")
    reader = new_reader(viewport=DESKTOP).open(kata.name)

    def check(pane=None):
        """In the light on a phone, where the pane is a tab, and then in the dark."""
        for scheme, viewport in (("default", PHONE), ("slate", DESKTOP)):
            reader.page.set_viewport_size(viewport)
            reader.page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
            if pane and viewport is PHONE:
                reader.choose(pane)
            assert not faults_in(reader.page)

    reader.run(kata.solution.text + "\nclumsy = True == True\n")
    check("Result")
    reader.run(known_mistakes(kata)[0].folder.source(kata.name).text)
    check("Result")
    reader.choose("Steps")
    check("Result")
    reader.try_out()
    check("Result")
    check("Code")
    reader.press("Hint")
    reader.press("Reset")
    check("Task")
    with reader.in_my_work():
        check()

    reader.visit("table/?seed=361")
    for name in ("Sit down", "Deal", "Ask the coach"):
        reader.press(name)
    check()


def test_a_kata_can_be_solved_by_keyboard_alone_and_the_verdict_is_announced(reader):
    keyboard = reader.open("card_parsing").page.keyboard
    # CodeMirror gives up on indenting a line if a busy machine makes parsing seem to take long.
    reader.set_the_clock(A_MINUTE_MS)
    before = reader.code
    keyboard.press("Tab")
    keyboard.press("Enter")  # The link that skips the header.
    assert reader.text_of(":focus").startswith("01 What is")
    reader.tab_to(reader.editor)
    reader.tab_to(reader.button("Run"))
    assert reader.code == before  # Passing through is no trap, and indents nothing.

    keyboard.press("Shift+Tab")
    keyboard.press("ControlOrMeta+a")
    keyboard.type("def parse_card(name):\nreturn two")
    keyboard.press("Tab")
    assert reader.code == "def parse_card(name):\n        return two"
    keyboard.press("ControlOrMeta+Enter")
    reader.wait()
    spoken = reader.page.locator(".workbench > [aria-live=polite]")
    assert words(spoken.text_content()) == reader.verdict

    keyboard.press("Escape")
    reader.tab_to(reader.button("Hint"))
    keyboard.press("Enter")
    reader.wait()
    assert spoken.text_content().startswith("Hint 1 of")
    reader.tab_to(reader.page.get_by_role("tab", name="Verdict"))
    keyboard.press("ArrowRight")
    reader.wait()
    reader.tab_to(reader.page.get_by_role("slider"))
    keyboard.press("End")
    assert reader.text_of(".says").startswith("Line 2 raises NameError")
    reader.tab_to(reader.page.get_by_role("tab", name="Steps"), "Shift+Tab")
    keyboard.press("Home")
    reader.tab_to(reader.button("card_parsing.py, line 2").first)
    keyboard.press("Enter")
    keyboard.type("1")
    assert reader.code.endswith("return two1")


def test_escape_then_tab_leaves_the_editor_with_text_selected_and_after_a_pause(typist):
    reader = typist
    page = reader.open("card_parsing").page
    reader.write("# Mine")
    for before in ("End", "ControlOrMeta+a"):
        reader.editor.click()
        reader.set_the_clock(A_MINUTE_MS)
        page.keyboard.press(before)
        page.keyboard.press("Escape")
        reader.set_the_clock(2 * A_MINUTE_MS)
        page.keyboard.press("Tab")
        assert (reader.code, page.locator(":focus").inner_text()) == ("# Mine", "Run")


def test_the_home_page_offers_a_newcomer_one_way_to_start(reader):
    buttons = reader.visit().page.locator("article :is(.md-button--primary, .control):visible")
    assert buttons.all_inner_texts() == ["Start from nothing"]
    assert reader.page.locator(".course-map li").count() == len(COURSE.katas)


def test_a_phones_menu_opens_by_keyboard(new_reader):
    page = new_reader(viewport=PHONE).without_python().open("shoe").page
    page.get_by_title("Menu").focus()
    page.keyboard.press("Enter")
    page.get_by_role("link", name="08 Dealing").click()
    page.wait_for_url("**/08_dealing/")


def test_little_words_do_not_swamp_a_search(reader):
    page = reader.visit().page

    def found(query):
        page.locator(".md-search__input").fill("")
        page.keyboard.press("Backspace")
        page.locator(".md-search-result__item").first.wait_for(state="detached")
        page.keyboard.insert_text(query)
        page.keyboard.press("End")
        links = page.locator(".md-search-result__item > a:first-child")
        links.first.wait_for()
        return [
            link.partition("?")[0] for link in links.evaluate_all("all => all.map(a => a.href)")
        ]

    assert found("how do I undo a reset")[:3] == found("undo reset")[:3]
    assert any("dealer_play" in link for link in found("a while loop")[:3])
    assert any("dealer_play" in link for link in found("while")[:5])
    assert any(link.endswith("/commands/") for link in found("--out"))
    assert any("using-kata" in link or "commands" in link for link in found("kata reset --all")[:3])
    assert "copying" in found("plagiarism")[0]
    assert any("settlement" in link or "/blackjack/" in link for link in found("3:2")[:5])

    found("What is this card worth")
    page.locator(".md-search-result__link[href*='card_parsing']").first.click()
    reader.button("Workbench").wait_for()


def test_the_page_for_a_wrong_address_needs_no_other_file_and_finds_the_way_home(typist, host):
    lost = f"{host.address}katas/gone/"
    typist.page.route(lost, lambda route: route.fulfill(path=host.folder / "404.html"))
    typist.page.goto(lost)
    typist.page.locator(f"a[href='{host.address}']").wait_for()
    assert not Page(host.folder / "404.html").loads


def test_neither_python_nor_the_editor_is_fetched_for_reading(reader, host):
    def fetched():
        return {name.rpartition("/")[2] for name in host.asked if "tools-" in name}

    for path in ("", "table/", f"katas/{KATAS[0].slug}/#your-turn"):
        reader.visit(path)
    assert fetched() == set()
    reader.press("Open the workbench")
    reader.run()
    assert "pyodide.asm.wasm" in fetched()
    assert host.megabytes() < 10


def test_if_the_editor_cannot_be_fetched_the_page_says_so_and_can_still_be_read(reader, host):
    host.missing = ("codemirror.js",)
    reader.visit(f"katas/{KATAS[0].slug}/")
    assert reader.text_of(".workbench").startswith("The workbench could not be loaded.")
    reader.press("Walkthrough")
    assert reader.page.get_by_role("heading", name="Your turn").is_visible()


def test_a_download_that_fails_is_reported_and_can_be_tried_again(reader, host):
    host.missing = ("course.zip",)
    reader.open("card_parsing").write(KATAS[0].solution.text)
    for missing in ("course.zip", ".wasm"):
        host.missing = (missing,)
        reader.press("Run")
        assert reader.said.startswith("Python could not be loaded.")
    host.missing = ()
    assert "· passed" in reader.run()


def test_without_the_runtime_each_page_gives_the_terminals_command(new_reader, tmp_path):
    start_pack(pack := tmp_path / "pack", None)
    (pack / "01_leap_years/walkthrough.md").write_text('<span class="hand">AS KH</span>')
    build_book(load_course(pack), tmp_path / "site", strict=True)
    with Host(tmp_path / "site") as plain:
        reader = new_reader(at=plain)
        assert reader.visit().page.locator(".course-map li").count() == 1
        place = reader.visit("katas/01_leap_years/").page.locator(".kata-editor")
        assert place.inner_text() == "In a terminal, run kata watch leap_years."
        assert reader.page.get_by_role("img", name="ace of").count() > 0
        assert not [name for name in plain.asked if "runtime/" in name]
