"""What a run of a whole program gives."""

from dataclasses import dataclass, field


@dataclass
class ProgramRun:
    """`printed` is standard output, prompts included. `transcript` is all that a terminal would
    show: that, what was typed, and standard error.

    A run that ends in an uncaught `error` fails its test, unless the test looks at its `status`.
    """

    command: str
    printed: str = ""
    transcript: str = ""
    error: BaseException | None = field(default=None, repr=False)
    typed: list[str] = field(default_factory=list)  # The lines that it took.
    unread: list[str] = field(default_factory=list)  # And those that it never asked for.
    typed_at: list[int] = field(default_factory=list, repr=False)  # Positions in `printed`.
    exit_code: int = field(default=0, repr=False)
    is_status_seen: bool = field(default=False, repr=False)

    def after(self, count: int) -> str:
        """What it printed after this many lines were typed, and before the next one was."""
        marks = [0, *self.typed_at, len(self.printed)]
        return self.printed[marks[count] : marks[count + 1]] if count <= len(self.typed) else ""

    @property
    def status(self) -> int:
        """The exit status, which is 1 after an uncaught error."""
        self.is_status_seen = True
        return 1 if self.error else self.exit_code
