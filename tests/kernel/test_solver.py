"""What z3 is told of each atom: enough for the first table, and too little for the second."""

import pytest
import z3

import verify as v
from tests.kernel.generators import d, k, n, t
from verify.kernel.solver import Solver
from verify.language.logic import FALSE, TRUE
from verify.language.sorts import FORMULA
from verify.language.terms import variable

a, b, j = v.real("a"), v.real("b"), v.integer("j")
x, y, A = v.vector("x", d), v.vector("y", d), v.matrix("A", d, d)
p, q, third = v.invertible(A), v.Eq(x, y), v.Rational(1, 3)
SOLVER = Solver()

FOLLOWS = [
    ([], TRUE),
    ([FALSE], p),
    ([p, p >> q], q),
    ([p & variable("r", FORMULA)], p),
    ([p & q], v.Eq(y, x)),
    ([~p, p | q], q),
    ([a > 0], a >= 0),
    ([a <= b, b <= a], v.Eq(a, b)),
    ([v.Eq(a, third), v.Eq(b, -2 * third)], v.Eq(a - b, 1)),
    ([v.Eq(3 * a, 2 * b), b > 3], a > 2),
    ([], a**2 + b**2 >= 2 * a * b),
    ([a > 2], a**3 > 8),
    ([v.exp(a) > 1], v.exp(a) > 0),
    # Integers
    ([], t >= 0),
    ([], d >= 1),
    ([], d * a**2 >= a**2),
    ([k > 0], k >= 1),
    ([k < 0], k <= -1),
    ([k > 0, a >= k], a >= 1),
    ([2 * k > 3 * j, a >= 2 * k - 3 * j], a >= 1),
    ([k > 0.5], k >= 1),
    ([], v.Ne(2 * k, 1)),
    ([v.Eq(3 * k, 3 * j + 1)], k > t),
    ([v.Eq(a, k), v.Eq(2 * a, 1)], k > 5),
    ([v.Eq(a, t / 3), a < 0.5], t <= 1),
    # Atoms with a meaning
    ([], (v.pi > 3.14159265) & (v.pi < 3.14159266)),
    ([v.Ne(a + b, 0)], v.Eq((a + b) / (a + b), 1)),
    ([v.Eq(a, 0)], v.Eq(1 / a, 0)),
    ([v.Eq(a, 9)], v.Eq(v.sqrt(a), 3)),
    ([v.Eq(a, 0)], v.Eq(v.sqrt(a), 0)),
    ([], (v.Max(a, b) >= a) & (v.Max(a, b) >= b)),
    ([a < 1, b < 1], v.Max(a, b) < 1),
    ([p], v.Eq(v.indicator(p), 1)),
    ([a >= b], v.Eq(v.indicator(a < b), 0)),
    ([v.Eq(2 * abs(k), 1)], k > 5),
]
DOES_NOT_FOLLOW = [
    ([], FALSE),
    ([TRUE], p),
    ([q, p >> q], p),
    ([p], q),
    ([a >= 0], a > 0),
    ([a <= b], v.Eq(a, b)),
    ([v.Eq(a, b)], a < b),
    ([a > 0], a >= 1),
    ([v.Eq(a, third)], a > third),
    ([v.Eq(a, -third)], a < -third),
    ([a > 0], a**2 >= a),
    ([v.exp(a) > 1], v.exp(b) > 1),
    ([v.Eq(A * A, 0)], v.Eq(A, 0)),
    ([v.Eq(a * x, 0), v.Ne(a, 0)], FALSE),
    ([], k >= 0),
    ([], t >= 1),
    ([], d > 1),
    ([], v.Ne(n, d)),
    *(([v.Eq(k, value), v.Eq(j, 0)], v.Eq(k, j + 7)) for value in (-1, 0, 1)),
    ([k > 0], k >= 2),
    ([k < 0], k <= -2),
    ([2 * k > 3 * j], 2 * k >= 3 * j + 2),
    ([3 * k > 2 * j], 3 * k >= 2 * j + 2),
    ([v.Eq(2 * a, k)], v.Ne(k, 1)),
    ([k + a > 0], k + a >= 1),
    ([k * a > 0], k * a >= 1),
    ([], v.pi > 3.141592654),
    ([], v.pi < 3.141592653),
    ([], v.Eq(a / a, 1)),
    ([], v.Ne(a, 0) | v.Eq(1 / a, 1)),
    ([], v.Eq(1 / (t + 2), 0)),
    ([], v.Eq(v.sqrt(a) ** 2, a)),
    ([], v.Eq(v.sqrt(a**2), a)),
    ([], v.sqrt(a) > 0),
    ([], v.Eq(v.Max(a, b), a)),
    ([], v.Eq(v.Max(a, b), b)),
    ([], v.Eq(v.indicator(p), 1)),
    ([], v.Eq(v.indicator(p), 0)),
]


@pytest.mark.parametrize(("facts", "goal"), FOLLOWS, ids=str)
def test_it_follows_from_just_these_facts(facts, goal):
    idle = v.real("idle") > 0
    assert SOLVER.entails([idle, *facts], goal) == list(range(1, len(facts) + 1))


@pytest.mark.parametrize(("facts", "goal"), DOES_NOT_FOLLOW, ids=str)
def test_it_does_not_follow(facts, goal):
    assert SOLVER.entails(facts, goal) is None


@pytest.mark.parametrize("work", [0, 1])
def test_without_work_nothing_is_shown_and_the_solver_goes_on(work):
    solver, goal = Solver(), a**2 + b**2 >= 2 * a * b
    plenty, solver.work = solver.work, work
    assert solver.entails([], goal) is None
    solver.work = plenty
    assert solver.entails([], goal) == []


def test_many_facts_keep_their_positions():
    steps = [v.real(f"a{place}") < v.real(f"a{place + 1}") for place in range(12)]
    assert SOLVER.entails(steps, v.real("a8") < v.real("a12")) == [8, 9, 10, 11]


def test_an_error_in_z3_does_not_end_the_process():
    with pytest.raises(z3.Z3Exception):
        Solver()._run("(assert undeclared)")


def test_running_out_of_work_at_any_point_proves_nothing_false_and_harms_nothing():
    facts = [(a**2 - b**2) * (a + 2 * b) ** 2 > 0, a**4 - b**4 < 1]
    solver = Solver()
    plenty = solver.work
    for solver.work in range(1, 4000, 37):
        assert solver.entails(facts, a > b) is None
    solver.work = plenty
    assert solver.entails(facts, a**2 > b**2) == [0]
