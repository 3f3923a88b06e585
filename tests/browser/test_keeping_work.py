"""Work survives a reload, a reset, a bad store and a trip through the terminal."""

import json
import random
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from katas.files.locations import MANUAL
from tests.built_in import find_kata

pytestmark = pytest.mark.slow

KATA = find_kata("card_parsing")
STARTER, SOLVED = KATA.starter.text, KATA.solution.text
MINE = "# Mine, café ♠\n"
TESTS = "def test_mine():\n    assert True\n"
# How often each is chosen.
ACTIONS = {"type": 8, "ctrl-z": 4, "redo": 1, "reset": 3, "reload": 1, "load": 1}
ACTIONS |= {"Undo load": 1, "Bring it back": 2, "begin a run": 4, "hint": 1}

# A run's results come in bit by bit, while the other tab is typed in. This needs no Python.
BEGIN_A_RUN = """async ([scripts, withHint]) => {
    const { countHint, currentWork, keepResults } = await import(`${scripts}work.js`);
    const work = currentWork();
    const result = { status: "failed", fingerprint: "", held: 1, total: 7, done: [1] };
    window.report = () => {
        keepResults({ card_parsing: { ...result, held: Date.now() } }, work);
        if (withHint) countHint("card_parsing", 1, 1);
    };
}"""
FILL_THE_STORAGE = """for (let size = 2 ** 22, key = 0; size >= 1; key++) {
    try { localStorage.setItem(key, "x".repeat(size)); } catch { size /= 2; } }"""
END_RUNS = "for (let n = 0; n < 100; n++) setTimeout(() => window.report?.(), n)"


def stored(reader):
    return reader.page.evaluate("({ ...localStorage })")


def record_key(reader):
    return next(key for key in stored(reader) if key.endswith(":card_parsing"))


def test_code_and_progress_survive_and_show_on_the_map(reader):
    reader.open("card_parsing").run(SOLVED)
    reader.without_python().open("first_turn").write(MINE)
    assert json.loads(stored(reader)[record_key(reader)])["format"] == 1
    assert (reader.open("card_parsing").code, reader.standing) == (SOLVED, "passed")

    course_map = reader.visit().page.locator(".course-map")
    standings = course_map.locator("li:not(.side) .standing").all_inner_texts()
    assert standings[:3] == ["passed", "written, not yet run", "not started"]
    course_map.get_by_role("link", name="Carry on with kata 02").click()
    assert reader.code == MINE


def test_a_reset_can_be_undone_even_after_a_reload_and_more_typing(typist):
    typist.open("card_parsing").write(MINE)
    typist.press("Reset")
    assert typist.code == STARTER
    typist.open("card_parsing").press("Undo reset")
    assert typist.code == MINE

    typist.press("Reset")
    typist.write("# Second thoughts\n")
    typist.bring_back("before a reset")
    assert typist.code == MINE
    typist.bring_back("before an undo")
    assert typist.code == "# Second thoughts\n"


def test_text_that_another_tab_replaces_can_be_had_back(typist):
    other = typist.open("card_parsing").new_tab().open("card_parsing")
    other.write("# In tab B\n")
    typist.wait_for_code("# In tab B\n")
    typist.write("# In tab A\n")
    other.wait_for_code("# In tab A\n")
    other.page.keyboard.press("ControlOrMeta+z")
    typist.wait_for_code("# In tab B\n")
    typist.open("card_parsing").bring_back("In tab A")
    other.wait_for_code("# In tab A\n")


def test_typing_survives_a_tab_that_writes_before_it_has_seen_it(typist):
    other = typist.open("card_parsing").new_tab().visit()
    typist.write("# Older\n")
    key, older = record_key(typist), stored(typist)[record_key(typist)]
    typist.write(MINE)
    other.page.wait_for_function("key => localStorage[key]?.includes('Mine')", arg=key)
    other.page.evaluate("([key, text]) => localStorage[key] = text", [key, older])
    typist.wait_for_code("# Older\n")
    assert typist.earlier_versions() == [MINE]


