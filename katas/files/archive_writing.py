"""Writing a zip from files that are held in memory."""

import io
import stat
import zipfile
from collections.abc import Collection
from pathlib import Path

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
