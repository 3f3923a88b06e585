"""A course's pages, built by MkDocs. `kata docs` shows them, and `kata site` adds Python to them.

They show all that the course has. To keep something back, build them from a handout.
"""

import json
import re
import sys
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from bs4 import BeautifulSoup, Tag

from katas.files.archive_writing import Files, files_in
from katas.files.locations import MANUAL, SITE_CONFIG
from katas.files.output_folder import digest
from katas.files.programs import run_quietly
from katas.pack.course import Course, Kata
from katas.pack.html_pages import HEADINGS, files_shown, kata_page, linked
from katas.pack.pages import PAGES, whole_page

HOME = Template("""\
# $title

Each step of this course is a **kata**: a few small tasks, and rules that check your code and say
what is wrong with it.

[Start kata $label]($first){ .md-button .md-button--primary }

<div class="course-map"></div>

<div class="get-the-course"></div>
""")


def build_book(
    course: Course, site: Path, published: Mapping[str, str] | None = None, *, strict: bool = False
) -> None:
    """`site` is a scratch folder. `published` tells the theme where `kata site` puts the rest."""
    docs = _with_versions(_around_the_katas(course))
    [main] = (name for name in docs if name.endswith("/main.js"))
    config: dict[str, object] = {
        "INHERIT": str(SITE_CONFIG),
        "site_name": escape(course.title),
        "strict": strict,
        "extra": {**(published or {}), "scripts": main.removesuffix("/main.js")},
        "extra_css": sorted(name for name in docs if name.endswith(".css")),
        "extra_javascript": [{"path": main, "type": "module"}],
    }
    if course.has_manual:
        config["nav"] = _with_every_kata(yaml.safe_load(SITE_CONFIG.read_bytes())["nav"], course)
    else:
        katas = [_path(kata) for kata in course]
        config["nav"] = [{"Home": "index.md"}, {"Katas": katas}, "browser.md"]
        config["site_description"] = escape(course.title)
        config["theme"] = {"icon": {"logo": "material/language-python"}}
    manual = manual_pages(course)
    pages = {_path(kata): _for_mkdocs(linked(kata_page(kata), kata, manual)) for kata in course}
    with TemporaryDirectory(prefix="katas-book-") as scratch:
        docs |= {name: text.encode() for name, text in pages.items()}
        _write(Path(scratch, "docs"), docs)
        # JSON is also YAML.
        Path(scratch, "mkdocs.yml").write_text(json.dumps(config, ensure_ascii=False), "utf-8")
        command = [sys.executable, "-P", "-m", "mkdocs", "build", "-d", str(site.absolute())]
        run_quietly(command, Path(scratch), "MkDocs could not build the site:")
    for kata in course:
        for page in PAGES:
            shown = files_shown(kata, whole_page(kata, page).text)
            _write(site / "katas", {name: file.read_bytes() for name, file in shown.items()})


def manual_pages(course: Course) -> set[str]:
    """The pages of the course's site that are no kata's."""
    if course.has_manual:
        return {page.relative_to(MANUAL).as_posix() for page in MANUAL.rglob("*.md")}
    return {"index.md", "browser.md"}


def _with_every_kata(nav: list[Any], course: Course) -> list[Any]:
    """A kata that the manual's menu does not list goes after the kata before it."""
    sections = [pages for entry in nav if isinstance(entry, dict) for pages in entry.values()]
    listed = {page: pages for pages in sections if isinstance(pages, list) for page in pages}
    paths = [_path(kata) for kata in course]
    section, place = next(listed[path] for path in paths if path in listed), 0
    for path in paths:
        if path in listed:
            section = listed[path]
        else:
            section.insert(place, path)
        place = section.index(path) + 1
    return nav


def _around_the_katas(course: Course) -> Files:
    files = files_in(MANUAL)
    if course.has_manual:
        return files
    first = course.katas[0]
    title = _as_it_is(escape(course.title))
    home = HOME.substitute(title=title, label=first.label, first=_path(first))
    # The rest of our manual is not in this site, so links to it become plain text.
    browser = re.sub(rb"\[([^]]+)\]\([^)]*\.md[^)]*\)", rb"\1", files["browser.md"])
    theme = {name: content for name, content in files.items() if not name.endswith(".md")}
    return theme | {"index.md": home.encode(), "browser.md": browser}


def _with_versions(files: Files) -> Files:
    """Scripts and styles go in folders that are named by content, so no cache can mix releases."""
    ours = sorted(name for name in files if name.startswith(("scripts/", "styles/")))
    version = digest(b"".join(files[name] for name in ours))[:12]
    return {
        name.replace("/", f"-{version}/", 1) if name in ours else name: content
        for name, content in files.items()
    }


def _path(kata: Kata) -> str:
    return f"katas/{kata.slug}.md"


def _for_mkdocs(page: BeautifulSoup) -> str:
    """MkDocs passes HTML through, but it lists only headings that are written in Markdown."""
    blocks = []
    for element in page.contents:
        if isinstance(element, Tag) and element.name in HEADINGS:
            marks, words = "#" * int(element.name[1]), _as_it_is(element.decode_contents())
            attributes = " ".join(f'{name}="{value}"' for name, value in element.attrs.items())
            blocks.append(f"{marks} {words} {{ {attributes} }}")
        else:
            html = element.decode() if isinstance(element, Tag) else escape(element.get_text())
            blocks.append(html.replace("```", "&#96;``").replace("~~~", "&#126;~~"))
    return "\n\n".join(blocks)


def _as_it_is(html: str) -> str:
    """One line, with no character that Markdown would act on."""
    return re.sub(r"[\\`*_\[\]{}\n]", lambda found: f"&#{ord(found[0])};", html)


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
