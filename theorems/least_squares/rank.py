"""Three ways to say that least squares has one solution."""

from theorems.least_squares.setting import A, X, d, lam_min
from theorems.tools.eigenvalues import gram_eigenvalues, rayleigh_bounds
from verify import Eq, Equivalent, Proof, full_column_rank, invertible, norm, theorem, vector
from verify.foundations import full_rank_invertible

v = vector("v", d)


@theorem(
    "Full rank is a positive least eigenvalue",
    source="ETH IML, Lecture 4, Section 1.1",
    claim=[Equivalent(invertible(A), lam_min > 0), Equivalent(lam_min > 0, full_column_rank(X))],
)
def full_rank_eigenvalue(proof: Proof) -> None:
    with proof.assume(invertible(A)):
        proof.have(lam_min > 0, by=gram_eigenvalues)
    with proof.assume(lam_min > 0):
        with proof.fix(v, given=Eq(X * v, 0)):
            proof.chain(lam_min * norm(v) ** 2).le(v.T * A * v, by=rayleigh_bounds).eq(0)
            proof.have(Eq(v, 0))
        proof.have(full_column_rank(X))
    with proof.assume(full_column_rank(X)):
        with proof.fix(v, given=Eq(A * v, 0)):
            proof.have(Eq(X * v, 0))
            proof.have(Eq(v, 0), by=full_column_rank(X))
        proof.have(invertible(A), by=full_rank_invertible)
