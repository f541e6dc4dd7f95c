"""Newton's method solves least squares in one step."""

from theorems.least_squares.setting import A, L, X, d, normal_equations_hold, w_hat, y
from verify import Eq, Proof, grad, hessian, invertible, theorem, vector

w = vector("w", d)


@theorem(
    "One Newton step lands on the solution",
    source="ETH IML, Lecture 4, Section 2.3",
    given=[invertible(A), normal_equations_hold],
    claim=Eq(w - hessian(L)(w).inv() * grad(L)(w), w_hat),
)
def newton_one_step(proof: Proof) -> None:
    (
        proof.chain(w - hessian(L)(w).inv() * grad(L)(w))
        .eq(w - A.inv() * (A * w - X.T * y))
        .eq(w - A.inv() * A * (w - w_hat))
        .eq(w_hat)
    )
