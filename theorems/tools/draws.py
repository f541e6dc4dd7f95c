"""The expectation of something that depends on one random index."""

from verify import (
    E,
    Eq,
    P,
    Proof,
    Sum,
    determined_by,
    dimension,
    family,
    for_all,
    indicator,
    integer,
    natural,
    random_family,
    random_index,
    random_indices,
    theorem,
)
from verify.foundations import independent_product

n, d, i = dimension("n"), dimension("d"), integer("i")
h, J = family("h", n, d), random_index("J", among=n)
k, m = dimension("k"), natural("m")
Z, I = random_family("Z", n), random_indices("I", k, among=n)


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


@theorem(
    "A new draw averages over what the earlier ones have fixed",
    given=[m < k, for_all((i, 1, n), determined_by(Z[i], I, m))],
    claim=Eq(E(Z[I[m + 1]]), Sum(E(Z[i]), (i, 1, n)) / n),
)
def fresh_draw(proof: Proof) -> None:
    is_drawn = Eq(I[m + 1], i)
    (
        proof.chain(E(Z[I[m + 1]]))
        .eq(E(Sum(indicator(is_drawn) * Z[i], (i, 1, n))))
        .eq(Sum(E(indicator(is_drawn) * Z[i]), (i, 1, n)))
        .eq(Sum(P(is_drawn) * E(Z[i]), (i, 1, n)), by=independent_product.at(m=m))
        .eq(Sum(E(Z[i]), (i, 1, n)) / n)
    )
