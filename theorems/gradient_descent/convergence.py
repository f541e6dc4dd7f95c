"""With full rank and 0 < η < 2/λmax, gradient descent converges linearly to the minimiser."""

from theorems.gradient_descent.contraction import contraction_factor
from theorems.gradient_descent.error import gd_error_bound
from theorems.gradient_descent.setting import eta, rho, t, w
from theorems.least_squares.setting import A, L, X, d, lam_max, normal_equations_hold, w_hat
from theorems.tools.eigenvalues import gram_eigenvalues
from theorems.tools.powers import geometric_decay
from verify import (
    Proof,
    erratum,
    invertible,
    minimiser,
    natural,
    norm,
    real,
    tends_to,
    theorem,
    vector,
)

v, epsilon, T = vector("v", d), real("epsilon"), natural("T")
first_error = norm(w[0] - w_hat)


@theorem(
    "Convergence of gradient descent for linear regression",
    source="ETH IML, Lecture 4, Theorem 5.7",
    given=[invertible(A), normal_equations_hold, 0 < eta, eta < 2 / lam_max],
    claim=[
        rho < 1,
        norm(w[t] - w_hat) <= rho**t * first_error,
        tends_to(w, w_hat),
        minimiser(w_hat, L),
    ],
)
def gd_converges(proof: Proof) -> None:
    proof.have(rho < 1, by=[contraction_factor, gram_eigenvalues])
    proof.have(norm(w[t] - w_hat) <= rho**t * first_error, by=gd_error_bound)
    decay = proof.have(tends_to(first_error * rho**t, 0, t), by=geometric_decay)
    with proof.fix(epsilon, given=epsilon > 0):
        proof.obtain(T, by=decay.at(epsilon=epsilon))
        with proof.fix(t, given=t >= T):
            proof.chain(norm(w[t] - w_hat)).le(norm(first_error * rho**t)).lt(epsilon)
    with proof.fix(v):
        proof.chain(L(v)).eq(L(w_hat) + norm(X * (v - w_hat)) ** 2 / 2).ge(L(w_hat))


@erratum(
    "Theorem 5.7 without η > 0",
    source="ETH IML, Lecture 4, Theorem 5.7",
    given=[invertible(A), eta < 2 / lam_max],
    claim=rho < 1,
    repair=gd_converges,
)
def gd_converges_as_printed() -> None:
    """That the step is positive is left unsaid. It is harmless: the table in Section 1.3 has it."""
