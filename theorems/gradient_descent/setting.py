"""Gradient descent with a constant step, on the loss ½‖y − Xw‖²."""

from theorems.least_squares.setting import L, X, d
from verify import grad, identity, named, natural, op_norm, real, sequence

t, eta = natural("t"), real("eta")
w = sequence("w", d, step=lambda w_t: w_t - eta * grad(L)(w_t))
M = identity(d) - eta * X.T * X
rho = named("rho", op_norm(M))
