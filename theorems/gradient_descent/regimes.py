"""Small steps converge slowly, middling ones well, and large ones may diverge."""

from theorems.gradient_descent.contraction import contraction_factor
from theorems.gradient_descent.error import gd_error_recurrence
from theorems.gradient_descent.setting import M, eta, rho, t, w
from theorems.least_squares.setting import A, X, d, lam_max, lam_min, normal_equations_hold, w_hat
from theorems.tools.eigenvalues import gram_eigenvalues, rayleigh_bounds, top_eigenvalue_positive
from verify import Eq, Implies, Max, Ne, Proof, Term, exists, norm, theorem, vector

u = vector("u", d)


def is_steepest(u: Term) -> Term:
    return Eq(norm(u), 1) & Eq(A * u, lam_max * u)


@theorem(
    "The three regimes of the step size",
    source="ETH IML, Lecture 4, Section 1.3",
    given=Ne(X, 0),
    claim=[
        Implies((0 < eta) & (eta <= 1 / lam_max), Eq(rho, 1 - eta * lam_min)),
        Implies(
            (1 / lam_max < eta) & (eta < 2 / lam_max),
            Eq(rho, Max(1 - eta * lam_min, eta * lam_max - 1)),
        ),
        Implies(eta >= 2 / lam_max, rho >= 1),
    ],
)
def step_size_regimes(proof: Proof) -> None:
    proof.have([0 <= lam_min, lam_min <= lam_max], by=gram_eigenvalues)
    proof.have(lam_max > 0, by=top_eigenvalue_positive)
    proof.have(Eq(rho, Max(abs(1 - eta * lam_min), abs(1 - eta * lam_max))), by=contraction_factor)


@theorem(
    "With a step above 2/λₘₐₓ, descent diverges from some start",
    source="ETH IML, Lecture 4, Section 1.3",
    given=[Ne(X, 0), normal_equations_hold, eta > 2 / lam_max],
    claim=[
        exists(u, is_steepest(u)),
        eta * lam_max - 1 > 1,
        Implies(is_steepest(w[0] - w_hat), Eq(norm(w[t] - w_hat), (eta * lam_max - 1) ** t)),
    ],
)
def gd_can_diverge(proof: Proof) -> None:
    proof.have(exists(u, is_steepest(u)), by=rayleigh_bounds.at(M=A, v=w_hat))
    proof.have(eta * lam_max - 1 > 1, by=top_eigenvalue_positive)
    error = w[t] - w_hat
    with proof.assume(is_steepest(w[0] - w_hat)):
        grows = [Eq(A * error, lam_max * error), Eq(norm(error), (eta * lam_max - 1) ** t)]
        with proof.induction(t, grows):
            following = w[t + 1] - w_hat
            proof.chain(following).eq(M * error, by=gd_error_recurrence).eq(
                (1 - eta * lam_max) * error
            )
            proof.chain(A * following).eq((1 - eta * lam_max) * A * error).eq(lam_max * following)
            (
                proof.chain(norm(following))
                .eq(norm((1 - eta * lam_max) * error))
                .eq((eta * lam_max - 1) * norm(error))
                .eq((eta * lam_max - 1) ** (t + 1))
            )
        proof.have(Eq(norm(error), (eta * lam_max - 1) ** t))
