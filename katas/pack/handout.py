"""A handout: the pack without anything that gives a solution away.

It is made from a list of what students need, so a file that an author keeps beside a kata, such
as a private test, stays behind whatever it is called. The handout of a handout is the same again.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from katas.files.errors import UsageError
from katas.files.writing import write_bytes
from katas.pack import settings
from katas.pack.course import Course, Kata, load_course
from katas.pack.source import Source
from katas.pack.walkthrough import WALKTHROUGH, before_spoilers

PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"}


def handout_files(course: Course) -> dict[str, bytes]:
    """Each file of the handout by its path, with forward slashes. Text is in UTF-8."""
    files = {settings.FILE: _settings(course).encode()}
    for kata in course:
        files |= {f"{kata.slug}/{name}": data for name, data in _kata_files(kata).items()}
        if kata.solution and kata in course.released:
            files[f"solutions/{kata.filename}"] = kata.solution.content
    return files


def write_handout(course: Course, out: Path) -> list[str]:
    """Write the handout in a new folder, or over an earlier one. Returns the files that changed.

    Whatever else was added to an earlier one, such as `.git` or a syllabus, stays.
    """
    files, earlier = handout_files(course), _earlier_handout(out)
    changed = [name for name, content in files.items() if earlier.get(name) != content]
    for name in changed:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        write_bytes(out / name, files[name])
    for name in earlier.keys() - files.keys():
        (out / name).unlink()
        if not any((out / name).parent.iterdir()):
            (out / name).parent.rmdir()
    return changed


def giveaways(kata: Kata) -> Iterator[str]:
    """A sentence on each file for students that quotes a whole function of a solution."""
    texts = {name: kata.optional_text(name) for name in ("task.md", "hints.md")}
    texts |= {kata.suite.path.name: kata.suite.text, WALKTHROUGH: before_spoilers(kata)}
    for name, text in texts.items() if kata not in kata.course.released else ():
        if function := function_quoted(kata, text):
            advice = "Students can read that file."
            if name == WALKTHROUGH:
                advice = 'A handout leaves it out, unless that is under "## After you have tried".'
            yield f"{name} has the solution's code for `{function}`. {advice}"


def _kata_files(kata: Kata) -> dict[str, bytes]:
    texts = {name: kata.optional_text(name) for name in ("task.md", "hints.md")}
    if kata in kata.course.released:
        texts |= {name: kata.optional_text(name) for name in (WALKTHROUGH, "another_way.py")}
    elif not function_quoted(kata, before_spoilers(kata)):
        texts[WALKTHROUGH] = before_spoilers(kata)
    files = {name: text.encode() for name, text in texts.items() if text}
    for file in kata.folder.iterdir():
        if file.suffix.lower() in PICTURES and any(f"({file.name}" in t for t in texts.values()):
            files[file.name] = file.read_bytes()
    return files | {source.path.name: source.content for source in (kata.starter, kata.suite)}


def function_quoted(kata: Kata, text: str) -> str | None:
    """The name of a function that the student has to write, and whose whole body is in `text`."""
    given, shown = _squeezed(kata.starter.text), _squeezed(text)
    for solution in filter(None, (kata.solution, kata.another_way)):
        for name, function in solution.functions.items():
            body = _squeezed(_body(solution, function))
            if body in shown and body not in given:
                return name
    return None


def _body(source: Source, function: ast.FunctionDef) -> str:
    statements = function.body[1:] if ast.get_docstring(function) else function.body
    if not statements:
        return ""
    return source.utf8[source.span(statements[0])[0] : source.span(function)[1]].decode()


def _squeezed(code: str) -> str:
    """Without comments and layout."""
    return re.sub(r"#.*|\s", "", code)


def _settings(course: Course) -> str:
    lines = ["# Written by `kata pack handout`. To change it, change the pack and run that again."]
    lines += [f"version = {settings.VERSION}", f"title = {settings.toml_value(course.title)}"]
    lines += ["handout = true"]
    lines += [
        f"earlier_starters.{kata.name} = {settings.toml_value(kata.earlier_starters)}"
        for kata in course
        if kata.earlier_starters
    ]
    return "\n".join([*lines, ""])


def _earlier_handout(out: Path) -> dict[str, bytes]:
    """The handout that is in `out`, as it is on the disk. Any other work there is refused."""
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file. Name a new folder for the handout.")
    if not any(out.glob("[!.]*")):
        return {}
    if not ((out / settings.FILE).is_file() and (earlier := load_course(out)).is_handout):
        raise UsageError(f"{out} has other files in it. Name a new or empty folder.")
    return {name: (out / name).read_bytes() for name in handout_files(earlier)}
