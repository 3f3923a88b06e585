"""After one visit the site needs no network, and an update is taken whole."""

import json
import re
from urllib.parse import unquote

import pytest

from katas.authoring.starting import start_pack
from katas.pack.course import load_course
from katas.publishing.assembly import assemble
from katas.publishing.tools import assembled_tools, usual_cache
from tests.authoring.packs import SOLUTION, SUITE, TASK, edit
from tests.browser.hosting import Host
from tests.built_in import COURSE

pytestmark = pytest.mark.slow

PAGE = "katas/01_leap_years/"
ANOTHER_RULE = "\n@rule(task=2)\ndef test_the_newest_rule():\n    assert is_leap(4) == False\n"


def test_all_that_is_to_be_copied_is_there_and_every_katas_page_is_among_it(site):
    listed = json.loads(
        re.search("const SITE = (.*);", (site / "offline.js").read_text("utf-8"))[1]
    )
    paths = {unquote(path) for path in listed["fixed"] + listed["changing"]}
    assert all((site / path).is_file() or (site / path / "index.html").is_file() for path in paths)
    assert {f"katas/{kata.slug}/" for kata in COURSE} <= paths


def test_a_site_works_with_no_network_and_a_newer_one_is_taken_whole(npm, new_reader, tmp_path):
    pack, site = tmp_path / "pack", tmp_path / "site"

    def publish():
        assemble(load_course(pack), site, assembled_tools(usual_cache(), print))

    start_pack(pack, None)
    publish()
    with Host(site) as host:
        reader = new_reader(at=host, alone=True)
        # A browser that cannot suspend Python waits for typing through the service worker.
        reader.page.add_init_script("delete WebAssembly.Suspending")
        reader.open_at(PAGE).write("print(input('One? ') + input() + '!')")
        reader.choose("Console").button("Run my program").click()
        reader.page.locator(".console", has_text="Type your answer").wait_for()
        reader.page.keyboard.type("Zoë\n♠\n")
        reader.page.locator(".console", has_text="Zoë♠!").wait_for()

        host.is_down = True
        assert reader.visit("browser/?h=zip").text_of("h1").startswith("Working in the browser")
        assert "· passed" in reader.open_at(PAGE).run((pack / SOLUTION).read_text())

        edit(pack / SUITE, "", (pack / SUITE).read_text() + ANOTHER_RULE)
        edit(pack / TASK, "# ", "# Newer ")
        edit(pack / TASK, "## Newer ", "## ")
        edit(site / "CNAME", "", "school.example")
        publish()
        host.is_down = False
        reader.page.evaluate(
            """async () => {
                const { serviceWorker } = navigator;
                const taken = new Promise(done => serviceWorker.oncontrollerchange = done);
                await (await serviceWorker.ready).update();
                await taken;
            }"""
        )
        host.is_down = True
        assert "Newer" in reader.open_at(PAGE).text_of(".workbench h1")
        assert "the newest rule" in reader.run()
    assert (site / "CNAME").read_text() == "school.example"
