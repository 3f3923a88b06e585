"""A new pack: one small example, or copies of built-in katas to change."""

import re
from pathlib import Path

from katas.files.archive_writing import Files, files_in
from katas.files.errors import UsageError
from katas.files.output_folder import create_files
from katas.pack import settings
from katas.pack.course import Kata, built_in_course
from katas.pack.pages import WALKTHROUGH, teaching_part

EXAMPLE = Path(__file__).with_name("example")

SETTINGS = """
# The katas whose worked solutions students may have, by number or name, such as [1, 2].
released = []
"""


def start_pack(folder: Path, names: str | None) -> None:
    """`names` are built-in katas, as in "5,dealing". A folder that has files in it is refused."""
    files = files_in(EXAMPLE) if names is None else _copies(names)
    heading = settings.format_toml({"version": settings.VERSION, "title": folder.resolve().name})
    files[settings.FILE] = (heading + SETTINGS).encode()
    if folder.is_file() or any(folder.glob("[!.]*")):
        raise UsageError(f"{folder} is in use already. Name a new or empty folder.")
    create_files(folder, files)


def _copies(names: str) -> Files:
    """Each `another_way.py` stays behind, since any change to its kata would break it."""
    katas = [built_in_course().find(name) for name in names.split(",") if name.strip()]
    if not katas:
        raise UsageError("--from needs a kata, as in --from 5 or --from hand_values,settlement.")
    files: Files = {}
    for kata in katas:
        katas += [earlier for earlier in _imported_by(kata) if earlier not in katas]
        assert kata.solution
        own = files_in(kata.folder)
        del own["another_way.py"]
        own[WALKTHROUGH] = f"# {kata.title}\n{teaching_part(kata)}".encode()
        # The walkthrough now has its pictures in it.
        files |= {f"{kata.slug}/{n}": data for n, data in own.items() if not n.endswith(".html")}
        files[f"solutions/{kata.filename}"] = kata.solution.content
    return files


def _imported_by(kata: Kata) -> list[Kata]:
    """A suite's scripts and a task's examples import katas too, inside their text."""
    sources = filter(None, (kata.starter, kata.suite, kata.solution, kata.another_way))
    text = "\n".join([kata.task_text, *(source.text for source in sources)])
    return [each for each in kata.earlier if re.search(rf"\b(from|import) {each.name}\b", text)]
