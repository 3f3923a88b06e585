"""Putting the site together: the pages, the tools, and this release's own Python.

That Python is packed afresh with every build, and the pages name it by its digest. So they can
never run with a course that is older than they are.
"""

import json
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.archive_writing import Files, package_files, zip_bytes
from katas.browser.publishing.tools import digest
from katas.errors import UsageError
from katas.learning.site import build
from katas.pack.course import Course, Kata

RUNTIME = "runtime"
NOT_FOR_BROWSERS = (
    "katas/browser/publishing/",
    "katas/grading/",
    "reference_engine/cli/",
)


def check_destination(folder: Path) -> None:
    """Refuse a folder whose files would be lost. Hidden ones, such as `.git`, are always kept."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a new folder for the site.")
    if _visible(folder) and not any(folder.glob(f"{RUNTIME}/course-*/course.zip")):
        raise UsageError(f"{folder} has other files in it. Name a new or empty folder.")


def assemble(course: Course, destination: Path, tools: Path) -> None:
    """Build the whole site. An earlier build there is replaced only once this one has worked."""
    check_destination(destination)
    python = course_files()
    ours, theirs = f"{RUNTIME}/course-{digest(python)}", f"{RUNTIME}/{tools.name}"
    with TemporaryDirectory(prefix="katas-site-") as scratch:
        site = Path(scratch) / "site"
        build(site, KATAS_COURSE=ours, KATAS_TOOLS=theirs)
        shutil.copytree(tools, site / theirs)
        (site / ours).mkdir()
        (site / ours / "course.zip").write_bytes(zip_bytes(python))
        for kata in course:
            (site / ours / f"{kata.name}.json").write_text(json.dumps(page_data(kata)), "utf-8")
        for old in _visible(destination):
            if old.is_dir() and not old.is_symlink():
                shutil.rmtree(old)
            else:
                old.unlink()
        shutil.copytree(site, destination, dirs_exist_ok=True)


def course_files() -> Files:
    """What a browser needs of our two packages."""
    files = package_files()
    return {name: data for name, data in files.items() if not name.startswith(NOT_FOR_BROWSERS)}


def page_data(kata: Kata) -> dict[str, object]:
    """What a kata's page needs before Python has loaded. The hints are HTML."""
    from markdown import markdown

    as_html = partial(markdown, extensions=["fenced_code"])
    tasks = [
        {"title": task.title, "hints": [as_html(hint) for hint in kata.hints(task.number)]}
        for task in kata.tasks
    ]
    return {"starter": kata.starter.text, "tasks": tasks}


def _visible(folder: Path) -> list[Path]:
    return list(folder.glob("[!.]*"))
