import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import settings
from hypothesis.database import InMemoryExampleDatabase

import verify as v
from verify import Eq, statement
from verify.language.sorts import INTEGER, REAL, function_sort
from verify.language.terms import variable
from verify.numeric import find_counterexample, find_instance
from verify.numeric.checking import PropertyCheck, Refuted

a, b, t, d = v.real("a"), v.real("b"), v.natural("t"), v.dimension("d")
u = v.vector("u", d)


@pytest.fixture
def profile():
    """Changes the active Hypothesis profile for one test."""
    before = settings.get_current_profile_name()

    def load(**options):
        settings.register_profile("changed", **options)
        settings.load_profile("changed")

    yield load
    settings.load_profile(before)


def test_the_test_raises_with_the_conjunct_that_fails():
    false = v.norm(u) > 0
    check = PropertyCheck(statement([v.norm(u) >= 0, false]), "raises")
    with pytest.raises(Refuted) as raised:
        check.test()
    found = raised.value.counterexample
    assert (found.claim, found.values, found.left, found.right) == (false, {"u": "[0]"}, "0", "0")
    assert check.report().counterexample is found


def test_a_seed_fixes_the_report():
    check = PropertyCheck(statement(v.norm(u) >= u[1]), "seeded")
    assert check.run(1) == check.run(1) != check.run(2)


def test_repeated_samples_count_once():
    assert PropertyCheck(statement(t >= 0, t <= 2), "few").run(0).samples == 3


def test_each_name_has_its_own_database_key(profile):
    database = InMemoryExampleDatabase()
    profile(database=database, derandomize=False)
    for name in ("first", "second", "first"):
        assert PropertyCheck(statement(a > 0), name).run().counterexample is not None
    assert len([key for key, entries in database.data.items() if entries]) == 2


@pytest.mark.parametrize("seed", range(3))
def test_a_tiny_profile_is_followed_and_is_no_problem(profile, seed):
    profile(max_examples=1)
    report = PropertyCheck(statement(a > 0, [Eq(a**3, 8 * b**2), b > 0]), "tiny").run(seed)
    assert (report.draws, report.problem) == (1, None)


def test_limits_and_existence_are_reported_as_unsampled():
    claims = (v.tends_to(1 / (t + 1), 0, t), v.exists(b, b > a))
    report = PropertyCheck(statement(claims), "limits").run(0)
    assert (report.samples, report.unsampled, report.problem) == (0, claims, None)


def test_a_violation_that_cannot_be_confirmed_is_not_a_pass():
    root = v.sqrt(2) + v.sqrt(3)  # no closed form of ours undoes the nested root
    irrational = Eq(v.sqrt(5 + 2 * v.sqrt(6)) * v.exp(a), root * v.exp(a))
    report = PropertyCheck(statement(a < 0, [a > 0, irrational]), "unconfirmed").run(0)
    assert (report.samples, report.counterexample) == (0, None)
    assert report.unconfirmed > 0
    assert report.problem == "no sample could decide whether a < 0"


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        (statement(a > 0, a**2 < 0), "no sample met the condition that a² < 0"),
        (statement(v.log(-(a**2)) < 0), "no sample met the condition that −a² > 0"),
        (statement(a > 0, v.for_all(b, v.exp(b) > a * b)), "cannot sample: no values are known"),
        (
            statement(variable("z", function_sort(REAL, INTEGER))(a) < a),
            "no family stands in for z",
        ),
        (statement(v.Sum(a, (t, 1, 10**6)) >= a), "cannot evaluate: a range is too long"),
        (statement(v.norm(v.vector("u", 101)) > 0), "cannot sample: a vector or matrix has over"),
    ],
)
def test_a_test_that_tests_nothing_says_why(stated, expected):
    assert expected in PropertyCheck(stated, "problem").run(0).problem
    assert find_counterexample(stated) is None


def test_draws_that_meet_no_hypothesis_are_counted():
    report = PropertyCheck(statement(a > 0, a**2 < 0), "rejected").run(0)
    assert report.rejected == report.draws > 0


def test_an_instance_has_exact_values():
    found = find_instance(statement(a > 0, [Eq(3 * a, 1), Eq(b, v.sqrt(a))]))
    assert found.exact == {"a": Fraction(1, 3)}
    assert str(found) == "a = 1/3, b ≈ 0.57735"


def test_a_value_that_cancels_shows_no_noise():
    assert "the left side is ≈ 0," in str(v.decide(Eq(v.log(v.Rational(1, 3)) + v.log(3), 1)))


def test_the_searches_do_not_import_hypothesis():
    code = "import sys, verify.numeric; sys.exit('hypothesis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
