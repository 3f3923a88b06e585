"""`kata pack`. Every `kata` command loads this, so the rest is imported late."""

import shlex
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from katas.files.errors import UsageError
from katas.pack.course import is_pack, load_course
from katas.terminal.lines import Line, printable, prose_lines
from katas.terminal.screen import Screen

Pack = Annotated[Path, typer.Argument(metavar="DIR", hidden=True)]


def new(
    folder: Pack,
    names: Annotated[
        str | None,
        typer.Option("--from", metavar="A,B", help="Copy these built-in katas, to change them."),
    ] = None,
) -> None:
    """Start a pack in DIR, with one small example or with copies of built-in katas."""
    from katas.authoring.starting import start_pack

    start_pack(folder, names)
    Screen().say(
        f"Wrote a pack with {', '.join(kata.slug for kata in load_course(folder))}.\n"
        f"Change it, and then prove it: kata pack check {shlex.quote(str(folder))}"
    )


def check(
    folder: Pack,
    katas: Annotated[list[str] | None, typer.Argument(metavar="KATA", hidden=True)] = None,
) -> None:
    """Prove the pack in DIR, or only the katas named.

    Starters must fail, solutions must pass, examples must be true, and each known mistake must be
    caught and named. The exit status is 1 if the pack is unsound.
    """
    from katas.checking import Checker, Conditions, Limits

    screen, faults = Screen(), 0
    try:
        course = load_course(folder)
    except UsageError as error:
        if not is_pack(folder):
            raise
        screen.draw([Line(printable(str(error))), Line("The pack is unsound.", "failed")])
        raise typer.Exit(1) from None
    chosen = sorted(set(map(course.find, katas))) if katas else course.katas
    with Checker(Conditions(Limits.of(course, steady=True))) as checker:
        checker.prepare(chosen[0])  # It loads pytest while this process loads the proofs.
        from katas.authoring.proofs import Prover

        for kata in chosen:
            findings = list(Prover(checker, kata).findings())
            faults += (found := sum(finding.is_fault for finding in findings))
            standing = "unsound" if found else "sound" if kata.is_solved else "not proved"
            lines = [Line(f"{kata}: {standing}", "failed" if found else "passed")]
            for finding in findings:
                text = f"- {'' if finding.is_fault else 'Note: '}{finding.says}"
                lines += prose_lines(text, "prose" if finding.is_fault else "note", screen.width)
                detail = textwrap.indent(textwrap.dedent(printable(finding.detail)), " " * 6)
                lines += map(Line, ["", *detail.split("\n"), ""] if detail else [])
            screen.draw(lines)
    screen.say(f"{faults or 'No'} fault{'' if faults == 1 else 's'} found.")
    raise typer.Exit(1 if faults else 0)


def handout(
    folder: Pack,
    out: Annotated[Path, typer.Option(metavar="DIR2", help="The folder to give to students.")],
) -> None:
    """Write the pack in DIR without anything that gives a solution away."""
    from katas.pack.handout import summary, write_handout

    course, screen = load_course(folder), Screen()
    changes = write_handout(course, out)
    for note in changes.notes():
        screen.say(note)
    screen.say("\n".join([f"Wrote {out}.", *summary(course, out)]))
    screen.say(
        f"Students start with: kata init my-katas --course {shlex.quote(out.resolve().name)}"
    )


COMMANDS = (new, check, handout)
