"""Writing a zip from files that are held in memory."""

import io
import stat
import zipfile
from collections.abc import Collection
from pathlib import Path

from katas.locations import COURSE, ENGINE, PACKAGE
from katas.pack.course import built_in_course

Files = dict[str, bytes]  # By their paths, with forward slashes.


def files_in(folder: Path, under: str = "") -> Files:
    """Every file below a folder, apart from cached bytecode and hidden files."""
    found = {file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}
    return {
        (under / name).as_posix(): file.read_bytes()
        for name, file in found.items()
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts)
    }


def zip_bytes(files: Files, executable: Collection[str] = ()) -> bytes:
    """The zip has no dates, so the same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, without which the permissions are not read.
            member.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def package_files() -> Files:
    """Our two packages and the worked solutions as a wheel has them, without the site's pages."""
    files = files_in(PACKAGE, "katas") | files_in(ENGINE, "reference_engine")
    files |= files_in(built_in_course().solutions or COURSE / "solutions", "katas/course/solutions")
    return {name: data for name, data in files.items() if not name.startswith("katas/_bundled/")}
