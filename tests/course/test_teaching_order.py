"""A task gives the signatures that it asks for, and no Python is used before a page names it."""

import ast
import builtins
import keyword
import re
import sys
import tokenize
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = sorted((ROOT / "katas" / "course").glob("[0-9][0-9]*_*"), key=lambda f: f.name.split("_"))
MAIN = [folder for folder in FOLDERS if folder.name[2] == "_"]
METHODS = {name for kind in (str, list, dict) for name in dir(kind) if not name.startswith("_")}
METHODS -= {"join"}  # The table has a method of that name.


def from_kata(number):
    return pytest.mark.parametrize("folder", MAIN[number - 1 :], ids=lambda folder: folder.name)


def words_explained(folder, *, after_solving):
    """The words in code font in the sentences of this walkthrough and the earlier ones."""
    pages = [each / "walkthrough.md" for each in FOLDERS[: FOLDERS.index(folder) + 1]]
    texts = [page.read_text("utf-8") for page in pages]
    # A reader may never unfold a solution, so a later kata cannot rely on what is said there.
    taught = [text.partition("## After you have tried")[0] for text in texts]
    text = "\n".join([*taught, texts[-1] if after_solving else ""])
    sentences = re.sub(r"(?ms)^ *```\w.*?^ *```$", "", text)
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", sentences))))


def python_used(file):
    """A file's keywords, built-in functions, common methods and names from the standard library."""
    with tokenize.open(file) as lines:
        used = {t.string for t in tokenize.generate_tokens(lines.readline)} & set(keyword.kwlist)
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.Call(func=ast.Name(id=name)) if hasattr(builtins, name):
                used.add(name)
            case ast.Call(func=ast.Attribute(attr=name)) if name in METHODS:
                used.add(name)
            case ast.ImportFrom(module=module) if module.split(".")[0] in sys.stdlib_module_names:
                used |= {alias.name for alias in node.names}
            case ast.Import():
                used |= {alias.name for alias in node.names}
    return used


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_starter_and_the_worked_solution_use_only_what_has_been_taught(folder):
    solution = ROOT / "solutions" / f"{folder.name.partition('_')[2]}.py"
    used = python_used(folder / "starter.py") | python_used(solution)
    assert used - words_explained(folder, after_solving=False) == set()


@from_kata(1)
def test_whatever_is_new_in_the_other_solution_is_explained_beside_it(folder):
    used = python_used(folder / "another_way.py")
    assert used - words_explained(folder, after_solving=True) == set()


@from_kata(6)
def test_the_tasks_give_the_signature_of_every_function_to_be_written(folder):
    tasks = " ".join((folder / "task.md").read_text("utf-8").split())
    for node in ast.walk(ast.parse((folder / "starter.py").read_bytes())):
        if isinstance(node, ast.FunctionDef) and "NotImplementedError" in ast.unparse(node):
            parameters = ast.unparse(node.args).replace("=", " = ")
            assert f"`{node.name}({parameters}) -> {ast.unparse(node.returns)}`" in tasks
