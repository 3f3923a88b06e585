"""`kata duel`: a folder's engine against the reference, and what it makes of a difference."""

import json
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from katas.pack.folder import CodeFolder
from katas.pack.mistakes import known_mistakes
from katas.playing.answers import Answer
from katas.playing.composition import Composition
from katas.playing.duel import run_duel
from katas.playing.entry import SIMPLE_TABLE
from katas.playing.pages import duel_json
from katas.playing.rounds import KEPT_BY_THE_TABLE, NOT_IN_THE_COURSE, reference_answer
from katas.playing.sampling import sample
from katas.playing.shrinking import Shrinker
from reference_engine import Rules
from tests.built_in import COURSE, KATAS, SOLUTIONS, find_kata


def duel(folder, rounds=2000):
    code = folder if isinstance(folder, CodeFolder) else CodeFolder(folder)
    return duel_json(
        run_duel(Composition.of(COURSE, code), rounds, seed=1, progress=lambda done: None)
    )


def changed(name, old, new):
    """The worked solutions, with one change."""
    text = (SOLUTIONS / f"{name}.py").read_text("utf-8")
    assert text.count(old) == 1
    return CodeFolder(SOLUTIONS, {name: text.replace(old, new).encode()})


def test_the_rounds_reach_every_rule_and_number_of_seats():
    samples = [sample(1, number) for number in range(1000)]
    features = Counter(feature for each in samples for feature in each.features())
    assert {"resplit aces", "a surrender after a split", "a rake on insurance"} <= features.keys()
    assert {len(each.stacked.bets) for each in samples} == set(range(1, 8))
    every_rule = Rules().to_dict().keys() - {*KEPT_BY_THE_TABLE, *NOT_IN_THE_COURSE}
    assert {name for each in samples for name in each.stacked.settings} == every_rule


def test_a_seed_and_a_number_decide_a_round():
    stacked = sample(5, 77).stacked
    assert (stacked.shoe[:4], stacked.bets) == (["9", "Q", "9", "6"], [15])
    assert stacked.moves == ["split", "stand", "stand"]
    assert sample(6, 77).stacked != stacked


def test_a_crowded_round_shrinks_to_one_seat_and_the_rule_that_matters():
    def crashes_on_early_surrender(stacked):
        answer = reference_answer(stacked)
        asked = any(report["question"] == "early_surrender" for report in answer.reports or ())
        return Answer() if asked else answer

    crowded = (s for n in range(2000) if len((s := sample(1, n).stacked).bets) > 3)
    start = next(s for s in crowded if not crashes_on_early_surrender(s).reports)
    shrinker = Shrinker(start, Answer(), crashes_on_early_surrender)
    shrinker.shrink()
    assert shrinker.best.arguments == ({"surrender": "early"}, "10 10 10 10", [10], [])


def test_the_worked_solutions_agree():
    result = duel(SOLUTIONS, rounds=150)
    assert (result["status"], result["rounds"], result["stand_ins"]) == ("passed", 150, [])


def test_untouched_starters_are_not_told_that_they_agree(workspace):
    result = duel(workspace.path)
    assert (result["status"], result["rounds"], result["yours"]) == ("not_started", 0, [])
    assert "agree" not in result["message"]


@pytest.mark.slow
def test_a_difference_is_shrunk_and_traced_to_one_call():
    result = duel(changed("settlement", "bet * 3 // 2", "bet * 2"), rounds=100)
    found = result["difference"]
    assert (result["status"], result["kata"], result["function"]) == (
        "failed",
        "settlement",
        "payout",
    )
    assert (found["rules"], found["shoe"], found["moves"]) == ({}, "10 10 A 10", [])
    paid = [found[side]["report"]["results"][0]["paid"] for side in ("yours", "reference")]
    assert paid == [30, 25]
    assert 'payout("blackjack", 10, 0)' in result["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "function", "rules"),
    [
        ("player_options", " and not rules.resplit_aces", "", "can_split", {"resplit_aces"}),
        (
            "player_options",
            "_less_rake(rules, 2 * stake)",
            "2 * stake",
            "settle_insurance",
            {"rake"},
        ),
        (
            "player_options",
            "(rules.surrender_after_split or not hand.from_split)",
            "not hand.from_split",
            "legal_moves",
            {"surrender_after_split"},
        ),
        ("player_options", "move not in legal_moves(rules, state)", "False", "apply", set()),
        ("dealer_play", "return hits_soft_17", "return False", "dealer_hits", {"hits_soft_17"}),
        ("dealer_play", "len(left) == 0", "len(left) <= 1", "play_dealer", set()),
        ("settlement", "bet * 3 // 2", "bet * 1.5", "payout", set()),
        ("round_engine", "len(state.hand.cards) == 2", "True", "legal_moves", set(SIMPLE_TABLE)),
        ("replay", "dealer[:1]", "dealer", "view", set()),
        ("cards", "text.split()]", "text.split()] +", None, None),
    ],
)
def test_a_rare_fault_is_found_with_only_the_rule_it_needs(name, old, new, function, rules):
    result = duel(changed(name, old, new))
    found = result["difference"]
    assert (result["kata"], result["function"]) == (name, function)
    assert (found and set(found["rules"])) == rules


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hand_values", "dealer_play", "settlement", "round_engine"])
def test_a_known_mistake_that_shows_is_blamed_on_its_kata(name):
    mistakes = {mistake.name: mistake for mistake in known_mistakes(find_kata(name))}
    results = [duel(mistake.folder, rounds=300) for mistake in list(mistakes.values())[:8]]
    assert {result["kata"] for result in results if result["status"] != "passed"} == {name}


