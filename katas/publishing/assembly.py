"""Putting the site together: the pages, the tools, and this release's own Python.

That Python is packed afresh with every build, and the pages name it by its digest. So they can
never run with a course that is older than they are.
"""

import json
import re
from base64 import b64encode
from collections.abc import Collection
from dataclasses import replace
from importlib.metadata import PackageNotFoundError, packages_distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from katas.checking.hunting.first_test import first_test
from katas.files.archive_writing import Files, files_in, zip_bytes
from katas.files.locations import MANUAL
from katas.files.output_folder import RECORD, Changes, create_files, record_of
from katas.learning import install
from katas.learning.book import build_book, manual_pages
from katas.pack.course import Course, Kata, load_course
from katas.pack.handout import checked_handout_files, handout_files, pack_files
from katas.pack.html_pages import part_html
from katas.pack.mistakes import known_mistakes
from katas.pack.package import has_compiled_parts, library_files, package_files
from katas.pack.pages import HINTS, TASK, WALKTHROUGH, whole_page
from katas.publishing.destination import RUNTIME, check_destination, write_site
from katas.publishing.tools import as_bytecode, digest
from katas.publishing.wheel import wheel

INSTALLED_COURSE = "katas/course/"
LIBRARY_FOLDER = "libraries"  # docs/scripts/worker.js puts it on the path.
LEFT_OUT = re.compile(
    r"katas/(course|publishing|authoring|grading|checking/workers(?!/webassembly/substitutes))/"
    r"|reference_engine/cli/"
)
# They need a screen, or another process.
NOT_IN_A_BROWSER = {"curses", "multiprocessing", "subprocess", "tkinter", "turtle"}
NOT_COPIED = re.compile(r"\.(whl|map)$|^(404\.html|sitemap|handout\.zip|assets/javascripts/lunr/)")
LARGEST_COPIED = 3_000_000  # A film can wait for the network.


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
    lacking = libraries_lacking(course)
    runnable = replace(course, requires=[each for each in course.requires if each not in lacking])
    python = _python_files(runnable, tools)
    with TemporaryDirectory(prefix="katas-pack-") as scratch:
        create_files(Path(scratch), pack_files(course))
        in_the_browser = load_course(Path(scratch))
        data = {
            f"{k.name}.json": _page_data(k, in_the_browser.find(k.name), lacking) for k in course
        }
    data["new-workspace.json"] = _new_workspace(course)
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
        files |= files_in(Path(scratch))  # The pages come after all that they need.
    return files | {"offline.js": _service_worker(files)}


def _service_worker(files: Files) -> bytes:
    """The script that copies the site into a browser, with the list of what to copy."""
    wanted = [name for name in files if not NOT_COPIED.search(name)]
    fixed = [name for name in wanted if name.startswith((RUNTIME, "scripts-", "styles-"))]
    changing = [name for name in wanted if name not in fixed and len(files[name]) < LARGEST_COPIED]
    site = {
        "version": digest(files),
        "fixed": [quote(name) for name in fixed],
        "changing": [quote(name.removesuffix("index.html")) for name in changing],
    }
    script = (MANUAL / "scripts/offline.js").read_text("utf-8")
    before, after = re.split(r"(?<=const SITE = ).*(?=;)", script)
    return f"{before}{json.dumps(site)}{after}".encode()


def _new_workspace(course: Course) -> bytes:
    """The files that a download has besides the reader's work, as JSON."""
    files = install.course_files(course)
    files[RECORD] = record_of(files)
    for kata in course:
        starter = f".kata/history/{kata.name}/0001_20000101T000000Z_starter.py"
        files[kata.filename] = files[starter] = kata.starter.content
    return json.dumps({name: b64encode(files[name]).decode() for name in sorted(files)}).encode()


def _python_files(course: Course, tools: Path) -> Files:
    """What a browser needs of our two packages, with this course as the one that they install."""
    ours = {name: data for name, data in package_files().items() if not LEFT_OUT.match(name)}
    modules = {name: ours.pop(name) for name in list(ours) if name.endswith(".py")}
    pack = {INSTALLED_COURSE + name: content for name, content in pack_files(course).items()}
    return (
        ours | as_bytecode(modules, tools) | pack | library_files(course.requires, LIBRARY_FOLDER)
    )


def libraries_lacking(course: Course) -> dict[str, str]:
    """Each requirement or standard module that the katas need and a page cannot have, and why."""
    imported = {name for kata in course for name in _imports(kata)}
    lacking = dict.fromkeys(sorted(imported & NOT_IN_A_BROWSER), "a browser has no such thing")
    for requirement in course.requires:
        try:
            if has_compiled_parts(library_files([requirement], LIBRARY_FOLDER)):
                lacking[requirement] = "it has compiled parts"
        except PackageNotFoundError as error:
            lacking[requirement] = f"{error.name} is not installed here"
    return lacking


def _imports(kata: Kata) -> set[str]:
    sources = filter(None, (kata.starter, kata.suite, kata.conftest, kata.solution))
    return {name for source in sources for name in source.imports}


def _lacks(kata: Kata, lacking: Collection[str]) -> list[str]:
    """The requirements that this kata's code names, of those."""
    imported, libraries = _imports(kata), packages_distributions() if lacking else {}
    imported |= {each for name in imported for each in libraries.get(name, ())}
    names = set(map(canonicalize_name, imported))
    return [each for each in lacking if canonicalize_name(Requirement(each).name) in names]


def _page_data(kata: Kata, cleaned: Kata, lacking: Collection[str]) -> bytes:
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
    runs_the_file = "run_program" in kata.suite.text or "runpy" in kata.suite.imports
    has_bugs = kata.solution and known_mistakes(kata)
    data = {
        "has_walkthrough": bool(kata.optional_text(WALKTHROUGH)),
        "is_program": runs_the_file or "__main__" in kata.starter.text,
        "lacks": _lacks(kata, lacking),
        "first_test": first_test(kata) if has_bugs else None,
        "title": f"{kata.label} {cleaned.title}",
        "introduction": as_html(cleaned.introduction, TASK),
        "on_passing": as_html(cleaned.on_passing, TASK),
        "starter": kata.starter.text,
        "tasks": tasks,
    }
    return json.dumps(data).encode()
