"""Pairs of a true statement and a false neighbour, one for each kind of hypothesis or claim."""

import pytest

import verify as v
from tests.numeric.checks import check_true, each_seed
from verify import E, Eq, Ne, Sum, for_all, grad, inner, norm, statement
from verify.numeric import find_counterexample

n, d, k = map(v.dimension, "ndk")
t, i, j, s = v.natural("t"), *map(v.integer, "ijs")
a, b, m, L, B, eta = map(v.real, ["a", "b", "m", "L", "B", "eta"])
u, w, best, y = v.vector("u", d), v.vector("w", d), v.vector("w^*", d), v.vector("y", n)
X, M, K = v.matrix("X", n, d), v.matrix("M", d, d), v.matrix("K", d, d)
f, g, W, h = v.function("f", d), v.function("g", d), v.region("W", d), v.sequence("h")
Y, Z = v.random_variable("Y"), v.random_variable("Z")
A, slope = X.T * X, grad(f)
squares = v.function("S", d, lambda w: norm(X * w - y) ** 2)
smooth_convex = [v.convex(f), v.smooth(f, L), L > 0, v.minimiser(best, f)]


def descent(step):
    return v.sequence("x", d, step=lambda x, t: x - step(t) * slope(x))


def descent_lemma(share):
    return statement(
        f(w) <= f(u) + inner(slope(u), w - u) + share * L * norm(w - u) ** 2, v.smooth(f, L)
    )


def strongly_convex_rate(step):
    x = descent(lambda _: step)
    bound = ((L - m) / (L + m)) ** t * norm(x[0] - best)
    return statement(norm(x[t] - best) <= bound, [v.strongly_convex(f, m), *smooth_convex])


def coupled_recurrences(power):
    x, z, q, theta = v.sequence("x", d), v.sequence("z", d), v.sequence("q", d), 2 / (t + 2)
    method = [
        for_all(t, Eq(q[t], (1 - theta) * x[t] + theta * z[t])),
        for_all(t, Eq(x[t + 1], q[t] - slope(q[t]) / L)),
        for_all(t, Eq(z[t + 1], z[t] - slope(q[t]) / (theta * L))),
        Eq(z[0], x[0]),
    ]
    bound = 2 * L * norm(x[0] - best) ** 2 / t**power
    return statement(f(x[t]) - f(best) <= bound, [*smooth_convex, *method, t >= 1])


def bounded_gradients(first):
    x = descent(lambda _: eta)
    gap = f(Sum(x[s], (s, first, first + t - 1)) / t) - f(best)
    given = [v.convex(f), v.differentiable(f), for_all(w, norm(slope(w)) <= B), eta > 0, t >= 1]
    return statement(gap <= norm(x[0] - best) ** 2 / (2 * eta * t) + eta * B**2 / 2, given)


def bounded_steps(limit):
    x = descent(lambda t: h[t])
    given = [v.smooth(f, L), L > 0, for_all(t, (0 < h[t]) & (h[t] <= limit / L))]
    return statement(f(x[t + 1]) <= f(x[t]), given)


def batch_variance(divisor):
    x, I = v.family("x", n, d), v.random_indices("I", k, n)
    mean = Sum(x[i], (i, 1, n)) / n
    spread = E(norm(Sum(x[I[j]], (j, 1, k)) / k - mean) ** 2)
    return statement(Eq(spread, E(norm(x[I[1]] - mean) ** 2) / divisor))


def convex_combination(combine):
    return statement(
        v.convex(v.function("c", d, lambda w: combine(f(w), g(w)))), [v.convex(f), v.convex(g)]
    )


def log_det_gradient(expected):
    log_det = v.function("F", (d, d), lambda M: v.log(v.det(M)))
    return statement(Eq(grad(log_det)(M), expected), v.det(M) > 0)


def spectral_witnesses(claim):
    return statement(claim, [v.orthogonal(M), Eq(A, M * v.diag(u) * M.T), v.between(1, i, d)])


def irrational_step(factor):
    return statement(Eq(a / eta + eta, factor * v.sqrt(a)), [a > 0, Eq(eta, v.sqrt(a))])


def minimiser_of_squares(kind):
    return statement(v.Equivalent(kind(w, squares), Eq(A * w, X.T * y)))


def quadratic_hypothesis(claim):
    return statement(claim, [v.symmetric(M), for_all(w, w.T * M * w >= a * norm(w) ** 2)])


def midpoint(given):
    return statement(W.contains((u + w) / 2), [given, W.contains(u), W.contains(w)])


def eigenvalue(bound):
    return statement(abs(a) <= bound, [Eq(M * w, a * w), Eq(norm(w), 1)])


def powers(base):
    return statement(Eq(base**t * K, K * base**t), Eq(M * K, K * M))


PAIRS = {
    descent_lemma: (0.5, 0.49),
    strongly_convex_rate: (2 / (m + L), 1 / L),
    coupled_recurrences: (2, 5),
    bounded_gradients: (0, 1),
    bounded_steps: (2, 3),
    batch_variance: (k, k**2),
    convex_combination: (v.Max, v.Min),
    log_det_gradient: (M.inv().T, M.inv()),
    spectral_witnesses: (u[i] >= 0, u[i] > 0),
    irrational_step: (2, 3),
    minimiser_of_squares: (v.minimiser, v.unique_minimiser),
    quadratic_hypothesis: (a <= v.lambda_min(M), a < v.lambda_min(M)),
    midpoint: (v.convex_set(W), v.open_set(W)),
    eigenvalue: (v.op_norm(M), 0.99 * v.op_norm(M)),
    powers: (M, M.T),
}
CLAIMS = {build.__name__: (build(true), build(false)) for build, (true, false) in PAIRS.items()} | {
    "markov": (
        statement(v.P(Z >= a) <= E(Z) / a, [Z >= 0, a > 0]),
        statement(v.P(Z >= a) <= E(Z) / a, a > 0),
    ),
    "moments": (
        statement(E(Y * Z) ** 2 <= E(Y**2) * E(Z**2)),
        statement(Eq(E(Y * Z), E(Y) * E(Z))),
    ),
    "empty_sum": (
        statement(Eq(Sum(h[s + 1] - h[s], (s, 0, t - 1)), h[t] - h[0])),
        statement(Eq(Sum(1, (s, i, j)), j - i + 1)),
    ),
    "single_tie": (statement(v.exp(a) > 1 + a, Ne(a, 0)), statement(v.exp(a) > 1 + a)),
    "existential_hypothesis": (
        statement(a > 0, v.exists(b, Eq(v.exp(b), a))),
        statement(a > 0, v.exists(b, Eq(b * b, a))),
    ),
    "late_start": (
        statement(a**2 * 40 * t <= a**2 * t**2, t >= 40),
        statement(t**2 <= 45 * t, t >= 40),
    ),
}


@each_seed
@pytest.mark.parametrize("name", CLAIMS)
def test_the_first_passes_and_the_second_is_refuted(name, seed):
    true, false = CLAIMS[name]
    check_true(true, seed, samples=5000)
    assert find_counterexample(false, seed) is not None
