"""A course and its katas, loaded from a pack: a folder with a `course.toml` and a folder a kata."""

import ast
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import sha256
from keyword import iskeyword
from pathlib import Path

from katas.files.archive_writing import Files, files_in
from katas.files.errors import UsageError
from katas.files.locations import COURSE
from katas.pack import settings
from katas.pack.source import Source, UnreadableError

# Nobody has said how long someone else's tests need, and pytest itself sets no limit.
LIMITS_OF_ANY_TESTS = {"call_seconds": 20.0, "rule_seconds": 60.0, "memory_mb": 1000.0}

_TASK_HEADING = re.compile(r"^##\s+Task\s+\d+\b[ \xa0:.–—-]*", re.M | re.I)
_PASS_HEADING = re.compile(r"^##\s+When you pass\W*$", re.M | re.I)
_TAKEN_NAMES = {"katas", "reference_engine", "solutions", "pytest", "conftest", "tasks", "tests"}


@dataclass(frozen=True)
class Task:
    """One step of a kata, with its text in Markdown."""

    number: int
    title: str
    text: str


@dataclass(frozen=True, order=True)
class Kata:
    """One folder of a pack, such as `03_hand_values`, or the side kata `03a_loop_drills`.

    All that a check needs is read at once, since a confined process can no longer read it.
    """

    number: int
    letter: str  # Only a side kata has one.
    name: str
    folder: Path = field(repr=False)
    course: "Course" = field(compare=False, repr=False)
    task_text: str = field(compare=False, repr=False)
    starter: Source = field(compare=False, repr=False)
    suite: Source = field(compare=False, repr=False)
    conftest: Source | None = field(compare=False, repr=False)
    files: Files = field(compare=False, repr=False)  # What students get beside their code.
    solution: Source | None = field(default=None, compare=False, repr=False)
    earlier_starters: tuple[str, ...] = field(default=(), compare=False, repr=False)  # Digests.
    mistakes_text: str = field(default="", compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.label} {self.name}"

    def __reduce__(self) -> tuple[Callable[..., "Kata"], tuple["Course", str]]:
        return Course.find, (self.course, self.name)

    @property
    def label(self) -> str:
        return f"{self.number:02}{self.letter}"

    @property
    def is_side(self) -> bool:
        """A side kata can be skipped, so no other kata builds on it."""
        return bool(self.letter)

    @property
    def slug(self) -> str:
        return f"{self.label}_{self.name}"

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
        return [kata for kata in self.course if kata < self and not kata.is_side]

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
        return _TASK_HEADING.split(_PASS_HEADING.split(self.task_text)[0])

    @property
    def on_passing(self) -> str:
        """What the learner can now do: the text under a last heading, `## When you pass`."""
        return "".join(_PASS_HEADING.split(self.task_text)[1:]).strip()

    @property
    def title(self) -> str:
        return self._sections[0].partition("\n")[0].removeprefix("# ").strip()

    @property
    def introduction(self) -> str:
        """What holds for every task."""
        return self._sections[0].partition("\n")[2].strip() if self._sections[1:] else ""

    @cached_property
    def tasks(self) -> tuple[Task, ...]:
        """With no task headings, all of the text is one task."""
        sections = self._sections[1:] or [self._sections[0].removeprefix("# ")]
        parts = (section.partition("\n") for section in sections)
        return tuple(
            Task(number, title.strip(), text.lstrip("\n").rstrip())
            for number, (title, _, text) in enumerate(parts, start=1)
        )

    def task_of(self, function: str) -> int | None:
        """The task in which one of the starter's functions, such as `Shoe.draw`, is begun.

        That is in a comment such as `# Task 2` in it, or else is the first task to mention it.
        """
        if (node := self.starter.functions.get(function)) is None:
            return None
        body = "\n".join(self.starter.lines[node.lineno : node.end_lineno])
        if "NotImplementedError" not in body and "pass" not in body.split():
            return None
        if number := re.search(r"#.*\bTasks? (\d+)", body):
            return int(number[1])
        name = function.removesuffix(".__init__").rpartition(".")[2]
        return next(
            (task.number for task in self.tasks if re.search(rf"\b{name}\b", task.text)), None
        )

    def hints(self, task: int) -> list[str]:
        """A task's hints, gentlest first. It may have none."""
        text = self.optional_text("hints.md")
        if not _TASK_HEADING.search(text):
            text = f"## Task 1\n{text}"
        section = "".join(re.findall(rf"(?ims)^##\s+Task\s+{task}\b.*?(?=^##\s|\Z)", text))
        parts = re.split(r"^###?[ \xa0].*\n", section, flags=re.M)
        return [hint.lstrip("\n").rstrip() for hint in parts if hint.strip()]

    def optional_text(self, name: str) -> str:
        """A file that a kata's folder need not have, or else nothing."""
        return _optional_text(self.folder / name)

    @property
    def another_way(self) -> Source | None:
        """A second solution, written differently."""
        return _optional_python(self.folder / "another_way.py")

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
    requires: list[str] = field(default_factory=list)  # Libraries, as pip names them.
    limits: dict[str, float] = field(default_factory=dict)  # Those that differ from the usual.
    has_manual: bool = False
    katas: list[Kata] = field(default_factory=list)
    released: list[Kata] = field(default_factory=list)  # Students may have their solutions.
    open: list[Kata] = field(default_factory=list)  # A handout has these.

    def __iter__(self) -> Iterator[Kata]:
        return iter(self.katas)

    def __reduce__(self) -> tuple[Callable[[Path], "Course"], tuple[Path]]:
        return _loaded_once, (self.path,)  # A worker reads the pack for itself.

    def named(self, module: str) -> Kata | None:
        return next((kata for kata in self if kata.name == module), None)

    def find(self, text: str) -> Kata:
        """The kata with this name, number or unique prefix. A file's name will do too."""
        wanted = Path(text.strip()).name.lower().removesuffix(".py").replace("-", "_")
        exact = [
            k for k in self if wanted in (k.name.lower(), k.slug, k.label, f"{k.number}{k.letter}")
        ]
        begun = [k for k in self if k.name.startswith(wanted) or k.slug.startswith(wanted)]
        # A new side kata must not take away a prefix that people already use.
        found = (exact or [k for k in begun if not k.is_side] or begun) if wanted else []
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
    course = Course(
        path,
        given.title.strip() or path.name,
        solutions,
        given.handout,
        given.requires,
        given.limits,
        given.manual,
    )
    for folder in filter(_is_meant_as_a_kata, sorted(path.iterdir())):
        course.katas.append(_load_kata(folder, course, given))
    if not course.katas:
        raise UsageError(f"{path} has no katas. Each is a folder with a name like 01_leap_years.")
    course.katas.sort()
    handed_out = [kata.name for kata in course if given.handout and kata.solution]
    course.released = _listed(course, "released", [*given.released, *handed_out])
    course.open = list(course) if given.open is None else _listed(course, "open", given.open)
    return course


