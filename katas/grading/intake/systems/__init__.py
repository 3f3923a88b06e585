"""The classroom systems whose bulk downloads are recognised. To add one, put it in `SYSTEMS`."""

from katas.grading.intake.systems import blackboard, brightspace, canvas, gradescope, moodle
from katas.grading.intake.systems.system import System

SYSTEMS = {
    "Gradescope": System(gradescope.NAME, gradescope.read),
    "Moodle": System(moodle.NAME, moodle.read, moodle.NO_TIME),
    "Blackboard": System(blackboard.NAME, blackboard.read),
    "Brightspace": System(brightspace.NAME, brightspace.read),
    # Last, because other names fit its pattern by chance. It applies its own late policy.
    "Canvas": System(canvas.NAME, canvas.read, no_time=""),
}
