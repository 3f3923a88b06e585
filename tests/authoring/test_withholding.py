"""What a handout leaves out, what it carries, and what it does to the folder that it goes in."""

import shutil

import pytest

from katas.files.errors import UsageError
from katas.learning.install import make_workspace
from katas.pack.course import load_course
from katas.pack.handout import handout_files, summary, write_handout
from tests.authoring.packs import SOLUTION, SUITE, TASK, edit, files_below, leaks

WALKTHROUGH, HINTS = "01_leap_years/walkthrough.md", "01_leap_years/hints.md"


def settings(pack, text):
    edit(pack / "course.toml", "", f"version = 1\n{text}")


def add_kata(pack, slug):
    folder = shutil.copytree(pack / "01_leap_years", pack / slug)
    (folder / "test_leap_years.py").rename(folder / f"test_{slug.partition('_')[2]}.py")


@pytest.mark.parametrize(
    "hidden",
    [
        "## Solution\nSECRET\n### Why\nSECRET",
        "## The worked solution, step by step\nSECRET",
        "Solutions\n---------\nSECRET",
        "## 3. Answer\nSECRET",
        "## Notes for instructors\nSECRET",
        "**Solution:** SECRET",
        "<h2>Solution</h2>\n\nSECRET",
        '??? success "Show the solution"\n\n    SECRET',
        "<details><summary>Spoiler</summary>\n\nSECRET\n\n</details>",
        "<details><summary>Click to see the answer</summary>\nSECRET\n</details>",
        "<!-- SECRET\n\nSECRET -->",
        "Read on. <!-- SECRET -->",
        "[//]: # (SECRET)",
        "## Solution\n```python\n# A comment is no heading\nSECRET\n```\nSECRET",
    ],
)
def test_a_page_goes_out_without_what_is_not_for_students(pack, hidden):
    edit(pack / WALKTHROUGH, "", f"# Leap\n\nBefore.\n\n{hidden}\n\n## Further reading\nAfter.\n")
    page = handout_files(load_course(pack))[WALKTHROUGH].decode()
    assert ("SECRET" in page, "Before." in page, "After." in page) == (False, True, True)


@pytest.mark.parametrize(
    "shown", ["## Check your solution\nKEPT", "## Two answers at once\nKEPT", "`<!-- KEPT -->`"]
)
def test_what_only_looks_like_a_spoiler_goes_out(pack, shown):
    edit(pack / WALKTHROUGH, "", f"# Leap\n\n{shown}\n")
    assert b"KEPT" in handout_files(load_course(pack))[WALKTHROUGH]


def test_a_solution_in_a_task_goes_and_the_next_task_stays(pack, tmp_path):
    edit(pack / TASK, "## Task 2", "## Solution\nSECRET\n\n<!-- SECRET -->\n## Task 2")
    make_workspace(tmp_path / "mine", load_course(pack))
    assert not [name for name, data in files_below(tmp_path / "mine").items() if b"SECRET" in data]
    assert len(load_course(tmp_path / "mine/.course").katas[0].tasks) == 2


def test_a_snippet_of_a_solution_waits_for_its_release(pack, tmp_path):
    edit(pack / WALKTHROUGH, "", f'```python\n--8<-- "{SOLUTION}"\n```\n')
    write_handout(load_course(pack), tmp_path / "out")
    assert leaks(tmp_path / "out") == []
    settings(pack, "released = [1]")
    write_handout(load_course(pack), tmp_path / "out")
    assert sorted(leaks(tmp_path / "out")) == [WALKTHROUGH, SOLUTION]


@pytest.mark.parametrize("name", [SUITE, "01_leap_years/files/calendar_tools.py"])
def test_code_that_students_need_and_that_has_the_solution_is_refused(pack, tmp_path, name):
    edit(pack / name, "", (pack / SOLUTION).read_text())
    with pytest.raises(UsageError, match="solution's code for `is_leap`"):
        write_handout(load_course(pack), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("released", ["[]", "[2]"])
def test_one_katas_files_do_not_give_away_anothers_solution(pack, tmp_path, released):
    add_kata(pack, "02_days")
    settings(pack, f"released = {released}")
    code = (pack / SOLUTION).read_text()
    edit(pack / "02_days/hints.md", "", f"Last week:\n\n```python\n{code}```\n")
    write_handout(load_course(pack), tmp_path / "out")
    assert leaks(tmp_path / "out") == []
    edit(pack / "02_days/starter.py", "", code)
    with pytest.raises(UsageError, match=r"starter\.py has the solution's code for `is_leap`"):
        write_handout(load_course(pack), tmp_path / "out")


def test_nothing_is_claimed_of_a_folder_to_which_someone_added_the_solution(pack, tmp_path):
    write_handout(load_course(pack), tmp_path / "out")
    shutil.copy(pack / SOLUTION, tmp_path / "out/notes.py")
    with pytest.raises(UsageError, match=r"your own file notes\.py"):
        summary(load_course(pack), tmp_path / "out")


def test_a_handout_and_its_workspace_have_the_open_katas_with_files_and_settings(pack, tmp_path):
    add_kata(pack, "02_exam")
    edit(pack / "01_leap_years/files/data/years.csv", "", "2024")
    edit(pack / "01_leap_years/conftest.py", "", "# Fixtures")
    settings(pack, 'open = [1]\nrequires = ["numpy>=1"]\n[limits]\ncall_seconds = 7')
    write_handout(load_course(pack), tmp_path / "out")
    make_workspace(tmp_path / "mine", load_course(tmp_path / "out"))
    [kata] = course = load_course(tmp_path / "mine/.course")
    assert (course.requires, course.limits) == (["numpy>=1"], {"call_seconds": 7})
    assert (kata.files, kata.conftest.text) == ({"data/years.csv": b"2024"}, "# Fixtures")
    assert (tmp_path / "mine/data/years.csv").read_text() == "2024"
    assert not [name for name in files_below(tmp_path / "mine") if "exam" in name]


def test_writing_again_keeps_an_edit_unless_its_kata_is_closed(pack, tmp_path):
    add_kata(pack, "02_exam")
    write_handout(load_course(pack), out := tmp_path / "out")
    for name in (HINTS, "02_exam/hints.md", "README.md"):
        edit(out / name, "", "mine")
    edit(pack / HINTS, "", "newer")
    settings(pack, "open = [1]")
    changes = write_handout(load_course(pack), out)
    assert [(out / name).read_text() for name in (HINTS, "README.md")] == ["mine", "mine"]
    assert not (out / "02_exam").exists()
    assert (changes.moved_to / "02_exam/hints.md").read_text() == "mine"
