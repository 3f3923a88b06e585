"""A kata's workbench: its layout, the walkthrough beside it, and what is drawn from a verdict."""

import pytest

from katas.pack.mistakes import known_mistakes
from tests.browser.reader import PHONE
from tests.built_in import KATAS, find_kata

pytestmark = pytest.mark.slow

HAND_VALUES = find_kata("hand_values")
SOLVED = HAND_VALUES.solution.text
MISTAKE = next(each for each in known_mistakes(HAND_VALUES) if each.name == "lowers-one-ace")
ONE_ACE = MISTAKE.folder.source("hand_values").text
SUSPECT = "for _ in range(min(high_aces, 1)):"

IN_SIGHT = """element => {
    const { left, top, width } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + 8));
}"""
PAGE_SCROLLS = """document.documentElement.scrollHeight > innerHeight
    || document.documentElement.scrollWidth > innerWidth"""


def in_sight(reader, selector):
    return reader.page.locator(selector).first.evaluate(IN_SIGHT)


def states(reader):
    return reader.page.locator(".task .state").all_text_contents()


def test_on_a_laptop_a_kata_shows_its_task_editor_and_verdict_with_no_scrolling(typist):
    reader = typist
    by_introduction = sorted(KATAS, key=lambda kata: len(kata.introduction))
    for kata in by_introduction[::-4]:
        reader.open(kata.name)
        parts = [".task[open] > .prose", ".cm-content", ".verdict-place .welcome", ".control.main"]
        assert [part for part in parts if not in_sight(reader, f".workbench {part}")] == [], kata
        assert not reader.page.evaluate(PAGE_SCROLLS)


def test_advice_is_in_sight_however_long_the_values_are_and_after_a_reload(warm):
    reader, kata = warm("round_engine"), find_kata("round_engine")
    reader.run(known_mistakes(kata)[-1].folder.source(kata.name).text)
    assert in_sight(reader, ".sentence .mistake")

    tab = reader.new_tab().visit()
    kept = reader.page.evaluate("({ ...sessionStorage })")
    tab.page.evaluate("kept => void Object.assign(sessionStorage, kept)", kept)
    for viewport in (PHONE, PHONE | {"height": 400}):
        tab.page.set_viewport_size(viewport)
        tab.open(kata.name).choose("Result")
        tab.wait_until(f"({IN_SIGHT})(document.querySelector('.sentence .mistake'))")
    tab.page.close()


def test_on_a_phone_the_panes_are_tabs_that_follow_what_the_reader_does(new_reader):
    reader = new_reader(viewport=PHONE).open("hand_values")

    def showing():
        assert not reader.page.evaluate(PAGE_SCROLLS)
        [pane] = reader.page.locator(".pane:visible").all()
        return pane.get_attribute("aria-label")

    assert showing() == "Task"
    reader.choose("Code").write(ONE_ACE)
    reader.page.keyboard.press("ControlOrMeta+Enter")
    reader.wait()
    assert (showing(), reader.text_of(":focus")) == ("Result", "Result")
    reader.page.get_by_role("button", name="hand_values.py, line").click()
    assert showing() == "Code"
    reader.press("Hint")
    assert (showing(), in_sight(reader, ".hint")) == ("Task", True)


def test_the_walkthrough_is_a_click_away_and_each_view_keeps_its_place(typist):
    reader = typist.open("round_engine")
    page, scroller = reader.page, reader.page.locator(".cm-scroller").first
    scroller.evaluate("box => box.scrollTop = 900")
    for _ in range(3):  # The editor measures the lines that have come into view.
        page.evaluate("new Promise(requestAnimationFrame)")
    place = scroller.evaluate("box => box.scrollTop")
    reader.press("Walkthrough")
    assert in_sight(reader, "article h1")
    page.evaluate("scrollTo(0, 3000)")
    reader.press("Workbench")
    assert scroller.evaluate("box => box.scrollTop") == pytest.approx(place, abs=25)
    page.reload()
    reader.press("Walkthrough")
    assert page.evaluate("scrollY") == 3000

    page.locator(".md-footer__link--next").click()
    page.wait_for_url("**/11_replay/#walkthrough")
    reader.button("Workbench").wait_for()


def test_a_link_into_the_text_opens_the_walkthrough_there(typist):
    typist.visit("katas/03_hand_values/#two-answers-at-once")
    typist.page.wait_for_function("scrollY > 0")
    assert in_sight(typist, "#two-answers-at-once")
    typist.press("Workbench")
    typist.page.evaluate("location.hash = 'a-stretch'")
    typist.button("Workbench").wait_for()
    assert in_sight(typist, "#a-stretch")


