"""Naming an earlier kata's mistake, in code that does that kata's work again for itself.

A learner who scores the cards anew in kata 04 can make any mistake of katas 01 and 03. So where the
worked solution calls an earlier kata and the learner's code does not, the code is compared with the
worked solution built on each of that kata's known mistakes.
"""

from pathlib import Path

from katas.checking.locating.experiment import Experiment
from katas.checking.locating.known_mistakes import import_mistakes
from katas.checking.locating.survey import MOST_STEPS_IF_SHOWN, Line, Observation
from katas.checking.running.runner import Runner
from katas.pack.course import Kata
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import Mistake, known_mistakes
from katas.pack.program import Program

MOST_PASSED_OVER = 3  # Code that calls still fewer has not got that far.

PREFACE = "Your code does not call kata {:02} here, so it has to get that kata's work right too. {}"


def earlier_mistakes(kata: Kata, shown: Observation) -> dict[Mistake, Runner]:
    """The known mistakes of the katas that the learner's code passed over, on the shown case."""
    if not (kata.solution and kata.is_solved):
        return {}
    folder = kata.solution.path.parent
    worked = {each.name: each.solution.content for each in kata.course if each.solution}
    program = Program(CodeFolder(folder, worked), kata)
    with (experiment := Experiment(Runner(program).again())).active(shown.case):
        seen = Observation(shown.case, shown.rule)
        experiment.run(shown.case, MOST_STEPS_IF_SHOWN, seen.note_line)
    names = _modules(seen.lines) - _modules(shown.lines)
    passed_over = [earlier for earlier in kata.earlier if earlier.name in names]
    if len(passed_over) > MOST_PASSED_OVER:
        return {}
    mistakes = []
    for earlier in passed_over:
        for mistake in known_mistakes(earlier):
            changed = {name: code.content for name, code in mistake.folder.read.items() if code}
            sentence = PREFACE.format(earlier.number, mistake.sentence)
            mistakes.append(Mistake(mistake.name, sentence, CodeFolder(folder, worked | changed)))
    return import_mistakes(mistakes, kata, trusted=tuple(names))


def _modules(lines: set[Line]) -> set[str]:
    return {Path(file).stem for file, _ in lines}
