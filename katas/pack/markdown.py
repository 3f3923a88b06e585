"""The one reader of a pack's Markdown: CommonMark, with tables, notes (`!!!`) and folds (`???`).

Its HTML has the classes that the site's theme expects.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

_NOTE = re.compile(r'(?P<mark>!!!|\?\?\?\+?) *(?P<kind>[\w-]+)[\w -]*(?:"(?P<title>.*)")?\s*')
_NOTE_INDENT = 4
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_INLINE_TAGS = (
    "a abbr audio b br button cite code del dfn em i img input ins kbd label mark math picture pre "
    "q s samp script small source span strong style sub sup svg u var video wbr"
)
_TAGS = {*block_names, *_INLINE_TAGS.split()}


@lru_cache(maxsize=8)  # Several questions are asked of one page in turn.
def parse(text: str) -> list[Token]:
    """The blocks in order. Each that opens has `map`: its first line, and the one after it."""
    return _MARKDOWN.parse(text)


def to_html(text: str, whole_file: str = "") -> str:
    """`whole_file` is the file that `text` is a part of, which may define some of its links."""
    definitions: dict[str, Any] = {}
    _MARKDOWN.parse(whole_file, definitions)
    return str(_MARKDOWN.render(text, definitions))


def prose_html(text: str) -> str:
    """Without its blocks of code, which are slow to colour."""
    prose = [token for token in parse(text) if token.type not in ("fence", "code_block")]
    return str(_MARKDOWN.renderer.render(prose, _MARKDOWN.options, {}))


def plain_text(inline: Token) -> str:
    """A heading or a paragraph without its emphasis and links."""
    return "".join(child.content for child in inline.children or ())


def _note(state: StateBlock, first: int, limit: int, is_a_trial: bool) -> bool:
    line = state.src[state.bMarks[first] + state.tShift[first] : state.eMarks[first]]
    found = _NOTE.fullmatch(line)
    if found is None or is_a_trial:
        return found is not None
    indent, end = state.sCount[first] + _NOTE_INDENT, first + 1
    while end < limit and (state.isEmpty(end) or state.sCount[end] >= indent):
        end += 1

    is_fold = found["mark"] != "!!!"
    box, label = ("details", "summary") if is_fold else ("div", "p")
    opening = state.push("note_open", box, 1)
    opening.map = [first, end]
    opening.attrSet("class", found["kind"] if is_fold else f"admonition {found['kind']}")
    if found["mark"].endswith("+"):
        opening.attrSet("open", "")
    state.push("title_open", label, 1).attrs = {} if is_fold else {"class": "admonition-title"}
    title = state.push("inline", "", 0)
    title.content, title.children = found["title"] or found["kind"].capitalize(), []
    state.push("title_close", label, -1)

    outside = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, end
    state.md.block.tokenize(state, first + 1, end)
    state.blkIndent, state.lineMax = outside
    state.push("note_close", box, -1)
    state.line = end
    return True


def _html(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    """`<again>` is no tag, so its author meant it to be read."""
    html = tokens[index].content
    tag = _TAG.match(html.lstrip())
    return escape(html) if tag and tag[2].lower() not in _TAGS else html


def _code(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    from pygments import highlight  # type: ignore[import-untyped]
    from pygments.formatters import HtmlFormatter  # type: ignore[import-untyped]
    from pygments.lexers import TextLexer, get_lexer_by_name  # type: ignore[import-untyped]
    from pygments.util import ClassNotFound  # type: ignore[import-untyped]

    block = tokens[index]
    try:
        lexer = get_lexer_by_name(block.info.strip().partition(" ")[0])
    except ClassNotFound:
        lexer = TextLexer()
    title = re.search(r'title="(.*?)"', block.info)
    formatter = HtmlFormatter(wrapcode=True, filename=escape(title[1]) if title else "")
    return str(highlight(block.content, lexer, formatter))


def _nothing(*_: object) -> str:
    return ""


_MARKDOWN = MarkdownIt("commonmark", {"inline_definitions": True})
_MARKDOWN.enable(["table", "strikethrough"])
_MARKDOWN.block.ruler.after("fence", "note", _note, {"alt": ["paragraph", "blockquote", "list"]})
_MARKDOWN.add_render_rule("html_block", _html)
_MARKDOWN.add_render_rule("html_inline", _html)
_MARKDOWN.add_render_rule("fence", _code)
_MARKDOWN.add_render_rule("code_block", _code)
_MARKDOWN.add_render_rule("definition", _nothing)
