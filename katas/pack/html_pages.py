"""A kata's pages as HTML, for the site, its workbench and the class report.

On a site a kata's page is at `katas/NN_name/`, and a file of the pack is at `katas/` and its path.
"""

from __future__ import annotations

import mimetypes
import re
import unicodedata
from base64 import b64encode
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from katas.pack.course import Kata
from katas.pack.links import Link, html_tree, links_in, links_of
from katas.pack.markdown import to_html
from katas.pack.pages import (
    HINTS,
    PAGES,
    PLACE_OF_TASKS,
    TASK,
    WALKTHROUGH,
    student_text,
    teaching_part,
    whole_page,
    without_title,
)
from katas.pack.spoilers import spoilers

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_UNSEARCHED = "data-search-exclude"
_ATTRIBUTES = re.compile(r"\s*\{:? *((?:[#.][\w-]+|data-[\w-]+) *)+\}\s*$")


def kata_page(kata: Kata) -> BeautifulSoup:
    """The walkthrough, with the tasks and the workbench's place in it, and spoilers folded away."""
    text = without_title(whole_page(kata, WALKTHROUGH).text)
    if kata.solution and not spoilers(f"\n{text}"):
        text += f"\n\n## After you have tried\n\n````python\n{kata.solution.text}\n````\n"
    if PLACE_OF_TASKS not in text:
        lines = f"\n{text}".split("\n")
        place = next((each.lines.start for each in spoilers(f"\n{text}")), len(lines))
        lines.insert(
            place, f"\n## Your turn\n\nYour file is `{kata.filename}`.\n\n{PLACE_OF_TASKS}\n"
        )
        text = "\n".join(lines)
    page = _folded(f"# {kata.label} {kata.title}\n\n{text}")
    tasks = _folded("\n" + without_title(whole_page(kata, TASK).text), has_tasks=True)
    command = f"In a terminal, run <code>kata watch {kata.name}</code>."
    editor = html_tree(f'<div class="kata-editor" data-kata="{kata.name}">{command}</div>')
    for marker in page.select(".kata-tasks")[:1]:
        marker.replace_with(tasks, editor)
    _name_headings(page)
    return page


def part_html(kata: Kata, text: str, whole_file: str, manual: Collection[str]) -> str:
    """One task or one hint, for the workbench on the kata's page."""
    return str(linked(_folded(f"\n{text}", whole_file), kata, manual))


def linked(page: BeautifulSoup, kata: Kata, manual: Collection[str]) -> BeautifulSoup:
    """Give each link its address on a site that has these pages of the manual, or make it text."""
    for link in links_in(page, kata):
        if target := link.kata(kata):
            address = "" if target == kata else f"../{target.slug}/"
        elif link.file(kata):
            address = f"../{quote(link.path)}"
        elif link.manual_page and link.manual_page in manual:
            address = "../../" + re.sub(r"(^|/)index/$", r"\1", f"{link.manual_page[:-3]}/")
        else:
            _make_text(link)
            continue
        anchor = f"#{link.anchor}" if link.anchor else ""
        link.element[link.attribute] = address + anchor or "#walkthrough"
    return page


def files_shown(kata: Kata, text: str) -> dict[str, Path]:
    """The pictures and other files that some Markdown leads to, by their paths in the pack."""
    return {link.path: file for link in links_of(text, kata) if (file := link.file(kata))}


def broken_links(kata: Kata) -> list[str]:
    """A sentence on each link, picture and snippet that leads nowhere."""
    found = []
    for name in PAGES:
        page = whole_page(kata, name)
        found += [f"{name} quotes {file}, which is not there." for file in page.missing]
        for link in links_of(page.text, kata):
            if fault := _fault(link, kata):
                found.append(f"{name} links to {link.written}, {fault}")
    return found


def lesson_html(kata: Kata) -> str:
    """The teaching part of the walkthrough, for a page that must need no other file."""
    page = html_tree(to_html(teaching_part(kata) or _introduction(kata)))
    for link in links_in(page, kata):
        if link.attribute == "src" and (file := link.file(kata)):
            kind, content = mimetypes.guess_type(file)[0], b64encode(file.read_bytes()).decode()
            link.element["src"] = f"data:{kind};base64,{content}"
        else:
            _make_text(link)
    for figure in page.select("figure.picture"):  # Only the site's styles can draw these.
        figure.replace_with(*figure.select("figcaption"))
    _name_headings(page)
    for heading in page.find_all(HEADINGS):
        heading.name, heading.attrs = ("h4" if heading.name in ("h1", "h2") else "h5"), {}
    return str(page)


