"""Files held in memory, by their paths, on their way into the site."""

import zipfile
from hashlib import sha256
from pathlib import Path

Files = dict[str, bytes]


def files_in(folder: Path, under: str = "") -> Files:
    """Every file below a folder, apart from cached bytecode and hidden files."""
    found = {file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}
    return {
        (under / name).as_posix(): file.read_bytes()
        for name, file in found.items()
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts)
    }


def digest(files: Files) -> str:
    """A short name that changes with any of the files, so that no cache can serve old ones."""
    return sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]


def write_zip(path: Path, files: Files) -> None:
    """The zip has no dates, so the same files always give the same bytes."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
