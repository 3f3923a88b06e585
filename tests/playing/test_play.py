"""`kata play`: the console game on a folder's own code, and what stands in for the rest."""

import io
import shutil
import signal
import sys
import sysconfig
import time

import pytest

from katas.checking import Conditions, Limits
from katas.files.errors import UsageError
from katas.pack.folder import CodeFolder
from katas.playing.composition import FUNCTIONS, Composition, has_gap
from katas.playing.engine import Engine
from katas.playing.entry import SIMPLE_OPTIONS, SIMPLE_TABLE
from katas.playing.game import LearnersConsole, play_game
from katas.playing.rounds import StackedRound, reference_answer, settings_of
from katas.playing.sampling import sample
from katas.terminal.screen import Screen
from katas.your_engine import load_engine
from reference_engine import Rules, Shoe
from tests.built_in import COURSE, KATAS, SOLUTIONS, find_kata
from tests.terminal import Terminal, family

ACES_STAY_HIGH = """\
from card_parsing import parse_card

def hand_value(cards):
    return sum(map(parse_card, cards)), "ace" in cards

def is_blackjack(cards):
    raise NotImplementedError

def is_bust(cards):
    raise NotImplementedError
"""


def with_hand_value(folder, body):
    """Line 3 of hand_values.py is `body`."""
    (folder / "hand_values.py").write_text(f"import os\ndef hand_value(cards):\n    {body}\n")
    return folder


