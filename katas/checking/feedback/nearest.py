"""When it goes wrong: the case that is most like the failing one, among those that go right."""

import re
from difflib import SequenceMatcher
from heapq import nlargest
from textwrap import shorten

from katas.checking.feedback.survey import Observation
from katas.suite.cases import Case
from katas.suite.expectations import Raises
from katas.verdict.data import RightCase
from katas.verdict.values import literal, show


def nearest_right_case(shown: Case, observations: list[Observation]) -> RightCase | None:
    alike = [seen for seen in observations if seen.case.subject == shown.subject]
    # A rule may look at only a part of a result, so a case can be both right and wrong.
    wrong = [shown.arguments, *(seen.case.arguments for seen in alike if not seen.is_right)]
    matcher = SequenceMatcher(b=_words(shown), autojunk=False)

    def likeness(case: Case, *, roughly: bool = False) -> float:
        matcher.set_seq1(_words(case))
        return matcher.quick_ratio() if roughly else matcher.ratio()

    right = (
        seen.case
        for seen in alike
        if seen.is_right and seen.case.arguments not in wrong and _tells_something(seen.case, shown)
    )
    close = nlargest(20, right, key=lambda case: likeness(case, roughly=True))
    if not close:
        return None
    nearest = max(close, key=likeness)
    expected = nearest.expected
    gives = (
        f"raises {expected.name}"
        if isinstance(expected, Raises)
        else f"gives {shorten(show(expected), 60, placeholder=' ...')}"
    )
    return RightCase(_changed_lines(nearest, shown), gives)


def _tells_something(case: Case, shown: Case) -> bool:
    """Whether the two are alike enough for a reader to see what sets them apart."""
    is_refused = isinstance(case.expected, Raises) and not isinstance(shown.expected, Raises)
    if is_refused or not shown.is_script:
        return not is_refused
    return 1 <= len(_changed_lines(case, shown)) == len(_changed_lines(shown, case)) <= 2


def _changed_lines(case: Case, other: Case) -> tuple[str, ...]:
    same = other.source.splitlines()
    return tuple(line.strip() for line in case.source.splitlines() if line not in same)


def _words(case: Case) -> list[str]:
    return re.findall(r"[\w.]+|[\[\]]", literal(case.arguments))[:200]
