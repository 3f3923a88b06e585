"""A worked solution as if only its first few tasks had been written."""

import ast

from katas.pack.course import Kata

# The finished code of an early task may well call a later one. Only a test may not.
UNWRITTEN = (
    'if __import__("sys")._getframe(1).f_globals is not globals(): raise NotImplementedError'
)


def written_up_to(kata: Kata, task: int) -> bytes | None:
    """Each function of a later task refuses a call from a test. None if there is no such one."""
    assert kata.solution
    lines, functions = list(kata.solution.lines), kata.solution.functions
    later = [functions[name] for name in functions if (kata.task_of(name) or 0) > task]
    for function in later:
        first = function.body[0]
        if first.lineno > function.lineno and not isinstance(first, ast.FunctionDef):
            margin = kata.solution.margin(first.lineno)
            lines[first.lineno - 1] = f"{margin}{UNWRITTEN}\n{lines[first.lineno - 1]}"
    return "\n".join(lines).encode() if later else None
