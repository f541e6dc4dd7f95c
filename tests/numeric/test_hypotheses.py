"""Hypotheses that are met by a construction of their own, each with a true and a false claim.

The false claim fails only where the construction is general enough, such as beyond quadratics.
"""

import pytest

import verify as v
from tests.numeric.checks import check_true, each_seed
from verify import E, Eq, Ne, Sum, between, for_all, grad, inner, norm, statement
from verify.numeric import find_counterexample

n, d, k, groups = map(v.dimension, ["n", "d", "k", "G"])
t, i, j = v.natural("t"), v.integer("i"), v.integer("j")
a, b, m, L, s = map(v.real, "abmLs")
u, w, X, W = v.vector("u", d), v.vector("w", d), v.matrix("X", n, d), v.region("W", d)
f, g, on_set, phi = *(v.function(name, d) for name in "fg"), v.function("f", W), v.function("p", 1)
x, S, I = v.family("x", n), v.random_subset("S", k, n), v.random_indices("I", k, n)
Z, c, z = v.random_family("Z", k), v.integer_family("c", n), v.sequence("z")
U, V = map(v.random_variable, "UV")
A, slope, curvature, identity = X.T * X, grad(f), v.hessian(f)(w), v.identity(d)
height = f(u) - f(w) - inner(slope(w), u - w)
distance, mean = norm(u - w) ** 2, Sum(x[i], (i, 1, n)) / n
both = v.function("F", d, lambda w: f(w) + g(w))
sample_mean = Sum(S[i] * x[i], (i, 1, n)) / k


def count(group):
    return Sum(v.indicator(Eq(c[i], group)), (i, 1, n))


def shifted(weight, name="F"):
    return v.function(name, d, lambda w: f(w) + weight * norm(w) ** 2)


CASES = {
    "uniform subset": (
        k <= n,
        Eq(E(sample_mean), mean),
        Eq(E((sample_mean - mean) ** 2), Sum((x[i] - mean) ** 2, (i, 1, n)) / (n * k)),
    ),
    "adapted family": (
        [for_all((j, 1, k), v.determined_by(Z[j], I, j - 1)), Eq(E(x[I[1]]), 0)],
        Eq(E(Z[k] * x[I[k]]), 0),
        Eq(E(Z[k] * x[I[1]]), 0),
    ),
    "independent copies": (
        [v.iid(Z, k), Eq(E(Z[1]), 0)],
        Eq(E(Sum(Z[j], (j, 1, k)) ** 2), k * E(Z[1] ** 2)),
        Eq(E(Sum(Z[j], (j, 1, k)) ** 3), 0),
    ),
    "independent pair": (
        [v.are_independent(U, V), U >= 0],
        Eq(E(U * V), E(U) * E(V)),
        Eq(v.Var(U * V), v.Var(U) * v.Var(V)),
    ),
    "partition": (
        [for_all((i, 1, n), between(1, c[i], groups)), for_all((j, 1, groups), Eq(count(j), k))],
        Eq(Sum(x[j] * count(c[j]), (j, 1, n)), k * n * mean),
        x[1] ** 2 * (c[n] - c[1]) >= 0,
    ),
    "recurrence over a range": (
        for_all((j, 0, k - 1), Eq(z[j + 1], a * z[j])),
        Eq(z[k], a**k * z[0]),
        Eq(z[k + 1], a ** (k + 1) * z[0]),
    ),
    "nondecreasing": ([v.nondecreasing(phi), a <= b], phi(a) <= phi(b), phi(2 * b) <= phi(2 * a)),
    "nondecreasing, not convex": (
        v.nondecreasing(phi),
        phi(a**2) >= phi(0),
        v.convex(phi),
    ),
    "full column rank": (v.full_column_rank(X), v.lambda_min(A) > 0, v.invertible(X * X.T)),
    "eigenvector": (
        [Eq(A * u, a * u), Eq(norm(u), 1)],
        Eq(norm(X * u) ** 2, a),
        Eq(a, v.lambda_max(A)),
    ),
    "distance": (Eq(norm(u - w), 2), norm(u) <= norm(w) + 2, norm(u) <= norm(w) + 1),
    "minimiser of a sum": (
        [v.convex(f), v.convex(g), v.differentiable(f), v.minimiser(w, both)],
        g(u) >= g(w) - inner(slope(w), u - w),
        g(u) >= g(w),
    ),
    "above the tangents": (
        for_all([w, u], height >= m / 2 * distance),
        inner(slope(u) - slope(w), u - w) >= m * distance,
        Eq(2 * height, inner(slope(u) - slope(w), u - w)),
    ),
    "below a parabola": (
        for_all([w, u], 2 * height <= L * distance),
        inner(slope(u) - slope(w), u - w) <= L * distance,
        norm(slope(u) - slope(w)) <= L * norm(u - w),
    ),
    "monotone gradient": (
        for_all([w, u], inner(w - u, slope(w) - slope(u)) >= m * distance),
        height >= m / 2 * distance,
        height >= 0.51 * m * distance,
    ),
    "bounded Hessian": (
        for_all(w, v.positive_semidefinite(L * identity - curvature)),
        height <= L / 2 * distance,
        Eq(height, (u - w).T * curvature * (u - w) / 2),
    ),
    "Hessian on a set": (
        for_all(w, v.positive_semidefinite(v.hessian(on_set)(w)), where=W.contains(w)),
        W.contains(w) >> (u.T * v.hessian(on_set)(w) * u >= 0),
        v.convex(on_set),
    ),
    "chords": (
        for_all([w, u, s], f(w + s * (u - w)) <= s * f(u) + (1 - s) * f(w), between(0, s, 1)),
        v.convex(f),
        v.strictly_convex(f),
    ),
    "Lipschitz": (v.lipschitz(f, L), f(u) <= f(w) + L * norm(u - w), v.lipschitz(f, 0.99 * L)),
    "strict gradient bound": (
        for_all(w, 2 * norm(slope(w)) < L),
        v.lipschitz(f, L / 2),
        v.lipschitz(f, L / 3),
    ),
    "convex after a shift": (v.convex(shifted(m)), v.convex(shifted(m + 1, "G")), v.convex(f)),
    "strongly convex sum": (
        v.strongly_convex(both, m),
        v.strongly_convex(both, m),
        v.strongly_convex(both, 1.01 * m),
    ),
    "smooth sum": (v.smooth(both, L), v.smooth(both, L), v.smooth(both, 0.99 * L)),
    "concave": (v.concave(f), 2 * f((u + w) / 2) >= f(u) + f(w), v.convex(f)),
    "guarded quadratic": (
        for_all(s, a * s**2 + b >= 0, where=s**2 <= 1),
        a + b >= 0,
        a >= 0,
    ),
    "quadratic equation": (
        [Eq(a**2 + 7 * a, v.exp(b)), Eq(m**2 + 7 * m, v.exp(b))],
        Eq(a**2 - m**2, 7 * (m - a)),
        a * m > 0,
    ),
}


