"""Swap the modules that every visit imports for their bytecode. This runs under Pyodide.

A browser has no `__pycache__` from last time, so it would compile all of these on every page.
Bytecode is larger than source, so the rest stay as they are.
"""

import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER

LIBRARIES = ["/scratch/tools/python_stdlib.zip", "/scratch/tools/pytest.zip"]
BESIDES_PYTEST = ["csv", "ctypes", "fractions", "queue", "secrets", "statistics", "tomllib"]
NEVER_USED = "pygments/lexers/"  # Hundreds of languages, apart from those that pytest imports.
NATIVE = (".so", ".pyd")  # Built for the machine that assembles the site, not for a browser.
HEADER = MAGIC_NUMBER + bytes(12)  # With no source beside it, there is no date to be checked.


def files_imported() -> set[str]:
    """By their paths within a library."""
    sys.path.append(LIBRARIES[1])
    import_module("pytest").main(["--version", "--version", "--capture=no", "-pno:faulthandler"])
    for name in BESIDES_PYTEST:
        import_module(name)
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return {file.partition(".zip/")[2] for file in files if file}


def precompile(library: str, wanted: set[str]) -> None:
    with zipfile.ZipFile(library) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(library, "w") as archive:
        for name, content in files.items():
            if name in wanted:
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", HEADER + marshal.dumps(code)
            elif name.startswith(NEVER_USED) or name.endswith(NATIVE):
                continue
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    imported = files_imported()
    for path in LIBRARIES:
        precompile(path, imported)
