"""When it goes wrong: the case that is most like the failing one, among those that go right."""

import re
from difflib import SequenceMatcher
from heapq import nlargest

from katas.checking.locating.survey import Observation
from katas.suite.cases import Example as Case
from katas.suite.expectations import Raises
from katas.verdict.data import RightCase
from katas.verdict.values import literal, show

LONGEST_ANSWER = 60


def nearest_right_case(observations: list[Observation]) -> RightCase | None:
    """The first observation is of the failing case. A case of the same rule comes before others."""
    shown, rule = observations[0].case, observations[0].rule
    if not isinstance(shown, Case):
        return None
    examples = [(seen.case, seen) for seen in observations if isinstance(seen.case, Case)]
    alike = [(case, seen) for case, seen in examples if _asks_the_same(case, shown)]
    # A rule may look at only a part of a result, so a case can be both right and wrong.
    wrong = [shown.arguments, *(case.arguments for case, seen in alike if not seen.is_right)]
    matcher = SequenceMatcher(b=_words(shown), autojunk=False)

    def likeness(pair: tuple[Case, Observation], *, roughly: bool = False) -> float:
        matcher.set_seq1(words := _words(pair[0]))
        ratio = matcher.quick_ratio() if roughly else matcher.ratio()
        # With the very same words, the difference is one that is hard to see, such as a space.
        return ratio * (words != _words(shown)) + (pair[1].rule == rule)

    right = (pair for pair in alike if pair[1].is_right and pair[0].arguments not in wrong)
    close = nlargest(20, right, key=lambda pair: likeness(pair, roughly=True))
    if not close:
        return None
    nearest, _ = max(close, key=likeness)
    return RightCase(_changed_lines(nearest, shown), _what_it_does(nearest))


def _what_it_does(case: Case) -> str:
    """A long answer, or one of many unlabelled parts, would be more to read than it is worth."""
    if isinstance(case.expected, Raises):
        return f"raises {case.expected.name}"
    answer = show(case.expected)
    has_parts = case.subject.is_script and isinstance(case.expected, tuple)
    return "" if has_parts or len(answer) > LONGEST_ANSWER else f"gives {answer}"


def _asks_the_same(case: Case, shown: Case) -> bool:
    """Whether the two are alike enough for a reader to see what sets them apart."""
    if isinstance(case.expected, Raises) and not isinstance(shown.expected, Raises):
        return False
    if not shown.subject.is_script:
        return case.subject == shown.subject
    return case.subject is shown.subject and 1 <= len(_changed_lines(case, shown)) <= 2


def _changed_lines(case: Case, other: Case) -> tuple[str, ...]:
    same = other.source.splitlines()
    return tuple(line.strip() for line in case.source.splitlines() if line not in same)


def _words(case: Case) -> list[str]:
    return re.findall(r"[-\w.]+|[\[\]]", re.sub(r"\\.", " ", literal(case.arguments)))[:200]
