"""A hunt: how a learner's own tests did against planted bugs, as plain data and as blocks."""

from dataclasses import dataclass, replace
from typing import Self

from katas.verdict.blocks import Block, Heading, Sentence, failure_blocks
from katas.verdict.data import Failure, Status

NO_TESTS = (
    "There is no test in {}. A test is a function whose name starts with `test_`, with an `assert` "
    "in it."
)
FIRST_MEND = "Your tests must pass on right code before they can catch any bug."
ENDED = "Python was stuck in `{}`, or ended there. Does it work through something endless?"
ALL_CAUGHT = "Not one got away. Well done."


@dataclass(frozen=True)
class Nudge:
    """What a bug that got away does wrong. Its code is never shown."""

    task: int
    rule: str
    says: str


@dataclass(frozen=True)
class Hunt:
    """`failure` says why the tests are not valid, and then they catch nothing."""

    title: str
    file: str
    total: int = 0
    caught: int = 0
    tests: int = 0
    failure: Failure | None = None
    nudge: Nudge | None = None

    @property
    def valid(self) -> bool:
        return self.failure is None

    def cut_short(self, test: str) -> Self:
        """The hunt if Python did not survive this test."""
        return replace(self, failure=Failure(ENDED.format(test or self.file)))


def hunt_blocks(hunt: Hunt) -> list[Block]:
    title, score = f"{hunt.title} · bug hunt", f"{hunt.caught} of {hunt.total} bugs caught"
    if hunt.failure:
        heading = Heading(title, "your tests need mending", Status.ERROR)
        return [heading, Sentence(FIRST_MEND), *failure_blocks(hunt.failure)]
    if not hunt.tests:
        return [Heading(title, score, Status.NOT_STARTED), Sentence(NO_TESTS.format(hunt.file))]
    blocks: list[Block] = [
        Heading(title, score, Status.FAILED if hunt.nudge else Status.PASSED),
        Sentence(
            f"{hunt.tests} {'test' if hunt.tests == 1 else 'tests'} ran, and right code passes. "
            f"Your tests catch {hunt.caught} of {hunt.total} planted bugs."
        ),
    ]
    if (nudge := hunt.nudge) is None:
        return [*blocks, Sentence(ALL_CAUGHT)]
    return [
        *blocks,
        Sentence(f"One that got away breaks this rule of task {nudge.task}: {nudge.rule}."),
        Sentence(f"Whoever wrote that bug would be told: {nudge.says}", "mistake"),
        Sentence(f"Which call would catch it? Add an `assert` for that call to {hunt.file}."),
    ]
