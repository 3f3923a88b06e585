"""Run my program: the file runs as under `python`, and can always be stopped."""

import pytest

pytestmark = pytest.mark.slow

ASKING = """\
from first_turn import NAME
print("Hello", NAME, __name__)
while True:
    try:
        bet = int(input("Bet: "))
        break
    except:
        print("A number, please.")
print(input(), 10 // bet)
"""


def start(reader, code):
    reader.write(code)
    reader.choose("Console").button("Run my program").click()


def wait_for(reader, text):
    reader.page.locator(".console", has_text=text).wait_for()


def test_a_program_asks_and_waits_and_its_error_is_pythons_own(warm):
    reader = warm("card_parsing")
    reader.store("first_turn", "NAME = '<b>Zoë</b>'")
    start(reader, ASKING)
    wait_for(reader, "Type your answer")
    reader.page.keyboard.type("ten\n0\n♠\n")
    wait_for(reader, "ended with an error")
    screen = reader.page.locator(".screen").inner_text()
    conversation = "Hello <b>Zoë</b> __main__\nBet: ten\nA number, please.\nBet: 0\n♠\n"
    traceback = 'Traceback (most recent call last):\n  File "card_parsing.py", line 9, in <module>'
    assert screen.startswith(conversation + traceback)
    assert reader.text_of(".marked-place") == "print(input(), 10 // bet)"


def test_worked_solutions_stand_in_as_in_a_check_and_a_line_can_be_written_over(warm):
    reader = warm("hand_values")
    start(reader, "from card_parsing import *\nprint('wait', parse_card('ace'), sep='\\r')\n")
    wait_for(reader, "has finished")
    assert reader.text_of(".screen") == "(Worked solutions stand in for card_parsing.) 11"


@pytest.mark.parametrize(
    ("rest", "shown"),
    [("sum(__import__('itertools').repeat(0))", "begun"), ("while True: print(1)", "has been cut")],
)
def test_prints_appear_as_they_happen_and_stop_always_works(warm, rest, shown):
    reader = warm("card_parsing")
    start(reader, f"print('be' + 'gun')\n{rest}\n")
    reader.page.locator(".console").get_by_text(shown).wait_for()
    reader.press("Stop")
    wait_for(reader, "You stopped the program.")