def course_of_tests(path: Path) -> Course:
    """A course of one kata, made of a test file, or of a module with doctests.

    `test_luhn.py` and `luhn_test.py` both test `luhn.py`. The kata's files are the modules beside
    the tests that they import, and the data that they or that module name in quotes.
    """
    if not (path.is_file() and path.suffix == ".py"):
        raise UsageError(f"There is no Python file {path}. Name one like test_luhn.py.")
    tests = _python(path := path.resolve())
    name, folder = re.sub(r"^tests?_|_tests?$", "", path.stem, count=1), path.parent
    starter = Source(folder / f"{name}.py", b"")
    if name == path.stem:
        if ">>>" not in tests.text:
            raise UsageError(
                f"{path.name} does not say which file it tests. To test luhn.py, name it "
                "test_luhn.py or luhn_test.py."
            )
        starter, tests = tests, Source(folder / f"test_{name}.py", b"")
    _check_name(name, path)
    conftest = _optional_python(folder / "conftest.py")
    files = files_in(folder / "files")
    sources = [each for each in (tests, conftest) if each]
    for source in sources:  # The list grows.
        for module in sorted(source.imports - {name, *sys.stdlib_module_names}):
            if (helper := _optional_python(folder / f"{module}.py")) and helper not in sources:
                sources.append(helper)
                files[helper.path.name] = helper.content
    if (beside := folder / f"{name}.py").is_file():
        sources.append(Source.read(beside))
    quoted = {node.value for source in sources for node in source.nodes_of(ast.Constant)}
    tops = {text.removeprefix("./").partition("/")[0] for text in quoted if type(text) is str}
    for data in (each for each in folder.iterdir() if each.name in tops and each.suffix != ".py"):
        files |= files_in(data, data.name) if data.is_dir() else {data.name: data.read_bytes()}
    course = Course(path, name, None, limits=dict(LIMITS_OF_ANY_TESTS))
    text = f"# {path.name}\n\nMake the tests in `{path.name}` pass."
    course.katas = [Kata(1, "", name, folder, course, text, starter, tests, conftest, files)]
    return course


