"""The level sets of least squares lie between two balls, whose radii are as √κ to 1."""

from theorems.least_squares.setting import A, L, d, lam_max, lam_min, normal_equations_hold, w_hat
from theorems.tools.eigenvalues import rayleigh_bounds
from verify import Eq, Ne, Proof, Term, between, exists, norm, theorem, vector

w, u = vector("w", d), vector("u", d)
gap = L(w) - L(w_hat)


def is_attained(eigenvalue: Term) -> Term:
    return exists(w, [Ne(w, w_hat), Eq(gap, eigenvalue * norm(w - w_hat) ** 2 / 2)])


@theorem(
    "The shape of the level sets",
    source="ETH IML, Lecture 4, Section 1.2",
    given=normal_equations_hold,
    claim=[
        lam_min * norm(w - w_hat) ** 2 / 2 <= gap,
        gap <= lam_max * norm(w - w_hat) ** 2 / 2,
        is_attained(lam_min),
        is_attained(lam_max),
    ],
)
def level_sets(proof: Proof) -> None:
    proof.have(Eq(gap, (w - w_hat).T * A * (w - w_hat) / 2))
    bounds = rayleigh_bounds.at(M=A, v=w - w_hat)
    proof.have(
        between(lam_min * norm(w - w_hat) ** 2 / 2, gap, lam_max * norm(w - w_hat) ** 2 / 2),
        by=bounds,
    )
    for eigenvalue, axis in [(lam_min, u), (lam_max, vector("v", d))]:
        proof.obtain(axis, [Eq(norm(axis), 1), Eq(A * axis, eigenvalue * axis)], by=bounds)
        proof.have(is_attained(eigenvalue), witness=w_hat + axis)
