"""Reading anyone's folder, zip or tar safely: all are listed alike, and read only as needed."""

import io
import lzma
import os
import re
import shutil
import stat
import struct
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Self

MOST_FOLDER_DEPTH = 60
LONGEST_RECORD = 400  # Bytes. A zip's index spends far less than this on an ordinary file.
LONGEST_TAR_HEADER = 100_000
TAR_ENDINGS = (".tar", ".tgz", ".tbz2", ".txz", ".tar.gz", ".tar.bz2", ".tar.xz")

CLIMBS_OUT = "has a path that climbs out of the archive"
IS_A_LINK = "is a link"
TOO_DEEP = f"is more than {MOST_FOLDER_DEPTH} folders deep"

# What `zipfile` and `tarfile` raise, between their layers, for a damaged archive.
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, ValueError, NotImplementedError, RecursionError),
)


class RefusedError(Exception):
    """A file will not be read. The message goes on from its name, as in "is a link"."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A file or a folder. `fault` says why it must not be opened."""

    parts: tuple[str, ...]
    size: int = 0
    opener: Callable[[], IO[bytes]] | None = None
    fault: str = ""

    def __str__(self) -> str:
        return "/".join(self.parts)

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_folder(self) -> bool:
        return self.opener is None and not self.fault

    @property
    def is_archive(self) -> bool:
        """A browser saves a second `work.tar.gz` as `work.tar (1).gz`, and Canvas adds `-1`."""
        name = re.sub(r"\.tar[ (\d)-]+", ".tar", self.name.lower())
        return not self.is_folder and name.endswith((".zip", *TAR_ENDINGS))

    def at(self, *parts: str) -> Self:
        """The same file under another path."""
        return replace(self, parts=parts)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.fault or self.opener is None:
            raise RefusedError(self.fault or "is a folder")
        with _refusing_damage(), self.opener() as file:
            yield file

    def read(self, most_bytes: int) -> bytes:
        if self.size > most_bytes:
            raise RefusedError(f"is larger than the limit of {most_bytes:,} bytes")
        with self.open() as file:
            return file.read(most_bytes)


def list_folder(
    root: Path, most_files: int, *, passing_over: Callable[[str], bool], own: Collection[Path] = ()
) -> list[Entry]:
    """Everything below `root` but the paths in `own`. No link is followed.

    A folder whose name satisfies `passing_over` is listed without its contents.
    """
    entries: list[Entry] = []
    ours = set(map(str, own))
    waiting = [(str(root), tuple[str, ...]())]
    while waiting:
        folder, above = waiting.pop()
        try:
            with os.scandir(folder) as listing:
                children = [child for child in listing if child.path not in ours]
        except OSError as error:
            if not above:
                raise
            entries.append(Entry(above, fault=f"cannot be read ({error.strerror})"))
            continue
        for child in children:
            entries.append(entry := _on_disk(child, (*above, _composed(child.name))))
            if entry.is_folder and not passing_over(child.name):
                waiting.append((child.path, entry.parts))
        if len(entries) > most_files:
            raise RefusedError(too_many(most_files))
    return sorted(entries, key=lambda entry: entry.parts)


def list_zip(file: IO[bytes], most_files: int, *, any_path: bool = False) -> list[Entry]:
    """The contents of a zip. They can be read for as long as `file` stays open.

    `any_path` is for a caller that never uses an entry's name as a path.
    """
    with _refusing_damage():
        if _index_is_too_long(file, most_files):
            raise RefusedError(too_many(most_files))
        archive = zipfile.ZipFile(file)
    if len(archive.infolist()) > most_files:
        raise RefusedError(too_many(most_files))
    entries = (_in_zip(archive, member, any_path) for member in archive.infolist())
    return sorted((entry for entry in entries if entry.parts), key=lambda entry: entry.parts)


