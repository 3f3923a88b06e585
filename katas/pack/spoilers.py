"""Finding what a page's author did not write for a student who has yet to solve the kata."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from markdown_it.token import Token

from katas.pack.course import Course, Kata
from katas.pack.markdown import parse, plain_text
from katas.pack.source import Source

_AFTER_TRYING = re.compile(r"\W*after you(?: have|.ve) tried", re.I)
_KIND = "(?:the|an?|one|our|my|worked|model|sample|example|reference|full|final|correct|show|see)"
_TITLE = re.compile(
    rf"""(?<!your\ )\b(?:solutions?|spoilers?|answer\ keys?)\b
    | ^[\W\d]*(?:{_KIND}\ )*answers?(?:\W*$|\ to\ |\ for\ |\ ?[:(,\d])
    | \b(?:see|show|reveal|view)\ (?:the\ )?answers?\b
    | ^[\W\d]*(?:another\ way|reference\ implementation)\W*$
    | \b(?:instructor|teacher)(?:s|.s|s.)?\ (?:notes?|only)\b
    | \bfor\ (?:the\ )?(?:instructor|teacher)s?\b""",
    re.I | re.X,
)
# A paragraph that does a heading's job, such as "**Solution**" or "Model solution: ...".
_LABEL = re.compile(rf"[*_]*((?:{_KIND} )*solutions?)(?:[*_]*:|\.?[*_]+|\s*$)", re.I)
_TASK = re.compile(r"task\s+\d", re.I)
_HTML_TITLE = re.compile(r"<(summary|h[1-6])\b[^>]*>(.*?)</\1>", re.I | re.S)
_CODE_SPAN_OR_COMMENT = re.compile(
    r"(?<![`\\])(`+)(?!`)(?:(?!\n\s*\n).)+?(?<!`)\1(?!`)"
    r"|(?P<comment>^[ \t]*<!--(?:(?!-->).)*(?:-->[ \t]*\n|\Z)|<!--.*?-->)",
    re.S | re.M,
)
_BELOW_ANY_HEADING = 7
# Without spaces. Any test may say `return True`, and any lesson on classes `self.items = []`.
_SHORTEST, _SHORTEST_METHOD = 12, 40

Answers = dict[str, str]  # Each function's code, without comments and layout, and its name.


@dataclass(frozen=True)
class Spoiler:
    title: str
    lines: range  # Counted from 0.


@dataclass(frozen=True)
class _Heading:
    line: int
    level: int
    title: str


def spoilers(text: str, *, has_tasks: bool = False) -> list[Spoiler]:
    """Each section or fold whose title promises a solution. None of them overlaps another.

    "After you have tried" runs to the end of the page. With `has_tasks`, a task ends any section.
    """
    tokens, lines = parse(text), text.split("\n")
    found = [*_sections(tokens, len(lines), has_tasks), *_folds(tokens, lines)]
    outermost: list[Spoiler] = []
    for each in sorted(found, key=lambda each: (each.lines.start, -each.lines.stop)):
        if not outermost or each.lines.start >= outermost[-1].lines.stop:
            outermost.append(each)
        elif each.lines.stop > outermost[-1].lines.stop:
            last = outermost.pop()
            outermost.append(Spoiler(last.title, range(last.lines.start, each.lines.stop)))
    return outermost


def without_comments(text: str) -> str:
    """Without HTML comments, apart from those that are shown as code."""
    if "<!--" not in text:
        return text
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    masked = text
    for fence in (token.map for token in parse(text) if token.type == "fence" and token.map):
        start, end = starts[fence[0]], starts[fence[1]]
        masked = masked[:start] + re.sub(r"[^\n]", " ", masked[start:end]) + masked[end:]
    for found in reversed(list(_CODE_SPAN_OR_COMMENT.finditer(masked))):
        if found["comment"]:
            text = text[: found.start()] + text[found.end() :]
    return text


def solution_quoted(answers: Answers, text: str) -> str | None:
    """The name of a function or a program that the student has to write, and `text` has whole."""
    shown = _squeezed(text)
    return next((name for code, name in answers.items() if code in shown), None)


def secrets_from(kata: Kata) -> Answers:
    """What its files may not show: any unreleased answer, but no short one to another kata."""
    own = {} if kata in kata.course.released else answers_of(kata)
    return _long_secrets(kata.course) | own


@cache
def _long_secrets(course: Course) -> Answers:
    unreleased = (answers_of(kata) for kata in course if kata not in course.released)
    return {
        code: each[code] for each in unreleased for code in each if len(code) >= _SHORTEST_METHOD
    }


def answers_of(kata: Kata) -> Answers:
    given, answers = _squeezed(kata.starter.text), {}
    for solution in filter(None, (kata.solution, kata.another_way)):
        parts: dict[str, ast.FunctionDef | ast.Module] = {**solution.functions}
        if solution.nodes:
            parts[kata.filename] = solution.tree
        for name, node in parts.items():
            is_a_method = "." in name.removesuffix(".py")
            code, shortest = _body(solution, node), _SHORTEST_METHOD if is_a_method else _SHORTEST
            if len(code) >= shortest and code not in given and not name.startswith("_"):
                answers[code] = name
    return answers


def _sections(tokens: list[Token], end: int, has_tasks: bool) -> Iterator[Spoiler]:
    headings = list(_headings(tokens))
    tasks = [each for each in headings if each.level == 2 and _TASK.match(each.title)]
    for index, heading in enumerate(headings):
        is_the_pages_title = heading.level == 1 and heading.line == 0
        to_the_end = _AFTER_TRYING.match(heading.title)
        if heading in tasks or not (to_the_end or _TITLE.search(heading.title)):
            continue
        if is_the_pages_title and not (to_the_end or _LABEL.fullmatch(heading.title)):
            continue  # A kata may be about the solutions of an equation.
        ends = (
            later.line
            for later in headings[index + 1 :]
            if (later.level <= heading.level and not to_the_end) or (has_tasks and later in tasks)
        )
        yield Spoiler(heading.title, range(heading.line, next(ends, end)))


def _headings(tokens: list[Token]) -> Iterator[_Heading]:
    for index, token in enumerate(tokens):
        line = token.map[0] if token.map else 0
        if token.type == "heading_open":
            title = plain_text(tokens[index + 1]).partition(" {")[0]
            yield _Heading(line, int(token.tag[1]), title)
        elif token.type == "paragraph_open" and not token.level:
            if label := _LABEL.match(tokens[index + 1].content.partition("\n")[0]):
                yield _Heading(line, _BELOW_ANY_HEADING, label[1])
        elif token.type == "html_block":
            for tag, title in _html_titles(token.content):
                if tag != "summary":
                    yield _Heading(line, int(tag[1]), title)


def _folds(tokens: list[Token], lines: list[str]) -> Iterator[Spoiler]:
    for index, token in enumerate(tokens):
        if token.type == "note_open" and token.map:
            if _TITLE.search(title := plain_text(tokens[index + 2])):
                yield Spoiler(title, range(*token.map))
        elif token.type in ("html_block", "inline") and token.map and "<details" in token.content:
            block = range(token.map[0], _end_of_details(lines, token.map[0]))
            for tag, title in _html_titles("\n".join(lines[block.start : block.stop])):
                if tag == "summary" and _TITLE.search(title):
                    yield Spoiler(title, block)


def _html_titles(html: str) -> Iterator[tuple[str, str]]:
    for tag, title in _HTML_TITLE.findall(html):
        yield tag.lower(), " ".join(re.sub(r"<[^>]*>", "", title).split())


def _end_of_details(lines: list[str], start: int) -> int:
    depth = 0
    for number in range(start, len(lines)):
        depth += lines[number].count("<details") - lines[number].count("</details")
        if depth <= 0 and "</details" in lines[number]:
            return number + 1
    return len(lines)


def _body(source: Source, node: ast.FunctionDef | ast.Module) -> str:
    statements = node.body[1:] if ast.get_docstring(node) else node.body
    if not statements:
        return ""
    start, end = source.span(statements[0])[0], source.span(statements[-1])[1]
    return _squeezed(source.utf8[start:end].decode())


def _squeezed(code: str) -> str:
    """Without comments and layout."""
    return re.sub(r"#.*|\s", "", code)
