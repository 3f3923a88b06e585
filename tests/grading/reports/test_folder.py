"""A second run into one folder loses nothing."""

from katas.grading.earlier_runs import Run, SavedStudent
from katas.grading.reports.folder import write_reports
from tests.grading.classes import write_files

CLASS = {
    "feedback/ada.txt": b"Ada",
    "feedback/bo.txt": b"Bo",
    "gradebook-filled.csv": b"Both",
    "grades.csv": b"ada,1\nbo,2",
}


def files_in(folder):
    found = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_the_same_run_again_moves_nothing(tmp_path):
    assert write_reports(tmp_path, CLASS) == write_reports(tmp_path, CLASS) == []
    assert files_in(tmp_path) == CLASS


def test_grading_one_student_keeps_the_rest_of_the_class_and_says_where(tmp_path):
    write_reports(tmp_path, CLASS)
    write_files(tmp_path, {"feedback/my notes.txt": "Mine"})
    one = {"feedback/ada.txt": b"Ada", "grades.csv": b"ada,1"}
    where, gone = write_reports(tmp_path, one)
    kept = {f"earlier/1/{name}": CLASS[name] for name in CLASS if name != "feedback/ada.txt"}
    assert files_in(tmp_path) == one | kept | {"feedback/my notes.txt": b"Mine"}
    assert str(tmp_path / "earlier" / "1") in where
    assert gone.endswith("feedback/bo.txt, gradebook-filled.csv.")


def test_each_edit_is_kept_and_named(tmp_path):
    write_reports(tmp_path, CLASS)
    for number in (1, 2):
        edits = {"feedback/bo.txt": b"Well done", "grades.csv": f"bo,{number}".encode()}
        write_files(tmp_path, edits)
        assert "You had edited feedback/bo.txt, grades.csv." in write_reports(tmp_path, CLASS)[1]
        assert files_in(tmp_path / "earlier" / str(number)) == edits


def test_a_folder_from_before_the_record_of_what_was_written_is_kept_too(tmp_path):
    last = Run(1, [SavedStudent("", 1, name, []) for name in ("feedback/bo.txt", "../x")])
    before = CLASS | {"results.json": b"{}"}
    out = write_files(tmp_path / "out", before | {"../x": ""})
    write_reports(out, {"feedback/ada.txt": b"New"}, last)
    assert files_in(tmp_path / "out" / "earlier" / "1") == before
    assert (tmp_path / "x").exists()
