"""Recognising what kind of download this is, and sharing its files out among the students."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from katas.errors import UsageError
from katas.grading.intake import gradescope_export
from katas.grading.intake.classrooms import CLASSROOMS
from katas.grading.intake.clutter import is_clutter, sweep, workspaces
from katas.grading.intake.entries import CLIMBS_OUT, Entry, RefusedError, list_folder, list_zip
from katas.grading.intake.file_names import kata_named
from katas.grading.intake.submission import Submission, listed
from katas.grading.intake.unpacking import ATTEMPT, MOST_STUDENT_BYTES, OTHER_ARCHIVES

MOST_FILES = 500_000
MOST_BYTES = 50 * 10**9

FOLDERS = "folders"


@dataclass
class Download:
    """`system` is the classroom system's name, or `FOLDERS`. `strays` are nobody's files."""

    system: str
    submissions: list[Submission]
    strays: list[str] = field(default_factory=list)


@contextmanager
def open_download(path: Path, own: Collection[Path] = ()) -> Iterator[Download]:
    """A class's folder or zip. `own` are the instructor's paths, in case they lie inside it."""
    with ExitStack() as stack:
        try:
            if path.is_dir():
                entries = list_files(path, own)
                entries = _lone_download(entries, stack) or entries
            elif path.is_file():
                entries = list_zip(stack.enter_context(path.open("rb")), MOST_FILES)
            else:
                raise UsageError(f"There is no folder or zip file at {path}.")
            _refuse_unsound(entries)
        except RefusedError as error:
            raise UsageError(
                f"{path} {error}. Nothing was graded. Give a class's folder, or its download as "
                "a zip file."
            ) from None
        name = path.resolve().name
        download = _share_out(entries, name if path.is_dir() else Path(name).stem)
        if not download.submissions:
            raise UsageError(
                f"{path} holds no submissions. It needs a folder or a zip for each student, or a "
                f"classroom system's download. It holds: {listed(download.strays) or 'nothing'}."
            )
        download.submissions.sort(key=lambda student: (student.name.casefold(), student.id))
        _keep_apart(download.submissions)
        yield download


def list_files(folder: Path, own: Collection[Path] = ()) -> list[Entry]:
    own = [path.resolve() for path in own]
    return list_folder(folder.resolve(), MOST_FILES, passing_over=is_clutter, own=own)


def _lone_download(entries: list[Entry], stack: ExitStack) -> list[Entry] | None:
    """What is in a classroom system's zip, if the folder holds that and nothing else."""
    found = [entry for entry in entries if not is_clutter(entry.parts[0])]
    if len(found) == 1 and found[0].is_zip:
        with suppress(RefusedError):
            inside = list_zip(stack.enter_context(found[0].open()), MOST_FILES)
            return inside if _share_out(inside, "").system != FOLDERS else None
    return None


def _refuse_unsound(entries: list[Entry]) -> None:
    """Refuse what is wrong with the download as a whole. The rest is one student's problem."""
    for entry in entries:
        if entry.fault == CLIMBS_OUT and entry.parts[0] == "..":
            raise RefusedError(f"{CLIMBS_OUT}, and is in no student's folder: {listed([entry])}")
    if sum(entry.size for entry in entries if entry.size <= MOST_STUDENT_BYTES) > MOST_BYTES:
        raise RefusedError(f"unpacks to more than the limit of {MOST_BYTES // 10**9} GB")


def _share_out(entries: list[Entry], name: str) -> Download:
    """Look for a layout that we know, going down through any folder that wraps the whole class."""
    if _is_one_students_work(entries):
        return Download(FOLDERS, [Submission(name, name, entries)])
    tops = _by_first_name(entries)
    strays = sorted({entry.parts[0] for entry in entries} - tops.keys())

    download = _from_gradescope(tops) or _from_classroom(tops)
    if download is None:
        wrapper = _wrapper(tops, name)
        if wrapper is None:
            download = Download(FOLDERS, [])
        else:
            download = _share_out(_contents(tops.pop(wrapper)), wrapper)
    download.strays += strays
    # What is left may be a student whom the instructor added by hand.
    for top, inside in tops.items():
        if _is_folder(inside):
            download.submissions.append(Submission(top, top, _contents(inside)))
        elif _is_packed(inside[0]):
            stem = Path(top).stem.removesuffix(".tar")
            id_ = top if stem in tops else stem
            download.submissions.append(Submission(id_, stem, inside))
        else:
            download.strays.append(top)
    return download


