"""Jensen's inequality: a convex function of a mean is at most the mean of its values."""

from theorems.convexity.setting import W, d, f
from verify import (
    E,
    Eq,
    Proof,
    Sum,
    Term,
    convex,
    dimension,
    exists,
    explicit_sequence,
    family,
    for_all,
    inner,
    integer,
    named,
    natural,
    open_set,
    random_variable,
    real,
    theorem,
    vector,
)
from verify.foundations import subgradient_exists

N, k, i = dimension("N"), natural("k"), integer("i")
alpha, x = family("alpha", N), family("x", N, d)
p, g, z = vector("p", d), vector("g", d), random_variable("x", d)
s = explicit_sequence("s", lambda k: Sum(alpha[i], (i, 1, k)))
a1, a2, a3 = (real(f"alpha_{j}") for j in (1, 2, 3))
x1, x2, x3 = (vector(f"x_{j}", d) for j in (1, 2, 3))


@theorem(
    "Jensen's inequality for three points",
    source="Edinburgh ML, Optimization 3, (1)",
    given=[
        convex(f),
        *map(W.contains, (x1, x2, x3)),
        a1 >= 0,
        a2 >= 0,
        a3 >= 0,
        Eq(a1 + a2 + a3, 1),
    ],
    claim=f(a1 * x1 + a2 * x2 + a3 * x3) <= a1 * f(x1) + a2 * f(x2) + a3 * f(x3),
)
def jensen_three_points(proof: Proof) -> None:
    mean, bound = a1 * x1 + a2 * x2 + a3 * x3, a1 * f(x1) + a2 * f(x2) + a3 * f(x3)
    with proof.assume(Eq(a1 + a2, 0)):
        proof.have([Eq(a1, 0), Eq(a2, 0), Eq(a3, 1), Eq(mean, x3)])
        proof.have([W.contains(mean), f(mean) <= bound])
    with proof.assume(a1 + a2 > 0):
        lam, both = named("lambda", a1 / (a1 + a2)), a1 + a2
        p = named("p", lam * x1 + (1 - lam) * x2)
        proof.have(f(p) <= lam * f(x1) + (1 - lam) * f(x2), by=convex(f))
        proof.have(Eq(mean, both * p + (1 - both) * x3))
        proof.have(f(both * p + (1 - both) * x3) <= both * f(p) + (1 - both) * f(x3), by=convex(f))
        proof.have([W.contains(mean), f(mean) <= bound])


def has_mean(k: Term | int) -> Term:
    """Some p in W is the weighted mean of the first k points, and the inequality holds there."""
    is_mean = Eq(s[k] * p, Sum(alpha[i] * x[i], (i, 1, k)))
    return exists(p, [W.contains(p), is_mean, s[k] * f(p) <= Sum(alpha[i] * f(x[i]), (i, 1, k))])


@theorem(
    "Jensen's inequality for N points",
    source="Edinburgh ML, Optimization 3, (2)",
    given=[
        convex(f),
        for_all((i, 1, N), W.contains(x[i])),
        for_all((i, 1, N), alpha[i] >= 0),
        Eq(Sum(alpha[i], (i, 1, N)), 1),
    ],
    claim=f(Sum(alpha[i] * x[i], (i, 1, N))) <= Sum(alpha[i] * f(x[i]), (i, 1, N)),
)
def jensen_finite(proof: Proof) -> None:
    proof.have(has_mean(0), witness=x[1])
    with proof.induction(k, has_mean(k), given=k <= N) as hypothesis:
        proof.obtain(p, by=hypothesis)
        proof.have([s[k] >= 0, alpha[k + 1] >= 0])
        with proof.assume(Eq(s[k + 1], 0)):
            proof.have(Eq(alpha[k + 1], 0))
            proof.have(has_mean(k + 1), witness=p)
        with proof.assume(s[k + 1] > 0):
            lam = named("lambda", s[k] / s[k + 1])
            mix = lam * p + (1 - lam) * x[k + 1]
            proof.have(f(mix) <= lam * f(p) + (1 - lam) * f(x[k + 1]), by=convex(f))
            proof.have(has_mean(k + 1), witness=mix)
    proof.obtain(p, by=proof.last.at(k=N))
    proof.chain(f(Sum(alpha[i] * x[i], (i, 1, N)))).eq(f(p)).le(Sum(alpha[i] * f(x[i]), (i, 1, N)))


@theorem(
    "Jensen's inequality",
    source="Edinburgh ML, Optimization 3, (3)",
    given=[convex(f), open_set(W), W.contains(z), W.contains(E(z))],
    claim=f(E(z)) <= E(f(z)),
)
def jensen(proof: Proof) -> None:
    proof.obtain(g, by=subgradient_exists.at(w=E(z)))
    proof.chain(f(E(z))).eq(E(f(E(z)) + inner(g, z - E(z)))).le(E(f(z)))
