import json

import pytest

from verify.catalogue import find
from verify.cli import main


def test_list_prints_the_catalogue_in_the_order_of_the_course(capsys):
    assert main(["list"]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert names.index("gd_error_recurrence") < names.index("gd_converges") < names.index("jensen")
    assert len(names) == len(set(names))


def test_json_reports_each_status(flawed):
    run = flawed.verify("list", "--json", "theorems")
    rows = {row["name"]: row for row in map(json.loads, run.stdout.splitlines())}
    assert run.returncode == 1
    assert [(row["kind"], row["status"]) for row in rows.values()] == [
        *(("theorem", "proved"), ("erratum", "erratum"), ("theorem", "failed")),
    ]
    assert rows["squares"]["samples"] >= 10_000
    assert rows["squares"]["foundations"] == []
    assert (rows["squares"]["title"], rows["squares"]["source"]) == ("Squares", "Notes, p. 1")


@pytest.mark.parametrize("result", find(), ids=lambda result: result.name)
def test_every_result_shows(result, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "90")
    assert main(["show", result.name]) == 0
    shown = capsys.readouterr().out
    assert shown.startswith(f"{result.name}: ")
    assert ("This is false." if result.kind == "erratum" else "Hence the claim.") in shown
    assert "#" not in shown


def test_show_keeps_the_paragraphs_of_a_remark_apart(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    assert main(["show", "operation_counts"]) == 0
    assert "\nThey are made outside the kernel, which proves only" in capsys.readouterr().out


def test_show_never_prints_a_failed_proof(flawed):
    run = flawed.verify("show", "too_good", "theorems")
    assert (run.returncode, run.stdout) == (1, "")
    assert "wrong.py:12: this step is false" in run.stderr


def test_print_takes_a_package_that_is_called_theorems(course):
    course.write("theorems/__init__.py", 'TITLE = "My notes"')
    assert course.verify("print", "theorems", "-o", "notes.md").returncode == 0
    assert (course.root / "notes.md").read_text("utf-8").startswith("# My notes")


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        (["list", "--json", "theorems"], set()),
        (["probe", "squares", "theorems"], set()),
        (["print", "theorems", "-o", "notes.md"], {"notes.md"}),
    ],
)
def test_a_command_leaves_nothing_but_its_output(course, arguments, output):
    assert course.verify(*arguments, TMPDIR=str(course.root)).returncode == 0
    assert {path.name for path in course.root.iterdir()} == {"theorems", *output}


def test_a_file_of_figures_is_found_behind_a_bom(course):
    lines = "\ufefffrom verify import figure\nraise OSError('imported')\n@figure()\ndef draw(): ..."
    course.write("theorems/figures.py", lines)
    assert "figures.py:2: OSError: imported" in course.verify("list", "theorems").stderr


def test_show_survives_a_terminal_without_unicode(course):
    run = course.verify("show", "squares", "theorems", PYTHONIOENCODING="ascii")
    assert run.returncode == 0
    assert "Hence the claim." in run.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "gd_converge"], "Did you mean gd_converges"),
        (["list", "missing"], "missing does not exist"),
        (["list", "nothing"], "no theorem is stated in nothing"),
        (["list", "broken"], "notes.py:2: SyntaxError"),
        (["list", "clash"], "has the same name as the module json"),
    ],
)
def test_bad_input_gets_one_clear_line(empty, arguments, message):
    empty.write("nothing/notes.py", "x = 1")
    empty.write("broken/notes.py", "from verify import theorem\n@theorem(]")
    empty.write("clash/json.py", "from verify import theorem\n# theorem(")
    run = empty.verify(*arguments)
    assert run.returncode == 2
    assert message in run.stderr
    assert len(run.stderr.splitlines()) == 1
