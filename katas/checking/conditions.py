"""The conditions under which code is checked. A learner gets the defaults."""

from dataclasses import dataclass, field

from katas.checking.limits import Limits


@dataclass(frozen=True)
class Conditions:
    limits: Limits = field(default_factory=Limits)
    # Of the sampled cases. Without one, the environment's is used.
    seed: int | None = None
    # Go on with the remaining rules after the code has had to be stopped.
    thorough: bool = False
    # The code is a stranger's, so keep it to its folder, and our environment variables from it.
    confined: bool = False
    # Load the parts of pytest that only someone else's test files need.
    extra_suites: bool = False
