"""Where the project's files are, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
COURSE = PACKAGE / "course"
ENGINE = PACKAGE.parent / "reference_engine"

_BUNDLED = PACKAGE / "_bundled"
SITE_CONFIG = (_BUNDLED if _BUNDLED.is_dir() else PACKAGE.parent) / "mkdocs.yml"
MANUAL = SITE_CONFIG.with_name("docs")
