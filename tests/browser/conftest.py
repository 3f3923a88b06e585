"""The assembled site, on a plain host, in headless Chromium."""

import shutil
from contextlib import contextmanager
from functools import cache

import pytest

from katas.publishing.assembly import assemble
from katas.publishing.tools import assembled_tools, usual_cache
from tests.browser.hosting import Host, need
from tests.browser.reader import Reader
from tests.built_in import COURSE

# Python's limits are by performance.now(), and worker.js calls Date.now() every few of its steps.
# Forty calls count as a millisecond, which is a little quicker than on an idle machine.
STEADY_CLOCK = """{
    const now = Date.now;
    let calls = 0;
    Date.now = () => (calls++, now());
    performance.now = () => calls / 40;
}"""
# For a worker that a test does not need: search takes a second of work on every page.
NEVER_ANSWER = "addEventListener('message', event => event.stopImmediatePropagation());"


@pytest.fixture(scope="session")
def npm():
    need(shutil.which("npm"), "Node.js and npm")
    return shutil.which("npm")


@pytest.fixture(scope="session")
def site(npm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assemble(COURSE, folder, assembled_tools(usual_cache(), print), with_solutions=True)
    return folder


@pytest.fixture
def host(browser, site):
    with Host(site) as host:
        yield host


@contextmanager
def readers(browser, host):
    """Each has a new profile. Whatever they do, no script may fail or ask another host.

    With `steady`, Python's time passes with the work that it does, so that a busy machine breaks
    no limit.
    """
    contexts, faults = [], []

    def new_reader(at=host, steady=True, python=True, service_workers="block", **options):
        contexts.append(context := browser.new_context(service_workers=service_workers, **options))
        before_python = STEADY_CLOCK * steady if python else NEVER_ANSWER
        at.preludes = {"worker.js": before_python, "search.js": NEVER_ANSWER}
        ours = (at.address, "blob:", "data:")
        context.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        return Reader(context.new_page(), at.address)

    yield new_reader
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def new_reader(browser, host):
    with readers(browser, host) as new_reader:
        yield new_reader


@pytest.fixture
def reader(new_reader):
    return new_reader()


@pytest.fixture
def typist(new_reader):
    """A reader who runs nothing, so that Python need not load while they type."""
    return new_reader(python=False)


@pytest.fixture(scope="module")
def _open_workbenches(browser, site):
    with Host(site) as host, readers(browser, host) as new_reader:
        yield cache(lambda name: new_reader().open(name))


@pytest.fixture
def warm(_open_workbenches):
    """A kata's workbench with no work on it. Its page, and so its Python, is shared: stay on it."""
    return lambda name: _open_workbenches(name).forget_everything()
