"""A wheel of the code that is running now, so that Gradescope grades just as this machine does.

It is packed from the installed files, because an instructor who installed a wheel has no source
to build from, and one who has a checkout may have added a kata.
"""

import base64
import csv
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from katas.locations import ENGINE, PACKAGE, SITE_CONFIG, SOLUTIONS

WHEEL = b"Wheel-Version: 1.0\nGenerator: kata\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """The wheel's file name and contents."""
    installed = distribution("blackjack-katas")
    name = f"blackjack_katas-{installed.version}"
    files = {
        **_files_in(PACKAGE, "katas"),
        **_files_in(ENGINE, "reference_engine"),
        **_files_in(SOLUTIONS, "katas/_bundled/solutions"),
        **_files_in(SITE_CONFIG.parent / "docs", "katas/_bundled/docs"),
        "katas/_bundled/mkdocs.yml": SITE_CONFIG.read_bytes(),
        f"{name}.dist-info/WHEEL": WHEEL,
    }
    for about in ("METADATA", "entry_points.txt"):
        files[f"{name}.dist-info/{about}"] = (installed.read_text(about) or "").encode()

    files = dict(sorted(files.items()))  # So that a checkout and its wheel give the same bytes.
    record = io.StringIO()
    rows = [(path, _digest(content), str(len(content))) for path, content in files.items()]
    csv.writer(record).writerows([*rows, (f"{name}.dist-info/RECORD", "", "")])
    files[f"{name}.dist-info/RECORD"] = record.getvalue().encode()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return f"{name}-py3-none-any.whl", packed.getvalue()


def _files_in(folder: Path, inside_the_wheel: str) -> dict[str, bytes]:
    found = ((path.relative_to(folder), path) for path in sorted(folder.rglob("*")))
    return {
        f"{inside_the_wheel}/{relative.as_posix()}": path.read_bytes()
        for relative, path in found
        if path.is_file() and not any(p.startswith((".", "__pycache__")) for p in relative.parts)
    }


def _digest(content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest())
    return f"sha256={digest.rstrip(b'=').decode()}"
