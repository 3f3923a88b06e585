"""The learner's commands, in the order of `kata --help`."""

from katas.learning.commands.checks import check, hunt, list_, trace, watch
from katas.learning.commands.reading import docs, hint, solution
from katas.learning.commands.setting_up import init, update
from katas.learning.commands.versions import history, reset, undo

COMMANDS = (
    *(watch, init, check, list_, trace, hunt),
    *(hint, solution, docs),
    *(reset, undo, history, update),
)
