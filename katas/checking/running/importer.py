"""Importing from a code folder, with worked solutions standing in for earlier katas.

The folder never goes on `sys.path`, so a stray `random.py` hides nothing, and its modules are in
`sys.modules` only while they are in use, so that two versions of a kata never meet.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, cast

from katas.pack.course import Course
from katas.pack.folder import CodeFolder
from katas.pack.source import Source

SOURCE = "__source__"


class Importer:
    """One fresh set of a folder's modules. It is both a finder and a loader to Python."""

    def __init__(self, folder: CodeFolder, course: Course, stand_ins: dict[str, Source]) -> None:
        self.folder = folder
        self.course = course
        self.own: dict[str, Source] = {}  # The folder's files that were imported, by path.
        self.stood_in: set[str] = set()
        self.home: Path | None = None  # The folder that modules are told they are in, if another.
        self.edited: dict[Path, CodeType] = {}  # What to run from now on in place of these files.
        self._stand_ins = stand_ins
        self._names = {kata.name for kata in course}
        self._loaded: dict[str, ModuleType] = {}
        self._additions: dict[str, dict[str, object]] = {}

    @contextmanager
    def importable(self) -> Iterator[None]:
        """While this lasts, `import` finds these modules."""
        displaced = self._take_out()
        sys.modules.update(self._loaded)
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
            self._loaded = self._take_out()
            sys.modules.update(displaced)

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """Inside `importable`: while this lasts, each module is imported anew."""
        before = self._take_out()
        try:
            yield
        finally:
            self._take_out()
            sys.modules.update(before)

    def run(self, name: str, module: ModuleType) -> None:
        """Run one of the files in `module`."""
        source = self._source(name)
        assert source is not None
        if name in self._stand_ins:
            self.stood_in.add(name)
            vars(module)["__getattr__"] = partial(self._own_addition, module)
        else:
            self.own[str(source.path)] = source
        module.__file__ = self._file(source)
        # `Meter` knows a frame's file by this, since asking for its code would be audited.
        vars(module)[SOURCE] = str(source.path)
        exec(self.edited.get(source.path) or source.code, vars(module))

    def modules(self) -> list[ModuleType]:
        """Those that have been imported, while they are `importable`."""
        return [sys.modules[name] for name in self._names if name in sys.modules]

    def borrow_stand_ins(self, lender: "Importer") -> None:
        """Use the worked solutions that `lender` has imported, which is quicker than importing."""
        self._loaded |= {n: module for n, module in lender._loaded.items() if n in self._stand_ins}

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if "." in name and name.partition(".")[0] not in self._names:
            return None
        source = self._source(name)
        if source is None and not self._is_a_plain_folder(name):
            return None
        self._names.add(name)
        if source is None:
            return ModuleSpec(name, None, is_package=True)
        inside: list[str] | None = [] if source.path.stem == "__init__" else None
        return spec_from_file_location(
            name, source.path, loader=cast(Any, self), submodule_search_locations=inside
        )

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's usual kind of module will do."""

    def exec_module(self, module: ModuleType) -> None:
        self.run(module.__name__, module)

    def get_code(self, name: str) -> CodeType | None:
        """What `runpy` asks a loader for, to run a module as a program."""
        source = self._source(name)
        if source is None:
            return None
        self.own[str(source.path)] = source
        return self.edited.get(source.path) or source.code

    def get_resource_reader(self, name: str) -> object:
        """What `importlib.resources` asks a loader for, to read the files beside a module."""
        source = self._source(name)
        return source and SourceFileLoader(name, self._file(source)).get_resource_reader(name)

    def _file(self, source: Source) -> str:
        """Where a module is told that it is."""
        is_inside = source.path.is_relative_to(self.folder.path)
        inside = source.path.relative_to(self.folder.path if is_inside else source.path.parent)
        return str(self.home / inside if self.home else source.path)

    def _source(self, name: str) -> Source | None:
        own = self.folder.source
        return self._stand_ins.get(name) or own(f"{name}.__init__") or own(name)

    def _is_a_plain_folder(self, name: str) -> bool:
        """Whether this is a package with no `__init__.py`, from which the code imports a module."""
        return any(
            source and key.startswith(f"{name}.") for key, source in self.folder.read.items()
        )

    def _own_addition(self, stand_in: ModuleType, name: str) -> object:
        """Something that the learner added to a module, which its stand-in therefore lacks.

        Without this, a bug in one kata would stop every later one that imports such a helper.
        """
        module = stand_in.__name__
        source = None if name.startswith("__") else self.folder.source(module)
        if source and source.nodes and module not in self._additions:
            self.own[str(source.path)] = source
            self._additions[module] = {"__name__": module, "__file__": str(source.path)}
            exec(source.code, self._additions[module])
            # So that the helper, too, calls the worked functions.
            self._additions[module] |= vars(stand_in)
        if source is None or name not in self._additions.get(module, ()):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return self._additions[module][name]

    def _take_out(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in self._names if name in sys.modules}
