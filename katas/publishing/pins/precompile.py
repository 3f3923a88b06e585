"""Swap the modules that every visit imports for their bytecode. This runs under Pyodide.

A browser has no `__pycache__` from last time, so it would compile all of these on every page.
Bytecode is larger than source, so the rest stay as they are. precompile.mjs calls one of the last
two functions.
"""

import ast
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER

LIBRARIES = ["/scratch/tools/python_stdlib.zip", "/scratch/tools/pytest.zip"]
OURS = "/scratch/ours.zip"
BESIDES_PYTEST = (
    "_ast_unparse concurrent.futures.thread csv ctypes doctest encodings.utf_8_sig fractions "
    "pickle queue secrets statistics tomllib"
)
# Hundreds of languages and colours, and a terminal's prompt, apart from what pytest imports.
NEVER_USED = ("pygments/lexers/", "pygments/styles/", "pygments/formatters/", "_pyrepl/")
# A learner may ask `help` about these.
WITH_HELP = ("collections", "fractions", "json", "random", "reference_engine", "statistics")
NATIVE = (".so", ".pyd")  # Built for the machine that assembles the site, not for a browser.
HEADER = MAGIC_NUMBER + bytes(12)  # With no source beside it, there is no date to be checked.


def files_imported(*modules: str) -> set[str]:
    """Once these modules are, too. By their paths within a library."""
    for name in modules:
        import_module(name)
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return {file.partition(".zip/")[2] for file in files if file}


def without_docstrings(content: bytes) -> ast.Module:
    """`-OO` would drop the assertions too. A dataclass with an empty one is slow to make."""
    tree = ast.parse(content)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body[0].value.value = "..."  # type: ignore[attr-defined]
    return tree


def precompile(library: str, wanted: set[str], folder: str = "") -> None:
    with zipfile.ZipFile(library) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(library, "w") as archive:
        for name, content in files.items():
            if name in wanted:
                tree = without_docstrings(content) if not name.startswith(WITH_HELP) else content
                code = compile(tree, folder + name, "exec", dont_inherit=True)
                name, content = f"{name}c", HEADER + marshal.dumps(code)
            elif name.startswith(NEVER_USED) or name.endswith((*NATIVE, ".dist-info/RECORD")):
                continue
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def libraries() -> None:
    sys.path.append(LIBRARIES[1])
    import_module("pytest").main(["--version", "--version", "--capture=no", "-pno:faulthandler"])
    imported = files_imported(*BESIDES_PYTEST.split())
    for path in LIBRARIES:
        precompile(path, imported)


def our_modules() -> None:
    """docs/scripts/worker.js unpacks them into /course."""
    sys.path += [LIBRARIES[1], OURS]
    imported = files_imported("katas.browser.worker", "katas.browser.bench", "katas.suite.hands")
    precompile(OURS, imported, "/course/")