def test_a_run_in_one_tab_writes_no_code_while_another_is_typed_in(reader):
    reader.open("card_parsing").write(endless := "def parse_card(name):\n    while True: pass\n#")
    reader.try_out("1")  # Now Python has loaded.
    other = reader.new_tab().open("card_parsing")
    other.editor.press("ControlOrMeta+End")
    reader.page.evaluate(
        """const setItem = Storage.prototype.setItem;
        window.written = [];
        Storage.prototype.setItem = function (key, text) {
            written.push(key);
            setItem.call(this, key, text);
        };
        null"""
    )
    reader.button("Run").click()
    other.page.keyboard.type(typed := " return value" * 5, delay=10)
    reader.wait()
    assert other.code == endless + typed
    written = reader.page.evaluate("written")
    assert (bool(written), record_key(reader) in written) == (True, False)


def test_no_sequence_of_reset_load_undo_reload_and_runs_in_two_tabs_loses_typed_work(npm):
    script = Path(__file__).with_name("sequences.mjs")
    subprocess.run(
        ["node", "--experimental-vm-modules", script, MANUAL / "scripts", "30"], check=True
    )


def test_nor_does_one_with_the_real_editor_and_its_ctrl_z(typist):
    chance, typed = random.Random(1), set()
    tabs = [typist.open("card_parsing"), typist.new_tab().open("card_parsing")]
    last_typist, done = None, []
    for step in range(30):
        tab = chance.choice(tabs)
        [action] = chance.choices(list(ACTIONS), ACTIONS.values())
        done.append((tabs.index(tab), action))
        tab.page.bring_to_front()
        if action == "type":
            tabs[tabs[0] is tab].page.evaluate(END_RUNS)
            if last_typist is tab:  # Typing over one's own text is meant to replace it.
                typed.discard(tab.code)
            tab.write(text := f"TYPED = {step}\n")
            typed.add(text)
            last_typist = tab
        else:
            before = tab.code
            act(tab, action, chance)
            if action in ("ctrl-z", "redo"):
                last_typist = tab if tab.code != before else last_typist
            elif action == "reload" or tab.code != before:
                last_typist = None if last_typist is tab or action != "reload" else last_typist
        tabs[tabs[0] is tab].wait_for_code(tab.code)
        record = json.loads(
            next((v for k, v in stored(tab).items() if k.endswith(KATA.name)), "{}")
        )
        kept = {version["code"] for version in (record, *record.get("earlier", ())) if version}
        assert typed <= kept, done
    assert typed <= {typist.open("card_parsing").code, *typist.earlier_versions()}


def act(tab, action, chance):
    if action in ("ctrl-z", "redo"):
        tab.editor.press("ControlOrMeta+z" if action == "ctrl-z" else "ControlOrMeta+Shift+Z")
    elif action == "reload":
        tab.open("card_parsing")
    elif action == "reset":
        tab.page.get_by_role("button", name=re.compile("^(Reset|Undo reset)$")).click()
    elif action in ("begin a run", "hint"):
        tab.page.evaluate(BEGIN_A_RUN, [tab.scripts, action == "hint"])
    elif action == "load":
        loaded = {"card_parsing": {"code": "LOADED = 1\n", "result": None, "hints": {}}}
        script = "async ([address, work]) => (await import(`${address}work.js`)).load(work)"
        tab.page.evaluate(script, [tab.scripts, loaded])  # As it is once Python has read a zip.
    else:
        with tab.in_my_work() as dialog:
            dialog.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
            if buttons := dialog.get_by_role("button", name=action).all():
                chance.choice(buttons).click()


def test_code_that_was_run_is_kept_with_its_result(warm):
    reader = warm("card_parsing")
    reader.run(SOLVED)
    reader.editor.press("x")
    assert reader.standing == "written, not yet run"
    reader.editor.press("Backspace")
    assert (reader.standing, reader.earlier_versions()) == ("passed", [SOLVED])


