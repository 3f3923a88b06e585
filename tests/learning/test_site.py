"""Serving the site to this machine's browser."""

import mimetypes
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from katas.files.errors import UsageError
from katas.learning.site import serving_folder


@pytest.mark.parametrize("name", ["main.js", "pyodide.mjs"])
def test_a_script_is_served_as_one_whatever_the_system_says(tmp_path, monkeypatch, name):
    monkeypatch.setattr(mimetypes, "guess_type", lambda path: ("text/plain", None))
    (tmp_path / name).touch()
    with (
        serving_folder(tmp_path, 0) as address,
        build_opener(ProxyHandler({})).open(address + name) as script,
    ):
        assert script.headers["Content-Type"] == "text/javascript"


def test_a_port_that_is_in_use_is_refused(tmp_path):
    with (
        serving_folder(tmp_path, 0) as address,
        pytest.raises(UsageError, match="Choose another"),
        serving_folder(tmp_path, urlsplit(address).port),
    ):
        pass
