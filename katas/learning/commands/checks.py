"""The commands that run a learner's code."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from katas.files.errors import UsageError
from katas.learning import install, stepper
from katas.learning.commands.arguments import AsJson, Folder, OptionalKata, SeveralKatas
from katas.learning.find_folder import checking, find_code, find_workspace, require_workspace
from katas.learning.pages import how_to_hunt, list_page
from katas.learning.progress import Progress, katas_with_tests
from katas.learning.state import HuntResult
from katas.learning.workspace import DEFAULT_NAME, Workspace
from katas.pack.course import Course, Kata, built_in_course, is_pack
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import require_bugs_to_plant
from katas.terminal.options import CourseFolder, TestsFile
from katas.terminal.screen import Screen
from katas.verdict.blocks import markdown_blocks
from katas.verdict.hunt import Hunt, hunt_blocks
from katas.verdict.text import as_text, draw, report_lines, verdict_json


def watch(kata: OptionalKata = None, folder: Folder = None, tests: TestsFile = None) -> None:
    """Check your code on every save. Plain `kata` does this too."""
    from katas.learning.watch import Watch

    if tests:
        workspace: Workspace | None = find_code(folder, None, tests)
    else:
        workspace = require_workspace(folder) if folder else find_workspace(None)
    if workspace is None and is_pack(Path()):
        raise UsageError("This folder is a course. Start it with: kata init workspace --course .")
    course = workspace.course if workspace else built_in_course()
    chosen = course.find(kata) if kata else None
    workspace = workspace or install.make_workspace(Path(DEFAULT_NAME), course)[0]
    greeting = f"Your files are in {workspace.path}"
    if workspace.keeps_versions and install.is_behind(workspace):
        greeting = "The course has new katas. Quit and run `kata update` to add them."
    with suppress(KeyboardInterrupt), checking(workspace) as progress:
        Watch(progress, Screen(), chosen or progress.current()).run(greeting)


def check(
    katas: SeveralKatas = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Check every main kata, and the side katas begun.")
    ] = False,
    folder: Folder = None,
    as_json: AsJson = False,
    pack: CourseFolder = None,
    tests: TestsFile = None,
) -> None:
    """Check once: the katas named, or the one that you are working on."""
    workspace, screen = find_code(folder, pack, tests), Screen()
    named = list(dict.fromkeys(map(workspace.course.find, katas or [])))
    with checking(workspace) as progress:
        code = CodeFolder(workspace.path)
        chosen = (
            _all(workspace.course, code) if everything or tests else named or progress.unnamed()
        )
        if len(chosen) == 1:
            workspace.move_to(chosen[0])
        progress.expect(chosen, code, afresh=True)
        verdicts = [progress.check(kata, code) for kata in chosen]
    if as_json:
        print(json.dumps({"katas": [verdict_json(verdict) for verdict in verdicts]}))
    else:
        screen.draw(report_lines(verdicts, screen.width))
    for kata, verdict in zip(chosen, verdicts, strict=True):
        is_wanted = verdict.failure and verdict.failure.at_breakpoint
        if is_wanted and screen.is_interactive and not as_json:
            with checking(workspace) as progress:
                progress.checker.debug(code, kata)
    raise typer.Exit(0 if all(verdict.passed for verdict in verdicts) else 1)


def _all(course: Course, code: CodeFolder) -> list[Kata]:
    """Side katas are optional, so one counts only once it is begun."""
    sides = [kata for kata in course if kata.is_side and kata.is_started(code.source(kata.name))]
    return [kata for kata in course if not kata.is_side] + sides


def list_(folder: Folder = None, as_json: AsJson = False, pack: CourseFolder = None) -> None:
    """Show how each kata stands."""
    with checking(find_code(folder, pack)) as progress:
        if as_json:
            hunts = {kata: {"hunt": _hunt_json(hunt)} for kata, hunt in progress.hunts().items()}
            rows = [
                {"name": kata.name, "status": result.status} | hunts.get(kata, {})
                for kata, result in sorted(progress.results(), key=lambda row: row[0].is_side)
            ]
            print(json.dumps({"katas": rows}))
        else:
            screen = Screen()
            for line in list_page(progress):
                screen.draw([line])


def trace(
    kata: OptionalKata = None,
    folder: Folder = None,
    as_json: AsJson = False,
    pack: CourseFolder = None,
    tests: TestsFile = None,
) -> None:
    """Step through the failing case, line by line."""
    with checking(workspace := find_code(folder, pack, tests)) as progress:
        code = CodeFolder(workspace.path)
        katas = [workspace.course.find(kata)] if kata else progress.unnamed()
        found = next(filter(None, (progress.checker.trace(code, each) for each in katas)), None)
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
    workspace = find_code(folder, pack)
    course, code = workspace.course, CodeFolder(workspace.path)
    chosen = course.find(kata.removesuffix(".py").removesuffix("_test")) if kata else None
    with checking(workspace) as progress:
        tested = katas_with_tests(code, course)
        if not (chosen := chosen or _saved_last(code, tested, progress)):
            raise UsageError("Say which kata, as in `kata hunt 1`.")
        require_bugs_to_plant(chosen)
        if chosen not in tested:
            how = as_text(markdown_blocks(how_to_hunt(chosen)))
            raise UsageError(f"There is no {chosen.own_tests}.py yet.\n\n{how}")
        found = progress.hunt(chosen, code)
    if as_json:
        about = {"name": chosen.name, "message": as_text(hunt_blocks(found))}
        print(json.dumps(_hunt_json(found) | about))
    else:
        (screen := Screen()).draw(draw(hunt_blocks(found), screen.width))
    raise typer.Exit(0 if found.valid else 1)


def _saved_last(code: CodeFolder, tested: list[Kata], progress: Progress) -> Kata | None:
    """The kata that is being worked on, unless another kata's tests were saved since its code."""
    files = [(code.file(kata.own_tests), kata) for kata in tested]
    if progress.workspace.keeps_versions:
        files.append((code.path / (current := progress.current()).filename, current))
    times = [(file.stat().st_mtime_ns if file.exists() else 0, kata) for file, kata in files]
    return max(times)[1] if times else None


def _hunt_json(hunt: Hunt | HuntResult) -> dict[str, object]:
    return {"valid": hunt.valid, "caught": hunt.caught, "total": hunt.total}
