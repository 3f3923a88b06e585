"""Moodle's download: `Ada Byron_12_assignsubmission_file`, as a folder or before a file's name."""

import re

from katas.grading.intake.submission import Attempt, Submission
from katas.grading.intake.systems.system import Matched, System, as_uploaded, grouped_by


class Moodle(System):
    pattern = re.compile(
        r"(?s)(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*)|(?=\.zip).*)?"
    )

    def read(self, matched: Matched) -> list[Submission]:
        return [
            Submission(id_, own[0][0]["name"], [Attempt(as_uploaded(own))])
            for id_, own in grouped_by("id", matched).items()
        ]
