"""Watch: the task, a verdict on every save, and one key for everything else."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property, partial

from katas.files.errors import FileError, UsageError
from katas.learning import pages, saves, stepper, watch_pages
from katas.learning.progress import LatestCheck, Progress
from katas.learning.workspace import reason
from katas.pack.course import Kata
from katas.pack.mistakes import require_bugs_to_plant
from katas.terminal import keyboard
from katas.terminal.lines import Line, prose_lines
from katas.terminal.screen import Screen
from katas.terminal.viewport import SCROLLING, Page, Viewport
from katas.verdict.data import Status
from katas.verdict.hunt import hunt_blocks
from katas.verdict.text import draw


class Watch:
    def __init__(self, progress: Progress, screen: Screen, kata: Kata) -> None:
        self._progress = progress
        self._workspace = progress.workspace
        self._screen = screen
        self._viewport = Viewport(screen)
        self._keys = keyboard.Keys()
        self._resources = ExitStack()
        self._listening = self._resources.enter_context(ExitStack())
        # Only these change.
        self._check: LatestCheck
        self._takes_keys: Callable[[str], None] | None = None  # The stepper, or a question.
        self._remark: str | None = None  # Under the verdict. None while another page is shown.
        self._task_shown: object = None
        self._trouble_shown = ""
        self._turn_to(kata)

    def run(self, greeting: str = "") -> None:
        with self._resources as resources:
            self._listening.enter_context(keyboard.listening(self._keys.put))
            resources.enter_context(saves.nudges(self._workspace.path, lambda: self._keys.put("")))
            self._draw_verdict(greeting)
            while True:
                key = self._keys.next(0 if self._check.verdict.explaining else saves.POLL_SECONDS)
                if key in keyboard.LEAVING and not (key == "q" and self._takes_keys):
                    break
                self._handle(key)
            if key == keyboard.END:
                self._screen.say("There is no more input, so watching has stopped.")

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
                (self._takes_keys or self._obey)(key)
            else:
                self._look_for_an_explanation()
        except (UsageError, FileError, OSError) as error:
            trouble = reason(error)
        if trouble and (key or trouble != self._trouble_shown):  # Not again at every look.
            self._draw_page(partial(prose_lines, trouble, "wrong"))
        self._trouble_shown = trouble

    # Checking.

    def _look_for_a_save(self) -> None:
        changed = saves.changed_since(self._check.folder)
        if not (changed or self._check.has_changed_data()):
            return
        saved = [kata for kata in self._progress.course if kata.name in changed]
        tested = [kata for kata in self._progress.course if kata.own_tests in changed]
        if len(changed) == len(tested) == 1:
            self._turn_to(tested[0])
            self._hunt()
        elif saved and saved != [self._check.kata]:  # This keeps the others' new code too.
            self._go_to(saved[0] if len(saved) == 1 else self._check.kata)
        else:
            self._check_again()
        self._keys.is_first = True

    def _look_for_an_explanation(self) -> None:
        """It follows the broken rule, and is drawn only if the verdict is still on the screen."""
        check, is_shown = self._check, self._remark is not None
        if check.verdict.explaining:
            check.advance()
            if is_shown and not check.verdict.explaining:
                self._draw_verdict(self._remark or "", keep_place=True)
        elif is_shown and self._screen.is_interactive and check.wants_the_debugger():
            self._listening.close()
            self._screen.clear()
            check.debug()
            self._listening.enter_context(keyboard.listening(self._keys.put))
            self._draw_verdict()

    def _check_again(self, remark: str = "") -> None:
        self._check = LatestCheck(self._progress, self._check.kata)
        self._draw_verdict(remark)

    def _go_to(self, kata: Kata) -> None:
        self._turn_to(kata)
        self._draw_verdict()

    def _turn_to(self, kata: Kata) -> None:
        self._check = LatestCheck(self._progress, kata)
        self._workspace.move_to(kata)
        self._progress.checker.prepare(kata)

    # Keys.

    def _obey(self, key: str) -> None:
        commands: dict[str, Callable[[], None]] = {
            "h": self._hint,
            "t": self._trace,
            "i": self._task,
            "p": self._hunt,
            "d": self._walkthrough,
            "l": self._list,
            "s": self._offer_solution,
            "n": self._offer_next,
            "m": partial(self._offer_next, main_only=True),
            "b": self._back,
            "u": self._offer_undo,
            "r": self._offer_reset,
            "?": partial(self._draw_page, lambda width: watch_pages.KEYS),
            **dict.fromkeys(keyboard.ENTER, self._check_again),
        }
        if key in SCROLLING and not self._keys.is_typing:
            self._viewport.scroll(key)
        elif key not in keyboard.ARROWS.values():
            if objection := self._keys.objection_to(key, commands, dangerous="ru"):
                self._draw_page(partial(prose_lines, objection, "mistake"), "Enter back")
            else:
                commands.get(key, commands["?"])()

    def _hint(self) -> None:
        body = pages.next_hint(self._workspace, self._check.finish())
        self._draw_page(body, start=lambda line: line.role == "note")

    def _trace(self) -> None:
        """With no failing case to step through, the task is what the learner needs."""
        self._check.finish()
        trace = self._progress.checker.trace(self._check.folder, self._check.kata)
        if not (trace and trace.steps):
            return self._task()
        stepping = stepper.Stepper(trace, self._screen)

        def step(key: str) -> None:
            return self._draw_verdict() if key == "q" else stepping.press(key, self._viewport)

        self._takes_keys, self._remark = step, None
        return step("")

    def _task(self) -> None:
        kata, task = self._check.kata, self._check.verdict.task
        self._draw_page(partial(watch_pages.instructions, kata, task))

    def _hunt(self) -> None:
        kata, folder, keys = self._check.kata, self._check.folder, "Enter back to your code"
        require_bugs_to_plant(kata)
        if folder.source(kata.own_tests) is None:
            return self._draw_page(partial(pages.markdown_lines, pages.how_to_hunt(kata)), keys)
        self._wait(f"{kata} · hunting for bugs...")
        hunt = self._progress.hunt(kata, folder)
        if kata.own_tests not in saves.changed_since(folder):
            self._draw_page(partial(draw, hunt_blocks(hunt)), keys)
        return None

    def _list(self) -> None:
        self._wait("Checking the katas...")
        lines = list(pages.list_page(self._progress))
        top = lines[max(self._progress.course.katas.index(self._check.kata) - 5, 0)]
        self._draw_page(lambda width: lines, start=lambda line: line is top)

    def _walkthrough(self) -> None:
        from katas.learning import site

        if self._progress.course.has_manual and site.has_mkdocs():
            site.open_in_browser(address := site.walkthrough(self._site, self._check.kata))
            self._draw_verdict(f"The walkthrough is at {address}")
        else:
            self._draw_page(partial(pages.walkthrough_page, self._check.kata))

    @cached_property
    def _site(self) -> str:
        from katas.learning.site import serving

        self._draw_verdict("Building the walkthroughs...")
        return self._resources.enter_context(serving(self._progress.course))

    def _offer_solution(self) -> None:
        lines = pages.solution_page(self._check.kata)
        show = partial(self._draw_page, lambda width: lines)
        if self._check.verdict.passed:
            show()
        else:
            self._ask("Your code does not pass yet. See the worked solution anyway?", show)

    def _offer_next(self, *, main_only: bool = False) -> None:
        kata, has_passed = self._check.kata, self._check.verdict.passed
        later = (k for k in kata.course if k > kata and not (main_only and k.is_side))
        following = self._progress.unfinished(kata, main_only) if has_passed else next(later, None)
        if following is None:
            self._draw_verdict("There is no kata left. Press l to see how they all stand.")
        elif has_passed or kata.is_side:
            self._go_to(following)
        else:
            question = f"This kata does not pass yet. Skip to {following}?"
            self._ask(question, partial(self._go_to, following))

    def _back(self) -> None:
        kata = self._check.kata
        self._go_to(max((each for each in kata.course if each < kata), default=kata))

    def _offer_undo(self) -> None:
        def undo() -> None:
            version = self._workspace.undo(kata)
            self._check_again(f"Version {version.number} is back. Press u again to undo that.")
            self._keys.is_first = True

        kata = self._check.kata
        if self._check.folder.source(kata.name) is None:
            undo()
        else:
            self._ask(f"Replace {kata.filename} with its previous version?", undo)

    def _offer_reset(self) -> None:
        def reset() -> None:
            self._workspace.reset(kata)
            self._check_again("The starter is back. Press u to get your code again.")

        kata = self._check.kata
        self._ask(f"Replace {kata.filename} with the starter? You can undo that.", reset)

    # Drawing. Each of these ends any stepping, and withdraws any question.

    def _ask(self, question: str, if_yes: Callable[[], None]) -> None:
        def answer(key: str) -> None:
            return if_yes() if self._keys.is_yes(key) else self._draw_verdict()

        self._draw_verdict(f"{question} y/n", keep_place=self._remark is not None, has_keys=False)
        self._takes_keys, self._remark = answer, None

    def _wait(self, text: str) -> None:
        self._check.finish()
        self._draw_page(lambda width: [Line(text, "waiting")])

    def _draw_page(
        self,
        body: Callable[[int], list[Line]],
        keys: str = "Enter back · h hint",
        start: Callable[[Line], bool] = lambda line: False,
    ) -> None:
        """`body` is given the width. The page opens at the last line that fits `start`."""

        def lay_out() -> Page:
            lines = body(width := self._screen.width)
            top = max((number for number, line in enumerate(lines) if start(line)), default=0)
            return Page(lines, prose_lines(f"{keys} · ? keys · q quit", "note", width), top)

        self._takes_keys = self._remark = None
        self._viewport.show(lay_out)

    def _draw_verdict(
        self, remark: str = "", *, keep_place: bool = False, has_keys: bool = True
    ) -> None:
        check, verdict, screen = self._check, self._check.verdict, self._screen
        is_new_task = self._task_shown != (check.kata, verdict.task)
        keys = watch_pages.key_line(check) if has_keys else ""

        def lay_out() -> Page:
            footer = prose_lines(remark, "mistake", screen.width)
            footer += prose_lines(keys, "note", screen.width)
            room = screen.height - len(footer) - 2 if screen.is_interactive else None
            return Page(watch_pages.verdict(check, screen.width, room, is_new_task), footer)

        if verdict.status is not Status.ERROR and not verdict.explaining:
            self._task_shown = check.kata, verdict.task
        self._takes_keys, self._remark = None, remark
        self._viewport.show(lay_out, keep_place=keep_place)
