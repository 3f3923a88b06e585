"""Other people's packages: Pyodide, pytest, CodeMirror and fflate, at the versions in `pins/`.

They are assembled once into a cache, in a folder named after the pins, so a change of pins can
never be served an old copy. No package's install script is run.
"""

import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from katas.files.archive_writing import Files, files_in, zip_bytes
from katas.files.errors import UsageError
from katas.files.programs import run_quietly

PINS = Path(__file__).with_name("pins")

PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"
PYODIDE_NOTICE = """\
Pyodide is under the Mozilla Public License 2.0, and the Python inside it is under the Python
Software Foundation License. Its source is at https://github.com/pyodide/pyodide. The licences of
pytest and the packages that it needs are inside pytest.zip. Those of the scripts follow.
"""


def digest(files: Files) -> str:
    """A short name that changes with any of the files, so that no cache can serve old ones."""
    return sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]


def usual_cache() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("blackjack-katas", appauthor=False)


def assembled_tools(cache: Path, say: Callable[[str], None]) -> Path:
    """The folder of tools for the site to serve, fetched first if the cache does not have it."""
    recipe = files_in(PINS) | {"recipe": Path(__file__).read_bytes()}
    folder = cache / f"tools-{digest(recipe)}"
    if not folder.is_dir():
        say(f"Fetching Python and the editor into {cache}. This is needed only once.")
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as scratch:
            assembled = _assemble(Path(scratch).resolve())
            with suppress(OSError):  # Another build got there first, with the same files.
                assembled.rename(folder)
    return folder


def as_bytecode(modules: Files, tools: Path) -> Files:
    """Our own modules, with those that a verdict needs compiled by the Python in `tools`."""
    cached = tools.with_name(f"bytecode-{digest(modules | {tools.name: b''})}.zip")
    if not cached.exists():
        with TemporaryDirectory(dir=tools.parent) as name:
            scratch = Path(name).resolve()
            shutil.copytree(PINS, scratch, dirs_exist_ok=True)
            shutil.copytree(tools, scratch / "tools")
            (scratch / "ours.zip").write_bytes(zip_bytes(modules))
            _run(scratch, _program("node"), "precompile.mjs", "our_modules")
            (scratch / "ours.zip").replace(cached)
    with ZipFile(cached) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise UsageError(
        "Assembling the site needs Node.js 18 or newer, with npm. Install it and try again. "
        "`kata docs` shows the walkthroughs without it."
    )


def _assemble(scratch: Path) -> Path:
    node, npm = _program("node"), _program("npm")
    tools, modules = scratch / "tools", scratch / "node_modules"
    shutil.copytree(PINS, scratch, dirs_exist_ok=True)
    _run(scratch, npm, "install", "--ignore-scripts", "--no-package-lock", "--no-audit")
    bundling = ["--bundle", "--minify", "--format=esm", "--outdir=tools"]
    _run(scratch, npm, "exec", "--no", "--", "esbuild", "codemirror.js", "zip.js", *bundling)
    for name in PYODIDE_FILES.split():
        # Some hosts do not know that .mjs is JavaScript, and then a browser refuses to run it.
        shutil.copyfile(modules / "pyodide" / name, tools / name.replace(".mjs", ".js"))

    _run(scratch, *_installer(), "--no-deps", "--target", "python", "-r", "requirements.txt")
    wheels = files_in(scratch / "python")
    packages = {name: content for name, content in wheels.items() if not name.startswith("bin/")}
    (tools / "pytest.zip").write_bytes(zip_bytes(packages))
    _run(scratch, node, "precompile.mjs", "libraries")

    licences = sorted([*modules.glob("*/LICENSE"), *modules.glob("@*/*/LICENSE")])
    notices = (f"{f.parent.relative_to(modules)}\n\n{f.read_text('utf-8')}" for f in licences)
    (tools / "LICENCES.txt").write_text("\n\n".join([PYODIDE_NOTICE, *notices]), "utf-8")
    return tools


def _installer() -> list[str]:
    """An environment that uv made has no pip."""
    if not find_spec("pip") and (uv := shutil.which("uv")):
        return [uv, "pip", "install", "--python", sys.executable, "--only-binary=:all:"]
    return [sys.executable, "-m", "pip", "install", "--no-compile", "--only-binary=:all:"]


def _run(folder: Path, *command: str) -> None:
    run_quietly(command, folder, f"`{' '.join(command)}` failed. Is this machine online?")
