"""A line that Python cannot read, in a beginner's words.

Python's own message often knows the cause. Where it says only "invalid syntax", the usual slips
are put right one at a time, and a slip is named if Python can read the line without it.
"""

import ast
import re
import warnings
from collections.abc import Iterator
from difflib import get_close_matches
from keyword import kwlist

from katas.pack.source import Source
from katas.verdict.data import Failure, Value

UNKNOWN_CAUSE = (
    "Python cannot read this line. Look at the place that `^` marks, and just before it, for "
    "something that is missing or that does not belong."
)
KEYWORD = f"(?:{'|'.join(kwlist)})"
VAGUE = ("invalid syntax", "expected ':'", "expected '('", "cannot assign")
NO_IF = (
    r"This `\1` has no `if` to belong to. It must start in the same column as its `if`, and every "
    "line between the two must be indented further."
)
SPELLINGS = {
    "elif": ["else if"],
    "def": ["function"],
    "and": ["&&"],
    "or": ["||"],
    "==": ["===", "= ="],
    "!=": ["=!", "<>", "!==", "! =", "not ==", "not ="],
    ">=": ["=>", "> ="],
    "<=": ["=<", "< ="],
    "+= 1": ["++"],
    "-= 1": ["--"],
    "in": ["is in"],
    "not in": ["is not in"],
    "not": ["!"],
    "#": ["//"],
}
# A slip, what to put in its place, and what to say if that works. `\1` is the slip's first group.
SLIPS = (
    (
        r"^((?:if|elif|while|return|assert) .*?[^=!<>+*/%:-])=(?!=)",
        r"\1==",
        "One `=` gives a variable a value. To ask whether two values are equal, write `==`.",
    ),
    (
        r"^else\b *[^: ]+.*:",
        "else:",
        "`else` takes no condition: it is for everything that is left. To ask another question, "
        "write `elif`.",
    ),
    (r"^elif *:", "else:", "`elif` needs a condition. For everything that is left, write `else:`."),
    (
        r"\b(and|or) *([<>]=?|[=!]=)",
        r"\1 x \2",
        r"Each side of `\1` needs a whole comparison. Write the value again in front of `\2`.",
    ),
    (r"^(else)\b", "if x", NO_IF),
    (r"^(elif)\b", "if", NO_IF),
    (
        r" *(\{|\bthen\b|\bdo\b) *:?$",
        ":",
        r"Python has no `\1` here. End the line with a colon, and indent the lines that follow.",
    ),
    (
        rf"^({KEYWORD}) *=(?!=)",
        "x =",
        r"`\1` is one of Python's own words, so it cannot be a variable's name. Choose another.",
    ),
    (
        rf"^(def +)?(?!{KEYWORD} )(\w+ +\w+)( *[=(])(?!=)",
        r"\1x\3",
        r"`\2` is two words, and a name must be one. Leave one out, or join them with `_`.",
    ),
    (
        r"\b(print|input)\( *[A-Za-z][\w ,.!?:]*\)",
        r"\1()",
        "Words that are to be shown as they are need quotes around them.",
    ),
    (r":$", "", "Only a line that begins a block, such as an `if` or a `def`, ends in a colon."),
    (r"([-+*/%=<>]+|\b(?:and|or|not|in))(:?)$", r"\1 x\2", r"A value is missing after `\1`."),
)
# These are looked for in Python's message, and the first that is found is used.
MESSAGES = {
    "use of tabs": "This file indents with tabs in some places and spaces in others. Use spaces.",
    "expected an indented block": (
        "After a line that ends in a colon, indent four more spaces. There must be at least one "
        "line of code there: a comment does not count, but `pass` does."
    ),
    "indent": (
        "The spaces at the start of this line do not fit the lines above it. After a line that "
        "ends in a colon, indent four more spaces. Lines of one block start in one column."
    ),
    "'(break|continue)'.* loop": r"`\1` works only inside a loop. Is this line indented into one?",
    "'(return|yield)' outside": (
        r"`\1` works only inside a function. Indent this line to match the function's other lines."
    ),
    "non-printable character": (
        "This line has a character that you cannot see, as text copied from a page often does. "
        "Delete the line, spaces and all, and type it again."
    ),
    "invalid character '[“”‘’]": (
        "This line has curly quotes, as a word processor makes. Type straight ones."
    ),
    "invalid character": (
        "Python does not know this sign. Type the plain one from your keyboard in its place."
    ),
    "expected ':'": "A line that begins a block must end in a colon, `:`.",
    "'(.)' was never closed": r"The `\1` that is marked has no closing bracket.",
    "unmatched '(.)'": r"The `\1` that is marked has no opening bracket.",
    "closing parenthesis '(.)' .* '(.)'": (
        r"The `\1` that is marked comes while a `\2` is still open. Each bracket needs a partner "
        "of its own kind."
    ),
    "unterminated triple": "The three quotes that are marked need three more to end the text.",
    "unterminated": (
        "The quote that is marked begins some text, and no quote of the same kind ends it on this "
        "line. Text with an apostrophe in it goes in double quotes."
    ),
    "Missing parentheses": 'What `print` is to show goes in round brackets: `print("hello")`.',
    "forgot a comma": (
        "Two values stand side by side here, with nothing between them. Is a comma missing, or a "
        "sign such as `+`?"
    ),
    "invalid decimal literal": (
        "A number runs straight into a name here. A name cannot start with a digit, and "
        "multiplying needs a `*`."
    ),
    "leading zeros": "A whole number cannot start with 0. Leave the 0 out, or make it text.",
    "cannot assign to": (
        "The left of `=` must be the variable that gets the value, and the value goes on the "
        "right. To ask whether two values are equal, write `==`."
    ),
    "positional argument follows": "In a call, the values with a `name=` must come last.",
    "expected 'else'": "An `if` inside a value needs its `else`, as in `a if condition else b`.",
    "expected 'except'": "A `try` needs an `except` after its block, in the same column.",
    "f-string": "In an f-string, each `{` needs its `}`, with a name or a value between the two.",
    "unicodeescape": r"A backslash in text begins a code. For a plain one, write two: `\\\\`.",
}
FORMS = {
    "for": "A `for` line has this form: `for item in items:`.",
    "def": "A `def` line has a name for each parameter, like this: `def area(width, height):`.",
}


