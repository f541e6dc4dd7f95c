"""Least squares with the loss L(w) = ½‖y − Xw‖², and descent on it with a constant step."""

from verify import (
    Eq,
    dimension,
    function,
    grad,
    identity,
    lambda_max,
    lambda_min,
    matrix,
    named,
    natural,
    norm,
    op_norm,
    real,
    sequence,
    vector,
)

n, d, t = dimension("n"), dimension("d"), natural("t")
X, y, w_hat, eta = matrix("X", n, d), vector("y", n), vector(r"\hat w", d), real("eta")
L = function("L", d, lambda w: norm(y - X * w) ** 2 / 2)
w = sequence("w", d, step=lambda w_t: w_t - eta * grad(L)(w_t))

A = X.T * X
lam_min, lam_max = named(r"\lambda_{\min}", lambda_min(A)), named(r"\lambda_{\max}", lambda_max(A))
M = identity(d) - eta * X.T * X
rho = named("rho", op_norm(M))
normal_equations_hold = Eq(X.T * X * w_hat, X.T * y)
