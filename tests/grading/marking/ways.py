"""The two ways of confining students' code, for tests that hold in both."""

import sys

import pytest

from katas.checking.workers.confinement import kernel_can_confine

needs_landlock = pytest.mark.skipif(
    sys.platform != "linux" or not kernel_can_confine(), reason="there is no Landlock or no seccomp"
)

# Each is the environment variables that choose it.
WAYS = [
    pytest.param({}, id="kernel", marks=needs_landlock),
    pytest.param({"KATAS_NO_LANDLOCK": "1"}, id="webassembly", marks=pytest.mark.slow),
]
