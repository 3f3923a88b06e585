"""This very installation as a wheel, for a site to offer. It needs no checkout and no builder.

The format is at https://packaging.python.org/en/latest/specifications/binary-distribution-format/.
"""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution

from katas.files.archive_writing import files_in, zip_bytes
from katas.files.locations import MANUAL, SITE_CONFIG
from katas.pack.package import package_files

ABOUT = "Wheel-Version: 1.0\nGenerator: kata site\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> tuple[str, bytes]:
    """Its file's name, and its content."""
    ours = distribution("blackjack-katas")
    release = f"blackjack_katas-{ours.version}"
    files = package_files() | files_in(MANUAL, "katas/_bundled/docs")
    files["katas/_bundled/mkdocs.yml"] = SITE_CONFIG.read_bytes()
    texts = {name: ours.read_text(name) or "" for name in ("METADATA", "entry_points.txt")}
    for name, text in (texts | {"WHEEL": ABOUT}).items():
        files[f"{release}.dist-info/{name}"] = text.encode()
    record = f"{release}.dist-info/RECORD"
    rows = [f"{name},sha256={_hash(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*sorted(rows), f"{record},,\n"]).encode()
    return f"{release}-py3-none-any.whl", zip_bytes(files)


def _hash(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
