"""Charts to and from text and files, and the two that come with the library."""

import os
from functools import cache
from importlib.resources import files as package_files
from pathlib import Path

from reference_engine import files
from reference_engine.advice.charts.as_csv import read_csv, write_csv
from reference_engine.advice.charts.as_json import read_json, write_json
from reference_engine.advice.charts.as_svg import write_svg
from reference_engine.advice.charts.chart import Chart
from reference_engine.advice.errors import ChartError
from reference_engine.errors import FileError, quoted

BUNDLED = ("s17", "h17")
WRITERS = {"json": write_json, "csv": write_csv, "svg": write_svg}
MOST_BYTES = 200_000


@cache
def bundled_chart(name: str) -> Chart:
    """The multi-deck chart for a dealer who stands on soft 17 ("s17") or hits it ("h17")."""
    if name not in BUNDLED:
        raise ChartError(f"{quoted(name)} is not a bundled chart. They are {', '.join(BUNDLED)}.")
    source = package_files(__package__) / "bundled" / f"{name}.json"
    return parse_chart(source.read_text(encoding="utf-8"))


def load_chart(source: str | Path) -> Chart:
    """Return the bundled chart with this name, or else the one in this JSON or CSV file.

    A `Path` is always a file. One that cannot be read raises `FileError`, naming the cell at fault.
    """
    if isinstance(source, str):
        if source.lower() in BUNDLED:
            return bundled_chart(source.lower())
        if not os.path.lexists(source):
            raise FileError(
                f"{quoted(source)} is neither a file nor a bundled chart ({', '.join(BUNDLED)})."
            )
    text = files.read_text(source, MOST_BYTES)
    with files.naming(source):
        return parse_chart(text, Path(source).stem)


def parse_chart(text: str, name: str = "chart") -> Chart:
    """Read JSON or CSV, or raise `ChartError`. The name is for a chart with none of its own."""
    text = text.lstrip("\ufeff")
    if len(text) > MOST_BYTES:
        raise ChartError(f"This is too long for a chart: over {MOST_BYTES:,} characters.")
    if not text.strip():
        raise ChartError("There is nothing in it.")
    if not (text.lstrip().startswith("{") or '"hard":' in text):
        return read_csv(text, name)
    try:
        return read_json(text, name)
    except FileError as error:
        raise ChartError(str(error)) from None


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
