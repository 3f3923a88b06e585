"""The commands that make a workspace and keep it up to date."""

from pathlib import Path
from typing import Annotated

import typer

from katas.learning import install
from katas.learning.commands.arguments import Folder
from katas.learning.find_folder import require_workspace
from katas.learning.own_course import newest_course, remembered_course
from katas.pack.course import load_course
from katas.terminal.lines import Line
from katas.terminal.options import CourseFolder
from katas.terminal.screen import Screen


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", hidden=True)], pack: CourseFolder = None
) -> None:
    """Make a workspace. Files that are already there stay as they are."""
    course = load_course(pack) if pack else remembered_course(folder)
    workspace, changes = install.make_workspace(folder, course)
    Screen().draw(
        [
            Line(f"Your workspace is ready: {workspace.path}"),
            *_left_alone(changes),
            Line("Go into that folder and run `kata`."),
        ]
    )


def update(folder: Folder = None, pack: CourseFolder = None) -> None:
    """Take the course's new katas, suites and solutions. Nothing that you wrote is changed."""
    course = load_course(pack) if pack else None
    path = require_workspace(folder, course).path
    _, changes = install.make_workspace(path, course or newest_course(path))
    lines = [Line(f"added      {name}") for name in changes.added]
    lines += [Line(f"refreshed  {name}") for name in changes.refreshed]
    lines += [Line(f"released   the worked solution of {kata}") for kata in changes.released]
    Screen().draw([*lines, *_left_alone(changes), Line("Your workspace is up to date.")])


def _left_alone(changes: install.Changes) -> list[Line]:
    gone = [
        f"missing    {k.filename}: `kata undo {k.name}` brings it back." for k in changes.missing
    ]
    return [Line(text, "note") for text in changes.notes + gone]
