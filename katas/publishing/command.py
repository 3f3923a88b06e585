"""The instructor's command for publishing."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from katas.files.errors import UsageError
from katas.learning.commands.arguments import Port
from katas.pack.course import chosen_course
from katas.terminal.options import CourseFolder
from katas.terminal.screen import Screen

HAS_SOLUTIONS = (
    "Anyone who visits can read this pack's solutions. To keep them back, build the site from a "
    "handout: kata pack handout DIR --out DIR2"
)


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", hidden=True)],
    serve: Annotated[bool, typer.Option("--serve", help="Then serve it to this machine.")] = False,
    port: Port = None,
    cache: Annotated[
        Path | None,
        typer.Option(metavar="DIR", envvar="KATAS_CACHE", help="Where to keep what is fetched."),
    ] = None,
    pack: CourseFolder = None,
    project_url: Annotated[
        str, typer.Option(metavar="URL", help="Where readers get the project, for the home page.")
    ] = "",
) -> None:
    """Build the course as static files, with an editor and Python on every kata's page."""
    from katas.learning.site import require_mkdocs, serving_folder
    from katas.publishing.assembly import assemble, check_destination
    from katas.publishing.tools import assembled_tools, usual_cache

    screen = Screen()
    require_mkdocs()
    check_destination(folder)
    course = chosen_course(pack)
    if project_url and not project_url.startswith(("https://", "http://")):
        raise UsageError("--project-url must be a web address, which starts with https://")
    assemble(course, folder, assembled_tools(cache or usual_cache(), screen.say), project_url)
    screen.say(f"The site is in {folder}. Copy that folder to any host of static files.")
    if course.solutions and not (course.is_built_in or course.is_handout):
        screen.say(HAS_SOLUTIONS)
    if serve:
        with suppress(KeyboardInterrupt), serving_folder(folder, port) as address:
            screen.say(f"Try it at {address}\nPress Ctrl-C when you have finished.")
            while True:
                time.sleep(1)
