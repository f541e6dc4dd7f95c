"""False claims that no ordinary sample refutes, each beside a true one."""

import pytest
from sympy import Rational, oo

import verify as v
from verify import exp, log, norm, sqrt, statement
from verify.language.limits import approaches
from verify.numeric import find_counterexample, find_undefined

d, t, i, x, y = v.dimension("d"), v.natural("t"), v.integer("i"), v.real("x"), v.real("y")
u, A = v.vector("u", d), v.matrix("A", d, d)
SOFT = v.function("F", d, lambda w: log(v.Sum(exp(w[i]), (i, 1, d))))
LINES = (13 * x - 4 * y - 3) ** 2 + (2 * x + 9 * y + 1) ** 2


def limits(term, point, true, false, side=""):
    return tuple(approaches(term, value, x, point, side) for value in (true, false))


PAIRS = {
    "rational zero": (LINES >= 0, LINES > 0),
    "irrational zero": ((x**2 - x - 1) ** 2 >= 0, (x**2 - x - 1) ** 2 > 0),
    "radical zero": (abs(x**3 - 5) >= 0, abs(x**3 - 5) > 0),
    "long vector": (norm(u) <= 4 * v.norm_1(u), v.norm_1(u) <= 7 * norm(u)),
    "large matrix": (v.op_norm(A) <= 3 * v.frobenius_norm(A), v.trace(A) <= 11 * v.op_norm(A)),
    "large number": (log(1 + x**2) <= 500 + x**2, log(1 + x**2) <= 25),
    "irrational tie": (v.convex(SOFT), v.strictly_convex(SOFT)),
    "compound interest": tuple(v.tends_to((1 + y / (t + 1)) ** t, z, t) for z in (exp(y), 1 + y)),
    "oscillation": (v.tends_to((-1) ** t / (t + 1), 0, t), v.tends_to((-1) ** t, 1, t)),
    "second order": limits((exp(x) - 1 - x) / x**2, 0, Rational(1, 2), 1),
    "cancelling roots": limits(sqrt(x**2 + x) - x, oo, Rational(1, 2), 0),
    "entropy": limits(x * log(x), 0, 0, -1, "+"),
    "far left": limits(1 / (1 + exp(-x)), -oo, 0, 1),
    "one side": (approaches(abs(x) / x, 1, x, 0, "+"), approaches(abs(x) / x, 1, x, 0)),
    "one parameter": (approaches(y * x, 0, x, 0), approaches(y**2 / (y**2 + x**2), 1, x, 0)),
    "undefined": (approaches(sqrt(x), 1, x, 0), approaches(sqrt(x), 1, x, 0, "+")),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_second_is_refuted(name):
    first, second = map(statement, PAIRS[name])
    assert find_counterexample(first, trials=8) is None
    assert find_counterexample(second, trials=8) is not None


def test_a_false_limit_shows_the_true_one():
    found = find_counterexample(statement(approaches((x**2 - 1) / (x - 1), 1, x, 1)))
    assert (found.left, found.right) == ("2", "1")


def test_an_instance_at_which_a_claim_is_undefined():
    assert find_undefined(statement(x / x > 0, x >= 0)).values == {"x": "0"}
    assert find_undefined(statement(x / x > 0, x > 0)) is None
