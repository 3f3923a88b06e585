"""Finding work that is alike: a student's and a published solution, or several students'.

Code that is the same throughout is a match, however many have it. For a match in part, what much
of the class shares does not count, since short katas are rightly alike. That also bounds how many
others each student is compared with, so the time grows in step with the class.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from pathlib import Path

from katas.grading.marking.fingerprints import fingerprints
from katas.grading.marks import Alike, Excerpt, Student
from katas.pack.course import Kata, built_in_course
from katas.pack.folder import CodeFolder
from katas.pack.source import Source

# With fewer fingerprints in common, honest students arrive at the same code by themselves.
FEWEST_IN_COMMON = 35
FEWEST_WITH_THE_WORKED_SOLUTION = 50  # The hints lead towards it.
FEWEST_IN_THE_SAME_SHAPE = 45
FEWEST_WITH_THE_SAME_NAMES = 20
LEAST_SHARE = 0.8

MOST_SIDE_BY_SIDE = 6
MOST_CHARACTERS = 50_000

# Four words or more, and not a field such as `Name: ...` or an editor's `coding: ...`.
PROSE = re.compile(r'(?m)(?:#|""")\W*(?![\w -]{0,20}[:=])((?:\w\S* +){3}\w.*?)["\s]*$')
REMARKS = re.compile(r'(?s)""".*?"""|#[^\n]*')


@dataclass(frozen=True, slots=True)
class Sample:
    """One kata's code, less the starter. It is small, since a whole class's is held at once."""

    files: tuple[tuple[str, bytes], ...]
    prints: "array[int]"
    lines: frozenset[int]  # A digest of each, without its comment and its spaces.
    comments: frozenset[int]
    has_names: bool  # That its author chose.

    @property
    def sources(self) -> list[Source]:
        return [Source(Path(name), content) for name, content in self.files]


def sample(folder: CodeFolder, kata: Kata) -> Sample:
    """The kata's file, with those of the student's own modules that it imports."""
    given = {*(each.name for each in kata.course), *(Path(name).stem for name in kata.files)}
    sources = map(folder.source, [kata.name, *sorted(folder.contents(kata).keys() - given)])
    return _sample([source for source in sources if source and source.is_python], kata)


def find_alike(kata: Kata, class_: Sequence[tuple[Student, Sample]]) -> Iterator[Alike]:
    """The students who match each published solution, and then the groups that match each other."""
    original = built_in_course().named(kata.name)  # A pack's kata may be a copy of ours.
    others, another_way = list(class_), kata.another_way or (original and original.another_way)
    for title, source, fewest in [
        ("the worked solution", kata.solution, FEWEST_WITH_THE_WORKED_SOLUTION),
        ("another_way.py", another_way, FEWEST_IN_COMMON),
    ]:
        solution = _sample([source] if source else [], kata)
        if copies := [each for each in others if _is_a_copy(each[1], solution, fewest)]:
            yield _side_by_side(kata, copies, title, solution)
            copiers = {student.id for student, _ in copies}
            others = [each for each in others if each[0].id not in copiers]
    # The members of a group handed in one piece of work, and count as one.
    teams: dict[object, list[tuple[Student, Sample]]] = defaultdict(list)
    for student, each in class_:
        teams[student.submission.group or (student.id,)].append((student, each))
    members = list(teams.values())
    for group in _joined(_pairs([team[0][1] for team in members])):
        firsts = [members[place][0] for place in group]
        yield _side_by_side(kata, firsts + [m for place in group for m in members[place][1:]])


def _sample(sources: list[Source], kata: Kata) -> Sample:
    text = "\n".join(source.text for source in sources)
    prints, lines = _given(kata)
    own_prints = {each for source in sources for each, _ in fingerprints(source)} - prints
    own_lines = _lines(text) - lines
    return Sample(
        tuple((source.path.name, source.content) for source in sources),
        array("I", sorted(own_prints)),
        frozenset(map(hash, own_lines)),
        frozenset(hash(each) for each in PROSE.findall(text) if each not in kata.starter.text),
        any(re.match(r"\w+(:[^=]+)?=|for", line) for line in own_lines),
    )


@cache
def _given(kata: Kata) -> tuple[set[int], set[str]]:
    return set(dict(fingerprints(kata.starter))), _lines(kata.starter.text)


def _lines(text: str) -> set[str]:
    return set(REMARKS.sub("", text).replace(" ", "").replace("\t", "").split())


def _is_a_copy(work: Sample, solution: Sample, fewest: int) -> bool:
    is_whole = len(solution.prints) >= FEWEST_WITH_THE_SAME_NAMES and solution.lines <= work.lines
    shared = len(set(work.prints).intersection(solution.prints))
    return is_whole or _holds_most_of(solution.prints, shared, fewest)


def _pairs(samples: list[Sample]) -> Iterator[tuple[int, int]]:
    """The places of each two samples that are alike."""
    # A comment that stands beside different code was handed out, as a pledge is.
    beside = Counter(comment for comment, _ in {(c, s.lines) for s in samples for c in s.comments})
    same: dict[object, list[int]] = defaultdict(list)
    for place, each in enumerate(samples):
        if len(each.prints) >= FEWEST_IN_THE_SAME_SHAPE:
            same[each.prints.tobytes()].append(place)
        elif each.has_names and len(each.prints) >= FEWEST_WITH_THE_SAME_NAMES:
            same[each.lines].append(place)
        elif each.prints:
            for comment in (comment for comment in each.comments if beside[comment] == 1):
                same[each.lines, comment].append(place)
    repeats = set(chain.from_iterable(map(pairwise, same.values())))
    yield from repeats

    distinct = sorted(set(range(len(samples))) - {later for _, later in repeats})
    holders: dict[int, list[int]] = defaultdict(list)
    for place in distinct:
        for fingerprint in samples[place].prints:
            holders[fingerprint].append(place)
    most = min(max(len(samples) // 5, 5), 30)  # What more than these share is the natural way.
    for place in distinct:
        rare = [each for each in samples[place].prints if len(holders[each]) <= most]
        shared = Counter(chain.from_iterable(holders[fingerprint] for fingerprint in rare))
        for other, count in shared.items():
            if other != place and _holds_most_of(rare, count, FEWEST_IN_COMMON):
                yield place, other


def _joined(pairs: Iterator[tuple[int, int]]) -> list[list[int]]:
    """The groups that the pairs link up into.

    >>> _joined(iter([(5, 1), (2, 3), (1, 4)]))
    [[1, 4, 5], [2, 3]]
    """
    groups: dict[int, set[int]] = {}
    for one, other in pairs:
        if other not in groups.get(one, ()):
            joined = groups.get(one, {one}) | groups.get(other, {other})
            groups |= dict.fromkeys(joined, joined)
    return sorted(sorted(group) for place, group in groups.items() if place == min(group))


def _side_by_side(
    kata: Kata,
    members: list[tuple[Student, Sample]],
    published: str | None = None,
    solution: Sample | None = None,
) -> Alike:
    columns = [(published, solution)] if published and solution else []
    columns += [(student.label, each) for student, each in members[:MOST_SIDE_BY_SIDE]]
    counts = Counter(chain.from_iterable(each.prints for _, each in columns))

    def lines(source: Source) -> Iterator[tuple[str, bool]]:
        shared = {n for p, numbers in fingerprints(source) if counts[p] > 1 for n in numbers}
        numbered = enumerate(source.text[:MOST_CHARACTERS].rstrip().split("\n"), start=1)
        return ((line, number in shared) for number, line in numbered)

    excerpts = (Excerpt(title, tuple(chain(*map(lines, each.sources)))) for title, each in columns)
    return Alike(kata, tuple(student.id for student, _ in members), published, tuple(excerpts))


def _holds_most_of(prints: Collection[int], shared: int, fewest: int) -> bool:
    return shared >= max(fewest, LEAST_SHARE * len(prints))
