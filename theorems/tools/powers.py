"""Powers of matrices and of numbers below 1."""

from verify import (
    Eq,
    Proof,
    Sum,
    Term,
    dimension,
    identity,
    integer,
    matrix,
    natural,
    norm,
    real,
    tends_to,
    theorem,
)
from verify.foundations import archimedean

d, k, t, T = dimension("d"), integer("k"), natural("t"), natural("T")
M, N = matrix("M", d, d), matrix("N", d, d)
r, c, epsilon = real("r"), real("c"), real("epsilon")


@theorem(
    "What commutes with a matrix commutes with its powers",
    given=Eq(M * N, N * M),
    claim=Eq(M**t * N, N * M**t),
)
def power_commutes(proof: Proof) -> None:
    with proof.induction(t) as hypothesis:
        proof.chain(M ** (t + 1) * N).eq(M * N * M**t, by=hypothesis).eq(N * M ** (t + 1))


@theorem(
    "Powers of a number below 1 tend to 0",
    given=[0 <= r, r < 1],
    claim=[0 <= r**t, r**t * (1 + t * (1 - r)) <= 1, tends_to(c * r**t, 0, t)],
)
def geometric_decay(proof: Proof) -> None:
    with proof.induction(t, [0 <= r**t, r**t * (1 + t * (1 - r)) <= 1]):
        proof.have(0 <= r ** (t + 1))
        proof.chain(r ** (t + 1) * (1 + (t + 1) * (1 - r))).le(r**t * (1 + t * (1 - r))).le(1)
    with proof.fix(epsilon, given=epsilon > 0):
        proof.obtain(T, by=archimedean.at(c=abs(c) / (epsilon * (1 - r))))
        with proof.fix(t, given=t >= T):
            proof.have(abs(c) < epsilon * (1 + t * (1 - r)))
            proof.chain(norm(c * r**t)).eq(abs(c) * r**t).lt(epsilon)


@theorem(
    "The geometric sum",
    claim=Eq((identity(d) - M) * Sum(M**k, (k, 0, t - 1)), identity(d) - M**t),
)
def geometric_sum(proof: Proof) -> None:
    with proof.induction(t) as hypothesis:
        (
            proof.chain((identity(d) - M) * Sum(M**k, (k, 0, t)))
            .eq(identity(d) - M**t + (identity(d) - M) * M**t, by=hypothesis)
            .eq(identity(d) - M ** (t + 1))
        )


@theorem(
    "Powers of a number below 1 fall faster than 1/t²",
    given=[0 <= r, r < 1],
    claim=r**t * (t + 1) * (t + 2) * (1 - r) ** 2 <= 2,
)
def geometric_decay_beats_squares(proof: Proof) -> None:
    def growth(t: Term) -> Term:
        return 1 + t * (1 - r) + t * (t + 1) / 2 * (1 - r) ** 2

    with proof.induction(t, r**t * growth(t) <= 1):
        proof.have(r * growth(t + 1) <= growth(t))
        proof.chain(r ** (t + 1) * growth(t + 1)).le(r**t * growth(t)).le(1)
    proof.have((t + 1) * (t + 2) * (1 - r) ** 2 <= 2 * growth(t))
    proof.chain(r**t * (t + 1) * (t + 2) * (1 - r) ** 2).le(2 * r**t * growth(t)).le(2)
