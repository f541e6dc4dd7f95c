"""The expectation of something that depends on one random index."""

from verify import (
    E,
    Eq,
    P,
    Proof,
    Sum,
    dimension,
    family,
    indicator,
    integer,
    random_index,
    theorem,
)

n, d, i = dimension("n"), dimension("d"), integer("i")
h, J = family("h", n, d), random_index("J", among=n)


@theorem(
    "The expectation over a uniform index is the mean",
    claim=Eq(E(h[J]), Sum(h[i], (i, 1, n)) / n),
)
def uniform_expectation(proof: Proof) -> None:
    (
        proof.chain(E(h[J]))
        .eq(E(Sum(indicator(Eq(J, i)) * h[i], (i, 1, n))))
        .eq(Sum(P(Eq(J, i)) * h[i], (i, 1, n)))
        .eq(Sum(h[i], (i, 1, n)) / n)
    )
