"""The YAML file in Gradescope's export, which says whose each submission is."""

import re
from base64 import b64decode

import msgspec
import yaml

from katas.files.archive_reading import Entry, RefusedError
from katas.files.errors import FileError, UsageError
from katas.files.reading import decode

METADATA = "submission_metadata.yml"
MOST_METADATA_BYTES = 100_000_000

# Nearly all of the file is the autograder's output for every attempt, which is cut before parsing.
# So is the end-of-document mark that real exports sometimes have between two submissions.
NOT_NEEDED = re.compile(
    r"(?m)^(  :(?!submitters:|created_at:).*(\n(   |  - |\r?$).*)*+|\.\.\.|---)"
)


class _Loader(yaml.BaseLoader):
    """Every value stays text, so that a student's id keeps its zeros."""

    def construct_scalar(self, node: yaml.Node) -> str:
        if node.tag.endswith("binary"):  # Ruby writes text of an unknown encoding in base 64.
            return b64decode(node.value).decode(errors="replace")
        return "" if node.value in ("~", "null") else str(node.value)


class Record(msgspec.Struct, rename=lambda name: f":{name}"):
    submitters: list[dict[str, str]] = msgspec.field(default_factory=list)
    created_at: str = ""


def read_records(metadata: Entry) -> dict[str, Record]:
    try:
        text = NOT_NEEDED.sub("", decode(metadata.read(MOST_METADATA_BYTES)))
        return msgspec.convert(yaml.load(text, _Loader), dict[str, Record])
    except (yaml.YAMLError, FileError, RefusedError, ValueError, RecursionError) as error:
        raise UsageError(
            f"{METADATA} cannot be read, so nobody can be named: {' '.join(str(error).split())}. "
            "Export the submissions again."
        ) from None
