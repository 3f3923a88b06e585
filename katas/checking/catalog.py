"""The katas, as found in the course folder. A new folder there is a new kata."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from katas.errors import UsageError
from katas.locations import COURSE, SOLUTIONS


@dataclass(frozen=True)
class Task:
    """One step of a kata, with its text in Markdown."""

    number: int
    title: str
    text: str


@dataclass(frozen=True, order=True)
class Kata:
    """One folder of the course, such as `03_hand_values`."""

    number: int
    name: str

    def __str__(self) -> str:
        return f"{self.number:02} {self.name}"

    @property
    def slug(self) -> str:
        return f"{self.number:02}_{self.name}"

    @property
    def filename(self) -> str:
        """The learner's file."""
        return f"{self.name}.py"

    @property
    def folder(self) -> Path:
        return COURSE / self.slug

    @property
    def starter(self) -> Path:
        return self.folder / "starter.py"

    @property
    def suite(self) -> Path:
        return self.folder / f"test_{self.name}.py"

    @property
    def task_file(self) -> Path:
        return self.folder / "task.md"

    @property
    def solution(self) -> Path:
        return SOLUTIONS / self.filename

    @cached_property
    def _sections(self) -> list[str]:
        return re.split(r"^## Task \d+: ", self.task_file.read_text("utf-8"), flags=re.M)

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
        """A task's hints, gentlest first."""
        text = (self.folder / "hints.md").read_text("utf-8")
        section = re.split(r"^## Task .*\n", text, flags=re.M)[task]
        return [hint.strip("\n") for hint in re.split(r"^### .*\n", section, flags=re.M)[1:]]


@cache
def course() -> tuple[Kata, ...]:
    """Every kata, in order."""
    names = (folder.name.partition("_") for folder in COURSE.glob("[0-9][0-9]_*"))
    katas = (Kata(int(number), name) for number, _, name in names)
    return tuple(sorted(kata for kata in katas if kata.task_file.is_file()))


def find_kata(text: str) -> Kata:
    """The kata with this name, number or unique prefix. A file's name will do too."""
    wanted = Path(text.strip()).name.lower().removesuffix(".py").replace("-", "_")
    exact = [k for k in course() if wanted in (k.name, k.slug, str(k.number), f"{k.number:02}")]
    found = exact or [
        k for k in course() if wanted and (k.name.startswith(wanted) or k.slug.startswith(wanted))
    ]
    if len(found) == 1:
        return found[0]
    if found:
        raise UsageError(f"{text!r} could mean {' or '.join(k.name for k in found)}.")
    raise UsageError(f"There is no kata {text!r}. The katas are {', '.join(map(str, course()))}.")
