"""The part of a kata's walkthrough that teaches, and gives no solution away."""

import re

from katas.files.locations import SITE_CONFIG
from katas.pack.course import Kata

WALKTHROUGH = "walkthrough.md"

_SPOILERS = re.compile(r"^ *#+[ *_]*After you have tried", re.M | re.I)


def before_spoilers(kata: Kata) -> str:
    """A pack's `walkthrough.md`, up to the heading under which its author may show solutions."""
    return _SPOILERS.split(kata.optional_text(WALKTHROUGH))[0]


def teaching_part(kata: Kata) -> str:
    """Plain Markdown with no title. A built-in kata's walkthrough is a page of the site."""
    page = SITE_CONFIG.parent / "docs" / "katas" / f"{kata.slug}.md"
    if not (kata.course.is_built_in and page.is_file()):
        return re.sub(r"\A\s*# .*\n", "", before_spoilers(kata)) or kata.introduction
    before_tasks = page.read_text("utf-8").partition(f"{kata.slug}/task.md")[0]
    text = before_tasks.rpartition("\n## ")[0].partition("\n")[2]
    text = re.sub(r"(?m)^ *(<!--.*-->|--8<--.*)\n", "", text)
    text = re.sub(r"</?span\b[^>]*>", "", text)  # The site draws these as cards.
    return re.sub(r"!?\[([^]\n]+)\]\([^)\s]*(?:\.md|\.svg|\.png|#|http)[^)\s]*\)", r"\1", text)
