"""Finding where a learner's code uses something that its suite forbids."""

import ast
from collections.abc import Iterator

from katas.pack.program import Program
from katas.pack.source import Source
from katas.verdict.data import Cause, Failure

KEYWORDS = {ast.For: "for", ast.comprehension: "for", ast.While: "while", ast.Lambda: "lambda"}
ADVICE = "This kata is to be solved without `{}`, so no rule counts yet. Do that part yourself."


def forbidden_use(program: Program, names: list[str], *, runs_main: bool) -> Failure | None:
    """The first one, in the kata's file or a helper. `runs_main` if the file runs as a program."""
    modules = [
        program.kata.name,
        *(n for n in program.contents if not program.kata.course.named(n)),
    ]
    for source in filter(None, map(program.folder.source, modules)) if names else ():
        unrun = set() if runs_main else _under_main(source)
        uses = [(line, n) for line, n in _uses(source) if n in names and line not in unrun]
        if uses and source.path.name not in program.kata.files:
            line, name = min(uses)
            failure = Failure(ADVICE.format(name), Cause.FORBIDDEN, place=source.place(line))
            return failure.with_certain_place()
    return None


def _uses(source: Source) -> Iterator[tuple[int, str]]:
    """Each name that is taken from elsewhere. A variable called `sum` is the learner's own."""
    own = set()
    for scope in source.nodes_of(ast.Module | ast.FunctionDef):
        inside = [node for node in ast.walk(scope) if isinstance(node, ast.Name | ast.arg)]
        given = {
            node.arg: 0 for node in inside if isinstance(node, ast.arg) and scope is not source.tree
        }
        for statement in scope.body if scope is source.tree else [scope]:
            stored = (n for n in ast.walk(statement) if isinstance(getattr(n, "ctx", 0), ast.Store))
            if isinstance(statement, ast.FunctionDef | ast.ClassDef) and scope is source.tree:
                given[statement.name] = 0
            else:
                for each in (node for node in stored if isinstance(node, ast.Name)):
                    given[each.id] = min(each.lineno, given.get(each.id, each.lineno))
        own |= {n for n in inside if isinstance(n, ast.Name) and n.lineno > given.get(n.id, 10**9)}
    methods = {name.rpartition(".")[2] for name in source.functions if "." in name}
    for node in source.nodes:
        match node:
            case ast.Name(name, ast.Load()) if node not in own:
                yield node.lineno, name
            case ast.Attribute(owner, name) if name not in methods or ast.unparse(owner) != "self":
                yield from ((node.lineno, text) for text in (name, ast.unparse(node)))
            case ast.alias(name) | ast.ImportFrom(str(name)):
                yield from ((node.lineno, part) for part in name.split("."))
            case ast.Call(ast.Name("getattr" | "__import__"), [*_, ast.Constant(str(name))]):
                yield node.lineno, name
            case ast.comprehension(target):
                yield target.lineno, "for"
            case ast.For() | ast.While() | ast.Lambda():
                yield node.lineno, KEYWORDS[type(node)]


def _under_main(source: Source) -> set[int]:
    guards = [n for n in source.nodes_of(ast.If) if ast.unparse(n.test) == "__name__ == '__main__'"]
    return {line for n in guards for line in range(n.lineno, n.body[-1].end_lineno + 1)}
