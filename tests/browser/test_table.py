"""The table's page, on the reference engine and on the reader's own."""

import pytest

from tests.built_in import find_kata

pytestmark = pytest.mark.slow

MOVES = ["Hit", "Stand", "Double", "Surrender", "Ask the coach", "Leave"]
# The table's pause against a double tap ends at once, unless it is `held`.
NO_PAUSES = """{
    const later = setTimeout;
    window.held = null;
    setTimeout = (end, time) =>
        time === 500 && held ? held.push(end) : later(end, time === 500 ? 0 : time);
}"""


def offered(reader):
    return reader.page.locator(".blackjack-table button").all_inner_texts()


def test_a_round_is_played_by_keyboard_and_no_held_key_or_double_tap_makes_a_move(reader):
    reader.page.add_init_script(NO_PAUSES)
    keyboard = reader.visit("table/?seed=361").page.keyboard
    reader.tab_to(reader.button("Sit down"))
    for _ in range(3):  # After the first, each is a repeat.
        keyboard.down("Enter")
        reader.wait()
    keyboard.up("Enter")
    assert offered(reader) == ["Deal", "Leave"]
    for _ in range(3):
        keyboard.press("Enter")
        reader.wait()
    assert (offered(reader), reader.text_of(".totals")) == (MOVES, "Chips: 990.")
    assert reader.page.locator(".felt").get_by_role("img", name="a card face down").count() == 1

    keyboard.press("Tab")
    assert reader.text_of(":focus") == "Hit"
    reader.press("Ask the coach")
    assert reader.text_of(".advice").startswith("Coach: the chart says double.")
    reader.press("Double")
    assert reader.text_of(".totals").endswith("after 1 round. Coach: no mistakes.")
    assert reader.text_of(":focus") == "Deal"

    reader.press("Leave")
    reader.press("Sit down")
    # With the pause held, this is a double tap however busy the machine is.
    reader.page.evaluate("void (held = [])")
    reader.button("Deal").click()
    reader.button("Hit").dispatch_event("click")
    reader.page.evaluate("held.forEach(end => end())")
    reader.wait()
    assert (offered(reader), reader.page.locator(".to-play .card").count()) == (MOVES, 2)


def test_the_readers_own_engine_plays_as_it_is_written_and_says_what_stands_in(reader):
    settlement = find_kata("settlement").solution.text
    generous = "\ndef payout(*given):\n    print('paying')\n    return 77\n"
    reader.page.add_init_script(NO_PAUSES)
    reader.visit("table/?seed=3").store("settlement", settlement + generous)
    reader.press("Play on your own engine")
    assert reader.text_of(".line-up").startswith(
        "Your part of this engine yours 05_settlement stand-ins the worked solutions of 01_card_"
    )
    for name in ("Deal", "Stand"):
        reader.press(name)
    assert "Your code printed: paying" in reader.text_of(".news")
    assert "+67 after 1 round" in reader.text_of(".totals")

    other = reader.new_tab().open("settlement")
    other.write(f"{settlement}\ndef payout(*given):\n    while True:\n        pass\n")
    reader.page.wait_for_function("JSON.stringify(localStorage).includes('while True')")
    for name in ("Leave", "Play on your own engine", "Deal", "Stand"):
        reader.press(name)
    assert "so it was stopped" in reader.verdict
    assert offered(reader) == ["Sit down", "Play on your own engine"]
    reader.without_python().page.get_by_role("link", name="Open kata 05").click()
    reader.editor.wait_for()
