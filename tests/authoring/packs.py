"""The files of the example pack, and ways to change them."""

TASK, STARTER = "01_leap_years/task.md", "01_leap_years/starter.py"
SUITE, MISTAKES = "01_leap_years/test_leap_years.py", "01_leap_years/mistakes.toml"
SOLUTION = "solutions/leap_years.py"
SECRET = b"year % 400 == 0"  # In the solution and the mistakes' forms, and nowhere else.
WRONG = "def is_leap(year):\n    return year % 4 == 0\n"


def edit(path, old, new):
    """With no `old`, write the whole file."""
    text = path.read_text("utf-8") if old else ""
    assert old in text
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace(old, new), "utf-8")


def files_below(folder):
    found = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def leaks(folder):
    return [name for name, content in files_below(folder).items() if SECRET in content]