@each_seed
@pytest.mark.parametrize("name", CASES)
def test_the_first_claim_passes_and_the_second_is_refuted(name, seed):
    given, true, false = CASES[name]
    check_true(statement(true, given), seed, samples=8000)
    assert find_counterexample(statement(false, given), seed) is not None


def eventually(formula):
    return v.exists(start := v.natural("T"), for_all(t, formula, where=t >= start))


def eigenvector(value):
    return v.exists(u, [Eq(norm(u), 1), Eq(A * u, value * u)])


FRACTION = [a > 0, a < 1]
WITHOUT_END = {
    "geometric": (FRACTION, v.tends_to(t**3 * a**t, 0, t), v.tends_to(t * (2 * a) ** t, 0, t)),
    "series": (FRACTION, v.tends_to(b - a**t, b, t), v.tends_to(b - a**t, b - 1, t)),
    "rational": ((), *(v.tends_to((a * t + 1) / (2 * t + 3), a / q, t) for q in (2, 3))),
    "root": ((), v.tends_to(1 / v.sqrt(t + 1), 0, t), v.tends_to(t / v.sqrt(t + 1), 1, t)),
    "doubling": (FRACTION, *(v.tends_to(q**2**t * 3**t, 0, t) for q in (a, 2 * a))),
    "eventually": (a > 1, eventually(b * t**2 < a**t), eventually(a**t < b**2 * t**2 + 1)),
    "eigenvalue": ((), eigenvector(v.lambda_max(A)), eigenvector(2 * v.lambda_max(A))),
    "root of a quadratic": (b >= 0, *(v.exists(s, Eq(s**2, q)) for q in (b, b - 1))),
    "difference": (Ne(X, 0), v.exists(u, Ne(X * u, 0)), v.exists(u, Ne(A * u, v.trace(A) * u))),
}


@pytest.mark.parametrize("name", WITHOUT_END)
def test_a_limit_or_an_existence_is_refuted_but_never_counted(name):
    given, true, false = WITHOUT_END[name]
    assert check_true(statement(true, given), 0, samples=0, unsampled=[true]).samples == 0
    assert find_counterexample(statement(false, given)).claim is false


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (v.Product(v.exp(x[i]), (i, 1, n)) >= 1 + n * mean, v.Product(x[i], (i, 1, n)) <= mean**n),
        (v.Maximum(x[i], (i, 1, n)) >= mean, v.Maximum(x[i], (i, 1, n)) > mean),
        (v.pi * a**2 >= 3 * a**2, v.pi * a**2 >= 3.15 * a**2),
    ],
    ids=["product", "maximum", "pi"],
)
def test_products_maxima_and_pi_are_evaluated(true, false):
    check_true(statement(true), 0, samples=8000)
    assert find_counterexample(statement(true)) is None
    assert find_counterexample(statement(false)) is not None
