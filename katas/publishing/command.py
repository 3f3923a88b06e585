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
    with_solutions: Annotated[
        bool,
        typer.Option("--with-solutions", help="Publish the whole of --course, not its handout."),
    ] = False,
) -> None:
    """Build the course as static files, with an editor and Python on every kata's page."""
    from katas.learning.site import INSTALL_MKDOCS, has_mkdocs, serving_folder
    from katas.pack.handout import summary
    from katas.pack.html_pages import broken_links
    from katas.publishing.assembly import assemble, libraries_lacking
    from katas.publishing.destination import check_destination
    from katas.publishing.tools import assembled_tools, usual_cache

    screen = Screen()
    if not has_mkdocs():
        raise UsageError(f"Building a site needs MkDocs. Install it with: {INSTALL_MKDOCS}")
    check_destination(folder)
    course = chosen_course(pack)
    if project_url and not project_url.startswith(("https://", "http://")):
        raise UsageError("--project-url must be a web address, which starts with https://")
    with_solutions = with_solutions or pack is None  # Those of the built-in katas are public.
    tools = assembled_tools(cache or usual_cache(), screen.say)
    notes = assemble(course, folder, tools, project_url, with_solutions=with_solutions).notes()
    notes += [f"{kata}: {says}" for kata in course for says in broken_links(kata)]
    notes += [
        f"A page cannot have {name}, since {why}. Katas that need it run only in a terminal."
        for name, why in libraries_lacking(course).items()
    ]
    for note in notes:
        screen.say(note)
    checked = (
        ["Anyone who visits can read its solutions."] if with_solutions else summary(course, folder)
    )
    screen.say(f"The site is in {folder}. Copy that folder to any host of static files.")
    screen.say("\n".join(checked))
    if serve:
        with suppress(KeyboardInterrupt), serving_folder(folder, port) as address:
            screen.say(f"Try it at {address}\nPress Ctrl-C when you have finished.")
            while True:
                time.sleep(1)
