"""The least that a static host might offer, and a real browser that can reach nothing else."""

import gzip
import os
import shutil
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from typing import ClassVar

import pytest

SUB_PATH = "/school/year 9/"


def need(found, what):
    """Skip without it, except in CI, where a skip would hide that nothing was tested."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs {what}")


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    need(find_chromium() and find_spec("playwright"), "Chromium on the PATH, and Playwright")
    from playwright.sync_api import sync_playwright

    # Chromium would draw its address bar's menu for every window, which takes a second.
    no_menus = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
    only_this_machine = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(),
            args=[only_this_machine, no_menus, "--disable-quic", "--disable-gpu"],
        )
        yield browser
        browser.close()


class Host(ThreadingHTTPServer):
    """Serves a folder at a sub-path, with no special headers. `asked` lists the files asked for."""

    request_queue_size = 64  # A page asks for its scripts all at once.
    used_ports: ClassVar = set()  # A browser remembers what it stored and fetched at each.

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        while self.server_port in self.used_ports:
            self.server_close()
            super().__init__(("127.0.0.1", 0), _Handler)
        self.used_ports.add(self.server_port)
        self.folder = folder
        self.asked = []
        self.is_down = False
        self.missing = ()  # Files with these endings are not found.
        self.preludes = {}  # Code to run before a script, by the script's name.
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH.replace(' ', '%20')}"

    def megabytes(self):
        """All that has been fetched so far, each file gzipped as a host would."""
        paths = {self.folder / name.partition("?")[0] for name in self.asked}
        files = [path / "index.html" if path.is_dir() else path for path in paths]
        return sum(len(gzip.compress(f.read_bytes(), 6)) for f in files if f.exists()) / 1e6

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A page that closes hangs up early."""


class _Handler(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = dict.fromkeys([".wasm", ".mjs"], "application/octet-stream")

    def do_GET(self):
        if self.server.is_down:
            return None  # It hangs up.
        prelude = self.server.preludes.get(self.path.partition("?")[0].rpartition("/")[2])
        if prelude is None:
            return super().do_GET()
        script = prelude + Path(self.translate_path(self.path)).read_text("utf-8")
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        self.wfile.write(script.encode())
        return None

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        inside = path.removeprefix(SUB_PATH.replace(" ", "%20"))
        found = inside != path and not path.endswith(self.server.missing)
        self.server.asked.append(inside)
        return super().translate_path(f"/{inside}" if found else "/not-found")

    def log_message(self, format, *args):
        """The tests read `asked` instead."""
