"""A handout: the open katas of a pack, without anything that gives a solution away.

It is made from a list of what students need, so a file that an author keeps beside a kata, such
as a private test, stays behind whatever it is called. The handout of a handout is the same again.
"""

from collections.abc import Iterator
from pathlib import Path

from katas.files.archive_writing import Files, files_in
from katas.files.errors import UsageError
from katas.files.output_folder import (
    Changes,
    beside,
    edited_files,
    outdated_edits,
    read_record,
    update_folder,
)
from katas.pack import settings
from katas.pack.course import Course, Kata, is_pack
from katas.pack.html_pages import files_shown
from katas.pack.links import MEDIA
from katas.pack.pages import HINTS, PAGES, TASK, is_withheld, student_page, student_text, whole_page
from katas.pack.spoilers import answers_of, secrets_from, solution_quoted

HEADER = "# Written by `kata pack handout`. To change it, change the pack and run that again."
README = """\
# {title}

Install Blackjack Katas as your instructor says. Then make a workspace, and start:

    kata init my-katas --course PATH/TO/THIS/FOLDER
    cd my-katas
    kata

When you get a newer copy of this folder, run `kata update --course PATH/TO/IT` in your workspace.
"""


def handout_files(course: Course) -> Files:
    """Each file of the handout by its path, with forward slashes. Text is in UTF-8."""
    files = {settings.FILE: _settings(course, is_handout=True)}
    for kata in course.open:
        texts = {name: student_text(kata, name) for name in PAGES}
        files |= _in_folder(kata, texts) | _code(kata)
        for text in texts.values():
            for name, file in files_shown(kata, text).items():
                if not is_withheld(course, file.resolve()):
                    files[name] = file.read_bytes()
        if kata in course.released:
            files |= _solutions(kata)
    return files


def pack_files(course: Course) -> Files:
    """All that checking needs of a whole pack: no walkthrough, no picture and no private test."""
    files = {settings.FILE: _settings(course, course.is_handout)}
    for kata in course:
        texts = {name: whole_page(kata, name).text for name in (TASK, HINTS)}
        files |= _in_folder(kata, texts | {"mistakes.toml": kata.mistakes_text})
        files |= _code(kata) | _solutions(kata)
    return files


def checked_handout_files(course: Course) -> Files:
    """For giving to students. One that shows a solution, or that cannot work, is refused."""
    if not course.open:
        raise UsageError(f"`open` in {course.path / settings.FILE} lists no kata.")
    faults = [f"{kata}: {says}" for kata in course.open for says in giveaways(kata)]
    for kata in course.open:
        imports = {name for code in (kata.starter, kata.solution) if code for name in code.imports}
        closed = [each for each in kata.earlier if each not in course.open]
        faults += [
            f"{kata}: it imports {each}. Add that kata to `open`."
            for each in closed
            if each.name in imports | kata.suite.imports
        ]
    if faults:
        raise UsageError("\n".join([*faults, "Nothing was written."]))
    return handout_files(course)


def write_handout(course: Course, out: Path) -> Changes:
    """Write the handout in a new folder, or over an earlier one.

    An edited file stays, unless the pack now withholds what it may hold. Then it is moved to a
    folder beside `out`, since all of `out` goes to students.
    """
    is_a_handout = is_pack(out) and settings.read_settings(out / settings.FILE).handout
    was_begun = read_record(out) and not is_pack(out) and any(out.glob("*/task.md"))
    if out.is_file() or (any(out.glob("[!.]*")) and not (is_a_handout or was_begun)):
        raise UsageError(f"{out} is in use already. Name a new or empty folder for the handout.")
    files = checked_handout_files(course)
    files["README.md"] = README.format(title=course.title).encode()
    taken_back = tuple(
        f"{kata.slug}/"
        for kata in course
        if f"solutions/{kata.filename}" in read_record(out).keys() - files.keys()
    )
    move = [n for n in outdated_edits(out, files) if n not in files or n.startswith(taken_back)]
    if not read_record(out):
        move = unrecorded_files(out)
    return update_folder(out, files, move=move, backups=beside(out))


