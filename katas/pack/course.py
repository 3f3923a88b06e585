"""A course and its katas, loaded from a pack: a folder with a `course.toml` and a folder a kata."""

import re
import sys
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import sha256
from keyword import iskeyword
from pathlib import Path

from katas.files.errors import UsageError
from katas.files.locations import COURSE
from katas.pack import settings
from katas.pack.source import Source, UnreadableError

_TASK_HEADING = re.compile(r"^##\s+Task\s+\d+\b[ \xa0:.–—-]*", re.M | re.I)
_TAKEN_NAMES = {"katas", "reference_engine", "solutions", "pytest", "conftest", "tasks", "tests"}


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
    mistakes_text: str = field(compare=False, repr=False)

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
    def own_tests(self) -> str:
        """The module in which a learner may write tests of this kata."""
        return f"{self.name}_test"

    @property
    def earlier(self) -> list["Kata"]:
        return [kata for kata in self.course if kata.number < self.number]

    @property
    def touched_starter(self) -> bytes:
        """An untouched starter is never run. This one is."""
        return self.starter.content + b"\ntouched = True\n"

    @cached_property
    def is_solved(self) -> bool:
        """Whether the pack has a worked solution of it, and of each kata which that imports."""
        imported = self.solution.imports if self.solution else ()
        return bool(self.solution) and all(k.is_solved for k in self.earlier if k.name in imported)

    @property
    def unsolved_starters(self) -> dict[str, bytes]:
        """What an import finds, of each earlier kata that has no worked solution to stand in."""
        return {kata.name: kata.starter.content for kata in self.earlier if not kata.solution}

    @cached_property
    def _sections(self) -> list[str]:
        return _TASK_HEADING.split(self.task_text)

    @property
    def title(self) -> str:
        return self._sections[0].partition("\n")[0].removeprefix("# ").strip()

    @property
    def introduction(self) -> str:
        """What holds for every task."""
        return self._sections[0].partition("\n")[2].strip()

    @cached_property
    def tasks(self) -> tuple[Task, ...]:
        parts = (section.partition("\n") for section in self._sections[1:])
        return tuple(
            Task(number, title.strip(), text.lstrip("\n").rstrip())
            for number, (title, _, text) in enumerate(parts, start=1)
        )

    def hints(self, task: int) -> list[str]:
        """A task's hints, gentlest first. It may have none."""
        text = self.optional_text("hints.md")
        section = "".join(re.findall(rf"(?ims)^##\s+Task\s+{task}\b.*?(?=^##\s|\Z)", text))
        parts = re.split(r"^###?[ \xa0].*\n", section, flags=re.M)
        return [hint.lstrip("\n").rstrip() for hint in parts if hint.strip()]

    def optional_text(self, name: str) -> str:
        """A file that a kata's folder need not have, or else nothing."""
        return _optional_text(self.folder / name)

    @property
    def another_way(self) -> Source | None:
        """A second solution, written differently."""
        path = self.folder / "another_way.py"
        return _python(path) if path.is_file() else None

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
    is_handout: bool = False
    katas: list[Kata] = field(default_factory=list)
    released: list[Kata] = field(default_factory=list)  # Students may have their solutions.

    def __iter__(self) -> Iterator[Kata]:
        return iter(self.katas)

    def __reduce__(self) -> tuple[Callable[[Path], "Course"], tuple[Path]]:
        return _loaded_once, (self.path,)  # A worker reads the pack for itself.

    @property
    def is_built_in(self) -> bool:
        return self.path == COURSE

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


def is_pack(path: Path) -> bool:
    return (path / settings.FILE).is_file()


