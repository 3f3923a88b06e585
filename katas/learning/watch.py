"""Watch: the task, a verdict on every save, and one key for everything else."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from queue import Empty, SimpleQueue

from katas.files.errors import FileError, UsageError
from katas.learning import pages, saves, stepper, watch_pages
from katas.learning.progress import Progress
from katas.learning.workspace import reason
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import require_bugs_to_plant
from katas.pack.program import Program
from katas.terminal import keyboard
from katas.terminal.lines import Line, prose_lines
from katas.terminal.screen import Screen
from katas.terminal.viewport import SCROLLING, Page, Viewport
from katas.verdict.data import Status
from katas.verdict.hunt import hunt_blocks
from katas.verdict.text import draw

ENTER = ("\n", "\r")
END_OF_A_WORD_SECONDS = 0.35

Body = Callable[[int], list[Line]]  # From a width.


class Watch:
    """Words meant for another window are full of commands: "try" is `t`, `r` and `y`.

    So two keys that are no command make it wait for Enter, `r` and `u` work only as the first key
    after Enter, a save or `?`, and a `y` counts only if no other letter follows it.
    """

    def __init__(self, progress: Progress, screen: Screen, kata: Kata) -> None:
        self._progress = progress
        self._workspace = progress.workspace
        self._katas = progress.course.katas
        self._screen = screen
        self._viewport = Viewport(screen)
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
        self._keys_come_singly = os.isatty(0)  # Or else a line at a time.
        self._is_first_key = True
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
            self._viewport.follow_a_resize()
            self._look_for_a_save()
            if key:
                self._obey(key)
            else:
                self._look_for_an_explanation()
        except UsageError as error:
            trouble = str(error)
        except (FileError, OSError) as error:
            trouble = reason(error)
        if trouble and (key or trouble != self._trouble_shown):  # Not again at every look.
            self._draw_page(partial(prose_lines, trouble, "wrong"))
        self._trouble_shown = trouble

    # Checking.

    def _look_for_a_save(self) -> None:
        changed = saves.changed_since(self._folder)
        if not (changed or self._folder.checksum(self._verdict.files) != self._checksum):
            return
        saved = [kata for kata in self._katas if kata.name in changed]
        tested = [kata for kata in self._katas if kata.own_tests in changed]
        if len(changed) == len(tested) == 1:
            self._kata = tested[0]
            self._check()
            self._settle_on(self._kata)
            self._hunt()
        elif len(saved) == 1 and saved != [self._kata]:
            self._go_to(saved[0])
        elif len(saved) > 1:
            self._go_to(self._kata)  # This keeps the others' new code too.
        else:
            self._check()
            self._draw_verdict()
        self._is_first_key = True

    def _check(self) -> None:
        """A verdict on half a save is never shown: the rest of it is checked instead."""
        self._if_yes, self._stepper, self._is_debugged = None, None, False
        for _ in range(saves.MOST_WRITES):
            folder = CodeFolder(self._workspace.path)
            for kata in self._katas:  # Read now, so that a save of any of them is noticed.
                folder.source(kata.name)
                folder.source(kata.own_tests)
            self._folder, program = folder, Program(folder, self._kata)
            self._verdicts = self._progress.verdicts(self._kata, folder)
            self._verdict = next(self._verdicts)
            self._checksum = folder.checksum(self._verdict.files)
            if self._verdict.passed or not saves.changed_since(folder) & program.contents.keys():
                break

    def _look_for_an_explanation(self) -> None:
        """It follows the broken rule, and is drawn only if the verdict is still on the screen."""
        if self._verdict.explaining:
            self._verdict = next(self._verdicts)
            if self._remark is not None and not self._verdict.explaining:
                self._draw_verdict(self._remark, keep_place=True)
        elif self._verdict.failure and self._verdict.failure.at_breakpoint:
            self._debug()

    def _debug(self) -> None:
        if self._is_debugged or self._remark is None or not self._screen.is_interactive:
            return
        self._is_debugged = True
        self._keyboard.close()
        self._screen.clear()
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

    # Keys.

    def _obey(self, key: str) -> None:
        if self._stepper:
            return self._step(self._stepper, key)
        if key in SCROLLING and self._stray_keys < 2:
            return self._viewport.scroll(key)
        if key in keyboard.ARROWS.values():
            return None
        was_first, self._is_first_key = self._is_first_key, key in (*ENTER, "?")
        if_yes, self._if_yes = self._if_yes, None
        if if_yes:
            is_yes = key == "y" and self._is_the_end_of_a_word()
            self._is_first_key |= is_yes or key == "n"
            return if_yes() if is_yes else self._draw_verdict()
        commands: dict[str, Callable[[], None]] = {
            "h": self._hint,
            "t": self._trace,
            "i": self._task,
            "p": self._hunt,
            "d": self._walkthrough,
            "l": self._list,
            "s": self._offer_solution,
            "n": self._offer_next,
            "b": self._back,
            "u": self._offer_undo,
            "?": self._keys,
            "r": self._offer_reset,
            **dict.fromkeys(ENTER, self._again),
        }
        if self._stray_keys > 1 and key not in ENTER:
            return self._draw_page(
                partial(prose_lines, watch_pages.TYPING, "mistake"), "Enter back"
            )
        if key in ("r", "u") and self._keys_come_singly and not was_first:
            self._stray_keys += 1
            return self._draw_verdict(watch_pages.ENTER_FIRST.format(key))
        self._stray_keys = 0 if key in commands else self._stray_keys + 1
        return commands.get(key, self._keys)()

    def _is_the_end_of_a_word(self) -> bool:
        """This waits a moment, for any key that is on its way."""
        deadline, key = time.monotonic() + END_OF_A_WORD_SECONDS * self._keys_come_singly, ""
        while not key and (left := deadline - time.monotonic()) > 0:
            with suppress(Empty):
                key = self._events.get(timeout=left)
        if key and key not in ENTER:
            self._events.put(key)
        return key in ("", *ENTER, *stepper.LEAVING)

    def _again(self) -> None:
        self._check()
        self._draw_verdict()

    def _keys(self) -> None:
        self._draw_page(lambda width: watch_pages.KEYS)

    def _hint(self) -> None:
        self._finish_explaining()
        body = pages.next_hint(self._workspace, self._verdict)
        self._draw_page(body, start=lambda line: line.role == "note")

    def _trace(self) -> None:
        """With no failing case to step through, the task is what the learner needs."""
        self._finish_explaining()
        trace = self._progress.checker.trace(self._folder, self._kata)
        if not (trace and trace.steps):
            return self._task()
        self._stepper, self._remark = stepper.Stepper(trace, self._screen), None
        return self._step(self._stepper, "")

    def _step(self, stepping: stepper.Stepper, key: str) -> None:
        if key == "q":
            self._stepper = None
            self._draw_verdict()
        else:
            stepping.press(key, self._viewport)

    def _task(self) -> None:
        self._draw_page(partial(watch_pages.instructions, self._kata, self._verdict.task))

    def _hunt(self) -> None:
        kata, keys = self._kata, "Enter back to your code · ? keys"
        require_bugs_to_plant(kata)
        if self._folder.source(kata.own_tests) is None:
            return self._draw_page(partial(pages.markdown_lines, pages.how_to_hunt(kata)), keys)
        self._finish_explaining()
        self._draw_page(lambda width: [Line(f"{kata} · hunting for bugs...", "waiting")], keys)
        hunt = self._progress.hunt(kata, self._folder)
        if kata.own_tests not in saves.changed_since(self._folder):
            self._draw_page(partial(draw, hunt_blocks(hunt)), keys)
        return None

    def _list(self) -> None:
        self._finish_explaining()
        self._draw_page(lambda width: [Line("Checking the katas...", "waiting")])
        lines = pages.list_page(self._progress.results(), self._progress.hunts(), self._kata.name)
        self._draw_page(lambda width: lines)

    def _walkthrough(self) -> None:
        from katas.learning import site

        if not (self._kata.course.has_manual and site.has_mkdocs()):
            self._draw_page(partial(pages.walkthrough_page, self._kata))
            return
        if self._site is None:
            self._draw_verdict("Building the walkthroughs...")
            self._site = self._resources.enter_context(site.serving(self._kata.course))
        address = site.walkthrough(self._site, self._kata)
        site.open_in_browser(address)
        self._draw_verdict(f"The walkthrough is at {address}")

    def _offer_solution(self) -> None:
        lines = pages.solution_page(self._kata)
        show = partial(self._draw_page, lambda width: lines)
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
            self._is_first_key = True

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
        self._draw_verdict(
            f"{question} y/n", keep_place=self._remark is not None, is_a_question=True
        )
        self._if_yes, self._remark = if_yes, None

    def _draw_page(
        self,
        body: Body,
        keys: str = "Enter back · h hint · ? keys",
        start: Callable[[Line], bool] = lambda line: False,
    ) -> None:
        """The page opens at the last line that fits `start`."""

        def lay_out() -> Page:
            lines = body(self._screen.width)
            top = max((number for number, line in enumerate(lines) if start(line)), default=0)
            return Page(lines, prose_lines(f"{keys} · q quit", "note", self._screen.width), top)

        self._remark = None
        self._viewport.show(lay_out)

    def _draw_verdict(
        self, remark: str = "", *, keep_place: bool = False, is_a_question: bool = False
    ) -> None:
        kata, verdict, screen, self._remark = self._kata, self._verdict, self._screen, remark
        is_new_task = self._task_shown != (kata, verdict.task)
        has_file = self._folder.source(kata.name) is not None

        def lay_out() -> Page:
            footer = prose_lines(remark, "mistake", screen.width)
            if not is_a_question:
                footer += prose_lines(watch_pages.key_line(verdict, has_file), "note", screen.width)
            room = screen.height - len(footer) - 2 if screen.is_interactive else None
            return Page(watch_pages.verdict(kata, verdict, screen.width, room, is_new_task), footer)

        if verdict.status is not Status.ERROR and not verdict.explaining:
            self._task_shown = kata, verdict.task
        self._viewport.show(lay_out, keep_place=keep_place)
