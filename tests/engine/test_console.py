"""`blackjack play`, played through a pipe."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from reference_engine import Bank, files, table_from_json
from reference_engine.cli.console import Console, Quit
from reference_engine.cli.game import Game
from tests.engine.playing import play, table_of

COMMAND = [sys.executable, "-m", "reference_engine.cli", "play"]


def test_several_players_take_turns_and_each_split_hand_gets_a_result(blackjack):
    shoe = "8 10 9 8 10 9 A 9"
    run = blackjack(
        "play", "Ann", "Bob", "--shoe", shoe, typed=["10", "20", "p", "s", "S", "stand"]
    )
    assert run.status == 0
    assert (
        "Ann, hand 1: beats the dealer, +10\n"
        "Ann, hand 2: the dealer wins, -10\n"
        "Bob: beats the dealer, +20\n"
    ) in run.out
    assert "Bob has 1020 chips, up 20 after 1 round" in run.out


def test_cards_are_drawn_with_the_hole_card_face_down(blackjack):
    out = blackjack("play", "--shoe", "10h 9s 6c Qd", typed=["10"]).out
    assert "│ 9♠││░░░│" in out
    assert "│10♥││ 6♣│" in out
    assert "Q" not in out


def test_the_plain_locale_gets_plain_cards(blackjack, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    assert blackjack("play", "--shoe", "10h 9s 6c Qd", typed=["10", "r"]).out.isascii()


def test_only_moves_that_are_legal_and_affordable_are_offered(blackjack):
    def prompt(chips):
        out = blackjack("play", "--shoe", "8 9 8 9", "--chips", chips, typed=["10"]).out
        return next(line for line in out.splitlines() if "(h)it" in line)

    assert prompt("20") == "Player: (h)it, (s)tand, (d)ouble, s(p)lit, su(r)render? "
    assert prompt("19") == "Player: (h)it, (s)tand, su(r)render? "


def test_a_player_who_cannot_pay_for_insurance_is_not_asked(blackjack):
    shoe = "8 7 A 8 7 9"
    out = blackjack("play", "Ann", "Bob", "--shoe", shoe, typed=["10", "1000", "n"]).out
    assert "Ann: take insurance for 5" in out
    assert "Bob: take insurance" not in out
    assert "Ann: 16" in out.partition("no blackjack")[2]


def test_early_surrender_is_asked_as_yes_or_no(blackjack):
    out = blackjack("play", "--shoe", "10 K 6 A", "--surrender", "early", typed=["", "y"]).out
    assert "Player: surrendered, -5" in out


def test_bad_input_is_asked_again(blackjack):
    bets = ["ten", "0", "-5", "2.5", "1001", "9" * 10_000, "join Player", "\x1b[2J", "1,000"]
    moves = ["", "x", "split", "double", "insure", "\x1b[2J", " Stand "]
    run = blackjack("play", "--shoe", "10 9 9 9", typed=bets + moves)
    assert "only a pair can be split" in run.out
    assert "Player has 2000 chips" in run.out
    assert "\x1b" not in run.out


def test_players_join_leave_and_go_broke(blackjack):
    typed = ["join Cy", "10", "leave", "10", "s", "s"]
    run = blackjack("play", "Ann", "Bob", "--chips", "10", "--shoe", "5 5 9 5 5 9", typed=typed)
    assert "Bob leaves the table, with 10." in run.out
    assert "Ann has too few chips" in run.out
    assert "Cy has too few chips" in run.out


@pytest.mark.parametrize("typed", [[], ["quit"], ["10"], ["10", "q"]])
def test_stopping_at_any_prompt_is_clean_and_costs_nothing(blackjack, typed):
    run = blackjack("play", "--shoe", "10 9 6 9", typed=typed)
    assert (run.status, run.err) == (0, "")
    assert "Player has 1000 chips." in run.out


def test_a_stacked_shoe_that_runs_out_ends_the_game_with_bets_returned(blackjack):
    run = blackjack("play", "--shoe", "10 9 6 9", typed=["10", "hit", "10"])
    assert "out of cards" in run.out
    assert "Player has 1000 chips." in run.out


def test_a_seed_repeats_a_game(blackjack):
    def game(seed):
        return blackjack("play", "--seed", seed, typed=["10", "n", "s"] * 5).out.split("--seed")[0]

    assert game("1") == game("1") != game("2")


@pytest.mark.parametrize("name", ["[bold]Ann[/bold]", "[/]", ":smile:", "Zoë 李"])
def test_a_name_is_shown_as_text(blackjack, name):
    out = blackjack("play", name, "--shoe", "10 9 9 9", typed=["10", "s"]).out
    for line in (", you have", ": 19, bet 10", ": (h)it", ": beats the dealer", " has 1010"):
        assert name + line in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Ann", "Ann"], "already at the table"),
        (list("ABCDEFGH"), "full"),
        (["\x1b[2J"], "control character"),
        (["--chips", "0"], "--chips"),
        (["--resume", "game.json"], "No such file"),
        (["--save", "nowhere/game.json"], "No such file"),
    ],
)
def test_a_game_that_cannot_start_says_why(refusal, arguments, message):
    assert message in refusal("play", *arguments)


def test_colour_is_used_on_a_terminal_unless_it_is_turned_off(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    def drawn(**options):
        screen = Terminal()
        Console(screen=screen, **options).show_table(play("10h 9 6 9").view(), ["Ann"])
        return screen.getvalue()

    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in drawn()
    assert "\x1b[" not in drawn(colour=False)


def test_a_coach_sees_each_move_with_the_view_that_it_was_made_from():
    screen = io.StringIO()
    console = Console(keyboard=io.StringIO("10\nsplit\nhit\n"), screen=screen)
    game = Game(table_of("10 9 6 9 K", Ann=100), console, buy_in=100)
    game.coach = lambda view, move: f"Coach: {move} on {view.hand.total}"
    with pytest.raises(Quit):
        game.run()
    assert [line for line in screen.getvalue().splitlines() if "Coach" in line] == [
        "Coach: hit on 16"
    ]


def test_the_coach_option_prices_a_mistake(blackjack):
    out = blackjack("play", "--coach", "--shoe", "10 6 10 9 5", typed=["10", "hit"]).out
    assert "Coach: it was better to stand." in out


# Saving.


@pytest.mark.slow
def test_a_game_stopped_after_any_answer_resumes_to_the_same_end(blackjack):
    typed = ["10", "20", "y", "n", "p", "d", "s", "r", "5", "leave", "s"]
    start = ["play", "Ann", "Bob", "--shoe", "8 10 A 8 6 7 3 K K 10 9 10 9", "--save"]
    blackjack(*start, "whole.json", typed=typed)
    assert table_from_json(Path("whole.json").read_text()).balance("Ann") == 1020
    for stop in range(len(typed)):
        blackjack(*start, f"{stop}.json", typed=typed[:stop])
        blackjack("play", "--resume", f"{stop}.json", typed=typed[stop:])
        assert Path(f"{stop}.json").read_text() == Path("whole.json").read_text()


def test_a_card_is_saved_before_it_is_shown(blackjack, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Console, "show_events", die)
    blackjack("play", "--shoe", "10 9 6 9", "--save", "game.json", typed=["10"])
    assert table_from_json(files.read_text("game.json")).in_round


def test_ctrl_c_during_a_save_leaves_the_file_as_the_goodbye_describes_it(blackjack, monkeypatch):
    write_text, stops = files.write_text, [KeyboardInterrupt]

    def interrupted(path, text):
        if '"stand"' in text and stops:
            raise stops.pop()
        write_text(path, text)

    monkeypatch.setattr(files, "write_text", interrupted)
    run = blackjack("play", "--shoe", "10 9 9 9", "--save", "game.json", typed=["10", "s"])
    assert "Player has 1010 chips" in run.out
    assert table_from_json(files.read_text("game.json")).balance("Player") == 1010


def test_ctrl_c_during_a_payout_does_not_lose_it(blackjack, monkeypatch):
    deposit, stops = Bank.deposit, [KeyboardInterrupt]

    def interrupted(bank, player, chips, reason):
        if reason == "win" and stops:
            raise stops.pop()
        deposit(bank, player, chips)

    monkeypatch.setattr(Bank, "deposit", interrupted)
    assert "Player has 1010 chips" in blackjack("play", "--shoe", "10 9 9 9", typed=["10", "s"]).out


def test_the_command_that_began_a_game_resumes_it_but_a_different_one_is_refused(
    blackjack, refusal
):
    command = ["play", "Ann", "--seed", "7", "--h17", "--save", "game.json"]
    blackjack(*command, typed=["10"])
    assert "Round 1, continued" in blackjack(*command).out
    assert "other rules" in refusal(*command, "--s17")
    assert "another seed" in refusal(*command, "--seed", "8")


def test_a_file_that_is_not_a_game_is_refused_and_left_alone(refusal):
    Path("game.json").write_text('{"format": "blackjack-table", "ver')
    assert "not valid JSON" in refusal("play", "--save", "game.json")
    assert Path("game.json").read_text().endswith('"ver')


def test_a_half_written_save_is_ignored_and_cleared_away(blackjack):
    blackjack("play", "--seed", "7", "--save", "game.json", typed=["10"])
    Path(".game.json.4242.tmp").write_text('{"format": "black')
    assert "Round 1, continued" in blackjack("play", "--resume", "game.json").out
    assert [path.name for path in Path().iterdir()] == ["game.json"]


def test_replay_shows_a_saved_games_latest_round(blackjack):
    blackjack("play", "Ann", "--shoe", "10 9 9 9", "--save", "game.json", typed=["10", "s"])
    assert "Ann stands." in blackjack("replay", "game.json").out
    assert json.loads(blackjack("replay", "game.json", "--json").out)["net"] == 10


# A real process.


def start_and_wait_for_a_move(*arguments):
    pipe = subprocess.PIPE
    game = subprocess.Popen([*COMMAND, *arguments], stdin=pipe, stdout=pipe, stderr=pipe)
    game.stdin.write(b"10\n")
    game.stdin.flush()
    seen = b""
    while b"(h)it" not in seen:
        more = game.stdout.read1()
        assert more, "the game ended early"
        seen += more
    return game


def test_a_killed_game_resumes_in_mid_round(blackjack):
    with start_and_wait_for_a_move("--shoe", "10 9 9 9", "--save", "game.json") as game:
        game.kill()
    assert "Player has 1010 chips" in blackjack("play", "--resume", "game.json", typed=["s"]).out


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_leaves_cleanly():
    with start_and_wait_for_a_move("--shoe", "10 9 9 9") as game:
        game.send_signal(signal.SIGINT)
        out, err = game.communicate()
    assert (game.returncode, err) == (0, b"")
    assert b"Player has 1000 chips." in out


def test_it_works_piped_with_no_colour_and_no_unicode():
    run = subprocess.run(
        [*COMMAND, "Zoë", "--shoe", "10h 9s 9c 9d"],
        input=b"\xff\n10\r\ns\r\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii", "FORCE_COLOR": ""},
        check=True,
    )
    assert b"|10H|| 9C|" in run.stdout
    assert b"Zo? has 1010 chips" in run.stdout
    assert b"\x1b" not in run.stdout