def test_a_verdict_marks_its_lines_ticks_off_tasks_and_goes_out_of_date(reader):
    page = reader.open("hand_values").page
    assert states(reader) == ["now", "", "", ""]
    assert reader.run().endswith("and press Run.")
    reader.run(ONE_ACE)
    assert states(reader)[:2] == ["done", "now"]
    assert page.locator(".verdict mark").all_inner_texts() == ["22", "12"]
    assert (reader.text_of(".marked-suspect"), reader.text_of(".out-of-date")) == (SUSPECT, "")

    reader.editor.press("ControlOrMeta+Home")
    page.keyboard.insert_text("# Two lines\n# further down\n")
    assert reader.text_of(".out-of-date").startswith("Out of date")
    page.get_by_role("button", name="hand_values.py, line").click()
    page.keyboard.insert_text("  # Here")
    assert f"{SUSPECT}  # Here\n" in reader.code

    reader.run("def hand_value(:\n")
    assert states(reader)[:2] == ["done", "now"]  # A slip does not undo the reader's progress.
    verdict = reader.verdict
    assert states(reader.open("hand_values"))[:2] == ["done", "now"]
    assert reader.verdict == verdict

    clumsy = SOLVED.replace(
        "return total > 21", "print('total', total)\n    return (total > 21) == True"
    )
    assert "Your code printed: total " in reader.run(clumsy)
    assert (states(reader), reader.text_of(".marked-suspect")) == (["done"] * 4, "")
    assert "== True" in reader.text_of(".marked-tip")
    reader.page.locator(".tips button").first.click()
    page.keyboard.insert_text("  # Tip")
    assert "== True  # Tip\n" in reader.code

    onward = page.get_by_role("link", name="Go on to the next kata")
    onward.wait_for(state="hidden")
    reader.run(SOLVED)
    assert "03a_" in onward.get_attribute("href")
    assert "You can now" in reader.text_of(".way-on")
    page.get_by_role("link", name="Compare yours with ours").click()
    reader.button("Workbench").wait_for()
    assert in_sight(reader, "#after-you-have-tried")


def test_a_starter_leads_to_its_first_gap_and_the_tasks_examples_can_be_pasted(warm):
    page = (reader := warm("round_engine")).page
    assert "There is one seat for each bet" not in reader.run()
    assert "Tasks 1 and 2: replace this line" in reader.text_of(".marked-place")
    assert in_sight(reader, ".marked-place")

    for key in "np.,":  # With the focus on Run, these are the theme's keys for turning the page.
        page.keyboard.press(key)
    assert reader.try_out('>>> len(\n... read_cards("A K"))\n7') == "2"
    assert "round_engine" in page.url

    prompt = page.get_by_role("textbox", name="Python to try")
    assert reader.try_out("1 + 2") == "3"
    prompt.fill("draft")
    prompt.press("ArrowUp")
    assert prompt.input_value() == "1 + 2"
    prompt.press("ArrowDown")
    assert prompt.input_value() == "draft"


def test_a_new_run_takes_over_from_an_explanation(warm):
    kata, reader = find_kata("round_engine"), warm("round_engine")
    reader.write(known_mistakes(kata)[5].folder.source(kata.name).text)
    reader.page.evaluate(
        """() => {
            window.seen = [];
            const place = document.querySelector(".drawn");
            const note = () => seen.push(place.textContent);
            new MutationObserver(note).observe(place, { childList: true });
        }"""
    )
    reader.button("Run").click()
    reader.page.locator(".verdict", has_text="rules hold").wait_for()
    assert "· passed" in reader.run(kata.solution.text)
    seen = reader.page.evaluate("seen")
    assert "Broken rule" in seen[0]
    assert "checking the other rules" in seen[0]


def test_the_failing_case_can_be_stepped_through_and_tried(warm):
    page = (reader := warm("hand_values")).page
    reader.run(ONE_ACE)
    reader.choose("Steps")
    assert reader.text_of(".marked-step") == "total = 0"
    reader.press("Next")
    assert reader.text_of(".variables") == 'cards ["king", "ace", "ace"] total 0 (just changed)'
    reader.press("Over")
    reader.press("Over")
    assert reader.text_of(".count").endswith("· hand_value · hand_values.py")
    page.get_by_role("slider").press("End")
    assert reader.text_of(".says") == "hand_value returns (22, True)"
    reader.write(SOLVED)
    assert reader.text_of(".marked-step") == ""
    reader.press("Step through the new code")
    assert reader.said.startswith("There is no failing case")

    reader.write(ONE_ACE)
    assert reader.try_out() == "(22, True)"
    reader.write(SOLVED)
    prompt = page.get_by_role("textbox", name="Python to try")
    for key in ("ArrowUp", "Enter"):
        prompt.press(key)
    reader.wait()
    assert reader.text_of(".entry:last-child .blocks") == "(12, False)"
    page.keyboard.type("for n in [1, 2]:\nprint(n * 2)\n\n")
    reader.wait()
    assert reader.text_of(".entry:last-child .blocks") == "2 4"
    assert "so it was stopped" in reader.try_out("while True: pass")
    assert reader.try_out("print('<b>still here</b>')") == "<b>still here</b>"


def test_the_hunt_runs_the_readers_own_tests_and_keeps_them_apart_from_the_code(reader):
    kata = find_kata("card_parsing")
    reader.open(kata.name).choose("Hunt: card_parsing_test.py").press("Hunt")
    assert "right code passes. Your tests catch" in reader.verdict

    tests = (
        "from card_parsing import parse_card\ndef test_it():\n    assert parse_card('ace') == 1\n"
    )
    reader.write(tests)
    reader.press("Hunt")
    assert "test_it fails on right code" in reader.verdict
    assert reader.text_of(".marked-suspect") == "assert parse_card('ace') == 1"

    reader.write("import os\ndef test_it():\n    os.abort()\n")
    reader.press("Hunt")
    assert "Python was stuck in test_it, or ended there" in reader.verdict

    reader.write(tests)
    assert (reader.without_python().open(kata.name).code, reader.standing) == (
        kata.starter.text,
        "not started",
    )
    assert reader.choose("Hunt: card_parsing_test.py").code == tests
