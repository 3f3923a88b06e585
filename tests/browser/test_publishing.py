"""`kata site`, and the site that it builds."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from katas.authoring.starting import start_pack
from katas.files.errors import UsageError
from katas.publishing import assembly
from katas.publishing.tools import PINS, assembled_tools, digest, usual_cache
from tests.browser.links import Page, check_links
from tests.built_in import COURSE, KATAS

ROOT = Path(__file__).parents[2]


def test_every_package_is_pinned_and_the_browser_has_the_pytest_that_ci_tests():
    versions = json.loads((PINS / "package.json").read_text("utf-8"))["dependencies"].values()
    assert all(re.fullmatch(r"\d+\.\d+\.\d+", version) for version in versions)
    wheels = set(re.findall(r"^\w.*", (PINS / "requirements.txt").read_text("utf-8"), re.M))
    assert wheels <= set((ROOT / ".ci/constraints.txt").read_text("utf-8").splitlines())


@pytest.mark.slow
def test_the_browser_is_given_todays_course_under_a_name_that_changes_with_it(site):
    [packed] = site.glob("runtime/course-*/course.zip")
    with zipfile.ZipFile(packed) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for kata in KATAS:
        assert files[f"katas/course/{kata.slug}/{kata.suite.path.name}"] == kata.suite.content
        assert files[f"katas/course/solutions/{kata.filename}"] == kata.solution.content
    data = {file.name: file.read_bytes() for file in packed.parent.glob("*.json")}
    assert packed.parent.name == f"course-{digest(files | data)}"


def test_a_folder_with_other_files_is_never_built_over(tmp_path):
    (tmp_path / "thesis.txt").write_text("precious")
    for destination in (tmp_path, tmp_path / "thesis.txt"):
        with pytest.raises(UsageError, match="Name a new"):
            assembly.assemble(COURSE, destination, tools=tmp_path)
    assert (tmp_path / "thesis.txt").read_text() == "precious"


def test_without_node_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UsageError, match=r"needs Node\.js"):
        assembled_tools(tmp_path, print)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_building_again_needs_no_node_and_keeps_what_was_added(site, run, tmp_path):
    start_pack(pack := tmp_path.with_suffix(".pack"), None)
    added = [tmp_path / name for name in (".git/HEAD", "CNAME", "syllabus.html")]
    for file in (*added, tmp_path / "runtime/course-old/course.zip"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    options = ["--cache", usual_cache(), "--project-url", "https://example.org/a?b&c"]
    options += ["--course", pack, "--with-solutions"]
    built = run("kata", "site", tmp_path, *options, cwd=tmp_path, PATH="")
    assert built.returncode == 0, built.stderr
    assert all(file.exists() for file in added)
    [packed] = tmp_path.glob("runtime/course-*/course.zip")
    assert packed.parent.name in (tmp_path / "index.html").read_text("utf-8")
    assert "https://example.org/a?b&c" in Page(tmp_path / "index.html").links
    assert not list(tmp_path.rglob("*.whl"))


@pytest.mark.slow
def test_the_home_page_offers_a_wheel_that_installs_and_runs(site, run, tmp_path):
    [link] = [link for link in Page(site / "index.html").links if link.endswith(".whl")]
    install = ["install", "--no-deps", "--no-index", "--target", "lib", site / link]
    subprocess.run([sys.executable, "-m", "pip", "-q", *install], cwd=tmp_path, check=True)
    (tmp_path / "card_parsing.py").write_bytes(KATAS[0].solution.content)
    where = "from katas.files.locations import SITE_CONFIG as c; print(c.is_file(), c)"
    lib = str(tmp_path / "lib")
    assert run("python", "-c", where, cwd=tmp_path, PYTHONPATH=lib).stdout.startswith(f"True {lib}")
    assert run("kata", "check", "1", cwd=tmp_path, PYTHONPATH=lib).returncode == 0


@pytest.mark.slow
def test_the_pins_name_every_package_that_npm_would_fetch(npm, tmp_path):
    (tmp_path / "package.json").write_bytes((PINS / "package.json").read_bytes())
    subprocess.run([npm, "install", "--package-lock-only"], cwd=tmp_path, check=True)
    locked = json.loads((tmp_path / "package-lock.json").read_text("utf-8"))["packages"]
    fetched = {name.removeprefix("node_modules/") for name in locked if name}
    # esbuild pins its own program for each system.
    pinned = {name for name in fetched if not name.startswith("@esbuild/")}
    assert pinned == locked[""]["dependencies"].keys()


@pytest.mark.slow
def test_every_link_and_anchor_leads_somewhere_and_nothing_loads_from_elsewhere(site):
    check_links(site)


@pytest.mark.slow
def test_search_finds_the_tasks_and_no_solution(site):
    entries = json.loads((site / "search/search_index.json").read_text("utf-8"))["docs"]
    for kata in KATAS:
        found = [e for e in entries if e["location"].startswith(f"katas/{kata.slug}/")]
        assert any(entry["title"].startswith("Task 1") for entry in found)
        text = " ".join(entry["text"] for entry in found)
        page = kata.optional_text("walkthrough.md")
        for fold in re.findall(r'^\?\?\? (?:success|example) "([\w ,]+)"', page, re.M):
            assert fold not in text
