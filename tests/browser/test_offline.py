"""After one visit the site needs no network, and an update is taken whole."""

import pytest

from katas.authoring.starting import start_pack
from katas.pack.course import load_course
from katas.publishing.assembly import assemble
from katas.publishing.tools import assembled_tools, usual_cache
from tests.authoring.packs import SOLUTION, SUITE, TASK, edit
from tests.browser.hosting import Host

pytestmark = pytest.mark.slow

PAGE = "katas/01_leap_years/"
ANOTHER_RULE = "\n@rule(task=2)\ndef test_the_newest_rule():\n    assert is_leap(4) == False\n"


def test_a_site_works_with_no_network_and_a_newer_one_is_taken_whole(npm, new_reader, tmp_path):
    pack, site = tmp_path / "pack", tmp_path / "site"

    def publish():
        assemble(load_course(pack), site, assembled_tools(usual_cache(), print))

    start_pack(pack, None)
    publish()
    with Host(site) as host:
        reader = new_reader(at=host, alone=True).open_at(PAGE)
        reader.page.wait_for_function("navigator.serviceWorker.controller")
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
