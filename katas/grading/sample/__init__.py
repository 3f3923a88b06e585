"""A small made-up class, as Canvas would give it, for trying `kata grade`."""

import shlex
import tomllib
from pathlib import Path
from typing import Any

from katas.files.archive_writing import zip_bytes
from katas.files.output_folder import create_files
from katas.grading.spreadsheets import csv_bytes

HERE = Path(__file__).parent


def write_sample(folder: Path) -> str:
    """Write the download, the gradebook and the assignment. Returns the command to grade them."""
    made_up = tomllib.loads((HERE / "class.toml").read_text("utf-8"))
    files = {
        "submissions.zip": _download(made_up),
        "gradebook.csv": _gradebook(made_up["students"]),
        "assignment.toml": (HERE / "assignment.toml").read_bytes(),
        "private_hands.py": (HERE / "private_hands.py.txt").read_bytes(),
    }
    create_files(folder, files)
    return (
        f"cd {shlex.quote(str(folder))}\n"
        "kata grade submissions.zip --out results --assignment assignment.toml "
        "--gradebook gradebook.csv"
    )


def _download(made_up: dict[str, Any]) -> bytes:
    uploads: dict[str, bytes] = {}
    for student in made_up["students"]:
        files = {}
        for kata, code in made_up["code"].items():
            if kata not in student.get("missing", ()):
                number = student.get("copies", {}).get(kata, student["id"])
                for place, habit in enumerate(made_up["habits"][kata]):
                    code = code.replace(*habit) if number & 2**place else code
                for change in student.get("changes", {}).get(kata, ()):
                    code = code.replace(*made_up["changes"][change])
                name = student.get("file_names", {}).get(kata, f"{kata}.py")
                author = f"{student['name']} ({student['id']})"
                text = f"# Made-up work by {author}, who does not exist.\n{code}"
                files[name] = text.encode(student.get("encoding", "utf-8"))
        if "zip" in student:
            extras = dict.fromkeys(student["zip"], b"")
            files = {"katas.zip": zip_bytes({f"katas/{n}": c for n, c in files.items()} | extras)}
        prefix = "".join(filter(str.isalpha, student["name"].lower()))
        prefix += "_LATE" if student.get("late") else ""
        for name, content in files.items():
            uploads[f"{prefix}_{student['id']}_{7001 + len(uploads)}_{name}"] = content
    return zip_bytes(uploads)


def _gradebook(students: list[dict[str, Any]]) -> bytes:
    header = ["Student", "ID", "Section", "Quiz 1 (301)", "Made-up week 2 (302)"]
    rows = [[student["name"], student["id"], "Made-up section", 8, ""] for student in students]
    return csv_bytes([header, ["    Points Possible", "", "", "10.00", "20.00"], *rows])
