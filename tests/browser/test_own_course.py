"""A site that is built from someone's own pack, or from its handout."""

import io
import shutil
import zipfile

import pytest

from katas.authoring.starting import start_pack
from katas.files.archive_writing import files_in
from katas.pack.course import load_course
from katas.pack.mistakes import known_mistakes
from katas.publishing.assembly import assemble
from katas.publishing.tools import assembled_tools, usual_cache
from tests.browser.hosting import Host
from tests.browser.links import check_links
from tests.built_in import find_kata

pytestmark = pytest.mark.slow

PICTURE = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"
WALKTHROUGH = (
    "# Leap\n\nA year is long. ![A year](year.svg)\n\n## After you have tried\n\nTHE ANSWER\n"
)


@pytest.fixture
def pack(tmp_path):
    start_pack(path := tmp_path / "my café", None)
    kata = path / "01_leap_years"
    (kata / "walkthrough.md").write_text(WALKTHROUGH)
    (kata / "year.svg").write_text(PICTURE)
    (kata / "another_way.py").write_text(
        (path / "solutions/leap_years.py").read_text() + "# OTHER\n"
    )
    for folder in (path, kata, path / "solutions"):
        (folder / "test_private.py").write_text("# PRIVATE\n")
    return load_course(path)


def built(course, folder, **options):
    assemble(course, folder, assembled_tools(usual_cache(), print), **options)
    check_links(folder)
    return folder


def everything_in(files):
    """The names and the contents of these files, and of those inside any zip among them."""
    for name, content in files.items():
        yield name.encode() + content
        if name.endswith((".zip", ".whl")) and "tools-" not in name:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from everything_in({n: archive.read(n) for n in archive.namelist()})


def test_a_whole_pack_gets_all_but_the_table(npm, pack, new_reader, tmp_path):
    [kata], site = pack, built(pack, tmp_path / "site", with_solutions=True)
    assert not any(b"# PRIVATE" in each for each in everything_in(files_in(site)))
    assert not (site / "table").exists()
    with Host(site) as host:
        reader = new_reader(at=host).visit()
        assert reader.text_of(".course-map li").startswith(f"01 {kata.title}")
        reader.page.get_by_role("link", name="Start kata 01").click()
        mistake = known_mistakes(kata)[0]
        assert mistake.sentence.replace("`", "") in reader.run(
            mistake.folder.source(kata.name).text
        )
        assert reader.choose("Steps").text_of(".count").startswith("Step 1 of")
        assert reader.try_out() in ("True", "False")
        reader.choose("Hunt: leap_years_test.py").press("Hunt")
        assert "right code passes" in reader.verdict
        reader.press("Walkthrough")
        assert "A year is long." in reader.text_of("article")


def test_by_default_a_site_gives_nothing_away_and_its_zip_goes_on(
    npm, pack, new_reader, run, tmp_path
):
    [kata] = pack
    site = built(pack, tmp_path / "site")
    secrets = [kata.solution.content, find_kata("hand_values").solution.content]
    secrets += [known_mistakes(kata)[0].sentence.encode(), b"THE ANSWER", b"# OTHER", b"# PRIVATE"]
    published = list(everything_in(files_in(site)))
    assert not [secret for secret in secrets if any(secret in each for each in published)]
    with Host(site) as host:
        reader = new_reader(at=host).open_at(f"katas/{kata.slug}/")
        assert reader.page.get_by_role("tab", name="Hunt").count() == 0
        assert "· passed" in reader.run(kata.solution.text)
        shutil.unpack_archive(reader.download(tmp_path / "mine.zip"), tmp_path / "mine")
    checked = run("kata", "check", "1", cwd=tmp_path / "mine")
    assert "01 leap_years · passed" in checked.stdout, checked.stderr