def change(folder, name, old, new):
    text = (SOLUTIONS / name).read_text("utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new), "utf-8")
    return folder


@pytest.fixture
def play(capsys):
    """Whether the code held up in a game for Ann, and all that was shown."""

    def play(folder, shoe, *typed, chips=100):
        code = CodeFolder(folder)
        console = LearnersConsole(keyboard=io.StringIO("".join(f"{line}\n" for line in typed)))
        cards = Shoe.stacked(shoe) if isinstance(shoe, str) else shoe
        with Engine(COURSE, code) as engine:
            held = play_game(
                engine,
                Composition.of(COURSE, code),
                Rules(),
                cards,
                ["Ann"],
                chips,
                console,
                Screen(),
            )
        return held, capsys.readouterr().out

    return play


def test_the_listed_functions_are_the_tasks_that_a_round_calls():
    called = set()

    def note(frame, event, value):
        called.add((frame.f_globals.get("__name__"), frame.f_code.co_qualname))

    play_round, before = load_engine(SOLUTIONS), sys.getprofile()
    rounds = [
        StackedRound(
            {},
            ["8", "A", "8", "5", "K", "3", "K", "K", "K"],
            [10],
            ["insure", "split", "stand", "hit"],
        )
    ]
    rounds.append(StackedRound(SIMPLE_TABLE, ["10"] * 4, [10], ["stand"]))
    play_round(*rounds[0].arguments)
    sys.setprofile(note)
    try:
        for stacked in [*rounds, *(sample(1, number).stacked for number in range(20))]:
            play_round(*stacked.arguments)
    finally:
        sys.setprofile(before)
    tasks = {
        (kata.name, name)
        for kata in KATAS
        for name, function in kata.starter.functions.items()
        if has_gap(function)
    }
    assert called & tasks == {(kata, name) for kata in FUNCTIONS for name in FUNCTIONS[kata]}


def test_untouched_starters_are_not_the_learners(workspace):
    composition = Composition.of(COURSE, CodeFolder(workspace.path))
    assert (composition.yours, composition.selection) == ([], {})


def test_a_half_written_file_is_shared_function_by_function(tmp_path):
    (tmp_path / "hand_values.py").write_text(ACES_STAY_HIGH)
    [part] = Composition.of(COURSE, CodeFolder(tmp_path)).yours
    assert (part.written, part.unwritten) == (("hand_value",), ("is_blackjack", "is_bust"))
    # The worked `is_bust` must be asking the learner's `hand_value`.
    [report] = load_engine(tmp_path)({}, "A 9 A 7", [10], [])
    assert (report["hands"][0]["total"], report["results"][0]["outcome"]) == (22, "bust")


def test_a_function_that_is_begun_is_finished_by_the_worked_one(tmp_path):
    with_hand_value(tmp_path, "if 'ace' in cards: raise NotImplementedError\n    return 5, False")
    assert Composition.of(COURSE, CodeFolder(tmp_path)).yours[0].begun == ("hand_value",)
    [report] = load_engine(tmp_path)({}, "A 9 7 7", [10], [])
    assert (report["hands"][0]["total"], report["dealer_total"]) == (18, 5)


def test_unwritten_properties_are_filled_in_on_the_learners_class(tmp_path):
    starter = find_kata("cards").starter.text
    (tmp_path / "cards.py").write_text(f"{starter}\nMINE = 1\n", "utf-8")
    stacked = sample(1, 0).stacked
    assert load_engine(tmp_path)(*stacked.arguments) == reference_answer(stacked).reports


def test_a_helper_may_be_borrowed_from_a_kata_that_rounds_do_not_use(tmp_path):
    (tmp_path / "first_turn.py").write_text("LIMIT = 3\n")
    change(tmp_path, "hand_values.py", "from card", "from first_turn import LIMIT\nfrom card")
    assert load_engine(tmp_path)({}, "10 9 6 7", [10], [])[0]["hands"][0]["total"] == 16


def test_a_rake_that_the_course_lacks_is_refused_by_name():
    with pytest.raises(UsageError, match=r"no rake of 2\.5%"):
        settings_of(Rules(rake="2.5%"))


def test_wrong_code_is_played_and_the_line_up_says_whose_it_is(tmp_path, play):
    (tmp_path / "hand_values.py").write_text(ACES_STAY_HIGH)
    held, shown = play(tmp_path, "A A A A 5", "10", "no")
    assert held
    assert "03_hand_values: your hand_value, with the worked solution" in shown
    assert "Ann: 22, bust" in shown
    assert "Dealer: 22, bust" in shown


def test_a_game_leaves_the_folder_as_it_was(tmp_path, play):
    with_hand_value(tmp_path, "open('log.txt', 'a').write('counted'); return 18, False")
    held, _ = play(tmp_path, "10 9 6 7 5", "10", "s")
    assert (held, [file.name for file in tmp_path.iterdir()]) == (True, ["hand_values.py"])


def test_a_result_that_makes_no_sense_is_traced_to_its_function(tmp_path, play):
    held, shown = play(with_hand_value(tmp_path, "print('counting')"), "10 9 6 7 5", "10")
    assert not held
    assert "hand_values.py, line 2" in shown
    assert "returned None" in " ".join(shown.split())
    assert "counting" in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 // 0", "divides by zero"),
        ("while True: pass", "still running"),
        ("return 9 ** 9 ** 9", "stuck"),
        ("return input()", "nobody types"),
        ("os._exit(0)", "ends the whole program"),
        ("raise SystemExit", "ends the whole program"),
        ("os.abort()", "Python itself ended"),
        ("return hand_value(cards)", "never ends"),
    ],
)
def test_an_accident_gives_a_verdict_with_the_line(tmp_path, play, body, said):
    held, shown = play(with_hand_value(tmp_path, body), "10 9 6 7 5", "10")
    assert not held
    assert said in " ".join(shown.split())
    assert "hand_values.py, line 3" in shown
    assert "Look at kata 03 hand_values" in shown


@pytest.mark.slow
def test_the_time_that_a_player_takes_to_think_is_not_held_against_the_code():
    stacked, hasty = sample(1, 0).stacked, Conditions(Limits(rule_seconds=1, steady=True))
    with Engine(COURSE, CodeFolder(SOLUTIONS), hasty) as engine:
        for seconds in (0, 2, 2, 2):
            time.sleep(seconds)
            assert engine.play(stacked).agrees_with(reference_answer(stacked))


@pytest.mark.slow
def test_a_process_that_died_while_the_player_thought_is_replaced():
    stacked = sample(1, 0).stacked
    with Engine(COURSE, CodeFolder(SOLUTIONS)) as engine:
        engine.play(stacked)
        engine._worker._connection.kill()
        assert engine.play(stacked).agrees_with(reference_answer(stacked))


@pytest.mark.slow
def test_a_file_that_python_cannot_read_is_reported_before_any_bet(tmp_path, play):
    held, shown = play(with_hand_value(tmp_path, "return ("), "10 9 6 7 5")
    assert (held, "Your bet" in shown, "hand_values.py, line 3" in shown) == (False, False, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "typed", "chips"),
    [
        ("settlement.py", "bet + winnings - rake", "winnings", "stand", 100),
        ("settlement.py", "bet + winnings - rake", "-50 * bet", "stand", 0),
        ("round_engine.py", "bet=2 * hand.bet, ", "", "double", 110),
    ],
)
def test_the_chips_follow_the_learners_sums(tmp_path, play, name, old, new, typed, chips):
    _, shown = play(change(tmp_path, name, old, new), "10 9 9 8 2", "10", typed)
    assert f"Ann has {chips} chips" in shown


