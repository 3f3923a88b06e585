"""Writing a file so that a crash never leaves half of it."""

import json
import os
from pathlib import Path

from katas.files.errors import FileError, naming


def write_bytes(path: Path, data: bytes, *, sync: bool = True) -> None:
    """Whenever the program dies, the file holds the old data or the new. With `sync`, the same
    goes for the machine, at the cost of a wait for the disk."""
    with naming(path):
        target = Path(os.path.realpath(path))  # Write through a link; do not replace it.
        if target.exists() and not target.is_file():
            raise FileError("This is not an ordinary file. Choose another name.")
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def format_json(data: object) -> str:
    """JSON that any reader takes: `Infinity` and `NaN`, which Python would write, are errors."""
    return json.dumps(data, indent=2, allow_nan=False) + "\n"
