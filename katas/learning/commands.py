"""The learner's commands."""

import json
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from katas.checking import Checker
from katas.errors import UsageError
from katas.learning import install, stepper
from katas.learning.find_folder import (
    find_code,
    find_course,
    find_progress,
    find_workspace,
    require_code_folder,
    require_workspace,
)
from katas.learning.own_course import newest_course, remembered_course
from katas.learning.pages import (
    code_page,
    history_page,
    how_to_hunt,
    list_page,
    next_hint,
    solution_page,
    walkthrough_page,
)
from katas.learning.progress import Progress, katas_with_tests
from katas.learning.state import HuntResult, Result
from katas.learning.watch import Watch
from katas.learning.workspace import DEFAULT_NAME
from katas.options import CourseFolder
from katas.pack.course import Kata, built_in_course, is_pack, load_course
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import require_bugs_to_plant
from katas.pack.program import Program
from katas.screen import Screen
from katas.verdict.blocks import markdown_blocks
from katas.verdict.hunt import Hunt, hunt_blocks
from katas.verdict.text import Line, as_text, draw, report_lines, verdict_json
from reference_engine.files import read_text

SeveralKatas = Annotated[list[str] | None, typer.Argument(metavar="KATA", hidden=True)]
OptionalKata = Annotated[str | None, typer.Argument(metavar="KATA", hidden=True)]
Folder = Annotated[
    Path | None, typer.Option("--dir", metavar="DIR", help="The folder, if it is not this one.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Port = Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="The port to use.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def watch(kata: OptionalKata = None, folder: Folder = None) -> None:
    """Check your code on every save. Plain `kata` does this too."""
    workspace = require_workspace(folder) if folder else find_workspace(None)
    if workspace is None and is_pack(Path()):
        raise UsageError("This folder is a course. Start it with: kata init workspace --course .")
    course = workspace.course if workspace else built_in_course()
    chosen = course.find(kata) if kata else None
    with suppress(KeyboardInterrupt), Checker() as checker:
        if workspace is None:
            workspace, _ = install.make_workspace(Path(DEFAULT_NAME), course)
        greeting = f"Your files are in {workspace.path}"
        if install.is_behind(workspace):
            greeting = "The course has new katas. Quit and run `kata update` to add them."
        progress = Progress(workspace, checker)
        Watch(progress, Screen(), chosen or progress.current()).run(greeting)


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


def check(
    katas: SeveralKatas = None,
    everything: Annotated[bool, typer.Option("--all", help="Check every kata.")] = False,
    folder: Folder = None,
    as_json: AsJson = False,
    pack: CourseFolder = None,
) -> None:
    """Check once: the katas named, or the one that you are working on."""
    course = find_course(folder, pack)
    chosen = list(dict.fromkeys(map(course.find, katas or [])))
    if everything:
        chosen = list(course)
    with Checker() as checker:
        screen, progress = Screen(), find_progress(folder, course, checker)
        if progress:
            chosen = chosen or [progress.current()]
            if len(chosen) == 1:
                progress.workspace.move_to(chosen[0])
            verdicts = [progress.check(kata) for kata in chosen]
        else:
            code = require_code_folder(folder, course)
            chosen = chosen or [kata for kata in course if code.source(kata.name)]
            if not chosen:
                raise UsageError(
                    f"{code.path} has no kata's file, such as {course.katas[0].filename}."
                )
            verdicts = [checker.check(code, kata) for kata in chosen]
    if as_json:
        print(json.dumps({"katas": [verdict_json(verdict) for verdict in verdicts]}))
    else:
        screen.draw(report_lines(verdicts, screen.width))
    for kata, verdict in zip(chosen, verdicts, strict=True):
        if (
            verdict.failure
            and verdict.failure.at_breakpoint
            and screen.is_interactive
            and not as_json
        ):
            with Checker() as checker:
                checker.debug(find_code(folder, course), kata)
    raise typer.Exit(0 if all(verdict.passed for verdict in verdicts) else 1)


def list_(folder: Folder = None, as_json: AsJson = False, pack: CourseFolder = None) -> None:
    """Show how each kata stands."""
    course = find_course(folder, pack)
    with Checker() as checker:
        if progress := find_progress(folder, course, checker):
            results, current = progress.results(), progress.workspace.state().current
            hunts = progress.hunts()
        else:
            code = CodeFolder(folder or Path.cwd())
            verdicts, current = {k: checker.check(code, k, explain=False) for k in course}, ""
            results = {k: Result.of(verdict, Program(code, k)) for k, verdict in verdicts.items()}
            tested = katas_with_tests(code, course)
            hunts = {kata: HuntResult.of(checker.hunt(code, kata), code, kata) for kata in tested}
    if as_json:
        rows = [
            {"name": kata.name, "status": result.status}
            | ({"hunt": _hunt_json(hunts[kata])} if kata in hunts else {})
            for kata, result in results.items()
        ]
        print(json.dumps({"katas": rows}))
    else:
        Screen().draw(list_page(results, hunts, current))


def trace(
    kata: OptionalKata = None,
    folder: Folder = None,
    as_json: AsJson = False,
    pack: CourseFolder = None,
) -> None:
    """Step through the failing case, line by line."""
    course = find_course(folder, pack)
    chosen = course.find(kata) if kata else None
    with Checker() as checker:
        if progress := find_progress(folder, course, checker):
            code, katas = CodeFolder(progress.workspace.path), [chosen or progress.current()]
        else:
            code = require_code_folder(folder, course)
            katas = [chosen] if chosen else [each for each in course if code.source(each.name)]
        found = next(filter(None, (checker.trace(code, each) for each in katas)), None)
    screen = Screen()
    if as_json:
        steps = [asdict(step) for step in found.steps] if found else []
        print(json.dumps({"call": found.call if found else None, "steps": steps}))
    elif not (found and found.steps):
        screen.say(f"{stepper.NOTHING_TO_TRACE} `kata check` says how the kata stands.")
    elif screen.is_interactive:
        stepper.step_through(found, screen)
    else:
        screen.draw(stepper.whole_trace(found, screen.width))


def hunt(
    kata: OptionalKata = None,
    folder: Folder = None,
    as_json: AsJson = False,
    pack: CourseFolder = None,
) -> None:
    """Run your own tests against planted bugs, and see how many they catch."""
    course = find_course(folder, pack)
    chosen = course.find(kata.removesuffix(".py").removesuffix("_test")) if kata else None
    with Checker() as checker:
        code, progress = find_code(folder, course), find_progress(folder, course, checker)
        tested = katas_with_tests(code, course)
        if not (chosen := chosen or _saved_last(code, tested, progress)):
            raise UsageError("Say which kata, as in `kata hunt 1`.")
        require_bugs_to_plant(chosen)
        if chosen not in tested:
            how = as_text(markdown_blocks(how_to_hunt(chosen)))
            raise UsageError(f"There is no {chosen.own_tests}.py yet.\n\n{how}")
        found = progress.hunt(chosen, code) if progress else checker.hunt(code, chosen)
    if as_json:
        about = {"name": chosen.name, "message": as_text(hunt_blocks(found))}
        print(json.dumps(_hunt_json(found) | about))
    else:
        (screen := Screen()).draw(draw(hunt_blocks(found), screen.width))
    raise typer.Exit(0 if found.valid else 1)


def hint(kata: OptionalKata = None, folder: Folder = None) -> None:
    """Show one more hint for the task that you are on."""
    workspace = require_workspace(folder)
    chosen = workspace.course.find(kata) if kata else None
    with Checker() as checker:
        screen, progress = Screen(), Progress(workspace, checker)
        verdict = progress.check(chosen or progress.current())
    screen.draw(next_hint(progress.workspace, verdict)(screen.width))


def solution(kata: OptionalKata = None, yes: Yes = False, folder: Folder = None) -> None:
    """Show the worked solution. Before your own passes, this asks first."""
    course = find_course(folder)
    chosen = course.find(kata) if kata else None
    with Checker() as checker:
        progress = find_progress(folder, course, checker)
        if chosen is None and progress is None:
            raise UsageError("Say which kata, as in `kata solution 1`.")
        if progress:
            chosen = chosen or progress.current()
        assert chosen
        passed = yes or (progress is not None and progress.check(chosen).passed)
    page = solution_page(chosen)
    if passed or _confirm(f"{chosen} does not pass yet. See the worked solution anyway?"):
        Screen().draw(page)


def docs(
    kata: OptionalKata = None,
    port: Port = None,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
) -> None:
    """Open the walkthroughs in your browser."""
    from katas.learning import site

    course, screen = find_course(None), Screen()
    chosen = course.find(kata) if kata else None
    if not course.is_built_in:
        for each in [chosen] if chosen else course:
            screen.draw([*walkthrough_page(each, screen.width), Line()])
        return
    with suppress(KeyboardInterrupt), site.serving(port) as address:
        page = site.walkthrough(address, chosen)
        screen.say(f"The walkthroughs are at {page}\nPress Ctrl-C when you have finished.")
        if browser:
            site.open_in_browser(page)
        while True:
            time.sleep(1)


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
    if not (yes or _confirm(f"Replace {names} with the starter?")):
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


def update(folder: Folder = None, pack: CourseFolder = None) -> None:
    """Take the course's new katas, suites and solutions. Nothing that you wrote is changed."""
    course = load_course(pack) if pack else None
    path = require_workspace(folder, course).path
    _, changes = install.make_workspace(path, course or newest_course(path))
    lines = [Line(f"added      {name}") for name in changes.added]
    lines += [Line(f"refreshed  {name}") for name in changes.refreshed]
    lines += [Line(f"released   the worked solution of {kata}") for kata in changes.released]
    Screen().draw([*lines, *_left_alone(changes), Line("Your workspace is up to date.")])


COMMANDS = (
    watch,
    init,
    check,
    list_,
    trace,
    hunt,
    hint,
    solution,
    docs,
    reset,
    undo,
    history,
    update,
)


def _saved_last(code: CodeFolder, tested: list[Kata], progress: Progress | None) -> Kata | None:
    """The kata that is being worked on, unless another kata's tests were saved since its code."""
    files = [(code.file(kata.own_tests), kata) for kata in tested]
    if progress:
        files.append((code.path / (current := progress.current()).filename, current))
    times = [(file.stat().st_mtime_ns if file.exists() else 0, kata) for file, kata in files]
    return max(times)[1] if times else None


def _hunt_json(hunt: Hunt | HuntResult) -> dict[str, object]:
    return {"valid": hunt.valid, "caught": hunt.caught, "total": hunt.total}


def _left_alone(changes: install.Changes) -> list[Line]:
    kept = [
        f"kept       {name}: it differs from ours. Delete it to get ours." for name in changes.kept
    ]
    gone = [
        f"missing    {k.filename}: `kata undo {k.name}` brings it back." for k in changes.missing
    ]
    return [Line(text, "note") for text in kept + gone]


def _confirm(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        print(file=sys.stderr)
        raise UsageError("There was no answer. Add --yes to go ahead without the question.")
    return answer.strip().lower() in ("y", "yes")
