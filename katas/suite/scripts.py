"""A case that takes several lines, such as dealing from a stacked shoe and then making moves.

The lines that run are the lines that the learner is shown, with the case's values written in.
"""

import ast
import re
import textwrap
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any

from katas.suite.cases import Arguments, Function, MissingError
from katas.verdict.values import literal

MOST_LINES = 12  # With more, a verdict has no room to say what is wrong.

_PLACEHOLDER = re.compile(r"\$(\w+)")


def script(text: str, **defaults: object) -> "Script":
    """Lines of Python, imports first, whose last line is the value that a rule looks at.

    Each `$name` is a parameter. They go in order of appearance, and then those with defaults.

    >>> total = script('''
    ...     from hand_values import hand_value
    ...     hand_value($cards + $more)[0]
    ... ''', more=[])
    >>> print(total.source((["ace"],)))
    from hand_values import hand_value
    hand_value(["ace"] + [])[0]
    """
    # Python's prompt needs a blank line to see that an indented block has ended.
    text = textwrap.dedent(text).strip()
    text = re.sub(r"(?m)^( +.*\n)(?=(?!else\b|elif\b|except\b|finally\b)\S)", r"\1\n", text)
    used = _PLACEHOLDER.findall(text)
    body = ast.parse(_PLACEHOLDER.sub(r"given_\1", text)).body
    imports = [node for node in body if isinstance(node, ast.ImportFrom)]
    if not imports or not isinstance(body[-1], ast.Expr):
        raise ValueError(f"A script has a `from ... import`, and ends in a value:\n{text}")
    if len(used) != len(set(used)) or defaults.keys() - used:
        raise ValueError(f"A script uses each of its placeholders exactly once:\n{text}")
    if len(text.splitlines()) > MOST_LINES:
        raise ValueError(f"A script has at most {MOST_LINES} lines, blank ones included:\n{text}")
    return Script(
        imports[-1].names[-1].name,
        text,
        (*(name for name in used if name not in defaults), *defaults),
        tuple(defaults.values()),
        tuple((node.module, alias.name) for node in imports for alias in node.names),
    )


@dataclass(frozen=True, eq=False)
class Script(Function):
    """Its `name` is the last one that it imports."""

    is_script = True
    text: str
    parameters: tuple[str, ...]
    defaults: Arguments
    imported: tuple[tuple[str | None, str], ...]  # Modules, and a name taken from each.

    def bind(self, module: ModuleType) -> Callable[..., object]:
        for home, name in self.imported:
            if home == module.__name__ and name not in vars(module):
                raise MissingError(name)
        return self._run

    def prepare(self) -> object:
        """Compile it now, so that no fork has to."""
        return self._compiled

    def source(self, arguments: Arguments) -> str:
        values = dict(zip(self.parameters, arguments + self._left_out(arguments), strict=True))
        return _as_people_write_it(self.text, values)

    def _left_out(self, arguments: Arguments) -> Arguments:
        return self.defaults[len(self.defaults) + len(arguments) - len(self.parameters) :]

    def _run(self, *arguments: object) -> object:
        # A script may keep and change a dict, which the runner would hold against a function.
        given = [deepcopy(value) if type(value) is dict else value for value in arguments]
        return self._compiled(*given, *map(deepcopy, self._left_out(arguments)))

    @cached_property
    def _compiled(self) -> Callable[..., object]:
        """The lines as the body of a function, whose imports find whichever code is being run."""
        *steps, last = ast.parse(_PLACEHOLDER.sub(r"given_\1", self.text)).body
        header = f"def case({', '.join(f'given_{name}' for name in self.parameters)}):\n"
        body = "\n".join([*map(ast.unparse, steps), f"return ({ast.unparse(last)})"])
        namespace: dict[str, Any] = {"__file__": "<case>", "__source__": "<case>"}
        exec(compile(header + textwrap.indent(body, "    "), "<case>", "exec"), namespace)
        compiled: Callable[..., object] = namespace["case"]
        return compiled


def _as_people_write_it(text: str, values: dict[str, Any]) -> str:
    """Fill a script in, leaving out the machinery that only its placeholders needed."""

    def spread(match: re.Match[str]) -> str:
        comma, stars, value = match[1] or "", match[2], values[match[3]]
        if stars == "**":
            parts = [f"{key}={literal(part)}" for key, part in value.items()]
        else:
            parts = [literal(part) for part in value]
        return f"{comma}{', '.join(parts)}" if parts else ""

    def attribute(match: re.Match[str]) -> str:
        return f"{match[1]}.{values[match[2]]}"

    def loop(match: re.Match[str]) -> str:
        return match[0] if values[match[1]] else ""

    text = re.sub(r"(?m)^for \w+ in \$(\w+):\n(?: +.*\n)+\n", loop, text)
    text = re.sub(r"getattr\(([\w.()]+), \$(\w+)\)", attribute, text)
    text = re.sub(r"(?:(, )|(?<=\())(\*\*?)\$(\w+)(?=\))", spread, text)
    return _PLACEHOLDER.sub(lambda match: literal(values[match[1]]), text)