@pytest.mark.slow
def test_a_hole_card_that_is_not_hidden_shows(tmp_path, play):
    _, shown = play(change(tmp_path, "replay.py", "dealer[:1]", "dealer"), "10 9 6 Q", "10")
    assert " Q " in shown


@pytest.mark.slow
def test_a_question_that_is_never_dropped_does_not_loop(tmp_path, play):
    change(tmp_path, "player_options.py", "state.questions[1:]", "state.questions")
    held, shown = play(tmp_path, "10 A 6 7 5", "10", chips=10)
    assert (held, "`choose_option`" in shown) == (False, True)


@pytest.mark.slow
def test_a_dealer_who_empties_a_shuffled_shoe_is_a_fault(tmp_path, play):
    change(tmp_path, "dealer_play.py", "return total < 17", "return True")
    held, shown = play(tmp_path, Shoe.shuffled(6, seed=1), "10", *["s", "n"] * 20)
    assert (held, "Look at kata 04 dealer_play" in shown) == (False, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        ["--seed", 3],
        ["--seed", 4, "--decks", 1, "--surrender", "early", "--h17", "--chips", 45],
        ["--seed", 5, "--decks", "inf", "--rules", "european", "--ascii"],
        ["--shoe", "8 8 A 8 8 5 8 K 3 9 K K 2"],
    ],
)
def test_the_finished_course_plays_just_as_blackjack_play_does(run, solved, options):
    typed = "".join(f"{key}\n" for key in ["", "", "y", "n", "p", "d", "h", "r", "s", "s"] * 60)
    ours = run("kata", "play", "Ann", "Bo", *options, cwd=solved, typed=typed)
    theirs = run("blackjack", "play", "Ann", "Bo", *options, cwd=solved, typed=typed)

    def game(text):  # Each engine words its own refusals.
        return [line for line in text.splitlines() if not line.startswith("Cannot")]

    assert (ours.returncode, ours.stderr) == (0, "")
    assert game(ours.stdout.partition("\n\n")[2]) == game(theirs.stdout)


@pytest.mark.slow
def test_kata_10s_own_moves_play_at_the_table_that_it_was_written_for(run, tmp_path):
    change(tmp_path, "round_engine.py", '("hit", "stand", "double")', '("hit", "stand")')
    usual, simple = (
        run("kata", "play", "--shoe", "10 9 6 7", *options, cwd=tmp_path, typed="10\n").stdout
        for options in ([], SIMPLE_OPTIONS.split())
    )
    assert SIMPLE_OPTIONS in usual
    assert "(h)it, (s)tand?" in simple


@pytest.mark.slow
def test_an_empty_folder_can_be_played_and_stays_empty(run, tmp_path):
    result = run("kata", "play", "--shoe", "10 9 6 7 5 K", cwd=tmp_path, typed="10\nh\n")
    assert (result.returncode, list(tmp_path.iterdir())) == (0, [])
    assert "None of this engine is yours yet" in result.stdout
    assert "Player has 1010 chips" in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [["--rake", "2.5%"], ["--dir", "nowhere"], ["--shoe", "joker"], ["--chips", 0]]
)
def test_bad_usage_is_one_message(run, tmp_path, options):
    result = run("kata", "play", *options, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
@pytest.mark.parametrize(
    ("arguments", "ready"), [(["play"], "Your bet"), (["duel", "--rounds", "900000"], "00/900000")]
)
def test_ctrl_c_leaves_no_process(solved, arguments, ready):
    kata = shutil.which("kata", path=sysconfig.get_path("scripts"))
    with Terminal([kata, *arguments], solved) as terminal:
        terminal.expect(ready)
        started = family(terminal.process.pid)
        terminal.process.send_signal(signal.SIGINT)
        terminal.process.wait(30)
        assert len(started) > 1
        assert not any(map(family, started))


def test_code_below_the_starters_line_is_not_counted_as_playing(tmp_path):
    code = "def parse_card(name):\n    raise NotImplementedError\n    return 2\n"
    (tmp_path / "card_parsing.py").write_text(code)
    assert Composition.of(COURSE, CodeFolder(tmp_path)).yours == []
