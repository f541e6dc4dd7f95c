"""Expectations over random indices, and of products."""

from verify import (
    E,
    Eq,
    Ne,
    P,
    Proof,
    Sum,
    Var,
    between,
    determined_by,
    dimension,
    family,
    for_all,
    function,
    iid,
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


Y, j = random_family("Y", n), integer("j")


@theorem(
    "The first two moments of a sum of i.i.d. numbers",
    given=iid(Y, n),
    claim=[
        Eq(E(Sum(Y[i], (i, 1, n))), n * E(Y[1])),
        Eq(E(Sum(Y[i], (i, 1, n)) ** 2), n * E(Y[1] ** 2) + n * (n - 1) * E(Y[1]) ** 2),
    ],
)
def iid_moments(proof: Proof) -> None:
    itself, square = function("g", 1, lambda y: y), function("q", 1, lambda y: y**2)
    copies, mean = proof.fact(iid(Y, n)), E(Y[1])
    with proof.fix(i, given=between(1, i, n)):
        alike = [copies.at(i=i, h=itself), copies.at(i=i, h=square)]
        proof.have([Eq(E(Y[i]), mean), Eq(E(Y[i] ** 2), E(Y[1] ** 2))], by=alike)
    moments, excess = proof.last, indicator(Eq(i, j)) * Var(Y[1])
    with proof.fix([i, j], given=[between(1, i, n), between(1, j, n)]):
        with proof.assume(Ne(i, j)):
            apart = copies.at(i=i, j=j, g=itself, h=itself)
            proof.have(Eq(E(Y[i] * Y[j]), mean**2), by=[apart, moments.at(i=i), moments.at(i=j)])
        with proof.assume(Eq(i, j)):
            proof.have(Eq(Y[i], Y[j]))
            proof.chain(E(Y[i] * Y[j])).eq(E(Y[i] ** 2)).eq(E(Y[1] ** 2), by=moments)
        proof.have(Eq(E(Y[i] * Y[j]), mean**2 + excess))
    proof.have(Eq(Sum(E(Y[i]), (i, 1, n)), n * mean))
    (
        proof.chain(E(Sum(Y[i], (i, 1, n)) ** 2))
        .eq(Sum(E(Y[i] * Y[j]), (j, 1, n), (i, 1, n)))
        .eq(Sum(mean**2 + excess, (j, 1, n), (i, 1, n)))
        .eq(Sum(n * mean**2 + Var(Y[1]), (i, 1, n)))
    )
