"""A line that Python cannot read, in a beginner's words."""

import re
from keyword import iskeyword

from katas.pack.source import Source
from katas.verdict.data import Failure, Value

SPELLINGS = {"else if": "elif", "&&": "and", "||": "or", "===": "==", "=>": ">=", "=<": "<="}


def describe_syntax_error(error: SyntaxError, source: Source) -> Failure:
    place = source.place(error.lineno or 1, max((error.offset or 1) - 1, 0))
    advice = _advice(error, place.code.strip())
    if isinstance(error, IndentationError):
        place = source.place(place.line)
    problem = Value("problem", f"{type(error).__name__}: {error.msg}")
    return Failure(advice, values=(problem,), place=place)


def _advice(error: SyntaxError, code: str) -> str:
    if code.startswith((">>>", "```")):
        return "This line belongs to an example on a page, and is not part of the code. Delete it."
    if isinstance(error, TabError):
        return "This file indents with tabs in some places and spaces in others. Use spaces."
    if "expected an indented block" in error.msg:
        return (
            "After a line that ends in a colon, indent four more spaces. There must be at least "
            "one line of code there: a comment does not count, but `pass` does."
        )
    if isinstance(error, IndentationError):
        return (
            "The spaces at the start of this line do not fit the lines above it. After a line that "
            "ends in a colon, indent four more spaces. Lines of one block start in one column."
        )
    if "outside" in error.msg:
        return "This line belongs inside a function or a loop. Indent it to match the lines there."
    if "non-printable character" in error.msg:
        return (
            "This line has a character that you cannot see, as text copied from a page often does. "
            "Delete the line, spaces and all, and type it again."
        )
    if "invalid character" in error.msg:
        if any(quote in error.msg for quote in "“”‘’"):
            return "This line has curly quotes, as a word processor makes. Type straight ones."
        return "Python does not know this sign. Type the plain one from your keyboard in its place."
    outside_text = re.sub(r"""(["']).*?\1|#.*""", "", code)
    for theirs, ours in SPELLINGS.items():
        if theirs in outside_text:
            return f"Python writes `{theirs}` as `{ours}`."
    words = re.search(r"\b(?:print|input)\(\s*(\w+) +(\w+)", code)
    if words and not any(map(iskeyword, words.groups())):
        return "Words that are to be shown as they are need quotes around them."
    return (
        "Python cannot read this line. Look here and on the line before for a missing colon, "
        "comma, quote or bracket, or for `=` in place of `==`."
    )
