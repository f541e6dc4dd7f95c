"""Inequalities between inner products and norms."""

from verify import (
    Eq,
    Ne,
    Proof,
    Sum,
    between,
    dimension,
    for_all,
    inner,
    integer,
    norm,
    theorem,
    vector,
)

d, i = dimension("d"), integer("i")
u, v, c = vector("u", d), vector("v", d), vector("c", d)


@theorem("The Cauchy–Schwarz inequality", claim=inner(u, v) <= norm(u) * norm(v))
def cauchy_schwarz(proof: Proof) -> None:
    with proof.assume(Eq(v, 0)):
        proof.have(inner(u, v) <= norm(u) * norm(v))
    with proof.assume(Ne(v, 0)):
        proof.have(norm(v) > 0)
        proof.have(norm(norm(v) ** 2 * u - inner(u, v) * v) ** 2 >= 0)
        proof.have(inner(u, v) ** 2 <= norm(u) ** 2 * norm(v) ** 2)
        proof.have(inner(u, v) <= norm(u) * norm(v))


@theorem(
    "A diagonal matrix with positive entries is positive definite",
    given=[for_all((i, 1, d), c[i] > 0), Ne(v, 0)],
    claim=Sum(c[i] * v[i] ** 2, (i, 1, d)) > 0,
)
def weighted_squares_positive(proof: Proof) -> None:
    total, j = Sum(c[i] * v[i] ** 2, (i, 1, d)), integer("j")
    with proof.assume(total <= 0):
        with proof.fix(j, given=between(1, j, d)):
            proof.have(c[j] * v[j] ** 2 <= total)
            proof.have(Eq(v[j], 0))
        proof.have(Eq(v, 0))
