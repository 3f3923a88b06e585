from importlib import import_module

import pytest

from katas.cli import COMMANDS


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"pack"}))
def test_a_commands_line_in_the_list_is_the_start_of_its_own_help(name):
    module, summary = COMMANDS[name]
    names = vars(import_module(f"katas.{module}"))
    command = names.get(f"{name}_") or names[name.replace("-", "_")]
    assert command.__doc__.splitlines()[0] == summary
