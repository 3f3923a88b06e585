"""Putting the site together: the pages, the tools, and this release's own Python.

That Python is packed afresh with every build, and the pages name it by its digest. So they can
never run with a course that is older than they are.
"""

import json
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.browser import PACK
from katas.checking import first_test
from katas.files.archive_writing import Files, zip_bytes
from katas.files.errors import UsageError
from katas.files.locations import SITE_CONFIG
from katas.learning.site import build
from katas.pack.course import Course, Kata
from katas.pack.mistakes import known_mistakes
from katas.pack.package import package_files
from katas.pack.walkthrough import WALKTHROUGH
from katas.publishing.pack_book import book_files, published_files
from katas.publishing.tools import as_bytecode, digest
from katas.publishing.wheel import wheel

RUNTIME = "runtime"
BUILT_IN = "katas/course/"
LEFT_OUT = (
    BUILT_IN,
    "katas/publishing/",
    "katas/authoring/",
    "katas/checking/workers/",
    "katas/grading/",
    "reference_engine/cli/",
)


def check_destination(folder: Path) -> None:
    """Refuse a folder whose files would be lost. Hidden ones, such as `.git`, are always kept."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a new folder for the site.")
    if _visible(folder) and not any(folder.glob(f"{RUNTIME}/course-*/course.zip")):
        raise UsageError(f"{folder} has other files in it. Name a new or empty folder.")


def assemble(course: Course, destination: Path, tools: Path, project_url: str = "") -> None:
    """Build the whole site. An earlier build there is replaced only once this one has worked."""
    check_destination(destination)
    python, data = course_files(course, tools), {f"{k.name}.json": page_data(k) for k in course}
    ours, theirs = f"{RUNTIME}/course-{digest(python | data)}", f"{RUNTIME}/{tools.name}"
    files = {f"{ours}/{name}": content for name, content in data.items()}
    files[f"{ours}/course.zip"] = zip_bytes(python)
    settings = {"KATAS_COURSE": ours, "KATAS_TOOLS": theirs, "KATAS_PROJECT_URL": project_url}
    # The wheel has the built-in solutions, which may be those of a handout's katas too.
    if not (project_url or course.is_handout):
        name, content = wheel()
        settings["KATAS_WHEEL"] = f"{ours}/{name}"
        files[f"{ours}/{name}"] = content
    with TemporaryDirectory(prefix="katas-site-") as scratch:
        site = Path(scratch) / "site"
        if course.is_built_in:
            build(site, SITE_CONFIG, **settings)
        else:
            book = Path(scratch) / "book"
            _write(book, book_files(course))
            settings |= {"KATAS_PACK": str(book / "pack"), "KATAS_PACKAGES": str(book / "pack")}
            build(site, book / "mkdocs.yml", **settings)
        shutil.copytree(tools, site / theirs)
        _write(site, files)
        for old in _visible(destination):
            if old.is_dir() and not old.is_symlink():
                shutil.rmtree(old)
            else:
                old.unlink()
        shutil.copytree(site, destination, dirs_exist_ok=True)


def course_files(course: Course, tools: Path) -> Files:
    """What a browser needs of our two packages, and the course's own files."""
    everything = package_files()
    ours = {name: data for name, data in everything.items() if not name.startswith(LEFT_OUT)}
    modules = {name: ours.pop(name) for name in list(ours) if name.endswith(".py")}
    if course.is_built_in:
        pack = {name: data for name, data in everything.items() if name.startswith(BUILT_IN)}
    else:
        pack = {f"katas/{PACK.name}/{name}": data for name, data in published_files(course).items()}
        pack[f"{BUILT_IN}.keep"] = b""  # pytest is given this folder as its root.
    return ours | as_bytecode(modules, tools) | pack


def page_data(kata: Kata) -> bytes:
    """What a kata's workbench needs before Python has loaded, as JSON. Prose is HTML."""
    from markdown import markdown

    as_html = partial(markdown, extensions=["tables", "pymdownx.highlight", "pymdownx.superfences"])
    tasks = [
        {
            "title": task.title,
            "html": as_html(task.text),
            "hints": [as_html(hint) for hint in kata.hints(task.number)],
        }
        for task in kata.tasks
    ]
    has_bugs = kata.solution and known_mistakes(kata)
    data = {
        "has_walkthrough": kata.course.is_built_in or bool(kata.optional_text(WALKTHROUGH)),
        "first_test": first_test(kata) if has_bugs else None,
        "title": f"{kata.number:02} {kata.title}",
        "introduction": as_html(kata.introduction),
        "starter": kata.starter.text,
        "tasks": tasks,
    }
    return json.dumps(data).encode()


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _visible(folder: Path) -> list[Path]:
    return list(folder.glob("[!.]*"))
