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

    right = (seen.case for seen in alike if seen.is_right and seen.case.arguments not in wrong)
    close = nlargest(20, right, key=lambda case: likeness(case, roughly=True))
    if not close:
        return None
    nearest = max(close, key=likeness)
    same = shown.source.splitlines()
    changed = tuple(line.strip() for line in nearest.source.splitlines() if line not in same)
    expected = nearest.expected
    gives = (
        f"raises {expected.name}"
        if isinstance(expected, Raises)
        else f"gives {shorten(show(expected), 60, placeholder=' ...')}"
    )
    return RightCase(changed, gives) if changed else None


def _words(case: Case) -> list[str]:
    return re.findall(r"[\w.]+|[\[\]]", literal(case.arguments))[:200]
