"""The classroom systems whose bulk downloads are recognised.

To add one, write a subclass of `System` in a module here, and put it in `SYSTEMS`.
"""

from katas.grading.intake.systems.blackboard import Blackboard
from katas.grading.intake.systems.brightspace import Brightspace
from katas.grading.intake.systems.canvas import Canvas
from katas.grading.intake.systems.gradescope import Gradescope
from katas.grading.intake.systems.moodle import Moodle

# Canvas comes last, because other names fit its pattern by chance.
SYSTEMS = (Gradescope, Moodle, Blackboard, Brightspace, Canvas)
