"""Importing a folder's engine, with worked solutions filling its gaps function by function.

A function that stands in keeps its own helpers, but calls the learner's functions and uses the
learner's classes. So a worked `is_bust` still shows what a wrong `hand_value` does.
"""

import ast
from types import ModuleType
from typing import Any

from katas.checking.running.importer import Importer
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.pack.source import Source
from katas.playing.answers import WrongCall
from katas.playing.composition import FUNCTIONS, Selection, has_gap, worked_solution
from katas.playing.entry import ENGINE
from katas.playing.wrong_call import Function, watched


class EngineImporter(Importer):
    """The modules of one selection. The calls of the kata to `watch` are checked as they return."""

    def __init__(
        self, course: Course, folder: CodeFolder, selection: Selection, watch: Kata | None = None
    ) -> None:
        stand_ins = {k.name: worked_solution(k) for k in course if k.name not in selection}
        super().__init__(folder, course, stand_ins)
        self._selection = selection
        self._watch = watch
        self._wrong_calls: list[WrongCall] = []

    @property
    def wrong_call(self) -> WrongCall | None:
        return next(iter(self._wrong_calls), None)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        name, theirs = module.__name__, vars(module)
        if not (name in self._selection and name in FUNCTIONS):
            return
        kata = self.course.find(name)
        # `play_round` takes plain data too, but that call is the round itself.
        if kata == self._watch and name != ENGINE:
            exec(worked_solution(kata).code, worked := vars(ModuleType(name)))
            for task in theirs.keys() & FUNCTIONS[name]:
                theirs[task] = watched(task, theirs[task], worked[task], self._wrong_calls)
        if source := self.folder.source(name):
            _fill_gaps(module, kata, source, replaced=self._selection[name])


def _fill_gaps(module: ModuleType, kata: Kata, source: Source, replaced: list[str]) -> None:
    theirs = vars(module)
    gaps = {name for name, function in source.functions.items() if has_gap(function)}
    missing = {name.partition(".")[0] for name in FUNCTIONS[kata.name]} - theirs.keys()
    if not (gaps or missing or replaced):
        return

    solution, tasks = worked_solution(kata), kata.starter.functions
    worked = _run_beside(solution, theirs)
    for name, definition in solution.functions.items():
        owner, _, attribute = name.rpartition(".")
        if not owner and name in tasks:
            if name in replaced or name not in theirs:
                theirs[name] = worked[name]
            elif name in gaps:
                theirs[name] = _falling_back(theirs[name], worked[name])
            worked[name] = theirs[name]
        elif name in FUNCTIONS[kata.name] and name in {*gaps, *replaced} and owner in theirs:
            scope: dict[str, Any] = {}
            _run(definition, solution, worked, scope)
            getter = scope[attribute].fget  # The only methods that a round calls are properties.
            if name not in replaced:
                getter = _falling_back(vars(theirs[owner])[attribute].__get__, getter)
            setattr(theirs[owner], attribute, property(getter))
    if missing:  # Then the starter's classes and constants may have been deleted too.
        theirs |= worked | theirs


def _run_beside(solution: Source, theirs: dict[str, Any]) -> dict[str, Any]:
    """The worked solution's names, made with the learner's classes in place of its own."""
    worked = {"__name__": theirs["__name__"]}
    for statement in solution.tree.body:
        if isinstance(statement, ast.ClassDef) and statement.name in theirs:
            worked[statement.name] = theirs[statement.name]
        else:
            _run(statement, solution, worked, worked)
    return worked


def _run(statement: ast.stmt, source: Source, names: dict[str, Any], scope: dict[str, Any]) -> None:
    exec(compile(ast.Module([statement], []), str(source.path), "exec"), names, scope)


def _falling_back(theirs: Function, worked: Function) -> Function:
    def either(*arguments: object, **keywords: object) -> object:
        try:
            return theirs(*arguments, **keywords)
        except NotImplementedError:
            pass  # Outside the `except`, so that a later error is not chained to this one.
        return worked(*arguments, **keywords)

    return either
