"""What a reader of the site waits for, in headless Chromium.

    python -m tests.benchmarks.site_speed [--every-kata]

A rerun is timed inside the page, from the press of Run until the verdict is drawn, on code that
has changed each time. Sizes are those of every file fetched, each gzipped as a host would. The
exit status is 1 if a target is missed.
"""

import argparse
import gzip
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from katas.browser.publishing.assembly import assemble
from katas.browser.publishing.tools import assembled_tools, usual_cache
from katas.pack.mistakes import known_mistakes
from tests.browser.hosting import Host, chromium, find_chromium
from tests.browser.reader import Reader
from tests.built_in import COURSE, KATAS

MOST_MEGABYTES = 10
MOST_RERUN_SECONDS = 0.5
PART_ONE = KATAS[:5]
RERUNS = 7

TIME_A_RUN = """run => new Promise(done => {
    const began = performance.now();
    const drawn = () => requestAnimationFrame(() => done((performance.now() - began) / 1000));
    const place = document.querySelector(".verdict-place");
    new MutationObserver(drawn).observe(place, { childList: true });
    run.click();
})"""
FIRST_TEXT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


def megabytes(host):
    """All that has been fetched so far."""
    paths = (host.folder / name for name in set(host.asked))
    files = (path / "index.html" if path.is_dir() else path for path in paths)
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.exists()) / 1e6


def seconds_to_verdict(reader, code):
    reader.write(code)
    return reader.button("Run").evaluate(TIME_A_RUN)


def rerun(reader, code):
    return statistics.median(seconds_to_verdict(reader, f"{code}# {n}\n") for n in range(RERUNS))


def report(what, figure, met=None):
    print(f"{what:58} {figure:>9}  {({True: 'met', False: 'MISSED', None: ''})[met]}".rstrip())
    return met is not False


def measure(reader, host, katas):
    """Print each figure, and yield whether it met its target."""
    reader.visit(f"katas/{katas[0].slug}/")
    no_python = not [name for name in host.asked if "tools-" in name]
    painted = reader.page.evaluate(FIRST_TEXT)
    yield report("text is drawn, with no Python or editor fetched", f"{painted:.2f} s", no_python)
    yield report("fetched to read a page, gzipped", f"{megabytes(host):.2f} MB")
    first = seconds_to_verdict(
        reader, known_mistakes(katas[0])[0].folder.source(katas[0].name).text
    )
    yield report("the first verdict, with nothing cached", f"{first:.2f} s")
    size = megabytes(host)
    yield report("fetched by then, gzipped", f"{size:.2f} MB", size <= MOST_MEGABYTES)

    for kata in katas:
        reader.open(kata.name)
        wrong = known_mistakes(kata)[0].folder.source(kata.name).text
        # The solution is last, so that the next kata builds on it.
        for label, code in [("a mistake", wrong), ("solved", kata.solution.text)]:
            seconds = rerun(reader, code)
            met = seconds <= MOST_RERUN_SECONDS if kata in PART_ONE else None
            yield report(f"rerun of {kata}, {label}", f"{seconds:.2f} s", met)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--every-kata", action="store_true", help="not only those of part 1")
    katas = KATAS if parser.parse_args().every_kata else PART_ONE
    if not find_chromium():
        sys.exit("This benchmark needs Chromium on the PATH.")
    with TemporaryDirectory() as folder:
        assemble(COURSE, Path(folder), assembled_tools(usual_cache(), print))
        with Host(Path(folder)) as host, chromium() as browser:
            met = list(measure(Reader(browser.new_page(), host.address), host, katas))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
