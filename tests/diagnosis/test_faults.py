"""Verdicts on a part of the faulty solutions. `python -m tests.diagnosis` judges them all."""

import pytest

from tests.built_in import KATAS
from tests.diagnosis.faults import FOLDER, read_faults, shares

pytestmark = pytest.mark.slow


def faults_of(kata):
    return read_faults(FOLDER / f"{kata.name}.toml")[1]


@pytest.mark.parametrize("kata", KATAS, ids=lambda kata: kata.slug)
def test_the_solution_that_the_faults_are_put_in_passes(check, kata):
    assert check(kata.name, read_faults(FOLDER / f"{kata.name}.toml")[0]).passed


@pytest.mark.parametrize(
    "faults",
    [
        pytest.param([f for kata in KATAS[:5] for f in faults_of(kata)[::2]], id="part 1"),
        pytest.param([f for kata in KATAS[5:] for f in faults_of(kata)[::6]], id="later"),
    ],
)
def test_most_faults_are_shown_and_few_verdicts_point_elsewhere(checker, faults):
    judged = [(fault, fault.verdict(checker)) for fault in faults]
    assert not [fault.what for fault, verdict in judged if verdict.passed]
    share = {name: count / total for name, (count, total) in shares(judged).items()}
    assert share["shown, one-line faults"] >= 0.8
    assert share["shown, all faults"] >= 0.65
    assert share["only other lines"] <= 0.1
    assert share["named or shown"] >= 0.9
