"""pytest's `--code-folder` option. Every pytest run imports this, so the rest is imported late."""

from pathlib import Path

import pytest

from katas.locations import COURSE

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
        paths = parser.parse_known_args(args).file_or_dir
        early_config.known_args_namespace.file_or_dir = paths or [str(COURSE)]
        if not paths:
            args.append(str(COURSE))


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

    from katas.checking import PlainPytest
    from katas.pack.course import built_in_course

    config.pluginmanager.register(PlainPytest(config, built_in_course(), folder.resolve()))
