"""Inequalities between inner products and norms."""

from verify import (
    Eq,
    Ne,
    Proof,
    Sum,
    between,
    convex,
    dimension,
    entrywise,
    for_all,
    function,
    inner,
    integer,
    norm,
    norm_1,
    ones,
    real,
    sqrt,
    theorem,
    vector,
)

d, i = dimension("d"), integer("i")
a, b = real("a"), real("b")
u, v, c = vector("u", d), vector("v", d), vector("c", d)


@theorem("The Cauchy–Schwarz inequality", claim=inner(u, v) <= norm(u) * norm(v))
def cauchy_schwarz(proof: Proof) -> None:
    product, tau = inner(u, v), real("tau")
    with proof.fix(tau):
        proof.chain(2 * tau * product).eq(
            norm(u) ** 2 + tau**2 * norm(v) ** 2 - norm(u - tau * v) ** 2
        ).le(norm(u) ** 2 + tau**2 * norm(v) ** 2)
    quadratic = proof.last
    with proof.assume(norm(v) ** 2 > 0):
        proof.have(
            product**2 <= norm(u) ** 2 * norm(v) ** 2, by=quadratic.at(tau=product / norm(v) ** 2)
        )
    with proof.assume(Eq(norm(v) ** 2, 0) & (product > 0)):
        proof.have(product <= 0, by=quadratic.at(tau=(norm(u) ** 2 + 1) / product))


@theorem(
    "The triangle inequality", claim=norm(a * u + b * v) <= abs(a) * norm(u) + abs(b) * norm(v)
)
def triangle_inequality(proof: Proof) -> None:
    proof.have(
        abs(inner(u, v)) <= norm(u) * norm(v), by=[cauchy_schwarz, cauchy_schwarz.at(u=u, v=-v)]
    )
    proof.have(a * b * inner(u, v) <= abs(a) * abs(b) * norm(u) * norm(v))
    (
        proof.chain(norm(a * u + b * v) ** 2)
        .eq(a**2 * norm(u) ** 2 + 2 * a * b * inner(u, v) + b**2 * norm(v) ** 2)
        .le((abs(a) * norm(u) + abs(b) * norm(v)) ** 2)
    )
    proof.have(norm(a * u + b * v) <= abs(a) * norm(u) + abs(b) * norm(v))


@theorem("The norm is convex", claim=convex(function("N", d, lambda x: norm(x))))
def norm_convex(proof: Proof) -> None:
    with proof.fix([u, v]), proof.fix(a, given=between(0, a, 1)):
        proof.have(
            norm(a * u + (1 - a) * v) <= a * norm(u) + (1 - a) * norm(v),
            by=triangle_inequality.at(u=u, v=v, a=a, b=1 - a),
        )


@theorem("The 1-norm is at most √d times the 2-norm", claim=norm_1(v) <= sqrt(d) * norm(v))
def one_norm_bound(proof: Proof) -> None:
    sizes = entrywise(abs, v)
    proof.chain(norm(sizes) ** 2).eq(Sum(abs(v[i]) ** 2, (i, 1, d))).eq(
        Sum(v[i] ** 2, (i, 1, d))
    ).eq(norm(v) ** 2)
    proof.chain(norm_1(v)).eq(inner(ones(d), sizes)).le(
        norm(ones(d)) * norm(sizes), by=cauchy_schwarz
    ).eq(sqrt(d) * norm(v))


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
