"""Where the links and pictures of a kata's pages lead."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from katas.files.locations import MANUAL
from katas.pack.course import Kata
from katas.pack.markdown import prose_html
from katas.pack.pages import PAGES

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

MEDIA = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".mp4", ".webm", ".mp3"}


@dataclass(frozen=True)
class Link:
    """An element that leads to something in the pack, or in our manual."""

    element: "Tag"
    attribute: str
    written: str
    path: str  # From the top of the pack.
    anchor: str

    def kata(self, source: Kata) -> Kata | None:
        """The kata whose folder or pages it leads to."""
        folder, _, name = self.path.partition("/")
        is_a_page = name in ("", "index.md", *PAGES)
        return next((kata for kata in source.course if kata.slug == folder and is_a_page), None)

    def file(self, source: Kata) -> Path | None:
        """The picture that it leads to, or the starter, suite or data that students get."""
        file = source.course.path / self.path
        given = {
            kata.folder / name
            for kata in source.course
            for name in ("starter.py", kata.suite.path.name, *(f"files/{n}" for n in kata.files))
        }
        is_media = file.suffix.lower() in MEDIA and not self.path.startswith(("../", "/"))
        return file if (is_media or file in given) and file.is_file() else None

    @property
    def manual_page(self) -> str | None:
        """Such as `debugging.md`, for a link that goes up out of the kata's folder to find it."""
        name = re.sub(r"^(\.\./)*", "", self.path)
        return name if name.endswith(".md") and (MANUAL / name).is_file() else None


def html_tree(html: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup  # Slow to import, and many packs have no link.

    return BeautifulSoup(html, "html.parser")


def links_of(text: str, kata: Kata) -> list[Link]:
    """Those in some Markdown."""
    html = prose_html(text)
    return links_in(html_tree(html), kata) if re.search("href|src", html, re.I) else []


def links_in(page: "BeautifulSoup", kata: Kata) -> list[Link]:
    """All but those to other sites."""
    links = []
    for element in page.select("a[href], [src]"):
        attribute = "href" if element.name == "a" else "src"
        written = unquote(str(element[attribute]))
        if not re.match(r"[a-zA-Z][\w+.-]+:|//", written):
            address = urlsplit(str(element[attribute]))
            relative = unquote(address.path).replace("\\", "/")
            path = posixpath.normpath(posixpath.join(kata.slug, relative))
            links.append(Link(element, attribute, written, path, unquote(address.fragment)))
    return links
