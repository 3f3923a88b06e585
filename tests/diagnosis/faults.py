"""Faulty solutions in beginners' styles, and how well their verdicts point at the fault.

Each folder here is a set. Each file in it holds a correct solution to one kata, and faults to put
in it. They are model-written and model-labelled, from the kata's task and starter alone. The search
for the faulty line was tuned on `faults/`. Keep `unseen/` for measuring it.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from katas.pack.folder import CodeFolder
from katas.verdict.data import Verdict
from tests.built_in import SOLUTIONS, find_kata

FOLDER = Path(__file__).parent / "faults"


@dataclass(frozen=True)
class Fault:
    module: str
    kind: str  # one-line, missing, two-faults or approach.
    what: str
    code: str
    lines: tuple[int, ...]  # For missing code, those on either side of the gap.

    def verdict(self, checker) -> Verdict:
        kata = find_kata(self.module)
        checker.prepare(kata)
        return checker.check(CodeFolder(SOLUTIONS, {self.module: self.code.encode()}), kata)

    def is_shown_by(self, verdict):
        return not set(self.lines).isdisjoint(verdict.lines)


def read_faults(file):
    """The correct solution in a file, and its faults."""
    data = tomllib.loads(file.read_text(encoding="utf-8"))
    faults = []
    for entry in data["fault"]:
        code = data["solution"]
        for old, new in entry["changes"]:
            assert code.count(old) == 1, (file.name, old)
            code = code.replace(old, new)
        faults.append(Fault(file.stem, entry["kind"], entry["what"], code, tuple(entry["lines"])))
    return data["solution"], faults


def shares(judged):
    """The four figures, for pairs of a fault and its verdict. Each is a count and a total."""
    one_line = [(fault, verdict) for fault, verdict in judged if fault.kind == "one-line"]
    found = {
        "shown, one-line faults": [f.is_shown_by(v) for f, v in one_line],
        "shown, all faults": [f.is_shown_by(v) for f, v in judged],
        "only other lines": [bool(v.lines) and not f.is_shown_by(v) for f, v in judged],
        "named or shown": [bool(v.mistake) or f.is_shown_by(v) for f, v in judged],
    }
    return {name: (sum(each), len(each)) for name, each in found.items()}
