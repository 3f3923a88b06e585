"""This project's own files and a pack's libraries, for a Python that has not installed them."""

from collections.abc import Iterable
from importlib.metadata import distribution

from packaging.requirements import Requirement

from katas.files.archive_writing import Files, files_in
from katas.files.locations import COURSE, ENGINE, PACKAGE
from katas.pack.course import built_in_course


def package_files() -> Files:
    """Our two packages and the worked solutions as a wheel has them, without the site's pages."""
    files = files_in(PACKAGE, "katas") | files_in(ENGINE, "reference_engine")
    files |= files_in(built_in_course().solutions or COURSE / "solutions", "katas/course/solutions")
    return {name: data for name, data in files.items() if not name.startswith("katas/_bundled/")}


def library_files(requirements: Iterable[str], under: str) -> Files:
    """These libraries as they are installed here, with those that they need."""
    files: Files = {}
    for library in (distribution(Requirement(each).name) for each in requirements):
        for file in library.files or ():
            if file.suffix != ".pyc" and ".." not in file.parts:
                files[f"{under}/{file.as_posix()}"] = file.read_binary()
        needs = map(Requirement, library.requires or ())
        files |= library_files(
            (need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})),
            under,
        )
    return files


def has_compiled_parts(files: Files) -> bool:
    """Those cannot run in WebAssembly."""
    return any(path.endswith((".so", ".pyd")) for path in files)