def load_course(path: Path) -> Course:
    """The worked solutions are in the pack's `solutions/`, or else where `course.toml` says.

    A folder that is not laid out as a pack is refused. None of its code is run.
    """
    if not is_pack(path):
        raise UsageError(_why_no_pack(path))
    path = path.resolve()
    given = settings.read_settings(path / settings.FILE)
    places = (path / "solutions", path / given.solutions.replace("\\", "/"))
    solutions = next((place.resolve() for place in places if place.is_dir()), None)
    course = Course(path, given.title.strip() or path.name, solutions, given.handout)
    for folder in filter(_is_meant_as_a_kata, sorted(path.iterdir())):
        course.katas.append(_load_kata(folder, course, given))
    if not course.katas:
        raise UsageError(f"{path} has no katas. Each is a folder with a name like 01_leap_years.")
    try:
        released = course if course.is_handout else map(course.find, map(str, given.released))
        course.released = sorted(set(released))
    except UsageError as error:
        raise UsageError(f"{path / settings.FILE}, in released: {error}") from None
    return course


def built_in_course() -> Course:
    return _loaded_once(COURSE)


def chosen_course(folder: Path | None) -> Course:
    return load_course(folder) if folder else built_in_course()


@cache
def _loaded_once(path: Path) -> Course:
    return load_course(path)


def _why_no_pack(path: Path) -> str:
    if path.is_file():
        advice = "Unzip it, and name" if path.suffix.lower() == ".zip" else "Name"
        return f"{path} is a file. {advice} the folder that has {settings.FILE} in it."
    if not path.is_dir():
        return f"There is no folder {path}."
    advice = "".join(f" Did you mean {f.parent}?" for f in sorted(path.glob("*/course.toml"))[:1])
    return f"{path} is not a pack: it has no {settings.FILE}.{advice}"


def _is_meant_as_a_kata(folder: Path) -> bool:
    """One that is misnamed or lacks a file is then refused, and not passed over in silence."""
    has = [(folder / name).is_file() for name in ("task.md", "starter.py")]
    return not folder.name.startswith((".", "_")) and any(has)


def _load_kata(folder: Path, course: Course, given: settings.Settings) -> Kata:
    number, _, name = folder.name.partition("_")
    if not re.fullmatch(r"[0-9]{2}_[a-z][a-z0-9_]*", folder.name):
        raise UsageError(
            f"{folder}: a kata's folder is named like 01_leap_years: two digits, an underscore, "
            "and the module's name in small letters."
        )
    if iskeyword(name) or name in sys.stdlib_module_names | _TAKEN_NAMES:
        raise UsageError(f"{folder}: Python or the checker uses the name `{name}`. Choose another.")
    for other in course:
        if other.number == int(number) or other.name == name:
            raise UsageError(f"{folder}: {other.slug} has the same number or name. Rename one.")
    task, starter, suite = (folder / n for n in ("task.md", "starter.py", f"test_{name}.py"))
    for file in (task, starter, suite):
        if not file.is_file():
            raise UsageError(f"{folder} has no {file.name}, which every kata needs.")
    text = settings.read_pack_text(task).lstrip()
    numbers = [int(re.findall(r"\d+", heading)[0]) for heading in _TASK_HEADING.findall(text)]
    if not numbers or numbers != list(range(1, len(numbers) + 1)):
        raise UsageError(
            f'{task}: each task needs a heading like "## Task 1: its title", numbered from 1 up.'
        )
    worked = course.solutions and course.solutions / f"{name}.py"
    return Kata(
        int(number),
        name,
        folder,
        course,
        text,
        starter=_python(starter),
        suite=_python(suite),
        solution=_python(worked) if worked and worked.is_file() else None,
        earlier_starters=tuple(given.earlier_starters.get(name, ())),
        mistakes_text=_optional_text(folder / "mistakes.toml"),
    )


def _optional_text(file: Path) -> str:
    return settings.read_pack_text(file) if file.is_file() else ""


def _python(path: Path) -> Source:
    source = Source.read(path)
    try:
        _ = source.text
    except UnreadableError as error:
        raise UsageError(f"{path}, line {error.line}: {error}") from None
    return source
