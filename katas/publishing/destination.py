"""Putting a site into its folder, where people also keep files of their own, such as `CNAME`."""

import json
import re
from contextlib import suppress
from pathlib import Path

from katas.files.archive_writing import Files
from katas.files.errors import UsageError
from katas.files.output_folder import Changes, beside, outdated_edits, read_record, update_folder
from katas.pack.links import MEDIA

RUNTIME = "runtime"
SEARCH_INDEX = "search/search_index.json"
# An outdated one of these could show what is now withheld, or ask for a runtime that has gone.
MADE_FROM_THE_COURSE = ("katas/", RUNTIME, "search/", "browser/", "table/", "handout.", "offline.")


def check_destination(folder: Path) -> None:
    """Refuse a folder that is used for something else, since all of it is to be published."""
    is_a_site = any(folder.glob(f"{RUNTIME}/course-*/*"))
    if folder.is_file() or (any(folder.glob("[!.]*")) and not is_a_site):
        raise UsageError(f"{folder} is in use already. Name a new or empty folder for the site.")


def write_site(folder: Path, files: Files) -> Changes:
    """An edited file stays if it safely can. Any that cannot is moved to a folder beside."""
    if read_record(folder):
        edited = outdated_edits(folder, files)
        has_new_scripts = any(n.startswith("scripts-") and not (folder / n).exists() for n in files)
        move = [
            name
            for name in edited
            if name not in files
            or name.startswith(MADE_FROM_THE_COURSE)
            or (name.endswith(".html") and has_new_scripts)
        ]
    else:
        move = _unrecorded_files(folder, files)
    return update_folder(folder, files, move=move, backups=beside(folder))


def _unrecorded_files(folder: Path, files: Files) -> list[str]:
    """The files of a site that has no record, in which nobody can tell what has been edited."""
    found = [*folder.glob(f"{RUNTIME}/course-*/*"), *folder.glob(f"{RUNTIME}/tools-*/*")]
    names = [*files, *(re.sub(r"^(scripts|styles)-\w+", r"\1", name) for name in files)]
    found += [folder / name for name in ("handout.zip", *names) if not name.endswith(".html")]
    pages = {folder / "404.html", *(folder / name for name in files if name.endswith(".html"))}
    pages |= set(folder.glob("katas/*/index.html"))
    with suppress(OSError, ValueError, KeyError, TypeError):
        entries = json.loads((folder / SEARCH_INDEX).read_bytes())["docs"]
        pages |= {folder / entry["location"].partition("#")[0] / "index.html" for entry in entries}
    for page in filter(Path.is_file, pages):
        html = page.read_text("utf-8", "replace")
        if '<meta name="kata-runtime"' in html:
            pictures = (file for file in page.parent.iterdir() if file.suffix.lower() in MEDIA)
            is_a_katas = page.parent.parent == folder / "katas"
            found += [page, *(file for file in pictures if is_a_katas and file.name in html)]
    return [file.relative_to(folder).as_posix() for file in found]
