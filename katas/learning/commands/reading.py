"""The commands that show hints, solutions and walkthroughs."""

import time
from contextlib import suppress
from typing import Annotated

import typer

from katas.files.errors import UsageError
from katas.learning.commands.arguments import Folder, OptionalKata, Port, Yes, confirm
from katas.learning.find_folder import checking, find_code, find_course, require_workspace
from katas.learning.pages import next_hint, solution_page, walkthrough_page
from katas.terminal.lines import Line
from katas.terminal.screen import Screen


def hint(kata: OptionalKata = None, folder: Folder = None) -> None:
    """Show one more hint for the task that you are on."""
    workspace = require_workspace(folder)
    chosen = workspace.course.find(kata) if kata else None
    with checking(workspace) as progress:
        screen, verdict = Screen(), progress.check(chosen or progress.current())
    screen.draw(next_hint(progress.workspace, verdict)(screen.width))


def solution(kata: OptionalKata = None, yes: Yes = False, folder: Folder = None) -> None:
    """Show the worked solution. Before your own passes, this asks first."""
    workspace = find_code(folder, None)
    if not (kata or workspace.keeps_versions):
        raise UsageError("Say which kata, as in `kata solution 1`.")
    with checking(workspace) as progress:
        chosen = workspace.course.find(kata) if kata else progress.current()
        passed = yes or progress.check(chosen).passed
    page = solution_page(chosen)
    if passed or confirm(f"{chosen} does not pass yet. See the worked solution anyway?"):
        Screen().draw(page)


def docs(
    kata: OptionalKata = None,
    port: Port = None,
    browser: Annotated[bool | None, typer.Option(help="Open a browser.")] = None,
    text: Annotated[bool, typer.Option("--text", help="Show them in this terminal.")] = False,
) -> None:
    """Open the walkthroughs. A pack's are shown here, unless you give --browser."""
    from katas.learning import site

    course, screen = find_course(None), Screen()
    chosen = course.find(kata) if kata else None
    wants_pages = not text and (course.has_manual or browser is not None or port is not None)
    if not (wants_pages and site.has_mkdocs()):
        for each in [chosen] if chosen else course:
            screen.draw([*walkthrough_page(each, screen.width), Line()])
        if wants_pages:
            screen.say(f"To read this in a browser, install MkDocs: {site.INSTALL_MKDOCS}")
        return
    with suppress(KeyboardInterrupt), site.serving(course, port) as address:
        page = site.walkthrough(address, chosen)
        screen.say(f"The walkthroughs are at {page}\nPress Ctrl-C when you have finished.")
        if browser is not False:
            site.open_in_browser(page)
        while True:
            time.sleep(1)
