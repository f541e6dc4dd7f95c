"""Gradient descent on least squares shrinks the error by ρ = ‖I − ηXᵀX‖ at every step."""

from theorems.gradient_descent.setting import M, eta, rho, t, w
from theorems.least_squares.setting import L, X, normal_equations_hold, w_hat, y
from verify import Eq, Proof, grad, norm, theorem
from verify.foundations import operator_norm_bound


@theorem(
    "Each step multiplies the error",
    source="ETH IML, Lecture 4, Section 1.1",
    given=normal_equations_hold,
    claim=Eq(w[t + 1] - w_hat, M * (w[t] - w_hat)),
)
def gd_error_recurrence(proof: Proof) -> None:
    (
        proof.chain(w[t + 1] - w_hat)
        .eq(w[t] - eta * grad(L)(w[t]) - w_hat)
        .eq(w[t] - eta * (X.T * X * w[t] - X.T * y) - w_hat)
        .eq(M * (w[t] - w_hat), by=normal_equations_hold)
    )


@theorem(
    "Error bound for gradient descent",
    source="ETH IML, Lecture 4, Section 1.1",
    given=normal_equations_hold,
    claim=norm(w[t] - w_hat) <= rho**t * norm(w[0] - w_hat),
)
def gd_error_bound(proof: Proof) -> None:
    with proof.induction(t) as hypothesis:
        (
            proof.chain(norm(w[t + 1] - w_hat))
            .eq(norm(M * (w[t] - w_hat)), by=gd_error_recurrence)
            .le(rho * norm(w[t] - w_hat), by=operator_norm_bound)
            .le(rho ** (t + 1) * norm(w[0] - w_hat), by=hypothesis)
        )
