"""What a pack can do in a terminal, it can do in the page."""

import pytest

from katas.pack.course import load_course
from katas.publishing.assembly import assemble, libraries_lacking
from katas.publishing.tools import assembled_tools, usual_cache
from tests.authoring.packs import edit
from tests.browser.hosting import Host

pytestmark = pytest.mark.slow

PACK = {
    "course.toml": 'version = 1\nrequires = ["mdurl", "numpy"]',
    "01_greeting/task.md": "# Greeting\n\nAsk for a name, and greet it.",
    "01_greeting/starter.py": "# Write your program here.\n",
    "01_greeting/files/data/word.txt": "Hello",
    "01_greeting/files/manners.py": "MARK = '!'\n",
    "01_greeting/conftest.py": "import pytest\n@pytest.fixture\ndef name():\n    return 'Ada'\n",
    "01_greeting/test_greeting.py": """\
import unittest
import pytest
from katas.suite import run_program

@pytest.mark.parametrize("space", ["", " "])
def test_it_greets(name, space, tmp_path, capsys):
    assert "Hello Ada!" in run_program(typed=[name + space]).printed

class Ending(unittest.TestCase):
    def test_it_ends_well(self):
        self.assertEqual(run_program(typed=["Bo"]).status, 0)
""",
    "01a_arrays/task.md": "# Arrays\n\nWrite `ones`.",
    "01a_arrays/starter.py": "import numpy, turtle\n",
    "01a_arrays/test_arrays.py": "import arrays\ndef test_it():\n    assert arrays.ones()\n",
}
GREETING = """\
import mdurl, manners
name = mdurl.decode(input("Name? ")).strip()
print(open("data/word.txt").read(), name + manners.MARK)
"""


def test_programs_fixtures_files_libraries_and_side_katas(npm, new_reader, tmp_path):
    for name, text in PACK.items():
        edit(tmp_path / "pack" / name, "", text)
    course = load_course(tmp_path / "pack")
    assert libraries_lacking(course) == {
        "numpy": "it has compiled parts",
        "turtle": "a browser has no such thing",
    }
    assemble(course, tmp_path / "site", assembled_tools(usual_cache(), print))
    with Host(tmp_path / "site") as host:
        reader = new_reader(at=host).visit()
        assert reader.text_of(".course-map .side").startswith("01a Arrays")
        assert "0 of 1 katas passed" in reader.text_of(".summary")
        tab = reader.new_tab().open_at("katas/01a_arrays/")
        assert "needs turtle and numpy" in tab.text_of(".task-pane")

        reader.open_at("katas/01_greeting/")
        assert "Name? Ada Bye" in reader.run("input('Name? ')\nprint('Bye')\n")
        assert reader.choose("Try a call").page.get_by_label("Python to try").input_value() == ""
        said = reader.try_out("import manners; open('data/word.txt').read() + manners.MARK")
        assert said.endswith('Use Run my program for that. "Hello!"')
        assert "· passed" in reader.run(GREETING)
        assert reader.button("Download a copy").is_visible()
        reader.button("Run my program").click()
        reader.page.locator(".console", has_text="Type your answer").wait_for()
        reader.page.keyboard.type("Cy\n")
        reader.page.locator(".console", has_text="Hello Cy!").wait_for()
