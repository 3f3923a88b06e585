"""All of the experiments on one failing case, and what they found."""

import ast
from dataclasses import dataclass, field, replace

from katas.checking.describing.failures import describe
from katas.checking.describing.kinds import is_empty
from katas.checking.describing.shown import Shown
from katas.checking.locating.events import Event, events_in, loops_that_never_run
from katas.checking.locating.experiment import Edit, Experiment
from katas.checking.locating.lints import lints_in
from katas.checking.locating.mends import INVENTED, Search
from katas.checking.locating.moments import moments_of
from katas.checking.locating.more_cases import more_cases
from katas.checking.locating.narration import WHEN_EQUAL, how_it_ended, what_happened
from katas.checking.locating.search import find_mends, function_at_fault
from katas.checking.locating.survey import Observation, observe, survey
from katas.checking.running.runner import Case, CaseError, Runner
from katas.checking.running.sample import sample_of
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.suite.expectations import Raised
from katas.verdict.data import Cause, Failure, Rule

SHARE_OF_A_SECOND_SEARCH = 0.3


@dataclass
class Findings:
    shown: Observation
    only_when_empty: bool
    events: list[Event] = field(default_factory=list)
    function: str | None = None  # Its worked version mends the rule.
    last_line: int = 0  # The last one that ran in that function.
    edit: Edit | None = None  # So does this, by itself or with one more.
    is_a_guess: bool = False
    story: str = ""  # What that edit's line did, or with no edit, how the run ended.
    question: str = ""  # And what to ask of it.


def inquire(runner: Runner, case: Case, shown: Shown, rule: Rule, failure: Failure) -> Findings:
    program, experiment = runner.program, Experiment(runner)
    source = program.source
    assert source
    with experiment.active(case):
        observations = _survey(experiment, case, rule, endless=failure.cause is Cause.STOPPED)
        found = Findings(observations[0], _only_when_empty(observations))
        if not found.shown.lines:
            return found
        if not found.shown.is_right:  # Or else it goes wrong only after other calls, as now.
            experiment.start_again()
        moments = moments_of(experiment, case, source)
        gave_none = shown.result is None or failure.cause is Cause.RETURNS_NOTHING
        found.events = _lints(program, found.shown)
        found.events += events_in(moments, source, shown, gave_none=gave_none)
        lines = (
            line for seen in observations for file, line in seen.lines if file == str(source.path)
        )
        if not shown.has_an_empty_argument:
            found.events += loops_that_never_run(moments, set(lines))
        search = Search(experiment, observations, share=1)
        found.function = function_at_fault(experiment, search, found.shown)
        inside = [m for m in moments if source.function_at(m.line) == found.function]
        found.last_line = inside[-1].line if inside else 0
        first_call = [
            m for m in moments if m.call == (inside[0].call if found.function and inside else 0)
        ]
        found.story = "" if failure.mistake else how_it_ended(first_call, source)
        likely = [event.line for event in found.events if not (event.is_a_gap or event.is_weak)]
        mends = find_mends(experiment, search, observations, shown, found.function, likely)
        gaps = {mend.edit.line for mend in mends} if mends and mends[0].edit.added else ()
        if not mends or (failure.mistake and len(gaps) > 2):  # Its sentence says where, and better.
            return found
        edit = mends[0].edit
        is_enough = not mends[0].wrong_in_rule or search.settles_its_line(mends[0])
        experiment.start_again(edit)
        is_here = edit.unit.source == source
        story = (
            what_happened(
                edit,
                moments,
                moments_of(experiment, case, source),
                is_sure=not mends[0].family.is_a_guess,
            )
            if is_here
            else ""
        )
    is_explained = not all(event.is_weak for event in found.events) or isinstance(
        shown.result, Raised
    )
    if is_enough or (
        not is_explained and _leaves_one_fault(program, edit, search, rule, found.function)
    ):
        found.story = ""
        found.edit, found.is_a_guess = edit, mends[0].family.is_a_guess
        # Beside a known mistake, only the smallest edit has anything to add.
        if not failure.mistake or mends[0].family.size == 1:
            question = (
                "" if story.endswith(WHEN_EQUAL) else edit.ask.sentence(edit.part, edit.where)
            )
            found.story, found.question = story, question
    return found


def with_edit(program: Program, edit: Edit) -> Program:
    changed = {name for name, source in program.folder.read.items() if source == edit.unit.source}
    contents = program.contents | dict.fromkeys(changed, edit.applied())
    return replace(program, folder=CodeFolder(program.folder.path, contents))


def _survey(experiment: Experiment, case: Case, rule: Rule, *, endless: bool) -> list[Observation]:
    program = experiment.runner.program
    sample = {each.name: cases for each, cases in sample_of(program.kata).items()}
    observations = survey(experiment, case, rule.name, sample, endless=endless)
    return observations + observe(experiment, INVENTED, more_cases(program, observations))


def _only_when_empty(observations: list[Observation]) -> bool:
    function = observations[0].function
    kin = [seen for seen in observations if seen.function == function and seen.rule != INVENTED]
    others = [seen for seen in kin if not any(map(is_empty, seen.arguments))]
    return observations[0] not in others and len(others) > 1 and all(s.is_right for s in others)


def _lints(program: Program, shown: Observation) -> list[Event]:
    """Those on a line that the case runs, or that no case could run."""
    source = program.source
    assert source
    return [
        Event(line, "a line that cannot mean what it says", says)
        for line, says in lints_in(program)
        if (str(source.path), line) in shown.lines
        or isinstance(source.statement_at(line), ast.FunctionDef)
        or not source.function_at(line)
    ]


def _leaves_one_fault(
    program: Program, edit: Edit, first: Search, rule: Rule, function: str | None
) -> bool:
    """Whether one more edit mends the rest. If none does, the first may only fit the case."""
    runner, cases = Runner(with_edit(program, edit)), [seen.case for seen in first.wrong_in_rule]
    with (experiment := Experiment(runner.again())).active(cases[0]):
        left = [seen.case for seen in observe(experiment, rule.name, cases) if not seen.is_right]
    for case in left[:1]:
        with (again := runner.again()).active():
            broken = CaseError(case, again.result_or_error(case), "")
        _, shown = describe(broken, again)
        with (experiment := Experiment(runner.again())).active(case):
            observations = _survey(experiment, case, rule, endless=False)
            search = Search(experiment, observations, SHARE_OF_A_SECOND_SEARCH)
            mends = find_mends(experiment, search, observations, shown, function, [])
        return any(not mend.wrong_in_rule for mend in mends)
    return False
