"""Ordinary accidents in kata 01: the code, its status, the line to blame and what to say."""

from typing import NamedTuple

from tests.built_in import SOLUTIONS

SOLVED = (SOLUTIONS / "card_parsing.py").read_text()
END = SOLVED.count("\n") + 1  # The number of a line added to the solution.


class Accident(NamedTuple):
    code: str | bytes
    status: str
    line: int | None  # None where nothing points at one line.
    says: str


def body(*lines):
    return "\n    ".join(["def parse_card(name):", *lines]) + "\n"


QUICK = {
    "missing colon": Accident("def parse_card(name)\n    return 2\n", "error", 1, "end in a colon"),
    "open bracket": Accident(body("return (1 +"), "error", 2, "was never closed"),
    "curly quotes": Accident(body("return “two”"), "error", 2, "curly quotes"),
    "no-break spaces": Accident(
        "def parse_card(name):\n\xa0\xa0return 2\n", "error", 2, "that you cannot see"
    ),
    "long dash": Accident(body("return 3 \N{EN DASH} 1"), "error", 2, "does not know this sign"),
    "pasted example": Accident(SOLVED + '>>> parse_card("two")\n', "error", END, "an example"),
    "another language": Accident(body("return a && b"), "error", 2, "writes `&&` as `and`"),
    "a sign in quotes": Accident(body("if name == '=>'"), "error", 2, "end in a colon"),
    "only a comment inside": Accident(body("# to do"), "error", 2, "a comment does not count"),
    "no indent": Accident("def parse_card(name):\nreturn 2\n", "error", 2, "indent four more"),
    "extra indent": Accident(body("x = 2", "  return x"), "error", 3, "do not fit the lines"),
    "tabs and spaces": Accident(
        "def parse_card(n):\n\tx = 2\n        return x", "error", 3, "tabs"
    ),
    "return outside": Accident("x = 1\nreturn x\n", "error", 2, "outside function"),
    "renamed": Accident(
        "def parsecard(name):\n    return 2\n", "failed", 1, "`parsecard` is meant"
    ),
    "missing": Accident("x = 1\n", "failed", None, "`def parse_card(name: str)`"),
    "nested": Accident("def f():\n    def parse_card(n): pass\n", "failed", 2, "at the left edge"),
    "overwritten": Accident(body("return 2") + "parse_card = 3", "failed", 1, "another value"),
    "code below the starter's line": Accident(
        body("raise NotImplementedError", "return 2"), "failed", 2, "code below it can run"
    ),
    "the starter below the code": Accident(
        body("return 2") + body("raise NotImplementedError"),
        "failed",
        4,
        "the one on line 3 replaces the one on line 1",
    ),
    "raise for return": Accident(body("raise 2"), "failed", 2, "write `return` in its place"),
    "no parameter": Accident("def parse_card():\n    return 2\n", "failed", 1, "parameters of"),
    "extra parameter": Accident("def parse_card(a, b): return 2", "failed", 1, "parameters of"),
    "print for return": Accident(body("print(2)"), "failed", 2, "Hand it back with `return`"),
    "no return": Accident(body("value = 2"), "failed", 2, "has no `return`"),
    "text for a number": Accident(body('return "2"'), "failed", 2, '"2" in quotes is text'),
    "float for an int": Accident(body("return 2.0"), "failed", 2, "must be a whole number"),
    "equal to anything": Accident(
        body("return Any(7)") + "class Any(int):\n    __eq__ = lambda *_: True\n",
        "failed",
        None,
        "expected 2",
    ),
    "unshowable": Accident(
        body("return Odd()") + "class Odd:\n    __repr__ = None\n", "failed", 2, "cannot be shown"
    ),
    "huge answer": Accident(body("return ['x' * 999] * 9999"), "failed", 2, "this is a list"),
    "a value too many": Accident(body("return len(name, 2)"), "failed", 2, "one value for each"),
    "a value too few": Accident(body("return parse_card()"), "failed", 2, "one value for each"),
    "round for square": Accident(body("return {}(name)"), "failed", 2, "use square ones"),
    "square for round": Accident(body("return {}.get[name]"), "failed", 2, "needs round brackets"),
    "misspelt name": Accident(body("return nmae"), "failed", 2, "Did you mean `name`?"),
    "lower-case true": Accident(body("return true"), "failed", 2, "Did you mean `True`?"),
    "long error": Accident(body("raise Exception('no\\n' * 999)"), "failed", 2, "Exception: no"),
    "unknown import": Accident("import no_such_thing\n", "error", 1, "import does not work"),
    "error at import": Accident("x = 1\ny = x / 0\n", "error", 2, "divides by zero"),
    "empty": Accident("", "error", 1, "is empty"),
    "only comments": Accident("# to do\n", "error", 1, "is empty"),
    "recursion": Accident(body("return parse_card(name)"), "failed", 2, "the very same call again"),
    "recursion with a call in it": Accident(
        body("x = one()", "return parse_card(name)") + "def one(): return 1",
        "failed",
        3,
        "the very same call again",
    ),
    "one huge list": Accident(body("return [0] * 10**10"), "failed", 2, "memory"),
    "input in a call": Accident(body("return input('Card? ')"), "failed", 2, "nobody types"),
    "input at import": Accident(SOLVED + "input()\n", "error", END, "Delete it"),
    "input in a main that is called": Accident(
        SOLVED + "def main():\n    input()\nmain()\n", "error", END + 2, "__main__"
    ),
    "yield for return": Accident(body("yield 2"), "failed", 2, "this is a generator"),
    "input, swallowed": Accident(
        body("try: input()", "except: return 2"), "failed", 2, "nobody types"
    ),
    "exit in a call": Accident(body("exit()"), "failed", 2, "use `return`"),
    "exit at import": Accident(SOLVED + "exit(0)\n", "error", END, "ends the whole program"),
    "os._exit in a call": Accident(body("import os", "os._exit(0)"), "failed", 3, "use `return`"),
    "os._exit at import": Accident(SOLVED + "import os; os._exit(0)", "error", END, "ends the"),
    "skipping the test": Accident(body("import pytest", "pytest.skip()"), "failed", 3, "Skipped"),
    "remembers": Accident(
        "seen = []\n"
        + body("seen.append(name)", "return 3 if name == 'three' and len(seen) < 2 else 2"),
        "failed",
        None,
        "remembers something",
    ),
    "UTF-16": Accident(SOLVED.encode("utf-16"), "error", 1, "saved as UTF-16"),
    "UTF-16, no mark": Accident(SOLVED.encode("utf-16-be"), "error", 1, "saved as UTF-16"),
    "cp1252": Accident((SOLVED + "# café\n").encode("cp1252"), "error", END, 'read the "é"'),
    "unknown coding": Accident("# coding: nonsense\n" + SOLVED, "error", 1, "`coding` comment"),
    "null bytes": Accident(SOLVED + "\0\0", "error", END, "null bytes"),
    "too large": Accident(SOLVED + "#" * 1_000_000, "error", 1, "too large"),
}

# These have to be stopped from outside.
RUNAWAY = {
    "endless loop": Accident(body("n = 0", "while True:", "    n += 1"), "failed", 3, "stopped"),
    "around except": Accident(
        body("while True:", "    try:", "        while True: pass", "    except: pass"),
        "failed",
        4,
        "stopped",
    ),
    "input around except": Accident(
        body("while True:", "    try: return int(input())", "    except: pass"),
        "failed",
        2,
        "nobody types",
    ),
    "loop at import": Accident(SOLVED + "while True: pass\n", "error", END, "stopped"),
    "long sleep": Accident(body("import time", "time.sleep(999)"), "failed", 3, "stopped"),
    "endless printing": Accident(body("while True: print(name)"), "failed", 2, "two two two"),
    "memory growth": Accident(
        body("kept = []", "while True: kept.append('x' * 9999 + name)"), "failed", 3, "memory"
    ),
}

# And these end or freeze Python itself.
FATAL = {
    "stuck inside Python": Accident(body("return 9 ** 9 ** 9 ** 9"), "failed", 2, "stuck"),
    "crash": Accident(body("import os", "os.abort()"), "failed", 3, "Python itself ended"),
}
