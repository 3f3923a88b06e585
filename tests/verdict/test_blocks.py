"""Every kind of block is drawn in the terminal, the class report and the page."""

from pathlib import Path
from typing import get_args

import pytest

from katas.verdict.blocks import Block, Bullets, Listing, Sentence, markdown_blocks

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("block", get_args(Block), ids=lambda block: block.kind)
def test_the_report_and_the_page_know_each_kind(block):
    report = ROOT / "katas/grading/reports/templates/verdict.html"
    assert f'block.kind == "{block.kind}"' in report.read_text("utf-8")
    assert f'case "{block.kind}":' in (ROOT / "docs/scripts/blocks.js").read_text("utf-8")


def test_a_task_becomes_sentences_bullets_and_listings():
    text = "Write it,\nlike so:\n\n```pycon\n>>> f()\n1\n```\n\nRules:\n- one\n  more\n- two\n"
    assert markdown_blocks(text) == [
        Sentence("Write it, like so:"),
        Listing((">>> f()", "1")),
        Sentence("Rules:"),
        Bullets(("one more", "two")),
    ]


def test_a_packs_task_may_use_the_rest_of_everyday_markdown():
    text = "### Notes\n \n    >>> f()\n    1\n\n| a |\n| - |\n\n* one\n* two\n\n1. first\n2. next"
    assert markdown_blocks(text) == [
        Sentence("Notes"),
        Listing((">>> f()", "1")),
        Listing(("| a |", "| - |")),
        Bullets(("one", "two")),
        Bullets(("1. first", "2. next")),
    ]
