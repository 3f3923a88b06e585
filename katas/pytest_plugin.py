"""pytest's `--code-folder` option. Every pytest run imports this, so the rest is imported late."""

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from katas.pack.course import Course

RULE_MARKER = "rule(task, points): one rule of the game, in a kata's suite"


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "the folder of kata modules to check; with no paths, by every packaged suite"
    parser.getgroup("katas").addoption("--code-folder", metavar="DIR", type=Path, help=about)
    parser.addini("code_folder", "the folder of kata modules to check, from the ini file's folder")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> None:
    if any(arg.startswith("--code-folder") for arg in args):
        given = parser.parse_known_args(args)
        paths = given.file_or_dir or [str(_course(given.code_folder, []).path)]
        early_config.known_args_namespace.file_or_dir = paths
        early_config.known_args_namespace.noconftest = True  # A kata's is for the runner to load.
        args.append("--noconftest")
        if not given.file_or_dir:
            args.extend(paths)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", RULE_MARKER)
    if option := config.getoption("code_folder"):
        folder = config.invocation_params.dir / option
    elif setting := config.getini("code_folder"):
        folder = (config.inipath.parent if config.inipath else config.rootpath) / setting
    else:
        return
    if not folder.is_dir():
        raise pytest.UsageError(f"The code folder {folder} is not a folder.")

    from katas.checking.plain_pytest import PlainPytest

    course = _course(folder, config.option.file_or_dir)
    config.pluginmanager.register(PlainPytest(config, course, folder.resolve()))


def _course(folder: Path, paths: list[str]) -> "Course":
    """The pack whose suites were named, or else the course that the code folder remembers."""
    from katas.files.errors import UsageError
    from katas.learning.own_course import remembered_course
    from katas.pack.course import is_pack, load_course

    named = [Path(path.partition("::")[0]).resolve() for path in paths]
    packs = [up for path in named for up in (path, *path.parents[:2]) if is_pack(up)]
    try:
        return load_course(packs[0]) if packs else remembered_course(folder)
    except UsageError as error:
        raise pytest.UsageError(error) from None
