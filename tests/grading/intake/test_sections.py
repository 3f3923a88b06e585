"""A class in sections is graded by student, and what might be a section is pointed out."""

import pytest

from katas.grading.intake import download as download_module
from tests.grading.classes import CARDS, Graded, modules_in, write_files, zipped
from tests.grading.intake.test_downloads import DOWNLOADS, code


def work_in(*folders):
    return {f"{folder}/hand_values.py": f"where = {folder!r}" for folder in folders}


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def sections(found):
    return {student.id: student.section for student in found.submissions}


@pytest.mark.parametrize("wrapper", ["", "autumn/"])
@pytest.mark.parametrize(
    ("folders", "expected"),
    [
        (["section A/ada", "Section_02/bo"], {"ada": "section A", "bo": "Section_02"}),
        (["period 1/ada/project", "cy"], {"ada": "period 1", "cy": ""}),
    ],
)
def test_the_students_in_each_section_are_graded(download, take_in, wrapper, folders, expected):
    found, works = take_in(download(work_in(*(wrapper + folder for folder in folders))))
    assert sections(found) == expected
    assert all(modules_in(work) for work in works.values())
    assert found.notes[0].startswith("Read as sections")


def test_each_path_is_a_section(tmp_path, take_in):
    work = zipped({"hand_values.py": ""})
    folder = write_files(tmp_path, {"Mon/ada.zip": work, "Tue.zip": zipped(work_in("cy", "di"))})
    found, _ = take_in([folder / "Mon", folder / "Tue.zip", folder / "Mon"])
    assert sections(found) == {"ada": "Mon", "cy": "Tue", "di": "Tue"}


@pytest.mark.parametrize(
    "placed",
    [
        inside,
        lambda name, files: {f"{name}.zip": zipped(files)},
        lambda name, files: {f"{name}/submissions.zip": zipped(files)},
    ],
    ids=["unpacked", "side by side", "zip in a folder"],
)
@pytest.mark.parametrize("system", [name for name in DOWNLOADS if name != "folders"])
def test_a_download_for_each_section_is_read(download, take_in, system, placed):
    def others(text):
        if isinstance(text, bytes):
            return text
        for before, after in [("007", "9"), ("8_", "10_"), ("8-55", "10-55"), ("'8'", "'10'")]:
            text = text.replace(before, after)
        return text

    second = {others(name): others(content) for name, content in DOWNLOADS[system].items()}
    found, works = take_in(
        download(placed("section 1", DOWNLOADS[system]) | placed("section 2", second))
    )
    first, second = {"hand_values": "first = 1"}, {"hand_values": "second = 1"}
    assert found.system == system.split()[0]
    assert code(works) == {"007": first, "8": second, "9": first, "10": second}


@pytest.mark.parametrize(
    "folders",
    [
        ["ada/v1", "ada/v2", "bo/katas", "bo/katas copy"],
        ["ada/2026-09-01", "ada/2026-09-02", "bo/2026-09-03", "bo/2026-09-04"],
        ["ada/ada_week1", "ada/ada_week2", "bo/bo_week1", "bo/bo_week2"],
        ["ada/project", "ada/project/spare", "bo/work"],
    ],
)
def test_a_students_own_versions_are_not_people(download, take_in, folders):
    found, works = take_in(download(work_in(*folders)))
    assert (sections(found), found.notes) == ({"ada": "", "bo": ""}, [])
    assert not any(work.held for work in works.values())


def test_one_students_files_that_look_like_canvas_are_not_a_download(download, take_in):
    names = ("ada/kata_1_2026_card_parsing.py", "ada/kata_3_2026_hand_values.py")
    found, _ = take_in(download(dict.fromkeys(names, "") | work_in("bo")))
    assert sections(found) == {"ada": "", "bo": ""}


@pytest.mark.parametrize("others", [["bo"], ["bo/home", "bo/school"], ["section A/bo"]])
def test_what_could_be_either_is_held(download, take_in, others):
    files = dict.fromkeys(work_in("ada/home", "ada/school", *others), "same = 1")
    works = take_in(download(files))[1]
    assert list(works) == ["ada", "bo"]
    assert "ada may be a section: it holds work in home, school." in works["ada"].held


def test_one_student_among_many_cannot_hand_in_a_class(download, take_in):
    files = work_in("ada", "bo") | {"cy.zip": zipped(DOWNLOADS["Moodle"])}
    works = take_in(download(files))[1]
    assert list(works) == ["ada", "bo", "cy"]
    assert "may be a section" in works["cy"].held


def test_an_upload_to_a_classroom_system_is_never_a_section(download, take_in):
    files = DOWNLOADS["Canvas"] | {"hoppergrace_9_503_a.zip": zipped(DOWNLOADS["Moodle"])}
    assert set(take_in(download(files))[1]) == {"007", "8", "9"}


def test_everything_in_and_beside_the_sections_is_accounted_for(download, take_in):
    files = work_in("section A/ada", "Wed/bo") | {"section B/cy_hand_values.py": ""}
    found, works = take_in(download(files | {"section C.zip": "damaged"}))
    read, strays = found.notes
    assert read.endswith("section A (1).")
    assert strays.endswith("section B/cy_hand_values.py.")
    assert works["ada"].notes == ["From section A."]
    assert "damaged" in str(works["section C"].doubts)


def test_the_sections_share_the_limits_of_one_download(download, take_in, monkeypatch):
    monkeypatch.setattr(download_module, "MOST_FILES", 5)
    files = {f"section {n}.zip": zipped(work_in(f"ada{n}", f"bo{n}")) for n in (1, 2)}
    works = take_in(download(files))[1]
    assert list(works) == ["ada1", "bo1", "section 2"]
    assert "may be a section" in works["section 2"].held


def test_sections_do_not_nest_without_end(download, take_in):
    packed = zipped(work_in("ada"))
    for _ in range(12):
        packed = zipped({"section A.zip": packed})
    works = take_in(download({"section A.zip": packed} | work_in("bo")))[1]
    assert "nested deeper" in str(works["section A"].doubts)


@pytest.mark.slow
def test_only_a_certain_id_from_a_section_picks_a_row_of_the_gradebook(tmp_path):
    book = "Student,ID,SIS User ID,SIS Login ID,Section,Katas (1)\n"
    book += '"Byron, Ada",1,,ada,A,\n"Hopper, Grace",2,7,grace,A,\n"Park, Bo",3,,bo,B,\n'
    folders = ("section A/ada", "section B/ada", "section B/bo")
    files = {f"{folder}/card_parsing.py": CARDS for folder in folders}
    files["section C/Cy Dunn_7_assignsubmission_file/card_parsing.py"] = CARDS
    write_files(tmp_path, inside("class", files) | {"book.csv": book})
    graded = Graded(tmp_path, "--katas", "1", "--gradebook", "book.csv")
    assert set(graded.students) == {"section A/ada", "section B/ada", "bo", "7"}
    assert graded.results["source"] == "Moodle and folders"
    assert graded.results["gradebook"]["no_submission"] == ["Byron, Ada (1)", "Hopper, Grace (2)"]
    assert "In more than one section" in graded.said