def walkthrough_text(kata: Kata) -> str:
    """What students get of the walkthrough, in the plain Markdown that a terminal can draw."""
    page = html_tree(to_html(without_title(student_text(kata, WALKTHROUGH))))
    for figure in page.select("figure"):
        figure.replace_with(*figure.select("figcaption"))
    for picture in page.select("img"):
        picture.replace_with(f"(Picture: {picture.get('alt') or picture.get('src')})")
    for code in page.select(":not(pre) > code"):
        code.replace_with(f"`{code.get_text()}`")
    for listing in page.select("pre"):
        listing.replace_with(f"\n```\n{listing.get_text()}```\n")
    for table in page.select("table"):
        rows = ([cell.get_text() for cell in row.select("th, td")] for row in table.select("tr"))
        table.replace_with("".join(f"\n| {' | '.join(row)} |" for row in rows) + "\n")
    for item in page.select("li"):
        item.string = f"- {item.get_text().strip()}"
    for block in page.find_all([*HEADINGS, "p", "ul", "ol", "summary", "figcaption"]):
        block.append("\n\n")
    return page.get_text().strip()


def _introduction(kata: Kata) -> str:
    return without_title(student_text(kata, TASK)).partition("\n## ")[0]


def _fault(link: Link, kata: Kata) -> str | None:
    if target := link.kata(kata):
        anchors = {"", "walkthrough"}
        if link.anchor:
            anchors |= {str(each["id"]) for each in kata_page(target).select("[id]")}
        is_a_hint = link.path.endswith(HINTS)
        return None if link.anchor in anchors or is_a_hint else "but that page has no such heading."
    if link.file(kata) or link.manual_page:
        return None
    if (kata.course.path / link.path).is_file():
        return "which students do not get. Put it in the kata's files/ folder."
    return "which is not there."


def _make_text(link: Link) -> None:
    if link.element.name == "img":
        link.element.replace_with(str(link.element.get("alt", "")))
    else:
        link.element.unwrap()


def _folded(text: str, whole_file: str = "", *, has_tasks: bool = False) -> BeautifulSoup:
    """Each spoiler is in a closed fold, unless its author made one, and search leaves it out."""
    lines = text.split("\n")
    for spoiler in reversed(spoilers(text, has_tasks=has_tasks)):
        lines.insert(spoiler.lines.stop, "\n</div>\n")
        lines.insert(spoiler.lines.start, '\n<div class="spoiler">\n')
    page = html_tree(to_html("\n".join(lines), whole_file))
    for box in page.select("div.spoiler"):
        parts = box.find_all(recursive=False)
        body = parts[1:] if parts and parts[0].name in HEADINGS else parts
        if body and body[0].name != "details":
            fold = page.new_tag("details", attrs={"class": "success"})
            fold.extend([page.new_tag("summary", string="The solution"), *body])
            box.append(fold)
        for element in box.find_all(recursive=False) + box.find_all(HEADINGS):
            element[_UNSEARCHED] = ""
        box.unwrap()
    return page


def _name_headings(page: BeautifulSoup) -> None:
    """Give each an id that is made from its words, unless it ends in one, as in `{ #rules }`."""
    taken: list[str] = []
    for heading in page.find_all(HEADINGS):
        _read_attributes(heading)
        words = unicodedata.normalize("NFKD", heading.get_text()).lower()
        name = re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", words).strip()) or "section"
        if not heading.has_attr("id"):
            heading["id"] = f"{name}_{taken.count(name)}" if name in taken else name
        taken.append(name)


def _read_attributes(heading: Tag) -> None:
    for last in list(heading.strings)[-1:]:
        if found := _ATTRIBUTES.search(last):
            if _UNSEARCHED in found[0]:
                heading[_UNSEARCHED] = ""
            if name := re.search(r"#([\w-]+)", found[0]):
                heading["id"] = name[1]
            last.replace_with(last[: found.start()])
