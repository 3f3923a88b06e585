"""The assembled site, on a plain host, in headless Chromium."""

import os
import shutil
from contextlib import ExitStack, suppress
from functools import cache, partial

import pytest

from katas.learning.book import build_book
from katas.publishing import assembly, command
from tests.browser.hosting import Host, chromium, need
from tests.browser.profiles import Profiles


@pytest.fixture(scope="session")
def npm():
    need(shutil.which("npm"), "Node.js and npm")
    return shutil.which("npm")


@pytest.fixture(scope="session")
def site(npm, tmp_path_factory):
    """What `kata site` builds, with MkDocs's warnings as errors. Parallel workers share it."""
    top = tmp_path_factory.getbasetemp()
    folder = (top.parent if "PYTEST_XDIST_WORKER" in os.environ else top) / "whole site"
    if not folder.exists():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(assembly, "build_book", partial(build_book, strict=True))
            command.site(built := tmp_path_factory.mktemp("site"))
        with suppress(OSError):  # Another worker got there first.
            built.rename(folder)
    return folder


@pytest.fixture(scope="package")
def profiles(site):
    with chromium() as browser, Host(site) as host:
        yield Profiles(browser, host)


@pytest.fixture
def host(site):
    with Host(site) as host:
        yield host


@pytest.fixture
def new_reader(profiles, host):
    """Each has nothing stored. Whatever they do, no script may fail or ask another host."""
    with ExitStack() as stack:
        yield lambda at=host, **options: stack.enter_context(profiles.reader(at, **options))
    assert not profiles.new_faults()


@pytest.fixture
def reader(new_reader):
    return new_reader()


@pytest.fixture
def typist(reader):
    return reader.without_python()


@pytest.fixture(scope="package")
def _open_workbenches(profiles, site):
    with ExitStack() as stack:

        def open_workbench(name):
            host = stack.enter_context(Host(site))
            return stack.enter_context(profiles.reader(host)).open(name)

        yield cache(open_workbench)


@pytest.fixture
def warm(profiles, _open_workbenches):
    """A kata's workbench with no work on it. Its page, and so its Python, is shared: stay on it."""
    yield lambda name: _open_workbenches(name).forget_everything()
    assert not profiles.new_faults()
