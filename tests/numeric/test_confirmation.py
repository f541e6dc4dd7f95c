"""Nothing is refuted unless its hypotheses really hold."""

import numpy as np
import pytest

import verify as v
from verify import Eq, for_all, statement
from verify.language.operands import as_variable
from verify.numeric import find_counterexample, find_instance
from verify.numeric.trusted.arithmetic import NO, YES
from verify.numeric.trusted.claims import split_claim
from verify.numeric.trusted.confirmation import Witness
from verify.numeric.trusted.exact import EXACT
from verify.numeric.trusted.problems import specialise
from verify.numeric.trusted.tables import CHANCES, Table

a, x, t, d, i = v.real("a"), v.real("x"), v.natural("t"), v.dimension("d"), v.integer("i")
f, g, h, w = v.function("f", 1), v.sequence("g"), v.sequence("h"), v.vector("w", d)


def written(body):
    return v.function("p", 1, body)


def verdict(stated, values):
    problem = next(specialise(stated.assumptions, split_claim(stated)[0], {}))
    return Witness(problem, values).refutes(problem.tests[0])


def table(entries, *starts):
    return Table(EXACT.numbers(np.array(entries)[..., None, None, None]), starts)


@pytest.mark.parametrize(
    ("value", "expected"), [(2, YES), (1, NO), (3, NO), (2.5, NO), (-2, NO)], ids=str
)
def test_values_are_checked_against_hypotheses_sorts_and_definedness(value, expected):
    stated = statement(1 / (t - 3) > 0, t**2 > 1)
    assert verdict(stated, {t: table(value)}) == expected


@pytest.mark.parametrize(
    ("second", "chances", "expected"),
    [
        ([1, 2, 1, 2], [0.25] * 4, YES),
        ([1, 1, 2, 2], [0.25] * 4, NO),
        ([1, 2, 1, 2], [0.375, 0.125, 0.375, 0.125], NO),
        ([1, 2, 1, 2], [0.5] * 4, NO),
    ],
)
def test_draws_are_checked_to_be_uniform_and_independent(second, chances, expected):
    I = v.random_indices("I", 2, among=2)
    values = {as_variable(I): table([[1, 1, 2, 2], second], 1, 0), CHANCES: table(chances, 0)}
    assert verdict(statement(v.E(I[1]) < 0), values) == expected


CONTRADICTIONS = [
    [a > 1, a < 0],
    [Eq(a * a, -1)],
    [for_all(t, Eq(h[t], h[t] + 1))],
    [for_all(t, Eq(h[t], g[t] + 1)), for_all(t, Eq(g[t], h[t]))],
    [for_all(t, Eq(h[t + 1], h[t] - 1)), for_all(t, h[t] >= 0)],
    [for_all(t, Eq(h[t + 1], 1 / (t - 100)))],
    [for_all(t, Eq(h[t + 1], v.Sum(h[i], (i, t + 1, t + 1)) + 1))],
    [for_all(t, h[t + 1] <= h[t] - 1), for_all(t, h[t] >= 0)],
    [for_all(t, h[t] >= t), for_all(t, h[t] <= 1000)],
    [for_all(t, t < 1000)],
    [for_all(x, x**3 >= a)],
    [for_all(x, x > 0, where=x >= a), a <= 0],
    [v.convex(f), f(0) + f(2) < 2 * f(1)],
    [v.strongly_convex(f, 2), v.smooth(f, 1)],
    [v.strongly_convex(f, a), for_all(x, abs(v.grad(f)(x)) <= 1000)],
    [v.convex(written(lambda x: -(x**2)))],
    [v.convex(written(lambda x: a * v.exp(x))), a < 0],
    [v.convex(written(lambda x: (x**2 - 1) ** 2))],
    [v.minimiser(0, written(lambda x: x**3))],
    [v.unique_minimiser(0, written(lambda x: 0 * x))],
    [v.differentiable(written(lambda x: v.Max(x, 0)))],
    [v.differentiable(written(lambda x: v.sqrt(x**2)))],
    [v.twice_differentiable(written(lambda x: v.Max(x, 0) ** 2))],
    [v.open_set(v.region("R", 1, lambda x: x >= 0))],
    [v.open_set(v.region("R", 1, lambda x: v.indicator(x >= 0) > 0))],
    [for_all(t, v.holds_near(x, t, x >= 0))],
    [for_all(t, v.holds_near(x, t, x + a >= 0)), a <= 0],
    [v.convex_set(v.region("R", d, lambda w: v.norm(w) > 1))],
]


@pytest.mark.parametrize("given", CONTRADICTIONS, ids=lambda given: str(v.And(*given)))
def test_contradictory_hypotheses_have_no_instance(given):
    stated = statement(Eq(0, 1), given)
    assert find_instance(stated) is None
    assert find_counterexample(stated) is None


@pytest.mark.parametrize(
    "claim",
    [
        Eq((a + 10**20) - 10**20, a),
        a + v.Rational(1, 10**30) > a,
        v.exp(-1000 - a**2) > 0,
        Eq(v.sqrt(a**2 + 2) ** 2, a**2 + 2),
        v.Rational(1, 2) ** (2**t) > 0,
        Eq(a / a, 1),
    ],
    ids=str,
)
def test_neither_rounding_nor_an_undefined_value_refutes(claim):
    assert find_counterexample(statement(claim)) is None


def test_what_fails_only_with_probability_zero_is_not_refuted():
    n, Y, Z = v.dimension("n"), v.random_variable("Y"), v.random_variable("Z")
    copies, p = v.random_family("X", n), v.family("p", n)
    first, J = copies[1], v.random_index("J", among=n, probabilities=p)
    for claim, given, degenerate in [
        (Eq(first, v.E(first)), [v.iid(copies, n)], Eq(v.Var(first), 0)),
        (Eq(Z * Y, 0), [v.are_independent(Y, Z)], Eq(v.E(Z**2), 0)),
        (Eq(J, 1), [], Eq(p[1], 1)),
    ]:
        assert find_counterexample(statement(claim, given)) is not None
        assert find_counterexample(statement(claim, [*given, degenerate]), trials=20) is None
