import re
from xml.etree import ElementTree

import pytest


def checklist(output):
    return output.partition(" checklist ")[2].partition("\n=")[0]


def test_each_result_is_two_items_and_a_checklist_entry(course):
    run = course.pytest("theorems/", "-v")
    assert run.returncode == 0, run.stdout
    assert re.findall(r"squares\.py::(\S+) PASSED", run.stdout) == [
        *("squares::proof", "squares::property"),
        *("squares_as_printed::proof", "squares_as_printed::property"),
    ]
    shown = checklist(run.stdout)
    assert re.search(r"✓ squares +proved +\d\d,\d{3} samples\n +Squares \(Notes, p\. 1\)", shown)
    assert re.search(r"! squares_as_printed +refuted\n.*\n +counterexample: x = \[", shown)
    assert "repaired by squares" in shown


def test_a_wrong_step_fails_without_a_traceback_and_reruns_alone(flawed):
    run = flawed.pytest("theorems/")
    assert "2 failed, 4 passed" in run.stdout
    assert re.search(r"theorems.wrong\.py:12: this step is false\n +‖x‖² \+ 2⟨x, y⟩", run.stdout)
    assert "Counterexample: x = [1], y = [1]" in run.stdout
    assert not re.search(r"verify.\w+.\w+\.py|Traceback|Error", run.stdout)
    assert re.search(r"✗ too_good +FAILED", checklist(run.stdout))
    assert "2 failed, 4 deselected" in flawed.pytest("theorems/", "--lf").stdout
    assert "1 failed in" in flawed.pytest("theorems/wrong.py", "-x").stdout


def test_a_property_alone_is_not_called_proved(course):
    run = course.pytest("-k", "property and not printed")
    assert "1 passed, 3 deselected" in run.stdout
    assert "proof not run" in checklist(run.stdout)
    assert "proved" not in checklist(run.stdout)


def test_xdist_gives_the_same_checklist_and_junit_the_same_items(flawed):
    alone = flawed.pytest("--hypothesis-seed=3")
    shared = flawed.pytest("--hypothesis-seed=3", "-n", "2", "--junitxml=report.xml")
    assert "too_good" in checklist(alone.stdout)
    assert checklist(shared.stdout) == checklist(alone.stdout)
    cases = list(ElementTree.parse(flawed.root / "report.xml").iter("testcase"))
    assert len(cases) == 6
    assert sum(case.find("failure") is not None for case in cases) == 2


def test_hypothesis_profiles_and_statistics_apply(course):
    course.write(
        "conftest.py",
        'import hypothesis\nhypothesis.settings.register_profile("few", max_examples=7)',
    )
    run = course.pytest(
        "--hypothesis-profile=few", "--hypothesis-show-statistics", "-k", "not printed"
    )
    assert run.returncode == 0, run.stdout
    assert "squares::property" in run.stdout
    assert "Stopped because settings.max_examples=7" in run.stdout


def test_a_failure_is_kept_in_the_example_database(flawed):
    flawed.pytest("theorems/wrong.py", "-k", "property", "--hypothesis-profile=default")
    assert any(path.is_file() for path in flawed.root.glob(".hypothesis/examples/*/*"))


def test_a_file_named_as_a_test_keeps_its_tests_and_is_collected_once(empty):
    empty.write(
        "test_notes.py",
        """
        from theorems.tools.powers import power_commutes
        from verify import real, theorem

        @theorem("Squares", claim=real("a") ** 2 >= 0)
        def test_square(proof):
            proof.have(real("a") ** 2 >= 0)

        def test_plain():
            assert power_commutes.title
        """,
    )
    run = empty.pytest("test_notes.py")
    assert "3 passed in" in run.stdout
    assert "warning" not in run.stdout


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('theorem("A", claim=matrix("X", 2, 3) + matrix("Y", 3, 2) > 0)', "notes.py:2: cannot add"),
        ('for _ in "ab":\n theorem("A", claim=real("a") > 0)(print_it)', "stated already"),
    ],
)
def test_a_statement_that_cannot_be_built_names_its_line(empty, lines, message):
    empty.write("notes.py", f"from verify import *; print_it = lambda proof: None\n{lines}\n")
    run = empty.pytest()
    assert run.returncode == 2
    assert message in run.stdout
    assert "algebra.py" not in run.stdout


def test_a_file_with_a_bom_and_crlf_is_found(course):
    path = course.root / "theorems/squares.py"
    path.write_bytes(
        b"\xef\xbb\xbf" + path.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n")
    )
    assert "2 passed" in course.pytest("-k", "proof").stdout


def test_other_projects_are_left_alone(empty):
    empty.write("verify.py", "MINE = True")
    empty.write("script.py", "raise SystemExit('not a test')")
    empty.write(
        "test_theirs.py",
        """
        import sys
        import verify

        def test_nothing_of_ours_is_loaded():
            assert verify.MINE
            assert "pytest_theory_verifier" in sys.modules
            assert not {"sympy", "numpy", "z3", "flint", "theorems"} & set(sys.modules)
        """,
    )
    run = empty.pytest()
    assert "1 passed" in run.stdout
    assert "checklist" not in run.stdout
