"""The eigenvalues of XᵀX, and how they bound a matrix's stretch."""

from verify import (
    Eq,
    Implies,
    Proof,
    basis,
    dimension,
    invertible,
    lambda_max,
    lambda_min,
    matrix,
    norm,
    op_norm,
    real,
    theorem,
    vector,
)
from verify.foundations import operator_norm_bound, spectral_theorem

n, d = dimension("n"), dimension("d")
X, M, Q = matrix("X", n, d), matrix("M", d, d), matrix("Q", d, d)
v, lam, mu = vector("v", d), vector(r"\lambda", d), real("mu")
A = X.T * X


@theorem(
    "No eigenvalue exceeds the operator norm",
    given=[Eq(M * v, mu * v), Eq(norm(v), 1)],
    claim=abs(mu) <= op_norm(M),
)
def eigenvalue_below_norm(proof: Proof) -> None:
    proof.chain(abs(mu)).eq(norm(mu * v)).eq(norm(M * v)).le(op_norm(M), by=operator_norm_bound)


@theorem(
    "The eigenvalues of XᵀX are nonnegative, and positive at full rank",
    claim=[
        0 <= lambda_min(A),
        lambda_min(A) <= lambda_max(A),
        Implies(invertible(A), lambda_min(A) > 0),
    ],
)
def gram_eigenvalues(proof: Proof) -> None:
    proof.obtain([Q, lam], by=spectral_theorem.at(A=A))
    q = Q * basis(d, 1)
    proof.have([Eq(A * q, lambda_min(A) * q), Eq(q.T * q, 1)])
    proof.have(lam[1] <= lambda_max(A))
    proof.chain(lambda_min(A)).eq(q.T * A * q).eq(norm(X * q) ** 2).ge(0)
    with proof.assume(invertible(A)):
        proof.chain(1).eq(q.T * A.inv() * A * q).eq(lambda_min(A) * (q.T * A.inv() * q))
        proof.have(lambda_min(A) > 0)
