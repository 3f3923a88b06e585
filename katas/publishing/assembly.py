"""Putting the site together: the pages, the tools, and this release's own Python.

That Python is packed afresh with every build, and the pages name it by its digest. So they can
never run with a course that is older than they are.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.browser import COURSE_FILES
from katas.checking.hunting.first_test import first_test
from katas.files.archive_writing import Files, files_in, zip_bytes
from katas.files.output_folder import Changes, create_files
from katas.learning import install
from katas.learning.book import build_book, manual_pages
from katas.pack.course import Course, Kata, load_course
from katas.pack.handout import checked_handout_files, handout_files, pack_files
from katas.pack.html_pages import part_html
from katas.pack.mistakes import known_mistakes
from katas.pack.package import package_files
from katas.pack.pages import HINTS, TASK, WALKTHROUGH, whole_page
from katas.publishing.destination import RUNTIME, check_destination, write_site
from katas.publishing.tools import as_bytecode, digest
from katas.publishing.wheel import wheel

INSTALLED_COURSE = "katas/course/"
LEFT_OUT = (
    INSTALLED_COURSE,
    "katas/publishing/",
    "katas/authoring/",
    "katas/checking/workers/",
    "katas/grading/",
    "reference_engine/cli/",
)


def assemble(
    course: Course,
    destination: Path,
    tools: Path,
    project_url: str = "",
    *,
    with_solutions: bool = False,
) -> Changes:
    """Build the whole site. An earlier build there is replaced only once this one has worked."""
    check_destination(destination)
    with TemporaryDirectory(prefix="katas-handout-") as scratch:
        if not with_solutions:  # What the builder is never given, it cannot publish.
            create_files(Path(scratch), checked_handout_files(course))
            course = load_course(Path(scratch))
        return write_site(destination, _site_files(course, tools, project_url))


def _site_files(course: Course, tools: Path, project_url: str) -> Files:
    python = _python_files(course, tools)
    with TemporaryDirectory(prefix="katas-pack-") as scratch:
        create_files(Path(scratch), pack_files(course))
        in_the_browser = load_course(Path(scratch))
        data = {f"{k.name}.json": _page_data(k, in_the_browser.find(k.name)) for k in course}
    ours, theirs = f"{RUNTIME}/course-{digest(python | data)}", f"{RUNTIME}/{tools.name}"
    files = {f"{ours}/{name}": content for name, content in data.items()}
    files[f"{ours}/course.zip"] = zip_bytes(python)
    files |= files_in(tools, theirs)
    published = {"course": ours, "tools": theirs, "project_url": project_url}
    # The wheel has the built-in solutions, which may be those of a handout's katas too.
    if not (project_url or course.is_handout):
        name, content = wheel()
        published["wheel"] = f"{ours}/{name}"
        files[f"{ours}/{name}"] = content
    if not course.has_manual:
        files["handout.zip"] = zip_bytes(handout_files(course))
    with TemporaryDirectory(prefix="katas-site-") as scratch:
        build_book(course, Path(scratch), published)
        return files | files_in(Path(scratch))  # The pages come last, after all that they need.


def _python_files(course: Course, tools: Path) -> Files:
    """What a browser needs of our two packages, with this course as the one that they install."""
    ours = {name: data for name, data in package_files().items() if not name.startswith(LEFT_OUT)}
    modules = {name: ours.pop(name) for name in list(ours) if name.endswith(".py")}
    pack = {INSTALLED_COURSE + name: content for name, content in pack_files(course).items()}
    pack[f"katas/{COURSE_FILES.name}"] = zip_bytes(install.course_files(course))
    return ours | as_bytecode(modules, tools) | pack


def _page_data(kata: Kata, cleaned: Kata) -> bytes:
    """What a kata's workbench needs before Python has loaded, as JSON. Prose is HTML.

    `cleaned` is the same kata with its snippets filled in, and with no comments.
    """
    manual = manual_pages(kata.course)

    def as_html(text: str, page: str) -> str:
        return part_html(kata, text, whole_page(kata, page).text, manual)

    tasks = [
        {
            "title": task.title,
            "html": as_html(task.text, TASK),
            "hints": [as_html(hint, HINTS) for hint in cleaned.hints(task.number)],
        }
        for task in cleaned.tasks
    ]
    has_bugs = kata.solution and known_mistakes(kata)
    data = {
        "has_walkthrough": bool(kata.optional_text(WALKTHROUGH)),
        "first_test": first_test(kata) if has_bugs else None,
        "title": f"{kata.label} {cleaned.title}",
        "introduction": as_html(cleaned.introduction, TASK),
        "starter": kata.starter.text,
        "tasks": tasks,
    }
    return json.dumps(data).encode()
