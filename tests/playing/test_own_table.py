"""`kata play --own-table`: a session on the learner's own shoe, chips, table and chart."""

from random import Random

import pytest

from katas.files.errors import UsageError
from katas.pack.folder import CodeFolder
from katas.playing.blame import blame
from katas.playing.composition import Composition
from katas.playing.engine_runner import EngineRunner
from katas.playing.table import EngineError, LearnersTable
from reference_engine import Move, Rules, Shoe
from reference_engine.errors import IllegalMoveError
from reference_engine.events import Shuffled
from tests.built_in import COURSE, SOLUTIONS, find_kata


def changed(name, old, new):
    text = find_kata(name).solution.text
    assert text.count(old) == 1
    return {name: text.replace(old, new).encode()}


def session(folder, contents=None, shoe="10 9 6 7 5 K", rules=None):
    code = CodeFolder(folder, contents)
    composition, rules = Composition.of(COURSE, code, with_table=True), rules or Rules()
    act = EngineRunner(COURSE, code, composition.selection).act
    cards = Shoe.stacked(shoe) if isinstance(shoe, str) else shoe
    table = LearnersTable(rules, cards, act, print)
    table.open(composition)
    table.join("Ann", 1000)
    return table


def dealt(table):
    table.bet("Ann", 10)
    table.deal()
    return table


def test_chips_add_up_over_many_rounds_and_the_shoe_is_shuffled_now_and_then(solved):
    table, rng, shuffles = (
        session(solved, shoe=Shoe.shuffled(1, 7), rules=Rules(decks=1)),
        Random(1),
        0,
    )
    table.join("Bo", 1000)
    for _ in range(40):
        table.bet("Ann", 10)
        table.bet("Bo", 4)
        shuffles += Shuffled() in table.deal()
        while table.to_play:
            assert table.scene.advice in table.legal_moves
            table.play(table.to_play, rng.choice(table.legal_moves))
    assert 5 <= shuffles <= 15
    for player in ("Ann", "Bo"):
        assert table.balance(player) == 1000 + table.statistics[player].net


def test_the_coach_is_the_learners_own_chart(tmp_path):
    row = "hard 16     S  S  S  S  S  H  H  "
    view = (table := dealt(session(tmp_path))).view()
    table.play("Ann", "surrender")
    assert table.coach(view, Move.SURRENDER) == "The worked solution's chart agrees."
    table = dealt(session(tmp_path, changed("strategy_chart", row + "R", row + "S")))
    view = table.view()
    table.play("Ann", "hit")
    assert table.coach(view, Move.HIT) == "Your chart says stand."


def test_a_bug_in_the_learners_table_shows_in_the_chips(tmp_path):
    table = dealt(session(tmp_path, changed("table", "result.paid)", "result.paid * 2)")))
    with pytest.raises(IllegalMoveError):
        table.play("Ann", "split")
    table.play("Ann", "hit")
    assert table.balance("Ann") == 1030


def test_an_unfinished_file_is_stood_in_for_whole(tmp_path):
    begun = changed("shoe", "return self._cards.pop(0)", "raise NotImplementedError")
    code = CodeFolder(tmp_path, begun | {"chips": (SOLUTIONS / "chips.py").read_bytes()})
    assert list(Composition.of(COURSE, code, with_table=True).selection) == ["chips"]
    assert dealt(session(tmp_path, begun)).to_play == "Ann"


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (("shoe", "return self._cards.pop(0)", "return self._cards.pop(999)"), "shoe.py"),
        (("table", "self.players.append(player)", "self.players.append(1)"), "`players` must be"),
        (("strategy_chart", "            return move", "            return 'R'"), "`choose`"),
        (("table", "        self.round = state\n", ""), "`round` must be"),
    ],
)
def test_a_fault_ends_the_session_and_says_what_it_was(tmp_path, change, says):
    with pytest.raises(EngineError) as raised:
        dealt(session(tmp_path, changed(*change)))
    assert says in f"{raised.value.failure.place} {raised.value.failure.explanation}"


def test_a_fault_with_no_line_of_its_own_is_traced_to_its_function(solved):
    contents = changed("settlement", "return bet + winnings - rake", "pass")
    table = dealt(session(solved, contents))
    with pytest.raises(EngineError) as raised:
        table.play("Ann", "hit")
    composition = Composition.of(COURSE, CodeFolder(solved, contents), with_table=True)
    engine, error = EngineRunner(COURSE, composition.folder, {}), raised.value
    culprit = blame(
        composition, error.answer, engine.choose, lambda: error.happens_again(engine.act)
    )
    assert (culprit.kata.name, culprit.function, culprit.call.returned) == (
        "settlement",
        "payout",
        "None",
    )


def test_an_endless_shoe_is_refused(tmp_path):
    with pytest.raises(UsageError, match="number of decks"):
        session(tmp_path, rules=Rules(decks=None))


@pytest.mark.slow
def test_the_command_plays_a_session_and_stops_an_endless_loop(solved, run):
    command = ("kata", "play", "--own-table", "--shoe", "10 9 6 7 5 K 2 3 4 5")
    done = run(*command, cwd=solved, typed="10\nh\n10\n")
    assert done.returncode == 0
    for text in ("07_shoe", "13_table", "Your chart says surrender.", "you have 1010"):
        assert text in done.stdout
    assert "1010" in done.stdout.rpartition("bets are returned")[2]

    (solved / "table.py").write_bytes(changed("table", "self.shoe.draw()", "pass")["table"])
    done = run(*command, cwd=solved, typed="10\n")
    assert (done.returncode, "It was stopped at table.py" in done.stdout) == (1, True)
