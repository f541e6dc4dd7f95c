"""`verify grade`: a class, its bad files, and the marker's decisions."""

import csv
import json
import os
import subprocess
import sys
import time

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.assignments.grading.tables import read_table, write_table
from verify.assignments.workers import Limits, Stopped, each
from verify.cli import main

pytestmark = pytest.mark.xdist_group("assignments")

SOURCE = r"""Let $a, b \in \mathbb{R}$. Define $g(a) = a^2 b$.

# Exercise 1 (3 points)
Find $g'(a)$ in terms of $a$ and $b$.
## Solution
$$g'(a) = 2ab$$
"""
RIGHT, WORDS = "# Answer 1\n$$g'(a) = ab + ba$$\n", "# Answer 1\nTwice the product.\n"


@pytest.fixture(scope="module")
def sheet(assign):
    return assign(SOURCE)


class Class:
    def __init__(self, root, sheet, rows):
        self.handed_in, self.marks, self.rows = root / "handed-in", root / "marks", rows
        self.review = self.marks / "review.csv"
        self.command = ["grade", str(sheet.folder), str(self.handed_in), "-o", str(self.marks)]

    def hand_in(self, name, content):
        (path := self.handed_in / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def grade(self, *options):
        assert main([*self.command, *options]) in (0, 3)
        return {row["student"]: row for row in self.rows(self.marks / "grades.csv")}

    def decide(self, delimiter=",", **cells):
        rows = [row | cells for row in self.rows(self.review)]
        with self.review.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)


@pytest.fixture
def group(tmp_path, sheet, rows, monkeypatch):
    # Cutting a font down for each page would take most of these tests' time.
    monkeypatch.setattr("verify.report.writers.html.font_face", lambda page: "")
    return Class(tmp_path, sheet, rows)


def test_the_made_up_class(descent, examples, tmp_path, rows):
    command = ["grade", str(descent.folder), str(examples / "made-up-class"), "-o", str(tmp_path)]
    assert main(command) == 3
    marks = [list(row.values())[1:7] for row in rows(tmp_path / "grades.csv")]
    assert marks == [
        ["3", "3", "2", "2", "2", "12"],
        ["2", "0", "2", "0", "1", "5"],
        ["2", "", "0", "1", "1", ""],
    ]
    # Two spell the same slip in different ways.
    assert (tmp_path / "summary.html").read_text("utf-8").count("2 students") == 1
    page = (tmp_path / "feedback/Made-up B, with a slip.html").read_text("utf-8")
    assert "a factor of 2 is missing" in page


def test_a_bad_file_costs_its_own_row_which_says_why(group):
    files = {
        "empty.md": (b"", "it is empty"),
        "binary.md": (b"\xff\xfe\x00", "not UTF-8"),
        "broken.ipynb": (b'{"cells": [', "not a notebook"),
        "huge.md": (b"x" * 1_100_000, "more than 1,000,000 characters"),
        "scan.pdf": (b"%PDF", "must end in .md"),
        "unheaded.md": (b"$$g'(a) = 2ab$$", "no heading"),
        "twice.md": (RIGHT * 2, "2 headings"),
        "macro.tex": (r"\def\x{\x\x}\section{Answer 1} $$g'(a) = \x$$", "expands to more"),
    }
    for name, (content, _) in files.items():
        group.hand_in(name, content)
    group.hand_in("nested/sheet/sheet.md", RIGHT)
    group.hand_in("nested/README.md", WORDS)
    grades = group.grade()
    assert grades.pop("nested")["total"] == "3"
    for name, (_, reason) in files.items():
        row = grades.pop(name.partition(".")[0])
        assert row["total"] == ""
        assert reason in row["for review"]
    assert not grades


def test_a_runaway_file_is_stopped(group):
    steps = "".join(f"$$(a + b + {k})^{{60}} \\ge -(a - b)^{{40}}$$\n" for k in range(5000))
    group.hand_in("runaway.md", f"# Answer 1\n{steps}")
    assert "took more than 0.5 s" in group.grade("--timeout", "0.5")["runaway"]["for review"]


def test_a_submission_reaches_no_other_file(group, sheet):
    group.hand_in("honest.tex", "\\section{Answer 1}\n$$g'(a) = 2ab$$")
    group.hand_in("shared/.body.tex", "$$g'(a) = 2ab$$")
    group.hand_in("shared/own.tex", "\\section{Answer 1}\n\\input{.body}")
    group.hand_in("copying.tex", "\\section{Answer 1}\n\\input{honest}")
    group.hand_in("whole.tex", "\\input{honest}")
    try:
        (group.handed_in / "link.md").symlink_to(sheet.folder / "autograder/solutions.md")
    except OSError:  # Windows lets few users make one
        group.hand_in("link.md", "")
    totals = {name: row["total"] for name, row in group.grade().items()}
    assert totals == {"honest": "3", "shared": "", "copying": "", "whole": "", "link": ""}
    assert {row["suggested"] for row in group.rows(group.review)} == {"0"}


def test_code_is_never_run(convexity, tmp_path, rows):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    group = Class(tmp_path, convexity, rows)
    group.hand_in("one/answers.py", code)
    cells = [{"cell_type": "code", "source": code}]
    group.hand_in("one/convexity.ipynb", json.dumps({"cells": cells}))
    assert "code is not run here" in group.grade()["one"]["for review"]
    assert not (tmp_path / "ran").exists()


