"""Matrices that share their eigenvectors, as the functions of one symmetric matrix do."""

from theorems.tools.eigenvalues import rayleigh_bounds
from verify import (
    Eq,
    Ne,
    Proof,
    Sum,
    basis,
    between,
    dimension,
    exists,
    for_all,
    integer,
    invertible,
    lambda_max,
    lambda_min,
    matrix,
    natural,
    norm,
    orthogonal,
    real,
    symmetric,
    theorem,
    vector,
)

d, i, t, c = dimension("d"), integer("i"), natural("t"), real("c")
M, Q, u, v = matrix("M", d, d), matrix("Q", d, d), vector("u", d), vector("v", d)
mu = vector("mu", d)
q, span = Q * basis(d, i), (i, 1, d)


@theorem(
    "An eigenvector of a matrix is one of its inverse",
    given=[invertible(M), Eq(M * v, c * v), Eq(v.T * v, 1)],
    claim=[Ne(c, 0), Eq(M.inv() * v, v / c)],
)
def eigenvector_of_inverse(proof: Proof) -> None:
    proof.chain(v).eq(M.inv() * M * v).eq(c * M.inv() * v)
    proof.chain(1).eq(v.T * v).eq(c * (v.T * M.inv() * v))
    proof.have(Ne(c, 0))
    proof.chain(v / c).eq(c / c * M.inv() * v).eq(M.inv() * v)


@theorem(
    "An eigenvector of a matrix is one of its powers",
    given=Eq(M * v, c * v),
    claim=Eq(M**t * v, c**t * v),
)
def eigenvector_of_power(proof: Proof) -> None:
    with proof.induction(t) as hypothesis:
        proof.chain(M ** (t + 1) * v).eq(c**t * M * v, by=hypothesis).eq(c ** (t + 1) * v)


@theorem(
    "An orthonormal basis of eigenvectors shows the extreme eigenvalues",
    given=[orthogonal(Q), for_all(span, Eq(M * q, mu[i] * q))],
    claim=[
        symmetric(M),
        for_all(span, between(lambda_min(M), mu[i], lambda_max(M))),
        exists(span, Eq(mu[i], lambda_min(M))),
        exists(span, Eq(mu[i], lambda_max(M))),
    ],
)
def extremes_of_eigenbasis(proof: Proof) -> None:
    spectral = Sum(mu[i] * q * q.T, span)
    proof.chain(M).eq(Sum(M * q * q.T, span)).eq(spectral)
    proof.have(Eq(M.T, spectral))
    proof.have(symmetric(M))
    with proof.fix(i, given=between(1, i, d)):
        proof.have([Eq(q.T * q, 1), Eq(q.T * M * q, mu[i])])
        proof.have(between(lambda_min(M), mu[i], lambda_max(M)), by=rayleigh_bounds.at(M=M, v=q))
    for top, extreme in ((u, lambda_min(M)), (v, lambda_max(M))):
        is_top = [Eq(norm(top), 1), Eq(M * top, extreme * top)]
        proof.obtain(top, is_top, by=rayleigh_bounds.at(M=M, v=0))
        attained = exists(span, Eq(mu[i], extreme))
        with proof.assume(~attained):
            with proof.fix(i, given=between(1, i, d)):
                with proof.assume(Eq(mu[i], extreme)):
                    proof.have(attained, witness=i)
                proof.chain(mu[i] * (top.T * q)).eq(top.T * M * q).eq(extreme * (top.T * q))
                proof.have(Eq((top.T * q) ** 2, 0))
            proof.chain(top.T * top).eq(Sum((top.T * q) ** 2, span)).eq(0)
        proof.have(attained)
