"""A kata's Markdown files as readers get them: with snippets filled in, and with no comments.

Until its solution is released, students also get none of the kata's spoilers. Markdown's library
is imported late, since few commands need it.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import indent

from katas.pack.course import Course, Kata
from katas.pack.settings import read_pack_text

TASK, HINTS, WALKTHROUGH = PAGES = ("task.md", "hints.md", "walkthrough.md")
PLACE_OF_TASKS = '<div class="kata-tasks"></div>'
HELD_BACK = "(This is held back until the solution is released.)"

_SNIPPET = re.compile(
    r'^(?P<indent> *)-+8<-+ +["\'](?P<file>.+?)(?::(?P<first>\d*)(?::(?P<last>\d*))?)?["\'] *$',
    re.M,
)


@dataclass
class Page:
    text: str
    sections_withheld: list[str] = field(default_factory=list)
    functions_withheld: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # The files of snippets that are not there.


def whole_page(kata: Kata, name: str) -> Page:
    return _filled_in(kata, name, for_students=False)


def student_page(kata: Kata, name: str) -> Page:
    from katas.pack.markdown import parse
    from katas.pack.spoilers import secrets_from, solution_quoted, spoilers

    page = _filled_in(kata, name, for_students=True)
    is_released, answers = kata in kata.course.released, secrets_from(kata)
    if is_released and not solution_quoted(answers, page.text):
        return page
    lines, definitions = page.text.split("\n"), _definitions(page.text)
    for spoiler in () if is_released else reversed(spoilers(page.text, has_tasks=name == TASK)):
        del lines[spoiler.lines.start : spoiler.lines.stop]
        page.sections_withheld.insert(0, f'"{spoiler.title}"')
    for block in reversed(parse("\n".join(lines))):
        if block.map and (function := solution_quoted(answers, block.content)):
            first = lines[block.map[0]]
            lines[block.map[0] : block.map[1]] = [first[: -len(first.lstrip())] + HELD_BACK]
            page.functions_withheld.append(function)
    page.text = _with_definitions("\n".join(lines), definitions)
    return page


def student_text(kata: Kata, name: str) -> str:
    return student_page(kata, name).text


def teaching_part(kata: Kata) -> str:
    """What students get of the walkthrough before the section with the tasks, with no title."""
    text = student_text(kata, WALKTHROUGH)
    before, marker, _ = text.partition(PLACE_OF_TASKS)
    if marker and "\n## " in before:
        before = before.rpartition("\n## ")[0]
    return _with_definitions(without_title(before), _definitions(text))


def without_title(text: str) -> str:
    return re.sub(r"\A\s*# .*\n?", "", text)


def is_withheld(course: Course, file: Path) -> bool:
    """Whether students may not have this file, even where a page quotes it or shows it."""
    for kata in course:
        is_released = kata in course.released and kata in course.open
        if kata.solution and file == kata.solution.path.resolve():
            return not is_released
        if file.is_relative_to(kata.folder.resolve()):
            is_an_answer = file.name == "another_way.py" and not is_released
            return is_an_answer or file.name == "mistakes.toml" or kata not in course.open
    return course.solutions is not None and file.is_relative_to(course.solutions)


def _filled_in(kata: Kata, name: str, for_students: bool) -> Page:
    from katas.pack.spoilers import without_comments

    page = Page(kata.task_text if name == TASK else kata.optional_text(name))

    def snippet(found: re.Match[str]) -> str:
        file = _quoted_file(kata, found["file"])
        if file is None:
            page.missing.append(found["file"])
        if file is None or (for_students and is_withheld(kata.course, file)):
            return found["indent"] + HELD_BACK
        first, last = int(found["first"] or 1), int(found["last"] or 0) or None
        lines = read_pack_text(file).splitlines()[first - 1 : last]
        return indent("\n".join(lines), found["indent"])

    page.text = without_comments(_SNIPPET.sub(snippet, page.text)).lstrip("\n")
    return page


def _quoted_file(kata: Kata, name: str) -> Path | None:
    """`solutions/` means the worked solutions, wherever the pack keeps them."""
    places = [kata.folder / name, kata.course.path / name]
    if kata.course.solutions and name.startswith("solutions/"):
        places.append(kata.course.solutions / name.removeprefix("solutions/"))
    return next((place.resolve() for place in places if place.is_file()), None)


def _definitions(text: str) -> dict[str, str]:
    """Each line such as `[label]: picture.svg`, with its label."""
    from katas.pack.markdown import parse

    lines = text.split("\n")
    return {
        "\n".join(lines[token.map[0] : token.map[1]]): token.meta["label"].casefold()
        for token in parse(text)
        if token.type == "definition" and token.map
    }


def _with_definitions(text: str, definitions: dict[str, str]) -> str:
    """A definition may have been cut with a spoiler. One that nothing uses is a kind of comment."""
    for definition in definitions:
        text = text.replace(definition, "")
    used = [line for line, label in definitions.items() if f"[{label}]" in text.casefold()]
    return "\n\n".join([text.rstrip(), *used]) + "\n" if text.strip() else ""
