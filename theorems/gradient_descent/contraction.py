"""ρ = max{|1 − ηλmin|, |1 − ηλmax|}, since the eigenvalues of I − ηXᵀX are the 1 − ηλᵢ."""

from theorems.gradient_descent.setting import M, eta, rho
from theorems.least_squares.setting import A, d, lam_max, lam_min
from theorems.tools.eigenvalues import eigenvalue_below_norm
from verify import Eq, Max, Proof, Sum, basis, integer, matrix, named, norm, theorem, vector
from verify.foundations import operator_norm_attained, spectral_theorem

Q, lam, v, i = matrix("Q", d, d), vector(r"\lambda", d), vector("v", d), integer("i")


@theorem(
    "The contraction factor",
    source="ETH IML, Lecture 4, Section 1.1",
    claim=Eq(rho, Max(abs(1 - eta * lam_min), abs(1 - eta * lam_max))),
)
def contraction_factor(proof: Proof) -> None:
    r = named("r", Max(abs(1 - eta * lam_min), abs(1 - eta * lam_max)))
    proof.obtain([Q, lam], by=spectral_theorem.at(A=A))
    q = Q * basis(d, i)
    with proof.fix(i, given=[1 <= i, i <= d]):
        proof.have([Eq(M * q, (1 - eta * lam[i]) * q), Eq(q.T * q, 1)])
        proof.have(
            abs(1 - eta * lam[i]) <= rho, by=eigenvalue_below_norm.at(v=q, mu=1 - eta * lam[i])
        )
    proof.have(r <= rho, by=[proof.last.at(i=1), proof.last.at(i=d)])
    proof.obtain(v, by=operator_norm_attained.at(M=M))
    (
        proof.chain(rho**2)
        .eq(norm(M * v) ** 2)
        .eq(Sum((1 - eta * lam[i]) ** 2 * (q.T * v) ** 2, (i, 1, d)))
        .le(Sum(r**2 * (q.T * v) ** 2, (i, 1, d)))
        .eq(r**2 * norm(v) ** 2)
        .eq(r**2)
    )
