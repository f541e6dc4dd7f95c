"""Twenty-four false claims, each a small edit of a lecture result."""

from verify import (
    And,
    E,
    Eq,
    Ne,
    Rational,
    Statement,
    Sum,
    Term,
    convex,
    differentiable,
    dimension,
    exists,
    family,
    for_all,
    function,
    function_family,
    grad,
    hessian,
    identity,
    indicator,
    integer,
    invertible,
    lambda_max,
    lambda_min,
    matrix,
    minimiser,
    named,
    natural,
    norm,
    op_norm,
    positive_definite,
    quasiconvex,
    random_index,
    random_indices,
    real,
    sequence,
    sqrt,
    statement,
    strongly_convex,
    symmetric,
    trace,
    twice_differentiable,
    vector,
)

n, d, k, b, N = map(dimension, "ndkbN")
t, i, j = natural("t"), integer("i"), integer("j")
X, y, eta, m = matrix("X", n, d), vector("y", n), real("eta"), real("m")
w_hat, w_star, v = vector(r"\hat w", d), vector("w^*", d), vector("v", d)
A = named("A", X.T * X)
low, high = lambda_min(A), lambda_max(A)
kappa = high / low
full_rank, normal = invertible(A), Eq(A * w_hat, X.T * y)


def rho(step: Term) -> Term:
    return op_norm(identity(d) - step * A)


def _descent() -> dict[str, Statement]:
    L = function("L", d, lambda w: norm(y - X * w) ** 2 / 2)
    w = sequence("w", d, step=lambda w_t: w_t - eta * grad(L)(w_t))
    given = [full_rank, normal, 0 < eta, eta < 2 / high]
    error, start = norm(w[t] - w_hat), norm(w[0] - w_hat)
    return {
        "A1": statement(rho(eta) < 1, [full_rank, 0 < eta, eta <= 2 / high]),
        "A2": statement(rho(eta) < 1, [n > d, Ne(X, 0), 0 < eta, eta < 2 / high]),
        "A3": statement(error <= rho(eta) ** (t + 1) * start, given),
        "A4": statement(error <= (0.99 * rho(eta)) ** t * start, given),
    }


def _step_sizes() -> dict[str, Statement]:
    best, rate = 2 / (high + low), (kappa - 1) / (kappa + 1)
    return {
        "B1": statement(Eq(rho(1 / (high + low)), rate), full_rank),
        "B2": statement(Eq(rho(d / trace(A)), rate), full_rank),
        "B3": statement(Eq(rho(best), (sqrt(kappa) - 1) / (sqrt(kappa) + 1)), full_rank),
        "B4": statement(best > 1 / high, full_rank),
    }


def _batches() -> dict[str, Statement]:
    x, target, p = family("x", n, d), family("y", n), family("p", n)
    loss = function_family(r"\ell", n, d, lambda i, w: (x[i].T * w - target[i]) ** 2)
    total = Sum(grad(loss[i])(v), (i, 1, n))

    def expected(I: Term) -> Term:
        return E(Sum(grad(loss[I[j]])(v), (j, 1, k)) / k)

    chosen = random_index("J", b)
    inside = indicator(And((chosen - 1) * k < i, i <= chosen * k))
    batch_mean = Sum(inside * grad(loss[i])(v), (i, 1, n)) / Sum(inside, (i, 1, n))
    positive = [for_all((i, 1, n), p[i] > 0), Eq(Sum(p[i], (i, 1, n)), 1)]
    return {
        "C1": statement(Eq(expected(random_indices("I", k, n)), total)),
        "C2": statement(Eq(expected(random_indices("I", k, n - 1)), total / n), n >= 2),
        "C3": statement(Eq(expected(random_indices("I", k, n, p)), total / n), positive),
        "C4": statement(Eq(E(batch_mean), total / n), [(b - 1) * k < n, n <= b * k]),
    }


def _jensen() -> dict[str, Statement]:
    f, x, alpha = function("f", d), family("x", N, d), family("alpha", N)
    left, right = f(Sum(alpha[i] * x[i], (i, 1, N))), Sum(alpha[i] * f(x[i]), (i, 1, N))
    total, nonnegative = Sum(alpha[i], (i, 1, N)), for_all((i, 1, N), alpha[i] >= 0)
    distinct = [for_all((i, 1, N), alpha[i] > 0), exists((i, 1, N), Ne(x[i], x[1]))]
    return {
        "D1": statement(left <= right, [convex(f), Eq(total, 1)]),
        "D2": statement(left <= right, [convex(f), nonnegative, 0 < total, total <= 1]),
        "D3": statement(left < right, [convex(f), Eq(total, 1), *distinct]),
        "D4": statement(left <= right, [quasiconvex(f), nonnegative, Eq(total, 1)]),
    }


def _minima() -> dict[str, Statement]:
    f, Q = function("f", d), matrix("Q", d, d)
    stationary = [differentiable(f), Eq(grad(f)(w_star), 0)]
    rise = Rational(101, 100) * m / 2 * norm(v - w_star) ** 2
    form = function("q", d, lambda w: (w - w_star).T * Q * (w - w_star) / 2)
    minors = [
        for_all((i, 1, d), Q[i, i] >= 0),
        for_all([(i, 1, d), (j, 1, d)], Q[i, i] * Q[j, j] - Q[i, j] * Q[j, i] >= 0),
    ]
    curved = [twice_differentiable(f), positive_definite(hessian(f)(w_star))]
    return {
        "E1": statement(f(v) > f(w_star), [convex(f), *stationary, Ne(v, w_star)]),
        "E2": statement(f(v) >= f(w_star) + rise, [strongly_convex(f, m), *stationary]),
        "E3": statement(minimiser(w_star, form), [symmetric(Q), *minors]),
        "E4": statement(minimiser(w_star, f), [*stationary, *curved]),
    }


def _loss_gap() -> dict[str, Statement]:
    L, H = function("L", d, lambda w: norm(X * w - y) ** 2), named("H", 2 * A)
    steps = sequence("eta")

    def descent(step: Term) -> Term:
        return sequence("w", d, step=lambda w_t: w_t - step * grad(L)(w_t))

    def formula(w: Term, step: Term, H: Term) -> Term:
        start = w[0] - w_hat
        gap = start.T * (identity(d) - step * H) ** (2 * t) * H * start / 2
        return Eq(L(w[t]) - L(w_hat), gap)

    varying = sequence("w", d, step=lambda w_t, s: w_t - steps[s] * grad(L)(w_t))
    w, given = descent(1 / lambda_max(H)), [full_rank, normal]
    bound = 0.99 * (1 - 1 / kappa) ** (2 * t) * (L(w[0]) - L(w_hat))
    return {
        "F1": statement(formula(descent(eta), eta, A), given),
        "F2": statement(formula(varying, Sum(steps[j], (j, 0, t - 1)) / t, H), [*given, t >= 1]),
        "F3": statement(L(w[t]) - L(w_hat) <= bound, [*given, t >= 1]),
        "F4": statement(op_norm(identity(d) - H / high) < 1, full_rank),
    }


PLANTED: dict[str, Statement] = (
    _descent() | _step_sizes() | _batches() | _jensen() | _minima() | _loss_gap()
)
