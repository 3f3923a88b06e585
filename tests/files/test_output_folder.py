import json
from hashlib import sha256

import pytest

from katas.files.archive_writing import files_in
from katas.files.errors import UsageError
from katas.files.output_folder import RECORD, create_files, digest, edited_files, update_folder


def test_our_files_are_replaced_and_removed_and_a_persons_stay(tmp_path):
    update_folder(tmp_path, {"a": b"1", "old/deep/b": b"1", "same": b"1"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    changes = update_folder(tmp_path, {"a": b"2", "same": b"1", "c": b"2"})
    assert (changes.added, changes.replaced, changes.removed) == (["c"], ["a"], ["old/deep/b"])
    assert files_in(tmp_path) == {"a": b"2", "same": b"1", "c": b"2", "CNAME": b"mine"}
    assert not (tmp_path / "old").exists()


def test_an_edited_file_and_one_in_the_way_are_kept_every_time(tmp_path):
    update_folder(tmp_path, {"edited": b"1", "dropped": b"1"})
    theirs = dict.fromkeys(["dropped", "edited", "in the way"], b"mine")
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    for _ in range(2):
        assert update_folder(tmp_path, {"edited": b"2", "in the way": b"2"}).kept == list(theirs)
        assert files_in(tmp_path) == theirs
    assert edited_files(tmp_path) == ["dropped", "edited"]


def test_new_line_ends_are_not_an_edit(tmp_path):
    update_folder(tmp_path, {"a": b"1\n"})
    (tmp_path / "a").write_bytes(b"1\r\n")
    assert update_folder(tmp_path, {"a": b"2\n"}).replaced == ["a"]


def test_files_to_move_go_to_a_new_folder_each_time(tmp_path):
    create_files(tmp_path, {"a": b"0", "same": b"0", "gone/b": b"0"})
    for content in (b"1", b"2"):
        changes = update_folder(
            tmp_path, {"a": content, "same": b"0"}, move=["a", "same", "gone/b"]
        )
    assert changes.moved_to == tmp_path / "earlier" / "2"
    earlier = {"earlier/1/a": b"0", "earlier/1/gone/b": b"0", "earlier/2/a": b"1"}
    assert files_in(tmp_path) == {"a": b"2", "same": b"0"} | earlier


def test_digests_that_a_release_noted_are_honoured(tmp_path):
    create_files(tmp_path, {"a": b"1\r\n", "b": b"1"})
    noted = {"a": sha256(b"1\r\n").hexdigest(), "b": digest(b"0")}
    changes = update_folder(tmp_path, {"a": b"2", "b": b"2"}, also_ours=noted)
    assert (changes.replaced, changes.kept) == (["a"], ["b"])


def test_what_was_written_before_a_failure_is_still_ours(tmp_path):
    (tmp_path / "file").write_bytes(b"mine")
    with pytest.raises(UsageError, match="file"):
        update_folder(tmp_path, {"a": b"1", "file/b": b"1"})
    assert update_folder(tmp_path, {"a": b"2"}).replaced == ["a"]


def test_a_record_cannot_name_a_file_outside_its_folder(tmp_path):
    outside = tmp_path / "outside"
    names = dict.fromkeys(["../outside", str(outside)], digest(b"1"))
    record = json.dumps({"version": 1, "files": names}).encode()
    create_files(tmp_path, {"outside": b"1", f"out/{RECORD}": record})
    update_folder(tmp_path / "out", {"a": b"1"})
    assert outside.exists()


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"version": 1, "files": 3}', b"\xff"])
def test_with_a_damaged_record_nothing_is_lost(tmp_path, damage):
    create_files(tmp_path, {RECORD: damage, "a": b"1", "b": b"1"})
    assert update_folder(tmp_path, {"a": b"2", "b": b"1"}).kept == ["a"]
    assert update_folder(tmp_path, {"b": b"2"}).replaced == ["b"]


def test_nothing_is_created_if_one_file_is_in_the_way(tmp_path):
    create_files(tmp_path, {"b": b"mine"})
    with pytest.raises(UsageError, match="b is there already"):
        create_files(tmp_path, {"a": b"1", "b": b"1"})
    assert files_in(tmp_path) == {"b": b"mine"}