def _by_first_name(entries: list[Entry]) -> dict[str, list[Entry]]:
    tops = defaultdict(list)
    for entry in entries:
        if not is_clutter(entry.parts[0]):
            tops[entry.parts[0]].append(entry)
    return dict(tops)


def _from_gradescope(tops: dict[str, list[Entry]]) -> Download | None:
    """Like `_from_classroom`, this takes what it recognises out of `tops`."""
    if gradescope_export.METADATA not in tops:
        return None
    metadata = tops.pop(gradescope_export.METADATA)[0]
    folders = [top for top in tops if gradescope_export.FOLDER.fullmatch(top)]
    entries = [entry for folder in folders for entry in tops.pop(folder)]
    return Download("Gradescope", gradescope_export.read_export(metadata, entries))


def _from_classroom(tops: dict[str, list[Entry]]) -> Download | None:
    for classroom in CLASSROOMS:
        matches = {top: match for top in tops if (match := classroom.pattern.fullmatch(top))}
        others = [top for top in tops if top not in matches and _could_be_a_student(tops[top])]
        # Canvas never makes folders, so a folder such as ada_2026_01_katas is not its doing.
        if classroom.name == "Canvas" and all(_is_folder(tops[top]) for top in matches):
            continue
        matched = [(match, entry) for top, match in matches.items() for entry in tops[top]]
        if matches and len(matches) >= len(others) and (students := classroom.read(matched)):
            for top in matches:
                del tops[top]
            return Download(classroom.name, students)
    return None


def _wrapper(tops: dict[str, list[Entry]], name: str) -> str | None:
    """The one folder here, if it holds a class. Otherwise it is a class of one."""
    candidates = [top for top, inside in tops.items() if _could_be_a_student(inside)]
    if len(candidates) != 1 or not _is_folder(tops[candidates[0]]):
        return None
    [top] = candidates
    contents = _contents(tops[top])
    if _is_one_students_work(contents):
        return None
    names = _by_first_name(contents)
    patterns = [gradescope_export.FOLDER, *(classroom.pattern for classroom in CLASSROOMS)]
    from_a_system = any(pattern.fullmatch(each) for pattern in patterns for each in names)
    # Two folders with the same kata in them, or two zips, are the work of two people.
    work = {(_kind_of_work(entry), entry.parts[0]) for entry in sweep(contents)[0]}
    counts = Counter(kind for kind, folder in work if kind and not ATTEMPT.fullmatch(folder))
    named_as_one = top == name or "submissions" in top.lower()
    several = counts["zip"] + max((n for kind, n in counts.items() if kind != "zip"), default=0) > 1
    return top if from_a_system or named_as_one or several or _wrapper(names, "") else None


def _is_one_students_work(entries: list[Entry]) -> bool:
    """Whether this is a code folder itself, as a workspace is."""
    if not any(len(e.parts) == 1 and not e.is_folder and kata_named(e.name) for e in entries):
        return False
    deeper = (e for e in sweep(entries)[0] if len(e.parts) > 1 or not kata_named(e.name))
    from_a_system = any(c.pattern.fullmatch(e.parts[0]) for c in CLASSROOMS for e in entries)
    return () in workspaces(entries) or not (from_a_system or any(map(_kind_of_work, deeper)))


def _kind_of_work(entry: Entry) -> str:
    kata = None if entry.is_folder else kata_named(entry.name)
    return kata.name if kata else "zip" if entry.is_zip else ""


def _could_be_a_student(inside: list[Entry]) -> bool:
    return _is_folder(inside) or _is_packed(inside[0])


def _is_folder(inside: list[Entry]) -> bool:
    return any(entry.is_folder or len(entry.parts) > 1 for entry in inside)


def _is_packed(entry: Entry) -> bool:
    """Whether a loose file stands for a student, even one whose work cannot be opened."""
    return entry.is_zip or bool(entry.fault) or entry.name.lower().endswith(OTHER_ARCHIVES)


def _contents(inside: list[Entry]) -> list[Entry]:
    return [
        entry.at(*entry.parts[1:] or entry.parts)
        for entry in inside
        if len(entry.parts) > 1 or not entry.is_folder
    ]


def _keep_apart(students: list[Submission]) -> None:
    """Give each student an id of their own, and point out namesakes."""
    names = Counter(student.name.casefold() for student in students)
    taken: set[str] = set()
    for student in students:
        given, count = student.id, 1
        while student.id in taken:
            count += 1
            student.id = f"{given} ({count})"
        taken.add(student.id)
        if count > 1:
            student.notes.append(f"Another student has the id {given} too.")
        if names[student.name.casefold()] > 1:
            student.notes.append("Another student has this name. They are graded separately.")
