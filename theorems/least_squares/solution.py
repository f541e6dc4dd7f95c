"""The gradient of least squares, and the normal equations XᵀXw = Xᵀy."""

from theorems.least_squares.setting import A, L, X, d, squared_error, y
from theorems.tools.calculus import minimiser_is_stationary
from verify import (
    Eq,
    Equivalent,
    Implies,
    Proof,
    grad,
    hessian,
    invertible,
    minimiser,
    norm,
    theorem,
    vector,
)

w, v = vector("w", d), vector("v", d)


@theorem(
    "The gradient and the Hessian of least squares",
    source="Edinburgh ML, Optimization 3, (16) and (17)",
    claim=[
        Eq(grad(squared_error)(w), 2 * (X.T * X * w - X.T * y)),
        Eq(hessian(squared_error)(w), 2 * X.T * X),
    ],
)
def least_squares_gradient(proof: Proof) -> None:
    (
        proof.chain(grad(squared_error)(w))
        .eq((w.T * X.T * X * w - 2 * y.T * X * w + y.T * y).diff(w))
        .eq(2 * (X.T * X * w - X.T * y))
    )
    proof.have(Eq(hessian(squared_error)(w), 2 * X.T * X))


@theorem(
    "The normal equations",
    source="ETH IML, Lecture 4, Section 1.1; Edinburgh ML, Optimization 3, (15)",
    claim=[
        Equivalent(minimiser(w, L), Eq(A * w, X.T * y)),
        Implies(invertible(A), Equivalent(Eq(A * w, X.T * y), Eq(w, A.inv() * X.T * y))),
    ],
)
def normal_equations(proof: Proof) -> None:
    with proof.assume(minimiser(w, L)):
        proof.have(Eq(grad(L)(w), 0), by=minimiser_is_stationary.at(f=L, w_star=w))
    with proof.assume(Eq(A * w, X.T * y)), proof.fix(v):
        proof.chain(L(v)).eq(L(w) + norm(X * (v - w)) ** 2 / 2).ge(L(w))
    with proof.assume(invertible(A)):
        proof.have(Equivalent(Eq(A * w, X.T * y), Eq(w, A.inv() * X.T * y)))
