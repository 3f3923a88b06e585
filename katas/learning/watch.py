"""Watch: the task, a verdict on every save, and one key for everything else."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from queue import Empty, SimpleQueue

from katas.errors import UsageError
from katas.learning import keyboard, pages, saves, stepper
from katas.learning.progress import Progress
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.screen import Screen
from katas.verdict.blocks import verdict_blocks
from katas.verdict.data import Cause, Status
from katas.verdict.text import Line, draw, prose_lines
from reference_engine.cli.program import describe_os_error
from reference_engine.errors import FileError

KEYS = """\
  h  a hint, and each time one more      n  the next kata
  t  step through the failing case       b  the kata before
  d  the walkthrough, in your browser    l  the list of katas
  s  the worked solution                 u  undo: your previous version
  Enter  check again                     r  reset to the starter
  i  the instructions for this task      q  quit"""
TYPING = (
    "Are you typing? Code goes in your editor, and commands go in another terminal. "
    "Press Enter to go on here."
)


class Watch:
    def __init__(self, progress: Progress, screen: Screen, kata: Kata) -> None:
        self._progress = progress
        self._workspace = progress.workspace
        self._katas = progress.course.katas
        self._screen = screen
        self._events: SimpleQueue[str] = SimpleQueue()  # Keys, and "" for a file event.
        self._if_yes: Callable[[], None] | None = None
        self._resources = ExitStack()
        self._keyboard = self._resources.enter_context(ExitStack())
        self._stepper: stepper.Stepper | None = None
        self._site: str | None = None
        self._task_shown: object = None
        self._trouble_shown = ""
        self._remark: str | None = None  # Under the verdict. None while another page is shown.
        self._stray_keys = 0  # How many in a row were no command.
        self._kata = kata
        self._check()

    def run(self, greeting: str = "") -> None:
        with self._resources as resources:
            self._keyboard.enter_context(keyboard.listening(self._events.put))
            resources.enter_context(
                saves.nudges(self._workspace.path, lambda: self._events.put(""))
            )
            self._settle_on(self._kata)
            self._draw_verdict(greeting)
            while (key := self._next_event()) not in stepper.LEAVING or (
                key == "q" and self._stepper
            ):
                self._handle(key)
            if key == keyboard.END:
                self._screen.say("There is no more input, so watching has stopped.")

    def _next_event(self) -> str:
        with suppress(Empty):
            return self._events.get(timeout=0 if self._verdict.explaining else saves.POLL_SECONDS)
        return ""

    def _handle(self, key: str) -> None:
        if not self._workspace.path.is_dir():
            raise UsageError(
                f"{self._workspace.path} was moved or deleted, so watching has stopped. "
                "Go to where it is now, and run `kata` again."
            )
        trouble = ""
        try:
            self._look_for_a_save()
            if key:
                self._obey(key)
            else:
                self._look_for_an_explanation()
        except (UsageError, FileError) as error:
            trouble = str(error)
        except OSError as error:
            trouble = describe_os_error(error)
        if trouble and (key or trouble != self._trouble_shown):  # Not again at every look.
            self._trouble(trouble)
        self._trouble_shown = trouble

    def _look_for_a_save(self) -> None:
        changed = saves.changed_since(self._folder)
        if not changed:
            return
        saved = [kata for kata in self._katas if kata.name in changed]
        if len(saved) == 1 and saved != [self._kata]:
            self._go_to(saved[0])
        elif len(saved) > 1:
            self._go_to(self._kata)  # This keeps the others' new code too.
        else:
            self._check()
            self._draw_verdict()

    def _check(self) -> None:
        self._if_yes = None
        folder = CodeFolder(self._workspace.path)
        for kata in self._katas:
            folder.source(kata.name)  # Read now, so that a save of any kata is noticed.
        self._folder = folder
        self._verdicts = self._progress.verdicts(self._kata, folder)
        self._verdict = next(self._verdicts)
        self._stepper, self._is_debugged = None, False

    def _look_for_an_explanation(self) -> None:
        """It follows the broken rule, and is drawn only if the verdict is still on the screen."""
        if self._verdict.explaining:
            self._verdict = next(self._verdicts)
            if self._remark is not None and not self._verdict.explaining:
                self._draw_verdict(self._remark)
        elif self._verdict.failure and self._verdict.failure.at_breakpoint:
            self._debug()

    def _debug(self) -> None:
        if self._is_debugged or self._remark is None or not self._screen.is_interactive:
            return
        self._is_debugged = True
        self._keyboard.close()
        self._progress.checker.debug(self._folder, self._kata)
        self._keyboard.enter_context(keyboard.listening(self._events.put))
        self._draw_verdict()

    def _finish_explaining(self) -> None:
        """Before the checker is used for something else, which would cancel the explanation."""
        while self._verdict.explaining:
            self._verdict = next(self._verdicts)

    def _go_to(self, kata: Kata) -> None:
        self._kata = kata
        self._check()
        self._settle_on(kata)
        self._draw_verdict()

    def _settle_on(self, kata: Kata) -> None:
        self._workspace.move_to(kata)
        self._progress.checker.prepare(kata)

    def _obey(self, key: str) -> None:
        if self._stepper:
            return self._step(self._stepper, key)
        if key in keyboard.ARROWS.values():
            return None
        if_yes, self._if_yes = self._if_yes, None
        if if_yes:
            return if_yes() if key == "y" else self._draw_verdict()
        commands: dict[str, Callable[[], None]] = {
            "h": self._hint,
            "t": self._trace,
            "i": self._task,
            "d": self._walkthrough,
            "l": self._list,
            "s": self._offer_solution,
            "n": self._offer_next,
            "b": self._back,
            "u": self._offer_undo,
            "?": self._keys,
            "r": self._offer_reset,
            "\n": self._again,
            "\r": self._again,
        }
        # Words meant for another window are full of commands: `kata history` ends in r and y.
        if self._stray_keys > 1 and key not in "\n\r":
            return self._draw_page(prose_lines(TYPING, "mistake", self._screen.width), "Enter back")
        self._stray_keys = 0 if key in commands else self._stray_keys + 1
        return commands.get(key, self._keys)()

    # What each key does.

    def _again(self) -> None:
        self._progress.checker.forget()
        self._check()
        self._draw_verdict()

    def _keys(self) -> None:
        self._draw_page([Line("Keys", "waiting"), Line(), *map(Line, KEYS.splitlines())])

    def _hint(self) -> None:
        self._finish_explaining()
        self._draw_page(pages.next_hint(self._workspace, self._verdict, self._screen.width))

    def _trace(self) -> None:
        """With no failing case to step through, the task is what the learner needs."""
        self._finish_explaining()
        trace = self._progress.checker.trace(self._folder, self._kata)
        if not (trace and trace.steps):
            return self._task()
        self._stepper, self._remark = stepper.Stepper(trace), None
        return self._stepper.draw_on(self._screen)

    def _step(self, stepping: stepper.Stepper, key: str) -> None:
        if key == "q":
            self._stepper = None
            self._draw_verdict()
        else:
            stepping.press(key)
            stepping.draw_on(self._screen)

    def _task(self) -> None:
        kata, width = self._kata, self._screen.width
        task = kata.tasks[(self._verdict.task or len(kata.tasks)) - 1]
        lines = [Line(f"{kata} · {kata.title}", "waiting"), Line()]
        lines += [*pages.markdown_lines(kata.introduction, width), Line()]
        self._draw_page(lines + pages.task_page(kata, task, width))

    def _list(self) -> None:
        self._finish_explaining()
        progress = self._progress
        self._draw_page(pages.list_page(progress.results(), progress.hunts(), self._kata.name))

    def _walkthrough(self) -> None:
        from katas.learning import site

        if not self._kata.course.is_built_in:
            self._draw_page(pages.walkthrough_page(self._kata, self._screen.width))
            return
        if self._site is None:
            self._screen.say("  Building the walkthroughs...")
            self._site = self._resources.enter_context(site.serving())
        address = site.walkthrough(self._site, self._kata)
        site.open_in_browser(address)
        self._draw_verdict(f"The walkthrough is at {address}")

    def _offer_solution(self) -> None:
        show = partial(self._draw_page, pages.solution_page(self._kata))
        if self._verdict.passed:
            show()
        else:
            self._ask("Your code does not pass yet. See the worked solution anyway?", show)

    def _offer_next(self) -> None:
        if self._verdict.passed:
            if following := self._progress.unfinished(after=self._kata):
                self._go_to(following)
            else:
                self._draw_verdict("Every kata passes. Well done.")
        elif later := [kata for kata in self._katas if kata > self._kata]:
            question = f"This kata does not pass yet. Skip to {later[0]}?"
            self._ask(question, lambda: self._go_to(later[0]))
        else:
            self._draw_verdict("This is the last kata.")

    def _back(self) -> None:
        self._go_to(self._katas[max(self._katas.index(self._kata) - 1, 0)])

    def _offer_undo(self) -> None:
        def undo() -> None:
            version = self._workspace.undo(self._kata)
            self._check()
            self._draw_verdict(f"Version {version.number} is back. Press u again to undo that.")

        if self._folder.source(self._kata.name) is None:
            undo()
        else:
            self._ask(f"Replace {self._kata.filename} with its previous version?", undo)

    def _offer_reset(self) -> None:
        def reset() -> None:
            self._workspace.reset(self._kata)
            self._check()
            self._draw_verdict("The starter is back. Press u to get your code again.")

        self._ask(f"Replace {self._kata.filename} with the starter? You can undo that.", reset)

    # Drawing.

    def _ask(self, question: str, if_yes: Callable[[], None]) -> None:
        self._if_yes, self._remark = if_yes, None
        self._screen.draw([Line(), *prose_lines(f"{question} y/n", "mistake", self._screen.width)])

    def _trouble(self, text: str) -> None:
        self._screen.draw([Line(), *prose_lines(text, "wrong", self._screen.width)])

    def _draw_page(self, lines: list[Line], keys: str = "Enter back · h hint · ? keys") -> None:
        self._remark = None
        self._screen.clear()
        self._screen.draw([*lines, Line(), Line(f"  {keys} · q quit", "note")])

    def _draw_verdict(self, remark: str = "") -> None:
        verdict, width, self._remark = self._verdict, self._screen.width, remark
        lines = draw(verdict_blocks(verdict), width)
        if verdict.passed:
            lines += [Line(), Line("  Every rule holds. Compare yours with the worked solution,")]
            lines += [Line("  or move on when you are ready.")]
        if remark:
            lines += [Line(), *prose_lines(remark, "mistake", width)]
        lines += [Line(), Line(f"  {self._key_line()}", "note")]

        # The task stays above the verdict where there is room, and shows once where there is not.
        if verdict.task and verdict.status is Status.FAILED:
            task = [*pages.task_page(self._kata, self._kata.tasks[verdict.task - 1], width), Line()]
            fits = self._screen.is_terminal and len(task) + len(lines) < self._screen.height
            if fits or self._task_shown != (self._kata, verdict.task):
                lines = task + lines
        if verdict.status is not Status.ERROR and not verdict.explaining:
            self._task_shown = self._kata, verdict.task
        self._screen.clear()
        self._screen.draw(lines)

    def _key_line(self) -> str:
        if self._verdict.passed:
            return "n next kata · s solution · d walkthrough · l list · ? keys · q quit"
        if self._folder.source(self._kata.name) is None:
            return "u bring it back · r start again · l list · ? keys · q quit"
        if self._verdict.explaining:
            return "Looking for the cause... · h hint · ? keys · q quit"
        if self._verdict.status is Status.FAILED and self._verdict.cause is not Cause.UNWRITTEN:
            return "t step through it · h hint · i task · d walkthrough · ? keys · q quit"
        return f"edit {self._kata.filename} · h hint · i task · d walkthrough · ? keys · q quit"
