"""The best constant step is η_opt = 2/(λmax + λmin), and it gives ρ = (κ − 1)/(κ + 1)."""

from theorems.gradient_descent.contraction import contraction_factor
from theorems.gradient_descent.setting import eta
from theorems.least_squares.setting import A, X, d, kappa, lam_max, lam_min
from theorems.tools.eigenvalues import gram_eigenvalues
from verify import (
    Eq,
    Max,
    Ne,
    Proof,
    function,
    identity,
    invertible,
    named,
    op_norm,
    theorem,
    unique_minimiser,
)

rho = function("rho", 1, lambda eta: op_norm(identity(d) - eta * X.T * X))
eta_opt = named(r"\eta_{\mathrm{opt}}", 2 / (lam_max + lam_min))
rho_min = (lam_max - lam_min) / (lam_max + lam_min)


@theorem(
    "The least contraction factor",
    source="ETH IML, Lecture 4, Section 1.2",
    given=invertible(A),
    claim=[Eq(rho(eta_opt), rho_min), Eq(rho(eta_opt), (kappa - 1) / (kappa + 1))],
)
def optimal_contraction(proof: Proof) -> None:
    proof.have([0 < lam_min, lam_min <= lam_max], by=gram_eigenvalues)
    (
        proof.chain(rho(eta_opt))
        .eq(Max(abs(1 - eta_opt * lam_min), abs(1 - eta_opt * lam_max)), by=contraction_factor)
        .eq(rho_min)
    )
    proof.have(Eq(rho_min, (kappa - 1) / (kappa + 1)))


@theorem(
    "The optimal step size",
    source="ETH IML, Lecture 4, Section 1.2",
    given=invertible(A),
    claim=unique_minimiser(eta_opt, rho),
)
def optimal_step_size(proof: Proof) -> None:
    proof.have([0 < lam_min, lam_min <= lam_max], by=gram_eigenvalues)
    with proof.fix(eta, given=Ne(eta, eta_opt)):
        (
            proof.chain(rho(eta))
            .eq(Max(abs(1 - eta * lam_min), abs(1 - eta * lam_max)), by=contraction_factor)
            .gt(rho_min)
            .eq(rho(eta_opt), by=optimal_contraction)
        )
