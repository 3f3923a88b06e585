"""How often a verdict points at the fault, on every faulty solution of a set.

    python -m tests.diagnosis [faults|unseen]

It lists each fault whose line was not shown, and then the figures.
"""

import sys

from katas.checking import Checker, Conditions, Limits
from tests.built_in import KATAS
from tests.diagnosis.faults import FOLDER, read_faults, shares

folder, judged = FOLDER.with_name(sys.argv[1]) if sys.argv[1:] else FOLDER, []
with Checker(Conditions(Limits(steady=True))) as checker:
    for kata in KATAS:
        for fault in read_faults(folder / f"{kata.name}.toml")[1]:
            if (verdict := fault.verdict(checker)).passed:
                print(f"PASSES {kata}: {fault.what}", flush=True)
                continue
            judged.append((fault, verdict))
            if not fault.is_shown_by(verdict):
                print(f"{kata}: {fault.what}, at {fault.lines}: {verdict.lines}", flush=True)
for name, (count, total) in shares(judged).items():
    print(f"{name}: {count} of {total}, {count / total:.0%}")
