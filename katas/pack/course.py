"""A course and its katas, loaded from a pack: a folder with a `course.toml` and a folder a kata."""

import re
import tomllib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from katas.errors import UsageError
from katas.locations import COURSE
from katas.pack.source import Source

VERSION = 1


@dataclass(frozen=True)
class Task:
    """One step of a kata, with its text in Markdown."""

    number: int
    title: str
    text: str


@dataclass(frozen=True, order=True)
class Kata:
    """One folder of a pack, such as `03_hand_values`.

    All that a check needs is read at once, since a confined process can no longer read it.
    """

    number: int
    name: str
    folder: Path = field(repr=False)
    course: "Course" = field(compare=False, repr=False)
    task_text: str = field(compare=False, repr=False)
    starter: Source = field(compare=False, repr=False)
    suite: Source = field(compare=False, repr=False)
    solution: Source | None = field(compare=False, repr=False)
    earlier_starters: tuple[str, ...] = field(compare=False, repr=False)  # As digests.

    def __str__(self) -> str:
        return f"{self.number:02} {self.name}"

    def __reduce__(self) -> tuple[Callable[..., "Kata"], tuple["Course", str]]:
        return Course.find, (self.course, self.name)

    @property
    def slug(self) -> str:
        return self.folder.name

    @property
    def filename(self) -> str:
        """The learner's file."""
        return f"{self.name}.py"

    @property
    def earlier(self) -> list["Kata"]:
        return [kata for kata in self.course if kata.number < self.number]

    @cached_property
    def _sections(self) -> list[str]:
        return re.split(r"^## Task \d+: ", self.task_text, flags=re.M)

    @property
    def title(self) -> str:
        return self._sections[0].partition("\n")[0].removeprefix("# ")

    @property
    def introduction(self) -> str:
        """What holds for every task."""
        return self._sections[0].partition("\n")[2].strip()

    @cached_property
    def tasks(self) -> tuple[Task, ...]:
        parts = (section.partition("\n") for section in self._sections[1:])
        return tuple(
            Task(number, title, text.strip("\n"))
            for number, (title, _, text) in enumerate(parts, start=1)
        )

    def hints(self, task: int) -> list[str]:
        """A task's hints, gentlest first. It may have none."""
        text = self.optional_text("hints.md")
        section = "".join(re.findall(rf"^## Task {task}\b.*?(?=^## |\Z)", text, re.M | re.S))
        return [hint.strip("\n") for hint in re.split(r"^### .*\n", section, flags=re.M)[1:]]

    def optional_text(self, name: str) -> str:
        """A file that a kata's folder need not have, or else nothing."""
        return (self.folder / name).read_text("utf-8") if (self.folder / name).is_file() else ""

    def is_started(self, source: Source | None) -> bool:
        """Whether a learner's file has code that is not the starter's. One that Python cannot
        read counts, since it may hold work."""
        if source is None or self.is_earlier_starter(source.content):
            return False
        return not (source.is_empty or source.does_the_same_as(self.starter))

    def is_earlier_starter(self, content: bytes) -> bool:
        """Git and editors change line ends and add a byte order mark unasked."""
        plain = content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
        return sha256(plain).hexdigest().startswith(self.earlier_starters)


@dataclass(eq=False)
class Course:
    """The katas of one pack, in order. `solutions` is a finished code folder, if there is one."""

    path: Path
    title: str
    solutions: Path | None
    katas: list[Kata] = field(default_factory=list)

    def __iter__(self) -> Iterator[Kata]:
        return iter(self.katas)

    def __reduce__(self) -> tuple[Callable[[Path], "Course"], tuple[Path]]:
        return _loaded_once, (self.path,)  # A worker reads the pack for itself.

    def named(self, module: str) -> Kata | None:
        return next((kata for kata in self if kata.name == module), None)

    def find(self, text: str) -> Kata:
        """The kata with this name, number or unique prefix. A file's name will do too."""
        wanted = Path(text.strip()).name.lower().removesuffix(".py").replace("-", "_")
        exact = [k for k in self if wanted in (k.name, k.slug, str(k.number), f"{k.number:02}")]
        found = exact or [
            k for k in self if wanted and (k.name.startswith(wanted) or k.slug.startswith(wanted))
        ]
        if len(found) == 1:
            return found[0]
        if found:
            raise UsageError(f"{text!r} could mean {' or '.join(k.name for k in found)}.")
        raise UsageError(f"There is no kata {text!r}. The katas are {', '.join(map(str, self))}.")


def load_course(path: Path) -> Course:
    """The worked solutions are in the pack's `solutions/`, or else where `course.toml` says."""
    path = path.resolve()
    settings = tomllib.loads((path / "course.toml").read_text("utf-8"))
    if settings.get("version") != VERSION:
        raise UsageError(f"{path / 'course.toml'} must have the line: version = {VERSION}")
    places = (path / "solutions", path / settings.get("solutions", "solutions"))
    solutions = next((place.resolve() for place in places if place.is_dir()), None)
    course = Course(path, settings.get("title", path.name), solutions)
    for task in sorted(path.glob("[0-9][0-9]_*/task.md")):
        number, _, name = task.parent.name.partition("_")
        worked = solutions and solutions / f"{name}.py"
        kata = Kata(
            int(number),
            name,
            task.parent,
            course,
            task.read_text("utf-8"),
            starter=Source.read(task.with_name("starter.py")),
            suite=Source.read(task.with_name(f"test_{name}.py")),
            solution=Source.read(worked) if worked and worked.is_file() else None,
            earlier_starters=tuple(settings.get("earlier_starters", {}).get(name, ())),
        )
        course.katas.append(kata)
    return course


def built_in_course() -> Course:
    return _loaded_once(COURSE)


@cache
def _loaded_once(path: Path) -> Course:
    return load_course(path)