@pytest.mark.parametrize("keys", [["ControlOrMeta+z"], ["ControlOrMeta+a", "Delete"]])
def test_an_answer_that_was_wiped_outlasts_many_small_slips(typist, keys):
    typist.open("card_parsing").write(SOLVED)
    for key in keys:
        typist.editor.press(key)
    typist.open("card_parsing")  # Now Ctrl-Z cannot bring it back.
    typist.editor.focus()
    for letter in "abcdefghijklmnopqrst":
        for key in ("ArrowRight", letter, "ControlOrMeta+z"):
            typist.page.keyboard.press(key)
    versions = typist.open("card_parsing").earlier_versions()
    assert SOLVED in versions
    assert len(versions) <= 16


def test_tab_indents_after_coming_back_from_another_window(typist):
    typist.open("card_parsing").write("x")
    typist.editor.evaluate("box => (box.blur(), box.focus())")
    typist.page.keyboard.press("Tab")
    assert typist.code == "    x"


def test_a_file_that_is_indented_with_tabs_goes_on_with_tabs(typist):
    typist.open("card_parsing").write("def f():\n\tx = 1\n")
    typist.page.keyboard.press("Tab")
    assert typist.code == "def f():\n\tx = 1\n\t"


def test_only_the_latest_load_can_be_undone_and_only_until_more_is_written(typist):
    typist.open("card_parsing").write(MINE)
    for _ in range(2):
        act(typist, "load", None)
    with typist.in_my_work():
        typist.button("Undo load").dblclick()
        assert not typist.button("Undo load").is_visible()
    assert typist.code == "LOADED = 1\n"
    act(typist, "load", None)
    typist.write("# Later work\n")
    with typist.in_my_work():
        assert not typist.button("Undo load").is_visible()


def test_work_is_downloaded_when_nothing_more_can_be_fetched(typist, host, tmp_path):
    typist.open("card_parsing").write(MINE)
    typist.press("Reset")
    typist.write(SOLVED)
    host.missing = ("",)
    with zipfile.ZipFile(typist.download(tmp_path / "mine.zip")) as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert (texts["card_parsing.py"], MINE in texts.values()) == (SOLVED, True)


def test_a_double_click_opens_one_hint_and_resets_once(typist):
    typist.open("card_parsing").button("Hint").dblclick()
    assert len(typist.hints) == 1
    typist.write(MINE)
    typist.button("Reset").dblclick()
    assert typist.code == STARTER


def test_no_number_of_resets_pushes_a_version_out_until_it_is_deleted(typist):
    typist.open("card_parsing").page.evaluate(
        """async address => {
            const { edit, reset } = await import(`${address}work.js`);
            for (let n = 0; n < 50; n++) edit("card_parsing", `# ${n}`), reset("card_parsing");
        }""",
        typist.scripts,
    )
    typist.page.on("dialog", lambda question: question.accept())
    with typist.in_my_work() as dialog:
        dialog.locator("summary").first.click()
        typist.press("Delete it")
    assert typist.earlier_versions() == [f"# {n}" for n in reversed(range(49))]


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


def test_full_storage_warns_until_there_is_room_again(typist):
    typist.open("card_parsing").page.evaluate(FILL_THE_STORAGE)
    typist.write(MINE)
    assert "storage is full" in typist.warning
    typist.page.evaluate("localStorage.clear()")
    typist.write(MINE * 2)
    assert typist.warning == ""
    assert typist.open("card_parsing").code == MINE * 2


@pytest.mark.parametrize(
    ("record", "warning"),
    [
        ('{"format": 2, "text": "precious"}', "newer release"),
        ('{"format": 1, "code": "preci', "damaged"),
        ('{"format": 1, "code": ["precious"]}', "damaged"),
    ],
)
def test_a_record_that_is_not_understood_is_never_lost(typist, record, warning):
    typist.open("card_parsing").write(MINE)
    typist.page.evaluate("([key, text]) => localStorage[key] = text", [record_key(typist), record])
    assert warning in typist.open("card_parsing").warning
    typist.write(MINE)
    assert record in stored(typist).values()