def test_names_and_answers_stay_text(group):
    markup = "&copy;" if os.name == "nt" else "<b>"  # Windows forbids < in a name
    names = ["Zoë, Ünal", "=1+1", "a;=2", markup]
    for name in names:
        group.hand_in(f"{name}.md", "# Answer 1\n$$\\text{<script>} = = 1$$")
    group.hand_in("Zoe\N{COMBINING DIAERESIS} B.md", RIGHT)
    assert set(group.grade()) == {"Zoë, Ünal", "'=1+1", "a;=2", markup, "Zoë B"}
    assert not [c for row in group.rows(group.review) for c in row.values() if c[:1] == "="]
    for page in group.marks.rglob("*.html"):
        assert "<script>" not in page.read_text("utf-8")
        assert markup not in page.read_text("utf-8")


CELLS = st.text("=+-@'\",; \té1\n", max_size=5)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(cell=CELLS)
def test_any_cell_is_no_formula_and_reads_back(tmp_path_factory, rows, cell):
    path = tmp_path_factory.getbasetemp() / "table.csv"
    write_table(path, ["name"], [{"name": cell}])
    assert not rows(path)[0]["name"].lstrip(" ").startswith(("=", "+", "-", "@", "\t"))
    assert read_table(path, ["name"]) == [(2, {"name": cell, "format": "1"})]


def test_decisions_survive_reruns_and_a_spreadsheet(group):
    group.hand_in("007.md", WORDS)
    assert group.grade()["007"]["total"] == ""
    group.decide(";", student="7", mark="1,5", comment="Très bien", marker="me")
    for _ in range(2):
        assert group.grade()["007"]["total"] == "1.5"
    assert "Très bien" in (group.marks / "feedback/007.html").read_text("utf-8")
    group.hand_in("007.md", WORDS + "Or the sum.")
    assert group.grade()["007"]["total"] == ""
    new, old = group.rows(group.review)
    assert (new["mark"], old["mark"], old["marker"]) == ("", "1,5", "me")
    assert old["why"].startswith("not applied")
    group.hand_in("007.md", WORDS)
    assert group.grade()["007"]["total"] == "1.5"


def test_a_marker_can_overrule_any_mark(group):
    group.hand_in("one.md", RIGHT)
    group.grade()
    with group.review.open("a", encoding="utf-8") as file:
        file.write("one,1,2,late\n")
    assert group.grade()["one"]["total"] == "2"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"mark": "4"}, "row 2: the mark “4” is no number from 0 to 3"),
        ({"mark": "nan"}, "row 2: the mark “nan”"),
        ({"mark": "1", "id": "", "student": "two"}, "row 2: “two” has no exercise 1"),
        ({"format": "2"}, "row 2 has format 2"),
    ],
)
def test_a_bad_decision_is_named_and_left_as_it_is(group, capsys, cells, message):
    group.hand_in("one.md", WORDS)
    group.grade()
    group.decide(**cells)
    typed = group.review.read_bytes()
    assert main(group.command) == 2
    assert message in capsys.readouterr().err
    assert group.review.read_bytes() == typed


def test_only_a_key_of_this_format_is_taken(group, sheet, tmp_path, capsys):
    key = json.loads((sheet.folder / "autograder/key.json").read_bytes())
    (tmp_path / "newer.json").write_text(json.dumps(key | {"format": key["format"] + 1}))
    for path, message in {
        tmp_path / "newer.json": "has format 2",
        sheet.student / "sheet.json": "the students' copy",
        sheet.student / "sheet.md": "not a file that `verify assign` wrote",
    }.items():
        assert main(["grade", str(path), *group.command[2:]]) == 2
        assert message in capsys.readouterr().err


def test_a_killed_run_leaves_no_worker_and_loses_nothing(group):
    group.hand_in("words.md", WORDS)
    group.grade()
    group.decide(mark="2")
    for k in range(8):
        group.hand_in(f"{k}.md", f"# Answer 1\n$$g'(a) = {k}ab - {k - 2} \\cdot ab = 2ba$$")
    with subprocess.Popen([sys.executable, "-m", "verify", *group.command]) as process:
        while len(list(group.marks.glob(".cache/*.json"))) < 2 and process.poll() is None:
            time.sleep(0.005)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    while any(map(_is_working, workers)):
        time.sleep(0.01)
    resumed = group.grade()
    assert [row["total"] for row in resumed.values()] == ["3"] * 8 + ["2"]
    for file in group.marks.glob(".cache/*.json"):
        file.write_text("{")
    assert group.grade("-j", "1") == resumed


def _is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_task_that_dies_or_swells_costs_no_other():
    room = psutil.Process().memory_info().rss // 2**20 + 100
    tasks = [(os._exit, 1), (abs, -1), (_swell, room), (int, "x"), (abs, -2)]
    results = dict(each(_call, tasks, 2, Limits(60, room)))
    assert (results[1], results[4]) == (1, 2)
    assert results[0] == Stopped("ended the process that it ran in")
    assert results[2] == Stopped(f"took more than {room} MB")
    assert results[3].why.startswith("failed")


def test_a_worker_is_kept_until_its_caches_have_grown():
    tasks = [(megabytes,) for megabytes in (0, 10, 250, 0)]
    first, second, third, fourth = dict(each(_hoard, tasks, 1, Limits(60, 10**6))).values()
    assert first == second == third != fourth


def _hoard(megabytes, held=[]):  # noqa: B006
    held.append(b"x" * (megabytes * 2**20))
    return os.getpid()


def _call(function, argument):
    return function(argument)


def _swell(megabytes):
    held = b"x" * (megabytes * 2**20)
    time.sleep(60)
    return len(held)
