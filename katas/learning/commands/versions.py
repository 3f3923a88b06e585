"""The commands that go back to an earlier version of a file."""

from typing import Annotated

import typer

from katas.files.errors import UsageError
from katas.files.reading import read_text
from katas.learning.commands.arguments import Folder, OptionalKata, SeveralKatas, Yes, confirm
from katas.learning.find_folder import (
    require_workspace,
)
from katas.learning.pages import (
    code_page,
    history_page,
)
from katas.terminal.lines import Line
from katas.terminal.screen import Screen


def reset(
    katas: SeveralKatas = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Start the whole course again.")
    ] = False,
    yes: Yes = False,
    folder: Folder = None,
) -> None:
    """Go back to the starter of each KATA. Your code stays in the history."""
    workspace = require_workspace(folder)
    if bool(katas) == everything:
        raise UsageError("Name the katas, as in `kata reset 3`, or else use `kata reset --all`.")
    chosen = list(dict.fromkeys(map(workspace.course.find, katas) if katas else workspace.course))
    names = "every kata's file" if everything else ", ".join(kata.filename for kata in chosen)
    if not (yes or confirm(f"Replace {names} with the starter?")):
        return Screen().say("Nothing was changed.")
    workspace.reset(*chosen)
    if everything:
        workspace.move_to(chosen[0])
    if len(chosen) == 1:
        return Screen().say(
            f"{names} is the starter again. `kata undo {chosen[0].name}` undoes it."
        )
    return Screen().say(f"{len(chosen)} katas are at the start again. `kata undo --all` undoes it.")


def undo(
    kata: OptionalKata = None,
    to: Annotated[int | None, typer.Option(metavar="N", help="A version's number.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Undo the latest reset, in every kata that it changed.")
    ] = False,
    folder: Folder = None,
) -> None:
    """Bring back the previous version of a KATA, or its deleted file."""
    workspace = require_workspace(folder)
    if everything and kata is None and to is None:
        lines = [Line(f"brought back  {each.filename}") for each in workspace.undo_reset()]
        return Screen().draw([*lines, Line("Your code is as it was before the reset.")])
    if everything or kata is None:
        raise UsageError("Name one kata, as in `kata undo 3`, or else use `kata undo --all` alone.")
    chosen = workspace.course.find(kata)
    version = workspace.undo(chosen, to)
    return Screen().say(
        f"{chosen.filename} is version {version.number} again. Undo once more to take that back.\n"
        f"`kata history {chosen.name}` lists every version, and `--to N` goes to one."
    )


def history(
    kata: OptionalKata = None,
    show: Annotated[int | None, typer.Option(metavar="N", help="Print this version.")] = None,
    folder: Folder = None,
) -> None:
    """List the versions of your code that were kept."""
    workspace, screen = require_workspace(folder), Screen()
    course = workspace.course
    if show is not None:
        if kata is None:
            raise UsageError(f"Say which kata, as in `kata history 1 --show {show}`.")
        version = workspace.version(course.find(kata), show)
        screen.draw(code_page(read_text(version.path)))
        if version in workspace.history(course.find(kata).name).damaged():
            raise UsageError(f"Version {show} is damaged, and that is all that is left of it.")
        return
    for chosen in [course.find(kata)] if kata else course:
        kept = workspace.history(chosen.name)
        versions = kept.versions()
        if kata or any(version.event != "starter" for version in versions):
            screen.draw([*history_page(chosen, versions, kept.damaged()), Line()])
    screen.say(
        "`kata history KATA --show N` prints a version. `kata undo KATA --to N` restores it."
    )