def test_the_zip_is_graded_goes_on_in_a_terminal_and_comes_back(warm, reader, run, tmp_path):
    (first := warm("card_parsing")).run(SOLVED)
    (tab := first.new_tab().open("first_turn")).press("Hint")
    tab.choose("Hunt: first_turn_test.py").write(TESTS)
    folder = tmp_path / "unzipped"
    shutil.unpack_archive(tab.download(tmp_path / "class" / "ann.zip"), folder)
    tab.page.close()
    graded = run("kata", "grade", "class", "--out", "out", "--katas", "1", cwd=tmp_path)
    assert graded.returncode == 0, graded.stderr
    [ann] = json.loads((tmp_path / "out" / "results.json").read_text("utf-8"))["students"]
    assert ann["score"] == ann["max_score"] > 0

    assert (folder / "first_turn_test.py").read_text("utf-8") == TESTS
    listed = json.loads(run("kata", "list", "--json", cwd=folder).stdout)["katas"]
    assert [kata["status"] for kata in listed[:2]] == ["passed", "not_started"]
    assert "Hint 2 of" in run("kata", "hint", "2", cwd=folder).stdout
    assert run("kata", "update", cwd=folder).stdout == "Your workspace is up to date.\n"
    assert "the starter" in run("kata", "history", "1", cwd=folder).stdout
    shutil.copy(find_kata("first_turn").solution.path, folder)
    assert run("kata", "check", "2", cwd=folder).returncode == 0

    by_hand = shutil.make_archive(tmp_path / "by hand", "zip", tmp_path, "unzipped")
    other = reader.open("first_turn")
    other.run(MINE)
    assert other.load(by_hand) == "Loaded your work on 2 katas."
    assert other.text_of(".out-of-date").startswith("Out of date")
    assert other.choose("Hunt: first_turn_test.py").code == TESTS
    assert other.standing == "passed"
    assert other.without_python().open("card_parsing").standing == "passed"
    with other.in_my_work():
        other.press("Undo load")
    assert (other.code, other.open("first_turn").code) == (STARTER, MINE)


def test_a_load_that_cannot_be_stored_says_so(reader, tmp_path):
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        archive.writestr("card_parsing.py", SOLVED)
    reader.open("card_parsing").page.evaluate(FILL_THE_STORAGE)
    assert "could not store all of it: card_parsing.py" in reader.load(tmp_path / "mine.zip")


def test_ticks_come_back_with_a_zip_and_go_with_the_code_that_earned_them(warm, tmp_path):
    def ticks():
        return reader.page.locator(".task[data-state=done]").count()

    reader = warm("card_parsing")
    reader.run(half_done := SOLVED.replace('"king": 10', '"king": 13'))
    assert ticks() == 2
    saved = reader.download(tmp_path / "mine.zip")
    reader.write("# Nothing\n")
    assert ticks() == 0
    reader.write(half_done)
    reader.button("Run").click()
    reader.press("Reset")
    assert ticks() == 0
    reader.write("x = 1\n")
    assert (ticks(), reader.said) == (0, "")
    reader.forget_everything().load(saved)
    assert ticks() == 2


def test_a_bad_zip_is_refused_and_changes_nothing(warm, tmp_path):
    reader = warm("card_parsing")
    reader.write(MINE)
    before, bad = stored(reader), tmp_path / "<b>bad.zip"
    bad.write_text("This is no zip.")
    assert reader.load(bad).startswith("<b>bad.zip was not loaded, and nothing has changed. It is")
    with zipfile.ZipFile(bad, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("card_parsing.py", b"#" * 50_000_000)
    assert "larger than the limit" in reader.load(bad)
    assert stored(reader) == before
