"""Finding work that is alike: a student's and a published solution, or several students'.

What the starter gave does not count. Between students, neither does what much of the class
shares, since short katas are rightly alike. Leaving that out also bounds how many others each
student is compared with, so the time grows in step with the class.
"""

import re
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from katas.grading.marking.fingerprints import fingerprints
from katas.grading.marks import Alike, Excerpt, Student
from katas.pack.course import Kata, built_in_course
from katas.pack.folder import CodeFolder
from katas.pack.source import Source

# With fewer fingerprints in common, honest students arrive at the same code by themselves.
FEWEST_IN_COMMON = 35
FEWEST_WITH_THE_WORKED_SOLUTION = 50  # The hints lead towards it.
FEWEST_IN_THE_SAME_TEXT = 20  # With the same names and comments too.
LEAST_SHARE = 0.8

MOST_SIDE_BY_SIDE = 6
MOST_CHARACTERS = 50_000


@dataclass(frozen=True, slots=True)
class Sample:
    """One student's code for one kata, kept small, since a whole class's is held at once."""

    files: tuple[tuple[str, bytes], ...]  # Compressed.
    prints: "array[int]"
    text: int | None  # A digest, if the text is enough its own for a second copy to be no accident.
    published: str | None  # The solution that it looks like a copy of.

    @property
    def sources(self) -> list[Source]:
        return [Source(Path(name), zlib.decompress(content)) for name, content in self.files]


@dataclass(frozen=True)
class _Published:
    """A solution that students can read."""

    title: str
    source: Source
    prints: frozenset[int]
    lines: frozenset[str]
    fewest: int

    def is_copied_in(self, prints: frozenset[int], lines: frozenset[str]) -> bool:
        is_verbatim = len(self.prints) >= FEWEST_IN_THE_SAME_TEXT and self.lines <= lines
        return is_verbatim or _holds_most_of(self.prints, len(prints & self.prints), self.fewest)


def sample(folder: CodeFolder, kata: Kata) -> Sample:
    """The kata's file, with those of the student's own modules that it imports."""
    names = [kata.name, *sorted(n for n in folder.contents(kata) if not kata.course.named(n))]
    sources = [source for source in map(folder.source, names) if source and source.nodes]
    prints, lines = _own_prints(sources, kata), _own_lines(sources, kata)
    copied = (each.title for each in _published(kata) if each.is_copied_in(prints, lines))
    return Sample(
        tuple((source.path.name, zlib.compress(source.content)) for source in sources),
        array("I", prints),
        hash(lines) if _is_distinctive(prints, lines) else None,
        next(copied, None),
    )


def find_alike(kata: Kata, class_: Sequence[tuple[Student, Sample]]) -> Iterator[Alike]:
    """The students who match each published solution, and then the groups that match each other."""
    for solution in _published(kata):
        if copies := [(who, each) for who, each in class_ if each.published == solution.title]:
            yield _side_by_side(kata, copies, (solution.title, [solution.source]))
    # The members of a group handed in one piece of work, and count as one.
    teams: dict[object, list[tuple[Student, Sample]]] = defaultdict(list)
    for student, each in class_:
        teams[student.submission.group or (student.id,)].append((student, each))
    members = list(teams.values())
    for group in _joined(_pairs([team[0][1] for team in members])):
        firsts = [members[place][0] for place in group]
        yield _side_by_side(kata, firsts + [m for place in group for m in members[place][1:]], None)


def most_who_may_share(class_size: int) -> int:
    """What more students than this have in common is taken to be the natural way to write it."""
    return min(max(class_size // 5, 5), 30)


def _pairs(samples: list[Sample]) -> Iterator[tuple[int, int]]:
    """The places of each two samples that are alike."""
    most = most_who_may_share(len(samples))
    holders: dict[int, list[int]] = defaultdict(list)
    same_text: dict[int | None, list[int]] = defaultdict(list)
    for place, each in enumerate(samples):
        same_text[each.text].append(place)
        for fingerprint in each.prints:
            holders[fingerprint].append(place)
    for text, places in same_text.items():
        if text is not None and len(places) <= most:
            yield from ((places[0], place) for place in places[1:])
    for place, each in enumerate(samples):
        rare = [fingerprint for fingerprint in each.prints if len(holders[fingerprint]) <= most]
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
    kata: Kata, members: list[tuple[Student, Sample]], published: tuple[str, list[Source]] | None
) -> Alike:
    columns = [(student.label, each.sources) for student, each in members[:MOST_SIDE_BY_SIDE]]
    columns[:0] = [published] if published else []
    counts = Counter(chain.from_iterable(_own_prints(sources, kata) for _, sources in columns))

    def lines(source: Source) -> Iterator[tuple[str, bool]]:
        shared = {
            n for p, numbers in fingerprints(source).items() if counts[p] > 1 for n in numbers
        }
        numbered = enumerate(source.text[:MOST_CHARACTERS].rstrip().split("\n"), start=1)
        return ((line, number in shared) for number, line in numbered)

    return Alike(
        kata,
        tuple(student.id for student, _ in members),
        published[0] if published else None,
        tuple(Excerpt(title, tuple(chain(*map(lines, sources)))) for title, sources in columns),
    )


@cache
def _published(kata: Kata) -> list[_Published]:
    original = built_in_course().named(kata.name)  # A pack's kata may be a copy of ours.
    other_way = kata.another_way or (original and original.another_way)
    return [
        _Published(title, source, _own_prints([source], kata), _own_lines([source], kata), fewest)
        for title, source, fewest in [
            ("the worked solution", kata.solution, FEWEST_WITH_THE_WORKED_SOLUTION),
            ("another_way.py", other_way, FEWEST_IN_COMMON),
        ]
        if source
    ]


@cache
def _given(kata: Kata) -> tuple[set[int], set[str]]:
    return set(fingerprints(kata.starter)), set(map(str.strip, kata.starter.text.split("\n")))


def _own_prints(sources: list[Source], kata: Kata) -> frozenset[int]:
    return frozenset(chain.from_iterable(map(fingerprints, sources))) - _given(kata)[0]


def _own_lines(sources: list[Source], kata: Kata) -> frozenset[str]:
    lines = (line.strip() for source in sources for line in source.text.split("\n"))
    return frozenset(lines) - _given(kata)[1] - {""}


def _is_distinctive(prints: frozenset[int], lines: frozenset[str]) -> bool:
    """Whether its author chose enough, in comments or names, that nobody would type the same."""
    has_prose = any(line.startswith(("#", '"""')) and len(line) > 20 for line in lines)
    has_names = any(re.match(r"\w+(: .+)? = |for ", line) for line in lines)
    return (has_prose and bool(prints)) or (has_names and len(prints) >= FEWEST_IN_THE_SAME_TEXT)


def _holds_most_of(prints: Sequence[int] | frozenset[int], shared: int, fewest: int) -> bool:
    return shared >= max(fewest, LEAST_SHARE * len(prints))
