"""A pack's Markdown as the site, the class report and the terminal show it."""

import pytest
from bs4 import BeautifulSoup

from katas.authoring.starting import start_pack
from katas.pack.course import load_course
from katas.pack.handout import handout_files
from katas.pack.html_pages import broken_links, kata_page, lesson_html, part_html, walkthrough_text
from tests.authoring.packs import edit


@pytest.fixture
def kata_with(tmp_path):
    def kata_with(text, page="walkthrough.md"):
        start_pack(tmp_path, None)
        for name in ("pic.svg", "img/my pic.svg"):
            edit(tmp_path / "01_leap_years" / name, "", "<svg/>")
        edit(tmp_path / "01_leap_years" / page, "", text)
        return load_course(tmp_path).katas[0]

    return kata_with


@pytest.mark.parametrize("page", ["walkthrough.md", "hints.md", "task.md"])
@pytest.mark.parametrize(
    ("written", "file"),
    [
        ("![a](./pic.svg)", "pic.svg"),
        ('<img alt="a" src="pic.svg">', "pic.svg"),
        ("![a](img/my%20pic.svg)", "img/my pic.svg"),
        ("![a][it]\n\n[it]: pic.svg", "pic.svg"),
    ],
)
def test_a_picture_is_found_however_it_is_written(kata_with, page, written, file):
    kata = kata_with(written, page)
    assert f"01_leap_years/{file}" in handout_files(kata.course)
    address = BeautifulSoup(part_html(kata, written, "", ()), "html.parser").img["src"]
    assert address == f"../01_leap_years/{file.replace(' ', '%20')}"
    assert broken_links(kata) == []


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ("![a](gone.png)", "gone.png, which is not there"),
        ("[a](../02_gone/task.md)", "which is not there"),
        ("[a](task.md#gone)", "no such heading"),
        ("[a](mistakes.toml)", "students do not get"),
        ('--8<-- "gone.py"', "quotes gone.py"),
    ],
)
def test_a_link_that_leads_nowhere_is_found(kata_with, written, fault):
    [found] = broken_links(kata_with(written))
    assert fault in found


def test_a_list_may_follow_a_line_and_a_word_in_angle_brackets_is_text(kata_with):
    page = kata_page(kata_with("# Play <again>\n\n## Task 1: go\nEither:\n- a\n- b\n", "task.md"))
    assert page.h1.get_text() == "01 Play <again>"
    assert [item.get_text() for item in page.select("li")] == ["a", "b"]


def test_a_report_and_a_terminal_show_pictures_and_notes_in_their_own_ways(kata_with):
    kata = kata_with('![An orbit](pic.svg)\n\n!!! tip "Look"\n\n    Use `%` *here*.\n')
    lesson = BeautifulSoup(lesson_html(kata), "html.parser")
    assert lesson.img["src"].startswith("data:image/svg+xml;base64,")
    assert lesson.select_one(".admonition").get_text().split() == ["Look", "Use", "%", "here."]
    assert " ".join(walkthrough_text(kata).split()) == "(Picture: An orbit) Look Use `%` here."
