"""The promised interface of whichever release is installed: as much of it as its manual shows.

To record it, run this file with that release's Python and the path of its `docs`, and keep the
output as `interface.json`.
"""

import enum
import importlib
import inspect
import json
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

PACKAGES = ["reference_engine", "reference_engine.advice", "katas.suite"]
MODULES_OF_CLASSES = [
    "reference_engine.events",
    "reference_engine.errors",
    "reference_engine.advice.errors",
]


def public_names():
    """Every promised name, as `module:name`."""
    for name in PACKAGES:
        yield from (f"{name}:{each}" for each in importlib.import_module(name).__all__)
    for name in MODULES_OF_CLASSES:
        for each, value in inspect.getmembers(importlib.import_module(name), inspect.isclass):
            if value.__module__ == name and not each.startswith("_"):
                yield f"{name}:{each}"
    yield from ["reference_engine.events:Event", "katas.your_engine:load_engine"]


def parts_of(name):
    """A function's parameters, an enum's members, or the fields of a value."""
    module, _, attribute = name.partition(":")
    value = getattr(importlib.import_module(module), attribute)
    if inspect.isfunction(inspect.unwrap(value)):
        return list(inspect.signature(value).parameters)
    if isinstance(value, enum.EnumType):
        return list(value.__members__)
    fields = getattr(value, "__dataclass_fields__", getattr(value, "_fields", ()))
    return sorted(fields)  # They are read by name, so their order is no promise.


def help_of(command):
    """The sections of a command's help, by their headings."""
    program, *words = command.split()
    path = Path(sysconfig.get_path("scripts"), program)
    shown = subprocess.run([path, *words, "--help"], capture_output=True, check=True).stdout
    return dict(re.findall(r"(?m)^(\w+):\n((?:  .*\n)+)", shown.decode().replace("\r", "")))


def options_of(command):
    entries = re.findall(r"(?m)^  (-.*?)(?:  |$)", help_of(command)["Options"])
    return re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(entries))


def commands():
    for program in ("kata", "blackjack"):
        yield program
        for name in re.findall(r"(?m)^  (\S+)", help_of(program)["Commands"]):
            yield f"{program} {name}"


def words_in_code(docs):
    pages = (page for page in docs.rglob("*.md") if page.stem not in ("architecture", "figures"))
    code = re.findall(r"```.*?```|`.*?`", "".join(p.read_text("utf-8") for p in pages), re.DOTALL)
    return set(re.findall(r"(?<![\w-])--?[a-z][\w-]*|\w+", " ".join(code)))


if __name__ == "__main__":
    words = words_in_code(Path(sys.argv[1]))

    def shown(parts):
        return " ".join(part for part in parts if part in words)

    names = {n: shown(parts_of(n)) for n in public_names() if n.partition(":")[2] in words}
    options = {command: shown(options_of(command)) for command in commands()}
    print(json.dumps({"names": names, "commands": options}, indent=2))
