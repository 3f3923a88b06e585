"""The instructor's command for publishing."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from katas.learning.commands import Port
from katas.pack.course import built_in_course
from katas.screen import Screen


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", hidden=True)],
    serve: Annotated[bool, typer.Option("--serve", help="Then serve it to this machine.")] = False,
    port: Port = None,
    cache: Annotated[
        Path | None,
        typer.Option(metavar="DIR", envvar="KATAS_CACHE", help="Where to keep what is fetched."),
    ] = None,
) -> None:
    """Build the course as static files, with an editor and Python on every kata's page."""
    from katas.browser.publishing.assembly import assemble, check_destination
    from katas.browser.publishing.tools import assembled_tools, usual_cache
    from katas.learning.site import require_mkdocs, serving_folder

    screen = Screen()
    require_mkdocs()
    check_destination(folder)
    assemble(built_in_course(), folder, assembled_tools(cache or usual_cache(), screen.say))
    screen.say(f"The site is in {folder}. Copy that folder to any host of static files.")
    if serve:
        with suppress(KeyboardInterrupt), serving_folder(folder, port) as address:
            screen.say(f"Try it at {address}\nPress Ctrl-C when you have finished.")
            while True:
                time.sleep(1)
