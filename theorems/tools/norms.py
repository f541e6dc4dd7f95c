"""Inequalities between inner products and norms."""

from verify import (
    Eq,
    Ne,
    Proof,
    Sum,
    basis,
    between,
    convex,
    dimension,
    for_all,
    frobenius_norm,
    function,
    inner,
    integer,
    matrix,
    named,
    norm,
    norm_1,
    ones,
    real,
    sqrt,
    theorem,
    vector,
)

d, k, i = dimension("d"), dimension("k"), integer("i")
a, b = real("a"), real("b")
u, v, c = vector("u", d), vector("v", d), vector("c", d)
# Matrices with the Frobenius norm, of which vectors are the case k = 1.
U, V, size = matrix("u", d, k), matrix("v", d, k), frobenius_norm


@theorem(
    "The Cauchy–Schwarz inequality, squared", claim=inner(U, V) ** 2 <= size(U) ** 2 * size(V) ** 2
)
def cauchy_schwarz_squared(proof: Proof) -> None:
    product, tau = inner(U, V), real("tau")
    with proof.fix(tau):
        proof.chain(2 * tau * product).eq(
            size(U) ** 2 + tau**2 * size(V) ** 2 - size(U - tau * V) ** 2
        ).le(size(U) ** 2 + tau**2 * size(V) ** 2)
    quadratic = proof.last
    with proof.assume(size(V) ** 2 > 0):
        proof.have(
            product**2 <= size(U) ** 2 * size(V) ** 2, by=quadratic.at(tau=product / size(V) ** 2)
        )
    with proof.assume(Eq(size(V) ** 2, 0) & Ne(product, 0)):
        proof.have(Eq(product, 0), by=quadratic.at(tau=(size(U) ** 2 + 1) / product))


@theorem("The Cauchy–Schwarz inequality", claim=inner(U, V) <= size(U) * size(V))
def cauchy_schwarz(proof: Proof) -> None:
    proof.have(inner(U, V) ** 2 <= size(U) ** 2 * size(V) ** 2, by=cauchy_schwarz_squared)


@theorem(
    "The triangle inequality", claim=size(a * U + b * V) <= abs(a) * size(U) + abs(b) * size(V)
)
def triangle_inequality(proof: Proof) -> None:
    proof.have(abs(inner(U, V)) <= size(U) * size(V), by=cauchy_schwarz_squared)
    proof.have(a * b * inner(U, V) <= abs(a) * abs(b) * size(U) * size(V))
    (
        proof.chain(size(a * U + b * V) ** 2)
        .eq(a**2 * size(U) ** 2 + 2 * a * b * inner(U, V) + b**2 * size(V) ** 2)
        .le((abs(a) * size(U) + abs(b) * size(V)) ** 2)
    )
    proof.have(size(a * U + b * V) <= abs(a) * size(U) + abs(b) * size(V))


@theorem("The norm is convex", claim=convex(function("N", d, lambda x: norm(x))))
def norm_convex(proof: Proof) -> None:
    with proof.fix([u, v]), proof.fix(a, given=between(0, a, 1)):
        proof.have(
            norm(a * u + (1 - a) * v) <= a * norm(u) + (1 - a) * norm(v),
            by=triangle_inequality.at(u=u, v=v, a=a, b=1 - a),
        )


@theorem("The 1-norm is at most √d times the 2-norm", claim=norm_1(v) <= sqrt(d) * norm(v))
def one_norm_bound(proof: Proof) -> None:
    sizes = named("|v|", Sum(abs(v[i]) * basis(d, i), (i, 1, d)))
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


@theorem("The 2-norm is at most the 1-norm", claim=norm(v) <= norm_1(v))
def two_norm_below_one_norm(proof: Proof) -> None:
    total, j = Sum(abs(v[i]), (i, 1, d)), integer("j")
    with proof.fix(j, given=between(1, j, d)):
        proof.have(abs(v[j]) <= total)
        proof.have(v[j] ** 2 <= abs(v[j]) * total)
    proof.chain(norm(v) ** 2).eq(Sum(v[j] ** 2, (j, 1, d))).le(Sum(abs(v[j]) * total, (j, 1, d)))
    proof.have(total >= 0)
