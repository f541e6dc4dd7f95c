"""With the step 1/λmax(H), the loss gap of ‖Xw − y‖² shrinks by (1 − 1/κ)² at every step."""

from theorems.gradient_descent.loss_gap import L, is_solution, w, w_star
from theorems.gradient_descent.setting import eta, t
from theorems.least_squares.setting import A, X, d, kappa, lam_max, lam_min
from theorems.tools.eigenvalues import gram_eigenvalues, top_eigenvalue_scales
from verify import (
    Eq,
    Proof,
    Sum,
    basis,
    erratum,
    integer,
    invertible,
    lambda_max,
    matrix,
    norm,
    theorem,
    vector,
)
from verify.foundations import spectral_theorem

Q, lam, v, i = matrix("Q", d, d), vector(r"\lambda", d), vector("v", d), integer("i")
shrinks = L(w[t]) - L(w_star) <= (1 - 1 / kappa) ** (2 * t) * (L(w[0]) - L(w_star))


@theorem(
    "One step of length 1/λₘₐₓ shrinks the residual",
    given=invertible(A),
    claim=norm(X * (v - A * v / lam_max)) ** 2 <= (1 - 1 / kappa) ** 2 * norm(X * v) ** 2,
)
def gd_linear_rate_step(proof: Proof) -> None:
    proof.have([0 < lam_min, lam_min <= lam_max], by=gram_eigenvalues)
    proof.obtain([Q, lam], by=spectral_theorem.at(A=A))
    weight = lam[i] * ((Q * basis(d, i)).T * v) ** 2
    (
        proof.chain(norm(X * (v - A * v / lam_max)) ** 2)
        .eq(Sum((1 - lam[i] / lam_max) ** 2 * weight, (i, 1, d)))
        .le(Sum((1 - 1 / kappa) ** 2 * weight, (i, 1, d)))
        .eq((1 - 1 / kappa) ** 2 * norm(X * v) ** 2)
    )


@theorem(
    "The linear rate of gradient descent on least squares",
    source="Edinburgh ML, Optimization 3, after (18)",
    given=[invertible(A), is_solution, Eq(eta, 1 / lambda_max(2 * A))],
    claim=shrinks,
)
def gd_linear_rate(proof: Proof) -> None:
    proof.have([0 < lam_min, lam_min <= lam_max], by=gram_eigenvalues)
    proof.have(Eq(lambda_max(2 * A), 2 * lam_max), by=top_eigenvalue_scales.at(M=A, c=2))
    proof.have(Eq(2 * eta, 1 / lam_max))
    with proof.induction(t) as hypothesis:
        error = w[t] - w_star
        proof.have(Eq(w[t + 1] - w_star, error - A * error / lam_max))
        (
            proof.chain(L(w[t + 1]) - L(w_star))
            .eq(norm(X * (w[t + 1] - w_star)) ** 2)
            .eq(norm(X * (error - A * error / lam_max)) ** 2)
            .le((1 - 1 / kappa) ** 2 * norm(X * error) ** 2, by=gd_linear_rate_step)
            .eq((1 - 1 / kappa) ** 2 * (L(w[t]) - L(w_star)))
            .le((1 - 1 / kappa) ** (2 * t + 2) * (L(w[0]) - L(w_star)), by=hypothesis)
        )


@erratum(
    "The linear rate, with the step 1/λₘₐₓ(XᵀX)",
    source="Edinburgh ML, Optimization 3, after (18)",
    given=[invertible(A), is_solution, Eq(eta, 1 / lambda_max(A))],
    claim=shrinks,
    repair=gd_linear_rate,
)
def gd_linear_rate_as_printed() -> None:
    """The factor of 2 that (18) lacks makes this step twice too long, so the iterates oscillate."""
