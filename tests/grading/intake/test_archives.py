"""An unsound archive is refused, and only its own student is affected."""

import io
import os
import stat
import struct
import tarfile
import zipfile

import pytest

from katas.files.errors import UsageError
from katas.grading.intake import download as downloads
from katas.grading.intake import unpacking
from tests.grading.classes import modules_in, write_files, zipped

SOUND = {"hand_values.py": "x = 1"}


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def nested(depth):
    return zipped({"more.zip": nested(depth - 1)} if depth else SOUND)


def with_index_field(offset, layout, value):
    """A sound zip, but for one field of its one file's record."""
    data = bytearray(zipped(SOUND))
    struct.pack_into(layout, data, data.index(b"PK\1\2") + offset, value)
    return bytes(data)


UNSOUND = {
    "climbs out": zipped(SOUND | {"../../escaped.py": ""}),
    "climbs out of": zipped(SOUND | {"/tmp/escaped.py": ""}),
    "a path that climbs": zipped(SOUND | {".venv\\..\\..\\escaped.py": ""}),
    "is a link": zipped({link("hand_values.py"): "../bo/hand_values.py"}),
    "limit of 1,000 MB": with_index_field(24, "<I", 4 * 10**9),
    "limit of 1,000,000 bytes": zipped({"hand_values.py": "#" * 1_000_001}),
    "limit of 5 zips": nested(5),
    "60 folders deep": zipped({"a/" * 61 + "hand_values.py": ""}),
    "password": with_index_field(8, "<H", 1),
    "Deflate": zipped(SOUND, zipfile.ZIP_BZIP2),
    "is damaged": zipped(SOUND)[:-30],
    "damaged": with_index_field(16, "<I", 0),
}


@pytest.mark.parametrize("why", UNSOUND)
def test_one_students_unsound_zip_is_refused(download, take_in, why):
    _, works = take_in(download({"ada.zip": UNSOUND[why], "bo.zip": nested(4)}))
    assert not modules_in(works["ada"])
    [doubt] = works["ada"].doubts.values()
    assert why in doubt
    assert works["bo"].folder.source("hand_values").text == "x = 1"


def tarred(files, packing="gz", kind=tarfile.REGTYPE):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode=f"w:{packing}") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.type, member.size = kind, len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


@pytest.mark.parametrize("ending", [".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz"])
def test_a_tar_is_read_as_a_zip_is(download, take_in, ending):
    packing = ending.replace(".tgz", ".gz").replace(".tar", "").lstrip(".")
    files = {
        f"ada{ending}": tarred({"./work/hand_values.py": "x = 1"}, packing),
        f"bo{ending}": tarred({"../hand_values.py": "x = 1"}, packing),
        f"cy{ending}": tarred({"hand_values.py": ""}, packing, tarfile.SYMTYPE),
        f"di{ending}": tarred(SOUND, packing)[:40],
    }
    ada, *others = take_in(download(files))[1].values()
    assert modules_in(ada) == {"hand_values": "x = 1"}
    for work, why in zip(others, ["climbs out", "is a link", "is damaged"], strict=True):
        assert why in str(work.doubts)


def test_files_are_counted_across_all_of_a_students_zips(download, take_in, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_STUDENT_FILES", 10)
    six, eleven = (zipped({f"{n}.txt": "" for n in range(count)}) for count in (6, 11))
    _, works = take_in(download({"ada/a.zip": six, "ada/b.zip": six, "bo.zip": eleven}))
    assert works["ada"].notes[0] == "Refused: b.zip holds more than the limit of 10 files."
    assert works["bo"].notes == ["Refused: bo.zip holds more than the limit of 10 files."]


def test_the_links_in_a_virtual_environment_do_not_count(download, take_in):
    files = SOUND | {"env/pyvenv.cfg": "", link("env/bin/python"): "python3"}
    assert modules_in(take_in(download({"ada.zip": zipped(files)}))[1]["ada"])


def test_an_unsound_path_in_the_download_is_one_students_problem(tmp_path, take_in):
    files = {"ada/../../escaped.py": "", link("bo/hand_values.py"): "x", "cy/hand_values.py": ""}
    _, works = take_in(write_files(tmp_path, {"class.zip": zipped(files)}) / "class.zip")
    assert [len(work.doubts) for work in works.values()] == [1, 1, 0]


@pytest.mark.skipif(os.name != "posix", reason="it needs links and named pipes")
def test_a_link_or_a_pipe_in_a_folder_is_never_opened(tmp_path, take_in):
    write_files(tmp_path, {"ada/hand_values.py": "x = 1", "bo/notes": "", "cy/notes": ""})
    (tmp_path / "bo/hand_values.py").symlink_to(tmp_path / "ada/hand_values.py")
    os.mkfifo(tmp_path / "cy/hand_values.py")
    (tmp_path / "di").symlink_to(tmp_path / "ada")
    _, works = take_in(tmp_path)
    assert [id_ for id_, work in works.items() if work.doubts] == ["bo", "cy", "di"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (zipped({"ada/hand_values.py": "", "../escaped.py": ""}), "climbs out"),
        (zipped({f"{n}/hand_values.py": "" for n in range(11)}), "limit of 10 files"),
        (zipped({"ada.py": "", "bo.py": ""}), r"no submissions.*ada\.py, bo\.py"),
        (b"Not a zip", "damaged"),
    ],
    ids=range(4),
)
def test_an_unsound_download_is_refused_whole(tmp_path, take_in, monkeypatch, content, why):
    monkeypatch.setattr(downloads, "MOST_FILES", 10)
    with pytest.raises(UsageError, match=why):
        take_in(write_files(tmp_path, {"class.zip": content}) / "class.zip")
