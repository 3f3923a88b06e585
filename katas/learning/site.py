"""Serving a course's site to this machine's browser."""

import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.files.errors import UsageError
from katas.pack.course import Course, Kata

USUAL_PORT = 8021
INSTALL_MKDOCS = 'python -m pip install "mkdocs<2" "mkdocs-material<10"'


def has_mkdocs() -> bool:
    return bool(find_spec("mkdocs") and find_spec("material"))


@contextmanager
def serving(course: Course, port: int | None = None) -> Iterator[str]:
    """Build and serve the course's pages, and give their address."""
    from katas.learning.book import build_book  # Slow to import.

    with TemporaryDirectory(prefix="katas-site-") as folder:
        build_book(course, Path(folder))
        with serving_folder(Path(folder), port) as address:
            yield address


@contextmanager
def serving_folder(folder: Path, port: int | None = None) -> Iterator[str]:
    """Serve a site that is built already, and give its address."""
    with _server(str(folder), port) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def walkthrough(address: str, kata: Kata | None) -> str:
    return f"{address}katas/{kata.slug}/" if kata else address


def open_in_browser(address: str) -> None:
    """With no desktop, do nothing: a text browser would take over the terminal."""
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")
    if sys.platform != "linux" or any(os.environ.get(name) for name in desktop):
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


class _QuietHandler(SimpleHTTPRequestHandler):
    def guess_type(self, path: str | os.PathLike[str]) -> str:
        """Windows may list scripts as plain text, and then a browser will not run them."""
        is_script = Path(path).suffix in (".js", ".mjs")
        return "text/javascript" if is_script else super().guess_type(path)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are of no interest to a learner."""


class _QuietServer(ThreadingHTTPServer):
    request_queue_size = 64  # A page asks for its scripts all at once.
    allow_reuse_address = sys.platform != "win32"  # There it would take a port that is in use.

    def handle_error(self, request: object, client_address: object) -> None:
        """Nor is a browser that hangs up early."""


def _server(folder: str, port: int | None) -> ThreadingHTTPServer:
    handler = partial(_QuietHandler, directory=folder)
    try:
        return _QuietServer(("127.0.0.1", USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is not None:
            raise UsageError(f"Cannot use port {port}: {error.strerror}. Choose another.") from None
        return _QuietServer(("127.0.0.1", 0), handler)
