"""The command: reruns, interruptions, jobs, seeds, bad usage and the made-up class."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

from katas.checking import Checker, Conditions
from katas.cli import app
from katas.grading.marking.store import Store
from katas.pack.folder import CodeFolder
from katas.pack.program import Program
from katas.verdict.data import Status, Verdict
from katas.verdict.text import verdict_json
from tests.built_in import KATAS, find_kata
from tests.grading.classes import CARDS, KATA, TURN, Graded, kata, on_an_ace, write_files, zipped


def numbered(count, code=CARDS):
    return {f"class/{n:02}/card_parsing.py": f"{code}\nnumber = {n}\n" for n in range(count)}


@pytest.mark.slow
def test_a_rerun_grades_only_what_changed(tmp_path):
    # The results are inside the class's folder, where they must not be taken for a student.
    first = Graded(write_files(tmp_path, numbered(3)), "--katas", 1, "--jobs", 1, out="class/out")
    write_files(tmp_path, {"class/00/card_parsing.py": on_an_ace("return 1")})
    (tmp_path / "class/02").rename(tmp_path / "class/renamed")
    (first.out / "feedback" / "my own notes.txt").touch()
    second = Graded(tmp_path, "--katas", 1, "--jobs", 1, out="class/out")
    assert "Graded 3 students, 2 of them unchanged" in second.said
    assert [second.mark(id_)["status"] for id_ in second.students] == ["failed", "passed", "passed"]
    left = {file.stem for file in (second.out / "feedback").iterdir()}
    assert left == {"00", "01", "renamed", "my own notes"}


@pytest.mark.slow
def test_a_bug_is_charged_once_when_its_file_is_imported_by_a_repaired_name(tmp_path):
    turn = TURN.replace("card_parsing import parse_card", "Card_Parsing import parse_card, _own")
    for name, cards in {"right": CARDS, "wrong": on_an_ace("return 1")}.items():
        files = {"Card_Parsing.py": f"{cards}_own = 1\n", "first_turn.py": turn}
        write_files(tmp_path / "class" / name, files)
    graded = Graded(tmp_path, "--katas", 2, "--jobs", 1)
    marks = [graded.mark(id_, "first_turn") for id_ in ("right", "wrong")]
    assert [mark["status"] for mark in marks] == ["passed", "passed"]
    assert [mark["stand_ins"] for mark in marks] == [[], ["card_parsing"]]
    assert graded.students["wrong"]["files"]["used"] == ["first_turn.py", "Card_Parsing.py"]


DATA_READERS = {
    "beside the file": "(Path(__file__).parent / 'data' / 'values.json').read_text()",
    "from here": "open(os.path.join('data', 'val' + 'ues.json')).read()",
    "by a search": "next(Path().glob('*/*.json')).read_text()",
    "from a package": "__import__('mylib.text').text.TEXT",
}


@pytest.mark.slow
@pytest.mark.parametrize("package_file", ["mylib/__init__.py", "mylib/notes.txt"])
def test_check_and_grade_agree_on_a_folder_with_data_and_packages(tmp_path, package_file):
    words = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    values = dict(zip(words, range(2, 11), strict=True), jack=10, queen=10, king=10)
    for name, reader in DATA_READERS.items():
        for ace in (11, 1):
            text = json.dumps(values | {"ace": ace})
            files = {
                "card_parsing.py": "import json, os\nfrom pathlib import Path\n"
                f"from mylib.values import look_up\nVALUES = json.loads({reader})\n"
                "def parse_card(name):\n    return look_up(VALUES, name)\n",
                "mylib/values.py": "def look_up(values, name):\n    return values.get(name, 0)\n",
                "mylib/text.py": f"TEXT = {text!r}",
            }
            files |= {"data/values.json": text, package_file: ""}
            write_files(tmp_path / "class" / f"{name} {ace}" / "work", files)
    graded = Graded(tmp_path, "--katas", 1, "--jobs", 1)
    with Checker() as checker:
        for id_ in graded.students:
            folder = CodeFolder(tmp_path / "class" / id_ / "work")
            seen = verdict_json(checker.check(folder, find_kata("card_parsing")))
            assert graded.mark(id_).items() >= seen.items()
            assert id_.startswith("from a") or (seen["status"] == "passed") == id_.endswith("11")


def test_the_store_survives_a_torn_line_and_ignores_another_version(tmp_path):
    verdict = Verdict(1, "card_parsing", ("a task",), Status.PASSED, ())
    Store(tmp_path / "kept").put("a", verdict)
    line = (tmp_path / "kept").read_bytes()
    newer = line.replace(b'"version": 2', b'"version": 3').replace(b'"a"', b'"b"')
    (tmp_path / "kept").write_bytes(line + newer + b"\n[]\n\xff" + line[:30])
    Store(tmp_path / "kept").put("c", verdict)
    assert [Store(tmp_path / "kept").get(key) for key in "abc"] == [verdict, None, verdict]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gone --out out", "no folder or zip file at gone"),
        ("class --out out --katas poker", "no kata 'poker'"),
        ("class --out class", "a folder of their own"),
        ("class --out mine", "would be written over"),
    ],
)
def test_bad_usage_gets_one_message_and_nothing_is_written(tmp_path, arguments, cause):
    write_files(tmp_path, numbered(1) | {"mine/grades.csv": "A term's work"})
    before = set(tmp_path.rglob("*"))
    run = kata("grade", *arguments.split(), cwd=tmp_path)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert cause in run.stderr
    assert set(tmp_path.rglob("*")) == before


def test_other_commands_do_not_load_what_grading_needs():
    listing = "import sys, katas.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert not {"jinja2", "yaml", "openpyxl", "dateparser", "katas.grading.marking.run"} & set(
        loaded
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("test", "cause"),
    [
        (
            "import card_parsing\ndef test_x(): assert card_parsing.parse_card('ace') == 1",
            "returned 11 expected 1",
        ),
        ("import gone", "No module named 'gone'"),
        ("def test_x(:", "SyntaxError"),
        ("def check(): pass", "has no tests"),
    ],
)
def test_private_tests_that_nobody_could_pass_are_refused(tmp_path, test, cause):
    files = {"a.toml": 'katas = [1]\n[private]\n1 = "mine.py"', "mine.py": test}
    write_files(tmp_path, numbered(1) | files)
    run = kata("grade", "class", "--out", "out", "--assignment", "a.toml", cwd=tmp_path)
    assert run.returncode == 2
    assert cause in " ".join(run.stderr.split())


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_an_interrupted_run_resumes(tmp_path, stop, status):
    write_files(tmp_path, numbered(20, "import time\ntime.sleep(0.1)\n" + CARDS))
    kept = tmp_path / "out" / ".verdicts.jsonl"
    command = [KATA, "grade", "class", "--out", "out", "--katas", "1", "--jobs", "2"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as run:
        while run.poll() is None and not (kept.exists() and kept.read_bytes().count(b"\n") > 3):
            time.sleep(0.02)
        run.send_signal(getattr(signal, stop))
        assert "Traceback" not in run.communicate(timeout=30)[1]
    assert run.returncode == status
    resumed = Graded(tmp_path, "--katas", 1)
    assert "of them unchanged" in resumed.said
    assert resumed.results == Graded(tmp_path, "--katas", 1, out="afresh").results


@pytest.mark.slow
def test_scores_depend_on_neither_jobs_nor_load(tmp_path):
    """Twelve jobs overload the machine, so that slow code takes far over its limit by the clock."""
    slow = (
        "import time\nbegan = time.process_time()\nwhile time.process_time() - began < 0.2: pass\n"
    )
    files = numbered(12, slow + CARDS) | {"a.toml": "katas = [1]\n[limits]\ncall_seconds = 0.35"}
    files |= {
        "class/dice/card_parsing.py": on_an_ace("import random", "return random.randint(10, 11)")
    }
    write_files(tmp_path, files)
    one, many = (
        Graded(tmp_path, "--assignment", "a.toml", "--jobs", n, out=f"out{n}") for n in (1, 12)
    )
    assert one.results == many.results
    assert {many.mark(f"{n:02}")["status"] for n in range(12)} == {"passed"}


@pytest.mark.slow
def test_the_seed_changes_the_sampled_cases():
    sample = "from katas.suite.hands import random_hands; print(random_hands(5, range(5, 9)))"
    environments = [os.environ | {"KATAS_SEED": seed} for seed in "0110"]
    samples = [subprocess.check_output([sys.executable, "-c", sample], env=e) for e in environments]
    assert samples[0] == samples[3] != samples[1] == samples[2]


@pytest.mark.slow
def test_an_assignments_seed_reaches_the_suites_and_is_not_served_from_the_store(tmp_path):
    test = "from katas.suite.sampling import chance\nimport pytest\n"
    test += "@pytest.mark.rule(points=chance('x').randrange(1, 10**6))\ndef test_x(): pass"
    maximums = set()
    for seed in (1, 2):
        files = {"a.toml": f'katas = [1]\nseed = {seed}\n[private]\n1 = "t.py"', "t.py": test}
        graded = Graded(write_files(tmp_path, numbered(1) | files), "--assignment", "a.toml")
        maximums.add(graded.results["max_score"])
    assert len(maximums) == 2


@pytest.mark.slow
def test_with_no_fork_the_rules_after_a_hang_are_still_graded(tmp_path):
    folder = CodeFolder(write_files(tmp_path, {"card_parsing.py": on_an_ace("while True: pass")}))
    with Checker(Conditions(thorough=True), fork=False) as checker:
        verdict = checker.run(Program(folder, find_kata("card_parsing")))
    assert (verdict.status, verdict.not_run, verdict.rules[-1].held) == ("failed", [], True)


@pytest.mark.slow
def test_the_made_up_class_is_graded_by_the_command_that_it_suggests(tmp_path):
    said = kata("sample-class", "my class", cwd=tmp_path).stdout.splitlines()
    assert said[-2] == "cd 'my class'"
    _, _, path, _, out, *options = shlex.split(said[-1])
    graded = Graded(tmp_path / "my class", *options, path=path, out=out)
    assert graded.students["101"]["score"] == 100
    assert "3 in 03 hand_values: Your code lowers one ace" in graded.said
    assert graded.results["similar"] == [{"kata": "hand_values", "students": ["103", "109"]}]
    assert [id_ for id_, student in graded.students.items() if student["flags"]] == ["103", "109"]
    assert graded.results["gradebook"]["no_submission"] == ["Trey, Tam (112)"]


@pytest.mark.slow
def test_a_correct_solution_to_every_kata_passes_confined_and_under_another_seed(tmp_path):
    files = {f"class/ada/{k.filename}": (k.folder / "another_way.py").read_bytes() for k in KATAS}
    graded = Graded(write_files(tmp_path, files | {"a.toml": "seed = 7"}), "--assignment", "a.toml")
    marks = graded.students["ada"]["katas"]
    assert [mark["message"] for mark in marks if mark["status"] != "passed"] == []
    assert len(marks) == len(KATAS)


@pytest.mark.parametrize("command", ["grade", "gradescope", "sample-class"])
def test_the_help_shows_no_python_type_and_no_cut_off_sentence(command):
    def help_for(*words):
        return (
            CliRunner()
            .invoke(app(words[0] if words else ""), [*words, "--help"], terminal_width=78)
            .output
        )

    assert not re.search(r"<[a-z]", help_for(command))
    assert re.search(rf"^  {command} .*\w\.$", help_for(), re.MULTILINE)


@pytest.mark.slow
def test_any_test_file_grades_a_folder_of_files_and_a_rerun_beside_it_runs_nothing(tmp_path):
    tests = "from twice import twice\n" + "".join(
        f"def test_{n}():\n    assert twice({n}) == {2 * n}\n" for n in range(4)
    )
    code = {"ada.py": "n + n", "bo_twice.py": "n * n"}
    files = {name: f"def twice(n):\n    return {sum_}\n" for name, sum_ in code.items()}
    write_files(tmp_path, {"twice_test.py": tests, "class.zip": zipped(files)})
    for _ in range(2):
        graded = Graded(tmp_path, "--tests", "twice_test.py", path="class.zip")
    assert {id_: each["score"] for id_, each in graded.students.items()} == {
        "ada": 4,
        "bo_twice": 2,
    }
    assert "2 of them unchanged" in graded.said