def built_in_course() -> Course:
    return _loaded_once(COURSE)


def chosen_course(folder: Path | None, tests: Path | None = None) -> Course:
    if folder and tests:
        raise UsageError("--tests makes a course of its own, so leave out --course.")
    if tests:
        return course_of_tests(tests)
    return load_course(folder) if folder else built_in_course()


@cache
def _loaded_once(path: Path) -> Course:
    return course_of_tests(path) if path.is_file() else load_course(path)


def _listed(course: Course, setting: str, names: list[str | int]) -> list[Kata]:
    try:
        return sorted({course.find(str(name)) for name in names})
    except UsageError as error:
        raise UsageError(f"{course.path / settings.FILE}, in {setting}: {error}") from None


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
    if not (parts := re.fullmatch(r"([0-9]{2})([a-z]?)_([a-z][a-z0-9_]*)", folder.name)):
        raise UsageError(
            f"{folder}: a kata's folder is named like 01_leap_years: two digits, an underscore, "
            "and the module's name in small letters. A side kata's is like 01a_calendar_drills."
        )
    number, letter, name = parts.groups()
    _check_name(name, folder)
    for other in course:
        if other.label == number + letter or other.name == name:
            raise UsageError(f"{folder}: {other.slug} has the same number or name. Rename one.")
    for file in ("task.md", "starter.py"):
        if not (folder / file).is_file():
            raise UsageError(f"{folder} has no {file}, which every kata needs.")
    starter, usual = _python(folder / "starter.py"), folder / f"test_{name}.py"
    suite = _optional_python(usual) or _optional_python(folder / f"{name}_test.py")
    if suite is None and ">>>" not in starter.text:
        raise UsageError(f"{folder} has no {usual.name}, and its starter has no doctests.")
    text = settings.read_pack_text(folder / "task.md").lstrip()
    numbers = [int(re.findall(r"\d+", heading)[0]) for heading in _TASK_HEADING.findall(text)]
    if numbers != list(range(1, len(numbers) + 1)):
        raise UsageError(
            f'{folder / "task.md"}: each task needs a heading like "## Task 1: its title", '
            "numbered from 1 up."
        )
    return Kata(
        int(number),
        letter,
        name,
        folder,
        course,
        text if numbers or text.startswith("# ") else f"# {name}\n\n{text}",
        starter,
        suite or Source(usual, b""),
        _optional_python(folder / "conftest.py"),
        files_in(folder / "files"),
        solution=_optional_python(course.solutions / f"{name}.py") if course.solutions else None,
        earlier_starters=tuple(given.earlier_starters.get(name, ())),
        mistakes_text=_optional_text(folder / "mistakes.toml"),
    )


def _check_name(name: str, where: Path) -> None:
    if iskeyword(name) or name in sys.stdlib_module_names | _TAKEN_NAMES:
        raise UsageError(f"{where}: Python or the checker uses the name `{name}`. Choose another.")


def _optional_python(path: Path) -> Source | None:
    return _python(path) if path.is_file() else None


def _optional_text(file: Path) -> str:
    return settings.read_pack_text(file) if file.is_file() else ""


def _python(path: Path) -> Source:
    source = Source.read(path)
    try:
        _ = source.text
    except UnreadableError as error:
        raise UsageError(f"{path}, line {error.line}: {error}") from None
    return source
