"""A wheel of the code that is running now, so that Gradescope grades just as this machine does.

It is packed from the installed files, because an instructor who installed a wheel has no source
to build from, and one who has a checkout may have added a kata.
"""

import base64
import csv
import hashlib
import io
from importlib.metadata import distribution

from katas.archive_writing import files_in, package_files, zip_bytes
from katas.locations import SITE_CONFIG

WHEEL = b"Wheel-Version: 1.0\nGenerator: kata\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """The wheel's file name and contents."""
    installed = distribution("blackjack-katas")
    name = f"blackjack_katas-{installed.version}"
    files = {
        **package_files(),
        **files_in(SITE_CONFIG.parent / "docs", "katas/_bundled/docs"),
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
    return f"{name}-py3-none-any.whl", zip_bytes(files)


def _digest(content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest())
    return f"sha256={digest.rstrip(b'=').decode()}"
