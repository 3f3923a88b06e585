"""The project works outside its checkout, from a wheel and from a git URL."""

import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.slow


def succeed(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    succeed(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_installs_only_our_two_packages(wheel):
    tops = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"katas", "reference_engine"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_fresh_install_runs_the_course(wheel, source, tmp_path):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    # An older pip cannot add an extra to a git URL that has no host.
    from_git = [f"git+{ROOT.as_uri()}", "mkdocs<2", "mkdocs-material<10"]
    wanted = [f"blackjack-katas[docs] @ {wheel.as_uri()}"] if source == "wheel" else from_git
    home = tmp_path / "my café"
    succeed(sys.executable, "-m", "venv", home / "env", cwd=tmp_path)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": home / "env"}))
    succeed(scripts / "python", "-m", "pip", "install", *wanted, cwd=home)

    succeed(scripts / "kata", "init", "mine", cwd=home)
    for name in ("first_turn.py", "hand_values.py"):
        shutil.copy(ROOT / "solutions" / name, home / "mine")
    checked = json.loads(succeed(scripts / "kata", "check", "2", "--json", cwd=home / "mine"))
    assert checked["katas"][0]["stand_ins"] == ["card_parsing"]
    assert "03 hand_values · passed" in succeed(
        scripts / "pytest", "tests/test_hand_values.py", cwd=home / "mine"
    )
    assert "02 first_turn · passed" in succeed(
        scripts / "pytest", "--code-folder", "mine", "-k", "first_turn", cwd=home
    )
    assert "player_ev" in succeed(scripts / "blackjack", "edge", "--json", cwd=home)

    build = (
        "import pathlib, katas.learning.book as b, katas.pack.course as c\n"
        "b.build_book(c.built_in_course(), pathlib.Path('site'))"
    )
    succeed(scripts / "python", "-c", build, cwd=home)
    assert list(home.glob("site/scripts-*/worker.js"))
    assert "VALUES" in (home / "site/katas/01_card_parsing/index.html").read_text("utf-8")
