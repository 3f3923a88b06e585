"""Getting a pytest session ready to check many times, in a worker process or in a browser."""

import os
from collections.abc import Collection

import pytest

from katas.checking.catalog import Kata, course
from katas.checking.diagnosis import import_ahead
from katas.checking.evidence import evidence
from katas.checking.folder import packaged
from katas.checking.mistakes import known_mistakes
from katas.locations import COURSE

UNUSED_PLUGINS = (
    "cacheprovider capture debugging doctest faulthandler junitxml legacypath logging pastebin "
    "recwarn setuponly setupplan stepwise subtests terminal terminalprogress threadexception "
    "tmpdir unittest unraisableexception warnings"
)


def pytest_options(keeping: Collection[str] = ()) -> list[str]:
    """A pytest that reads nobody's settings, and has only the plugins that a suite needs."""
    options = ["-c", os.devnull, "--rootdir", str(COURSE), "--noconftest", "--assert=plain"]
    unused = (name for name in UNUSED_PLUGINS.split() if name not in keeping)
    return [*options, "--import-mode=importlib", *(f"-pno:{name}" for name in unused)]


def read_the_answers(kata: Kata) -> None:
    """Read the stand-ins and the known mistakes, which a confined process no longer can."""
    known_mistakes(kata)
    for each in course()[: course().index(kata) + 1]:
        packaged(each.solution)


def prepare(kata: Kata, items: list[pytest.Function]) -> None:
    """Do now whatever does not depend on the learner's code, so that every fork inherits it."""
    evidence(items[0].module)
    read_the_answers(kata)
    import_ahead(kata)