def describe_syntax_error(error: SyntaxError, source: Source) -> Failure:
    column = None if isinstance(error, IndentationError) else max((error.offset or 1) - 1, 0)
    place = source.place(error.lineno or 1, column)
    problem = Value("problem", f"{type(error).__name__}: {error.msg}")
    return Failure(advice(error, source.lines), values=(problem,), place=place)


def advice(error: SyntaxError, lines: list[str]) -> str:
    number = error.lineno or 1
    line = "".join(lines[number - 1 : number])
    code = line.strip()
    if code.startswith((">>>", "```")):
        return "This line belongs to an example on a page, and is not part of the code. Delete it."
    if error.msg.startswith(VAGUE) and not _reads_past(number, lines):
        for repaired, says in _repairs(code):
            changed = [*lines[: number - 1], line.replace(code, repaired), *lines[number:]]
            if _reads_past(number, changed):
                return says
    for pattern, says in MESSAGES.items():
        if found := re.search(pattern, error.msg):
            return found.expand(says)
    return FORMS.get(code.partition(" ")[0], UNKNOWN_CAUSE)


def _repairs(code: str) -> Iterator[tuple[str, str]]:
    """The line with one kind of slip put right wherever it comes, and what to say of that slip."""
    for ours, spellings in SPELLINGS.items():
        for theirs in spellings:
            if theirs in code and (ours != "#" or code.startswith(theirs)):
                says = f"Python writes `{theirs}` as `{ours}`."
                yield code.replace(theirs, f" {ours} ").strip(), says
    for word in re.findall(r"^[A-Za-z]+|\b[A-Z]+[a-z]*\b", code):
        for keyword in get_close_matches(word.lower(), kwlist, cutoff=0.7):
            says = f"Python does not know `{word}`. Did you mean `{keyword}`?"
            yield re.sub(rf"\b{word}\b", keyword, code), says
    for slip, repair, says in SLIPS:
        if found := re.search(slip, code):
            repaired = re.sub(slip, repair, code)
            yield repaired, found.expand(says)
            yield re.sub(slip, repair, repaired), found.expand(says)


def _reads_past(number: int, lines: list[str]) -> bool:
    """Whether Python gets past this line, and the lines after it still fit under it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(lines))
    except SyntaxError as error:
        return (error.lineno or 0) > number and not isinstance(error, IndentationError)
    return True
