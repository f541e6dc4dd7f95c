"""Both arithmetics against values worked out by hand."""

import numpy as np
import pytest

import verify as v
from verify import Eq, Rational, Sum, for_all
from verify.language.algebra import ELEMENTARY
from verify.language.analysis import near
from verify.language.terms import OPERATIONS
from verify.numeric.sampling.floats import Floats
from verify.numeric.trusted.arithmetic import NO, UNKNOWN, YES
from verify.numeric.trusted.evaluation import EVALUATED_DEFINITIONS, evaluable
from verify.numeric.trusted.exact import EXACT
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.tables import Table

a, o, i, j, x = v.real("a"), v.real("o"), v.integer("i"), v.integer("j"), v.real("x")
M, S, u, w = v.matrix("M", 2, 2), v.matrix("S", 2, 2), v.vector("u", 2), v.vector("w", 2)
VALUES = {a: [[3]], o: [[0]], M: [[2, 1], [1, 2]], S: [[1, 2], [2, 4]], u: [[3], [4]]}
ARITHMETICS = pytest.mark.parametrize("arithmetic", [EXACT, Floats()], ids=["exact", "floats"])


def of_number(body):
    return v.function("f", 1, body)


def derivative(body, point):
    return v.grad(of_number(body))(point)


def evaluated(term, arithmetic):
    values = {name: Table(arithmetic.numbers(np.array(m)[..., None])) for name, m in VALUES.items()}
    with np.errstate(all="ignore"):
        return Evaluator(arithmetic, values, {})(evaluable(term))


@ARITHMETICS
@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (u.T * M * u, 74),
        (v.norm(u), 5),
        (v.trace(M**3), 28),
        (v.trace(M ** (-2)), Rational(10, 9)),
        (v.trace(S**0), 2),
        (v.trace(S.inv()) + 1 / o, 0),
        (v.det(M), 3),
        (v.lambda_min(M) + 10 * v.lambda_max(M), 31),
        (v.op_norm(u) + v.op_norm(-M), 8),
        (v.trace(v.diag(u) * M) + u[2] + u[3], 18),
        (v.exp(o) + v.log(a - 2) + v.sqrt(a + 1), 3),
        (v.Min(a, 1) + abs(-a), 4),
        (Sum(Sum(i * j, (j, i, 2)), (i, -1, 3)), 5),
        (Sum(a, (i, 3, 1)), 0),
        (Sum(a**i, (i, -1, 2)), Rational(40, 3)),
        (Sum(v.indicator(2 * i < a + 2), (i, 1, 5)), 2),
        (derivative(lambda x: x**3 / (x + 1), 1), Rational(5, 4)),
        (derivative(lambda x: v.log(1 + v.exp(x)) + v.sqrt(x + 4), 0), Rational(3, 4)),
        (derivative(lambda x: x * derivative(lambda y: x + y, 1), 1), 1),
        (derivative(lambda x: v.det(x * M + S), 1), 12),
        (derivative(lambda x: v.trace((x * M).inv()), 1), Rational(-4, 3)),
        (derivative(lambda x: v.Max(x, x**2), a), 6),
        (v.hessian(v.function("g", 2, lambda w: w[1] ** 2 * w[2]))(u)[1, 2], 6),
    ],
    ids=str,
)
def test_values(term, expected, arithmetic):
    assert evaluated(Eq(term, expected), arithmetic).item() == YES
    assert evaluated(Eq(term, expected + Rational(1, 1000)), arithmetic).item() == NO


@ARITHMETICS
@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (v.invertible(M), YES),
        (v.invertible(S), NO),
        (v.invertible(u * u.T * M), NO),
        (v.positive_semidefinite(S), YES),
        (v.positive_definite(S), NO),
        (v.positive_semidefinite(M * v.diag(u)), NO),
        (v.exists((i, 1, 2), u[i] > a), YES),
        (for_all((i, 1, 2), u[i] > a + 0.5), NO),
        (for_all((i, 2, 1), u[i] > 9), YES),
        (for_all(x, x**2 + 9 >= 2 * a * x), YES),
        (for_all(x, x**2 + 8 >= 2 * a * x), NO),
        (for_all([w, x], w.T * M * w + x**2 >= 2 * x * w[1]), YES),
        (for_all([w, x], w.T * M * w + x**2 >= 3 * x * w[1]), NO),
        (for_all(w, Eq(M * w, w)), NO),
        (for_all(x, x**4 >= 0), UNKNOWN),
        (v.exists(x, x > a), UNKNOWN),
        (v.log(o) < 0, UNKNOWN),
        ((v.sqrt(-a) > 0) | (a > 0), YES),
        (v.differentiable_at(of_number(lambda x: abs(x)), a), YES),
        (v.differentiable_at(of_number(lambda x: abs(x)), o), UNKNOWN),
        (Eq(derivative(lambda x: v.sqrt(x) * v.sqrt(x), o), 0), UNKNOWN),
        (Eq(derivative(lambda x: v.indicator(x >= 0), o), 0), UNKNOWN),
        (Eq(derivative(lambda x: 1 / x, o), 0), UNKNOWN),
        (Eq(derivative(lambda x: v.log(x), -a), -1 / a), UNKNOWN),
        (near(a, v.region("R", 1, lambda x: x >= 0)), YES),
        (near(o, v.region("R", 1, lambda x: x >= 0)), UNKNOWN),
        (near(o, v.region("R", 1, lambda x: Eq(x, 0))), UNKNOWN),
    ],
    ids=str,
)
def test_truths(formula, expected, arithmetic):
    assert evaluated(formula, arithmetic).item() == expected


def test_balls_decide_an_order_but_never_an_equation():
    root = v.lambda_max(M + v.diag(u) * v.sqrt(2))
    assert evaluated(v.between(8.1739, root, 8.1749), EXACT).item() == YES
    assert evaluated(Eq(v.sqrt(a) ** 2, a), EXACT).item() == UNKNOWN


def test_every_primitive_operation_is_evaluated():
    kept = [n for n, op in OPERATIONS.items() if op.meaning is None or n in EVALUATED_DEFINITIONS]
    assert {name for name in kept if not hasattr(Evaluator, f"_{name}")} == set(ELEMENTARY)
