"""Expectations over random indices, and of products."""

from verify import (
    E,
    Eq,
    Ne,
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
    random_variable,
    real,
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


U, V, tau = random_variable("U"), random_variable("V"), real("tau")


@theorem("Cauchy–Schwarz for expectations", claim=E(U * V) ** 2 <= E(U**2) * E(V**2))
def expectation_cauchy_schwarz(proof: Proof) -> None:
    proof.have([E(U**2) >= 0, E(V**2) >= 0])
    quadratic = proof.have(for_all(tau, E((U - tau * V) ** 2) >= 0))
    with proof.assume(E(V**2) > 0):
        proof.have(E(U * V) ** 2 <= E(U**2) * E(V**2), by=quadratic.at(tau=E(U * V) / E(V**2)))
    with proof.assume(Eq(E(V**2), 0) & Ne(E(U * V), 0)):
        proof.have(Eq(E(U * V), 0), by=quadratic.at(tau=(E(U**2) + 1) / E(U * V)))
