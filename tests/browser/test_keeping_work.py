"""Work survives a reload, a reset, a bad store and a trip through the terminal."""

import json
import shutil
import zipfile

import pytest

from tests.browser.reader import Reader
from tests.built_in import find_kata

pytestmark = pytest.mark.slow

KATA = find_kata("card_parsing")
STARTER, SOLVED = KATA.starter.text, KATA.solution.text
MINE = "# Mine, café ♠\n"


def stored(reader):
    return reader.page.evaluate("({ ...localStorage })")


def record_key(reader):
    return next(key for key in stored(reader) if key.endswith(":card_parsing"))


def test_code_and_progress_survive_and_show_on_the_map(reader):
    reader.open("card_parsing").run(SOLVED)
    reader.open("first_turn").write(MINE)
    assert json.loads(stored(reader)[record_key(reader)])["format"] == 1
    assert (reader.open("card_parsing").code, reader.standing) == (SOLVED, "passed")

    course_map = reader.visit().page.locator(".course-map")
    standings = course_map.locator(".standing").all_inner_texts()
    assert standings[:3] == ["passed", "written, not yet run", "not started"]
    course_map.get_by_role("link", name="Carry on with kata 02").click()
    assert reader.code == MINE


def test_a_reset_can_be_undone_even_after_a_reload_and_more_typing(reader):
    reader.open("card_parsing").write(MINE)
    reader.press("Reset")
    assert reader.code == STARTER
    reader.open("card_parsing").press("Undo reset")
    assert reader.code == MINE

    reader.press("Reset")
    reader.write("# Second thoughts\n")
    reader.page.get_by_text("Earlier versions", exact=True).click()
    reader.page.get_by_role("button", name="before a reset").click()
    assert reader.code == MINE
    reader.page.get_by_role("button", name="before an undo").click()
    assert reader.code == "# Second thoughts\n"


def test_two_tabs_do_not_undo_each_other(reader):
    other = Reader(reader.page.context.new_page(), reader.address).open("card_parsing")
    reader.open("card_parsing").write(MINE)
    other.page.wait_for_function("document.querySelector('textarea').value.includes('Mine')")
    other.press("Reset")
    reader.press("Undo reset")
    assert reader.code == MINE


def test_blocked_storage_warns_and_the_work_can_still_be_run_and_downloaded(reader, tmp_path):
    # This is what Chromium does when site data is blocked.
    reader.page.add_init_script(
        """Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("Access is denied.", "SecurityError"); } });"""
    )
    assert "does not let the site store" in reader.open("card_parsing").warning
    assert "· passed" in reader.run(SOLVED)
    with zipfile.ZipFile(reader.download(tmp_path / "mine.zip")) as archive:
        assert archive.read("card_parsing.py").decode() == SOLVED


def test_full_storage_warns_until_there_is_room_again(reader):
    reader.open("card_parsing").page.evaluate(
        """for (let size = 2 ** 22, key = 0; size >= 1; key++) {
            try { localStorage.setItem(key, "x".repeat(size)); } catch { size /= 2; } }"""
    )
    reader.write(MINE)
    assert "storage is full" in reader.warning
    reader.page.evaluate("localStorage.clear()")
    reader.write(MINE * 2)
    assert reader.warning == ""
    assert reader.open("card_parsing").code == MINE * 2


@pytest.mark.parametrize(
    ("record", "warning"),
    [
        ('{"format": 2, "text": "precious"}', "newer release"),
        ('{"format": 1, "code": "preci', "damaged"),
        ('{"format": 1, "code": ["precious"]}', "damaged"),
    ],
)
def test_a_record_that_is_not_understood_is_never_lost(reader, record, warning):
    reader.open("card_parsing").write(MINE)
    reader.page.evaluate("([key, text]) => localStorage[key] = text", [record_key(reader), record])
    assert warning in reader.open("card_parsing").warning
    reader.write(MINE)
    assert record in stored(reader).values()


def test_the_zip_goes_on_in_the_terminal_and_comes_back(reader, new_reader, run, tmp_path):
    reader.open("card_parsing").run(SOLVED)
    reader.open("first_turn").press("Hint")
    folder = tmp_path / "unzipped"
    shutil.unpack_archive(reader.download(tmp_path / "mine.zip"), folder)

    listed = json.loads(run("kata", "list", "--json", cwd=folder).stdout)["katas"]
    assert [kata["status"] for kata in listed[:2]] == ["passed", "not_started"]
    assert "Hint 2 of" in run("kata", "hint", "2", cwd=folder).stdout
    shutil.copy(find_kata("first_turn").solution.path, folder)
    assert run("kata", "check", "2", cwd=folder).returncode == 0

    by_hand = shutil.make_archive(tmp_path / "by hand", "zip", tmp_path, "unzipped")
    other = new_reader().open("first_turn")
    other.run(MINE)
    assert other.load(by_hand) == "Loaded your work on 2 katas."
    assert other.page.locator(".verdict").count() == 0  # It was about other code.
    assert (other.standing, other.open("card_parsing").standing) == ("passed", "passed")
    other.press("Undo load")
    assert (other.code, other.open("first_turn").code) == (STARTER, MINE)


def test_kata_grade_takes_the_zip(reader, run, tmp_path):
    reader.open("card_parsing").write(SOLVED)
    reader.download(tmp_path / "class" / "ann.zip")
    graded = run("kata", "grade", "class", "--out", "out", "--katas", "1", cwd=tmp_path)
    assert graded.returncode == 0, graded.stderr
    [ann] = json.loads((tmp_path / "out" / "results.json").read_text("utf-8"))["students"]
    assert ann["score"] == ann["max_score"] > 0


def test_a_bad_zip_is_refused_and_changes_nothing(reader, tmp_path):
    reader.open("card_parsing").write(MINE)
    before, bad = stored(reader), tmp_path / "<b>bad.zip"
    bad.write_text("This is no zip.")
    assert reader.load(bad).startswith("<b>bad.zip was not loaded, and nothing has changed. It is")
    with zipfile.ZipFile(bad, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("card_parsing.py", b"#" * 50_000_000)
    assert "too large" in reader.open("card_parsing").load(bad)
    assert stored(reader) == before
