import pytest

from katas.authoring.starting import start_pack


@pytest.fixture
def pack(tmp_path):
    """The example, at a path with a space and an accent."""
    start_pack(tmp_path / "my café", None)
    return tmp_path / "my café"
