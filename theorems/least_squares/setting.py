"""Least squares with the loss L(w) = ½‖y − Xw‖², and A = XᵀX."""

from verify import Eq, dimension, function, lambda_max, lambda_min, matrix, named, norm, vector

n, d = dimension("n"), dimension("d")
X, y, w_hat = matrix("X", n, d), vector("y", n), vector(r"\hat w", d)
L = function("L", d, lambda w: norm(y - X * w) ** 2 / 2)
squared_error = function("L", d, lambda w: norm(X * w - y) ** 2)
"""The loss without the ½."""

A = X.T * X
lam_min, lam_max = named(r"\lambda_{\min}", lambda_min(A)), named(r"\lambda_{\max}", lambda_max(A))
kappa = named("kappa", lam_max / lam_min)
normal_equations_hold = Eq(X.T * X * w_hat, X.T * y)
