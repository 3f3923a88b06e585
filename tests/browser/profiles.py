"""New readers, at little cost.

Most of the time that Python takes to load goes on compiling its WebAssembly, which Chromium does
once for each process. So one window keeps that code, and opens the readers' windows, which then
share its process. Each `Host` has a port of its own, and so a storage of its own.
"""

from contextlib import contextmanager

from tests.browser.reader import LAPTOP, Reader

# Python's limits are by performance.now(), and worker.js calls Date.now() every few of its steps.
# Forty calls count as a millisecond, which is a little quicker than on an idle machine.
STEADY_CLOCK = """{
    const now = Date.now;
    let calls = 0;
    Date.now = () => (calls++, now());
    performance.now = () => calls / 40;
}"""
KEEP_COMPILED = """async address => {
    window.kept = await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
}"""


class Profiles:
    def __init__(self, browser, host):
        self._browser = browser
        self._faults = []
        self._hosts = (host.address, "blob:", "data:")
        self._opener = self._new_profile(service_workers="block").new_page()
        [python] = host.folder.glob("runtime/*/*.wasm")
        self._opener.goto(f"{host.address}404.html")
        self._opener.evaluate(KEEP_COMPILED, python.relative_to(host.folder).as_posix())

    @contextmanager
    def reader(self, host, *, steady=True, alone=False, viewport=LAPTOP, color_scheme="light"):
        """If `steady`, Python's time passes with its work, so that a busy machine breaks no limit.

        Only a reader who is `alone` in a profile gets a service worker.
        """
        host.preludes = {"worker.js": STEADY_CLOCK} if steady else {}
        self._hosts += (host.address,)
        if alone:
            page = self._new_profile().new_page()
        else:
            with self._opener.expect_popup(timeout=0) as opened:
                self._opener.evaluate("void open()")
            page = opened.value
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme)
        yield Reader(page, host.address)
        for tab in page.context.pages:
            if tab is page or tab.url.startswith(host.address):
                tab.close()
        if alone:
            page.context.close()

    def new_faults(self):
        """Each script that has failed, and each request to another host, since the last call."""
        faults, self._faults = self._faults, []
        return faults

    def _new_profile(self, **options):
        context = self._browser.new_context(**options)
        context.on("request", self._note_if_elsewhere)
        context.on("weberror", lambda fault: self._faults.append(fault.error.stack))
        return context

    def _note_if_elsewhere(self, request):
        if not request.url.startswith(self._hosts):
            self._faults.append(request.url)
