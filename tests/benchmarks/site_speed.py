"""What a reader of the site waits for, in headless Chromium.

    python -m tests.benchmarks.site_speed [--every-kata] [--against SITE]

A first visit is timed from asking for the page, with nothing cached, until wrong code that was
pasted at once has its verdict. SITE is a folder that another release's `kata site` built, and the
two are visited in turn. A warm Run is timed inside the page until the broken rule is drawn, on code
that has changed each time, in turn with the terminal's warm checker. Sizes are those of every file
fetched, each gzipped as a host would, without the offline copy that is made afterwards.
The exit status is 1 if a target is missed.
"""

import argparse
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from katas.checking import Checker
from katas.pack.folder import CodeFolder
from katas.pack.mistakes import known_mistakes
from katas.pack.program import Program
from katas.publishing.assembly import assemble
from katas.publishing.tools import assembled_tools, usual_cache
from tests.browser.hosting import Host, chromium, find_chromium
from tests.browser.reader import Reader
from tests.built_in import COURSE, KATAS

MOST_MEGABYTES = 10
PART_ONE = KATAS[:5]
TURNS = 5
ENDLESS = "def parse_card(name):\n    while True: pass\n"

TIME_A_RUN = """run => new Promise(done => {
    const began = performance.now();
    const drawn = () => requestAnimationFrame(() => done((performance.now() - began) / 1000));
    new MutationObserver(drawn).observe(document.querySelector(".drawn"), { childList: true });
    run.click();
})"""


def mistake_in(kata):
    return known_mistakes(kata)[0].folder.source(kata.name).text


def first_visit(browser, host):
    """It uses only what every release's page has."""
    with browser.new_context(service_workers="block") as context:
        reader, began = Reader(context.new_page(), host.address), time.monotonic()
        reader.page.goto(f"{host.address}katas/{KATAS[0].slug}/")
        reader.editor.click()
        reader.page.locator(".cm-content").first.wait_for()
        reader.write(mistake_in(KATAS[0]))
        reader.button("Run").click()
        reader.page.wait_for_function("document.querySelector('.verdict')")
        return time.monotonic() - began


def in_the_page(reader, code):
    reader.write(code)
    seconds = reader.button("Run").evaluate(TIME_A_RUN)
    reader.wait()
    return seconds


def in_a_terminal(checker, kata, code):
    """Until the verdict that `kata` draws first. Noticing the save is left out."""
    folder = CodeFolder(Path("workspace"), {kata.name: code.encode()})
    began, seconds = time.monotonic(), None
    for verdict in checker.verdicts(Program(folder, kata)):
        if verdict.explaining and seconds is None:
            seconds = time.monotonic() - began
    return seconds or time.monotonic() - began


def compare(what, pairs, most):
    """Print the medians of some pairs of times, and return whether their ratio is within `most`."""
    ours, theirs = map(median, zip(*pairs, strict=True))
    met = ours / theirs <= most
    figures = f"{ours:5.2f} s against {theirs:5.2f} s: {ours / theirs:.2f} times"
    print(f"{what:52} {figures}, {'met' if met else 'MISSED'}", flush=True)
    return met


def measure(browser, host, other, katas):
    """Print each figure, and yield whether it met its target."""
    print(f"the first verdict, with nothing cached: {first_visit(browser, host):.2f} s")
    print(f"fetched by then: {host.megabytes():.2f} MB gzipped")
    yield host.megabytes() <= MOST_MEGABYTES
    if other:
        visits = [(first_visit(browser, host), first_visit(browser, other)) for _ in range(TURNS)]
        yield compare("the first verdict, against the other site", visits, most=1)

    reader = Reader(browser.new_page(), host.address)
    cases = [(kata, "a mistake", mistake_in(kata), 2) for kata in katas]
    with Checker() as checker:
        for kata, label, code, most in [*cases, (KATAS[0], "an endless loop", ENDLESS, 1)]:
            reader.open(kata.name)
            codes = [f"{code}# {turn}\n" for turn in range(TURNS + 1)]
            runs = [(in_the_page(reader, c), in_a_terminal(checker, kata, c)) for c in codes]
            yield compare(f"{kata}, {label}, against a terminal", runs[1:], most)
            reader.press("Reset")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--every-kata", action="store_true", help="not only those of part 1")
    parser.add_argument("--against", type=Path, metavar="SITE", help="another release's site")
    given = parser.parse_args()
    if not find_chromium():
        sys.exit("This benchmark needs Chromium on the PATH.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        assemble(COURSE, folder, assembled_tools(usual_cache(), print), with_solutions=True)
        host, browser = stack.enter_context(Host(folder)), stack.enter_context(chromium())
        other = given.against and stack.enter_context(Host(given.against))
        met = list(measure(browser, host, other, KATAS if given.every_kata else PART_ONE))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