@pytest.mark.slow
def test_a_hang_is_blamed_on_its_loop():
    result = duel(changed("dealer_play", "hand.append(left.pop(0))", "pass"))
    assert (result["status"], result["kata"]) == ("failed", "dealer_play")
    assert "while dealer_hits" in result["message"]


@pytest.mark.slow
def test_code_that_remembers_earlier_rounds_is_told_so():
    old = "rake_percent: int = 0) -> int:\n"
    new = "rake_percent=0, seen=[]):\n    seen.append(1)\n    bet += len(seen) > 50\n"
    result = duel(changed("settlement", old, new))
    assert result["kata"] == "settlement"
    assert "remembers" in result["message"]


@pytest.mark.slow
def test_the_second_solutions_agree(tmp_path):
    for kata in KATAS:
        shutil.copy(kata.folder / "another_way.py", tmp_path / kata.filename)
    result = duel(tmp_path)
    assert (result["status"], result["stand_ins"], result["unfinished"]) == ("passed", [], {})


@pytest.mark.slow
@pytest.mark.parametrize("whole", [True, False], ids=["one call", "a round"])
def test_what_is_shown_to_paste_runs_at_pythons_prompt_as_it_stands(tmp_path, whole):
    shutil.copy(SOLUTIONS / "hand_values.py", tmp_path)
    file = tmp_path / "hand_values.py"
    file.write_text(file.read_text().replace("total -= 10", "total -= 9"))
    if whole:
        shutil.copy(SOLUTIONS / "card_parsing.py", tmp_path)
    shown = duel(tmp_path)["message"].partition("paste this:\n\n")[2].partition("\n\n")[0]
    prompt = subprocess.run(
        [sys.executable, "-i"], input=shown + "\n", cwd=tmp_path, capture_output=True, text=True
    )
    assert "Error" not in prompt.stderr
    assert prompt.stdout.startswith("(" if whole else "{")


@pytest.mark.slow
@pytest.mark.parametrize("finished", [True, False])
def test_the_python_to_paste_gives_the_learners_report(run, solved, finished):
    file = solved / "round_engine.py"
    file.write_text(file.read_text("utf-8").replace("bet=2 * hand.bet, ", ""), "utf-8")
    if not finished:
        shutil.copy(find_kata("full_engine").starter.path, solved / "full_engine.py")
    before = sorted(solved.iterdir())
    result = run("kata", "duel", "--json", cwd=solved)
    assert (result.returncode, result.stderr, sorted(solved.iterdir())) == (1, "", before)

    found = json.loads(result.stdout)["difference"]
    *steps, last = found["python"].splitlines()
    program = "\n".join([*steps, f"import json; print(json.dumps({last}))"])
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=solved)
    assert json.loads(printed) == found["yours"]["report"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "status"), [([], 1), (["--rounds", 0], 2), (["--dir", "nowhere"], 2)]
)
def test_nothing_to_duel_is_no_success(run, tmp_path, options, status):
    assert run("kata", "duel", *options, cwd=tmp_path).returncode == status


@pytest.mark.slow
def test_the_worked_solutions_agree_on_20_000_rounds():
    result = duel(SOLUTIONS, rounds=20_000)
    assert (result["status"], result["rounds"]) == ("passed", 20_000)
