"""A strategy or a betting function that lives in someone's Python file."""

import runpy
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from reference_engine import files
from reference_engine.advice.errors import SimulationError
from reference_engine.advice.strategies import describe_error
from reference_engine.errors import quoted


@dataclass
class FunctionInFile:
    """Stands in for the function. Each copy runs the file afresh, in whichever process it is."""

    path: Path
    name: str

    @staticmethod
    def find(source: str, usual_name: str) -> "FunctionInFile":
        """Read `FILE` or `FILE:NAME`, and make sure now that the function is there."""
        path, colon, name = source.rpartition(":")
        if not (colon and name.isidentifier()):  # A Windows path has a colon of its own.
            path, name = source, usual_name
        found = FunctionInFile(Path(path), name)
        found._load()
        return found

    def __call__(self, *arguments: object) -> Any:
        return self._function(*arguments)

    def __str__(self) -> str:
        return f"{self.name} in {files.shown(self.path)}"

    @cached_property
    def _function(self) -> Callable[..., Any]:
        return self._load()

    def _load(self) -> Callable[..., Any]:
        files.read_text(self.path)  # For its clear message, if the file cannot be read.
        folder = str(self.path.resolve().parent)
        if folder not in sys.path:
            sys.path.insert(0, folder)  # As for any script, so that it can import its neighbours.
        with files.naming(self.path):
            try:
                function: object = runpy.run_path(str(self.path)).get(self.name)
            except (Exception, SystemExit) as error:
                raise SimulationError(describe_error(error)) from error
            if not callable(function):
                raise SimulationError(f"It has no function named {quoted(self.name)}.")
        return function