def unrecorded_files(folder: Path) -> list[str]:
    """The files of a handout that has no record, in which nobody can tell what has been edited."""
    names = [settings.FILE]
    for kata in (task.parent for task in folder.glob(f"*/{TASK}")):
        module = kata.name.partition("_")[2]
        pages = b"".join(page.read_bytes() for page in kata.glob("*.md"))
        media = (file.name for file in kata.iterdir() if file.suffix.lower() in MEDIA)
        pictures = [name for name in media if f"({name}".encode() in pages]
        own = [*PAGES, "starter.py", f"test_{module}.py", "another_way.py", *pictures]
        names += [f"solutions/{module}.py", *(f"{kata.name}/{name}" for name in own)]
    return names


def giveaways(kata: Kata) -> Iterator[str]:
    """A sentence on each file for students that has a whole function of an unreleased solution."""
    texts = {name: student_text(kata, name) for name in PAGES}
    answers = secrets_from(kata)
    for name, content in (_in_folder(kata, texts) | _code(kata)).items():
        if function := solution_quoted(answers, content.decode(errors="replace")):
            yield (
                f"{name.partition('/')[2]} has the solution's code for `{function}`, and students "
                "can read that file. Take the code out, or add its kata to `released`."
            )


def code_withheld(kata: Kata) -> list[str]:
    """A sentence on each solution that is quoted outside a section for spoilers."""
    return [
        f"{name} has the solution's code for `{function}`. Students get the page without it."
        for name in PAGES
        for function in student_page(kata, name).functions_withheld
    ]


def summary(course: Course, folder: Path) -> list[str]:
    """What a folder that was made from the handout holds back, as far as that has been checked.

    Raises `UsageError` if a file there that someone else wrote or edited has a solution's code.
    """
    secret = {k: answers_of(k) for k in course if k.solution and k not in course.released}
    as_written = read_record(folder).keys() - edited_files(folder)
    for name in sorted(files_in(folder).keys() - as_written):
        text = (folder / name).read_text("utf-8", "replace")
        for kata, answers in secret.items():
            if function := solution_quoted(answers, text):
                raise UsageError(
                    f"{folder} is up to date, but your own file {name} in it has the solution's "
                    f"code for `{function}` of {kata}. Take that out before you share the folder."
                )
    lines = [f"{kata}: {says}" for kata in course.open for says in code_withheld(kata)]
    pages = (student_page(kata, name) for kata in course.open for name in PAGES)
    if titles := dict.fromkeys(title for page in pages for title in page.sections_withheld):
        lines.append(f"Left out of its pages: {', '.join(titles)}.")
    if closed := [str(kata) for kata in course if kata not in course.open]:
        lines.append(f"Left out, as they are not open: {', '.join(closed)}.")
    if released := [str(kata) for kata in course.open if kata.solution and kata in course.released]:
        lines.append(f"It has the released solutions of {', '.join(released)}.")
    if secret:
        lines.append(
            "Checked: no kata's files quote a whole function of an unreleased solution. "
            "A solution that is told in words or pictures cannot be recognised."
        )
    return lines


def _in_folder(kata: Kata, texts: dict[str, str]) -> Files:
    return {f"{kata.slug}/{name}": text.encode() for name, text in texts.items() if text}


def _code(kata: Kata) -> Files:
    """A kata whose rules are its starter's doctests has no suite file."""
    sources = (kata.starter, kata.suite, kata.conftest)
    files = {each.path.name: each.content for each in sources if each and each.path.exists()}
    files |= {f"files/{name}": content for name, content in kata.files.items()}
    return {f"{kata.slug}/{name}": content for name, content in files.items()}


def _solutions(kata: Kata) -> Files:
    sources = {
        f"solutions/{kata.filename}": kata.solution,
        f"{kata.slug}/another_way.py": kata.another_way,
    }
    return {name: source.content for name, source in sources.items() if source}


def _settings(course: Course, is_handout: bool) -> bytes:
    katas = course.open if is_handout else course.katas
    values = {
        "version": settings.VERSION,
        "title": course.title,
        "handout": is_handout,
        "released": [kata.name for kata in katas if kata in course.released],
        "requires": course.requires,
        "limits": course.limits,
        "earlier_starters": {k.name: k.earlier_starters for k in katas if k.earlier_starters},
    }
    return f"{HEADER}\n{settings.format_toml(values)}".encode()
