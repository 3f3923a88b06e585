"""The zip that the page gives and takes. This is plain Python, so it needs no browser."""

import json
import random
import zipfile
from contextlib import suppress
from dataclasses import asdict

import pytest

from katas.browser import archive
from katas.browser.archive import unpack
from katas.browser.work import code_folder
from katas.files.errors import UsageError
from katas.learning.state import Result
from katas.pack.program import Program
from tests.built_in import COURSE, find_kata

KATA = find_kata("card_parsing")
MINE = "# café\nX = 1\n"
STATE = {"format": 1, "current": "", "hints": {}, "results": {}, "given": {}}


@pytest.fixture
def zipped(tmp_path):
    def zipped(files, compression=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "by hand.zip", "w", compression) as made:
            for name, content in files.items():
                made.writestr(name, content)
        return tmp_path / "by hand.zip"

    return zipped


def work_of(code, **more):
    return {KATA.name: {"code": code, "result": None, "hints": {}} | more}


def passed(code):
    checked = Program(code_folder(COURSE, work_of(code)), KATA).fingerprint
    return asdict(Result(checked, "passed", 7, 7))


@pytest.mark.parametrize(
    "files",
    [
        {"card_parsing.py": MINE},
        {"a/b/card_parsing.py": MINE, "__MACOSX/a/b/card_parsing.py": "junk"},
        {"mine\\card_parsing.py": MINE.replace("\n", "\r\n").encode("utf-8-sig")},
        {"card_parsing.py": MINE.encode("utf-16")},
        {"card_parsing.py": MINE.encode("cp1252"), ".kata/state.json": "damaged"},
        {"card_parsing.py": MINE, "env/lib/site-packages/other/shoe/card_parsing.py": "theirs"},
        {
            "w/card_parsing.py": MINE,
            "w/.kata/state.json": "{}",
            "solutions/card_parsing.py": "ours",
        },
        {"../../card_parsing.py": MINE},
        {"card_parsing.py": MINE, "first_turn.py": find_kata("first_turn").starter.content},
    ],
    ids=lambda files: "+".join(files),
)
def test_the_started_katas_are_found_in_a_zip_made_by_hand(zipped, files):
    assert unpack(COURSE, zipped(files)).work == work_of(MINE)


def test_a_result_counts_only_for_the_code_that_earned_it(zipped):
    state = json.dumps(STATE | {"results": {KATA.name: passed("# Other code\n")}})
    assert unpack(COURSE, zipped({KATA.filename: MINE, ".kata/state.json": state})).work == work_of(
        MINE
    )


def test_files_that_are_not_katas_are_named(zipped):
    assert unpack(COURSE, zipped({KATA.filename: MINE, "notes.py": ""})).left_out == ["notes.py"]


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o120777 << 16
    return member


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"essay.txt": ""}, "no kata's file"),
        ({"ann/card_parsing.py": MINE, "bob/card_parsing.py": MINE}, "both 'ann' and 'bob'"),
        ({"card_parsing.py": "#" * 1_000_001}, "larger than the limit"),
        ({"card_parsing.py": b"\x89PNG\0\0"}, "not text"),
        ({link("card_parsing.py"): "elsewhere"}, "is a link"),
        ({"card_parsing.py": MINE, ".kata/state.json": '{"format": 2}'}, "has format 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_that_will_not_do_is_refused_with_the_reason(zipped, files, why):
    with pytest.raises(UsageError, match=why):
        unpack(COURSE, zipped(files))


def test_a_zip_that_could_fill_the_memory_is_not_opened(zipped, monkeypatch):
    with pytest.raises(UsageError, match="not packed with Deflate"):
        unpack(COURSE, zipped({KATA.filename: MINE}, zipfile.ZIP_BZIP2))
    monkeypatch.setattr(archive, "MOST_ZIP_BYTES", 10)
    with pytest.raises(UsageError, match="Zip only your workspace"):
        unpack(COURSE, zipped({KATA.filename: MINE}))


def test_a_damaged_zip_gives_the_right_work_or_a_refusal(zipped):
    path, chance = zipped({KATA.filename: MINE}), random.Random(1)
    sound = path.read_bytes()
    for place in range(len(sound)):
        path.write_bytes(sound[:place] + chance.randbytes(1) + sound[place + 1 :])
        with suppress(UsageError):
            assert unpack(COURSE, path).work == work_of(MINE)
