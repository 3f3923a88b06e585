import shutil
from pathlib import Path

import pytest


@pytest.fixture
def released(tmp_path):
    """A copy of what release 6834e21 made."""
    return shutil.copytree(Path(__file__).with_name("6834e21"), tmp_path / "released")
