"""Charts to and from text and files, and the two that come with the library."""

import os
from collections.abc import Iterable
from functools import cache
from importlib.resources import files as package_files
from pathlib import Path

from reference_engine import files
from reference_engine.advice.charts.as_csv import read_csv, write_csv
from reference_engine.advice.charts.as_json import read_json, write_json
from reference_engine.advice.charts.as_svg import write_svg
from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.charts.draft import Draft
from reference_engine.advice.charts.parts import Part
from reference_engine.advice.charts.spellings import read_file_name
from reference_engine.advice.errors import ChartError
from reference_engine.errors import FileError, quoted

BUNDLED = ("s17", "h17")
WRITERS = {"json": write_json, "csv": write_csv, "svg": write_svg}
MOST_BYTES = 200_000
MOST_FILES = 20


@cache
def bundled_chart(name: str) -> Chart:
    """The multi-deck chart for a dealer who stands on soft 17 ("s17") or hits it ("h17")."""
    if name not in BUNDLED:
        raise ChartError(f"{quoted(name)} is not a bundled chart. They are {', '.join(BUNDLED)}.")
    return parse_chart(_bundled_text(name))


def load_chart(source: str | Path, *more: str | Path) -> Chart:
    """Return the bundled chart with this name, or else the one in these files or this folder.

    A `Path` is never a bundled chart. Any fault raises `FileError`, naming the file and the cell.
    """
    if _is_bundled(source) and not more:
        return bundled_chart(str(source).lower())
    sources, draft = (source, *more), Draft()
    for file in chart_files(sources):
        text = _bundled_text(str(file)) if _is_bundled(file) else files.read_text(file, MOST_BYTES)
        with files.naming(file):
            draft.add(_read_part(text), files.shown(file))
    with files.naming(" + ".join(map(str, sources))):
        return draft.finish(" + ".join(Path(each).absolute().stem for each in sources))


def chart_files(sources: Iterable[str | Path]) -> list[str | Path]:
    """The sources, with each folder replaced by the charts in it."""
    found: list[str | Path] = []
    for source in sources:
        if _is_bundled(source):
            found.append(source)
        elif isinstance(source, str) and not os.path.lexists(source):
            raise FileError(
                f"{quoted(source)} is neither a file nor a bundled chart ({', '.join(BUNDLED)})."
            )
        else:
            with files.naming(source):
                found += _charts_in(Path(source)) if Path(source).is_dir() else [source]
    if len(found) > MOST_FILES:
        raise FileError(f"A chart is in up to {MOST_FILES} files, not {len(found):,}.")
    return found


def parse_chart(text: str, name: str = "chart") -> Chart:
    """Read JSON or CSV, or raise `ChartError`. The name is for a chart with none of its own."""
    draft = Draft()
    draft.add(_read_part(text))
    return draft.finish(name)


def format_chart(chart: Chart, form: str) -> str:
    """Write a chart as "json", "csv" or "svg"."""
    if form.lower() not in WRITERS:
        raise ChartError(f"A chart is written as {', '.join(WRITERS)}, not {quoted(form)}.")
    return WRITERS[form.lower()](chart)


def save_chart(chart: Chart, path: str | Path) -> None:
    """Write a chart in the form that the file's ending names, or raise `FileError`."""
    with files.naming(path):
        form = Path(path).suffix.lower().removeprefix(".")
        if form not in WRITERS:
            raise ChartError("A chart's file must end in .json, .csv or .svg.")
    files.write_text(path, format_chart(chart, form))


def _is_bundled(source: str | Path) -> bool:
    return isinstance(source, str) and source.lower() in BUNDLED


def _bundled_text(name: str) -> str:
    return (package_files(__package__) / "bundled" / f"{name.lower()}.json").read_text("utf-8")


def _charts_in(folder: Path) -> list[Path]:
    """Hidden files and spreadsheets' lock files are left out, and so is a README.txt."""
    found = [
        file
        for file in sorted(folder.iterdir())
        if file.is_file() and not file.name.startswith((".", "~"))
        if file.suffix.lower() in (".csv", ".tsv", ".json")
        or (file.suffix.lower() == ".txt" and read_file_name(file.stem))
    ]
    if not found:
        raise ChartError("This folder has no .csv, .tsv or .json file in it.")
    return found


def _read_part(text: str) -> Part:
    text = text.lstrip("\ufeff")
    if len(text) > MOST_BYTES:
        raise ChartError(f"This is too long for a chart: over {MOST_BYTES:,} characters.")
    if not text.strip():
        raise ChartError("There is nothing in it.")
    if not (text.lstrip().startswith("{") or '"hard":' in text):
        return read_csv(text)
    try:
        return read_json(text)
    except FileError as error:
        raise ChartError(str(error)) from None