class Allowance:
    """One limit on several folders and archives together. They are open until `stack` is closed.

    A file above `largest` does not count, for a caller that refuses it by itself.
    """

    def __init__(self, most_files: int, most_bytes: int, stack: ExitStack, largest: int) -> None:
        self._most_files, self._most_bytes, self._largest = most_files, most_bytes, largest
        self._stack = stack
        self._files = self._bytes = 0

    def count(self, entries: list[Entry]) -> list[Entry]:
        self._add(len(entries), sum(e.size for e in entries if e.size <= self._largest))
        return entries

    def open(self, entry: Entry) -> list[Entry]:
        """The contents of a zip or a tar."""
        copy = self._stack.enter_context(SpooledTemporaryFile(max_size=2**20))  # noqa: SIM115
        with entry.open() as file:
            if entry.is_archive and not entry.name.lower().endswith(".zip"):
                self._tar_to_zip(file, copy)
                return list_zip(copy, self._most_files)
            if isinstance(file, io.FileIO):
                again = self._stack.enter_context(io.FileIO(file.name))
                return self.count(list_zip(again, self._most_files))
            # A zip is read by jumping about, which inside another means unpacking it each time.
            if entry.size > self._most_bytes:
                raise RefusedError(too_large(self._most_bytes))
            shutil.copyfileobj(file, copy)
        return self.count(list_zip(copy, self._most_files))

    def _add(self, files: int, size: int) -> None:
        if self._files + files > self._most_files:
            raise RefusedError(too_many(self._most_files))
        if self._bytes + size > self._most_bytes:
            raise RefusedError(too_large(self._most_bytes))
        self._files += files
        self._bytes += size

    def _tar_to_zip(self, file: IO[bytes], copy: IO[bytes]) -> None:
        """A tar can only be read from start to end. As a zip, it is listed and checked like any."""
        with (
            tarfile.open(fileobj=file, tarinfo=_TarMember) as tar,
            zipfile.ZipFile(copy, "w") as out,
        ):
            for member in tar:
                self._add(1, member.size)
                name = member.name.encode(errors="replace").decode()
                info = zipfile.ZipInfo(f"{name}/" if member.isdir() else name)
                if not (member.isdir() or member.isreg()):
                    info.external_attr = stat.S_IFLNK << 16
                with out.open(info, "w", force_zip64=True) as target:
                    if member.isreg() and (content := tar.extractfile(member)):
                        shutil.copyfileobj(content, target)


def too_large(most_bytes: int) -> str:
    return f"unpacks to more than the limit of {most_bytes // 10**6:,} MB"


def too_many(most_files: int) -> str:
    return f"holds more than the limit of {most_files:,} files"


class _TarMember(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        """`tarfile` calls this for each header, and would read one of any length into memory."""
        if not self.isreg() and self.size > LONGEST_TAR_HEADER:
            raise tarfile.ReadError
        return super()._proc_member(archive)  # type: ignore[misc, no-any-return]


def _on_disk(child: os.DirEntry[str], parts: tuple[str, ...]) -> Entry:
    if child.is_symlink():
        return Entry(parts, fault=IS_A_LINK)
    if len(parts) > MOST_FOLDER_DEPTH:
        return Entry(parts, fault=TOO_DEEP)
    if child.is_dir():
        return Entry(parts)
    if not child.is_file():
        return Entry(parts, fault="is not an ordinary file")
    return Entry(parts, child.stat().st_size, partial(io.FileIO, child.path))


def _in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, any_path: bool) -> Entry:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 without setting this flag to say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    name = _composed(name).replace("\\", "/")
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    if parts and re.match("/|[A-Za-z]:/", name):
        parts = ("..", *parts)
    if ".." in parts and not any_path:
        return Entry(parts, fault=CLIMBS_OUT)
    if len(parts) > MOST_FOLDER_DEPTH:
        return Entry(parts[:MOST_FOLDER_DEPTH], fault=TOO_DEEP)
    if stat.S_ISLNK(member.external_attr >> 16):
        return Entry(parts, fault=IS_A_LINK)
    if name.endswith("/"):
        return Entry(parts)
    if member.flag_bits & 0x1:
        return Entry(parts, fault="is locked with a password")
    # `zipfile` unpacks the other methods with no bound on memory, however little is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Entry(parts, fault="is not packed with Deflate, the usual method for a zip")
    return Entry(parts, member.file_size, partial(archive.open, member))


def _index_is_too_long(file: IO[bytes], most_files: int) -> bool:
    """Look at the zip's last record, because `zipfile` reads the whole index before it counts."""
    file.seek(max(file.seek(0, os.SEEK_END) - 2**16 - 22, 0))
    _, found, record = file.read().rpartition(b"PK\5\6")
    if not found or len(record) < 12:
        return False
    count, size = struct.unpack_from("<HI", record, 6)
    # A field that is all ones means only that the real number is in a Zip64 record.
    return bool(most_files < count < 0xFFFF or most_files * LONGEST_RECORD < size < 0xFFFFFFFF)


def _composed(name: str) -> str:
    """macOS spells é as two characters, and everyone else as one."""
    return unicodedata.normalize("NFC", name)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise RefusedError("is damaged, or is not what its name says") from None
    except OSError as error:
        raise RefusedError(f"cannot be read ({error.strerror or error})") from None
