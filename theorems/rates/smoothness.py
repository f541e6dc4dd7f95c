"""What smoothness and strong convexity say of a function's values and gradients."""

from theorems.convexity.first_order import first_order_condition
from theorems.convexity.strong import strong_convexity_first_order
from theorems.rates.setting import L, d, f, g, m, w_star
from theorems.tools.norms import cauchy_schwarz
from verify import (
    Eq,
    Proof,
    basis,
    convex,
    differentiable,
    for_all,
    function,
    grad,
    inner,
    named,
    norm,
    real,
    smooth,
    strongly_convex,
    theorem,
    vector,
)
from verify.foundations import mean_value

v, w, xi, tau = vector("v", d), vector("w", d), real("xi"), real("tau")
change = g(v) - g(w)


@theorem(
    "The descent lemma",
    given=smooth(f, L),
    claim=f(v) <= f(w) + inner(g(w), v - w) + L / 2 * norm(v - w) ** 2,
)
def descent_lemma(proof: Proof) -> None:
    h = v - w
    phi = function(
        "phi", 1, lambda s: f(w + s * h) - s * inner(g(w), h) - L / 2 * s**2 * norm(h) ** 2
    )
    proof.obtain(xi, by=mean_value.at(phi=phi, x=0, y=1))
    (
        proof.chain(inner(g(w + xi * h) - g(w), h))
        .le(norm(g(w + xi * h) - g(w)) * norm(h), by=cauchy_schwarz)
        .le(L * norm(xi * h) * norm(h), by=proof.fact(smooth(f, L)).at(w=w + xi * h, v=w))
        .eq(L * xi * norm(h) ** 2)
    )
    proof.chain(phi(1) - phi(0)).eq(grad(phi)(xi)).le(0)


@theorem(
    "A smooth convex function lies above its tangents by the change in its gradient",
    given=[convex(f), smooth(f, L), L > 0],
    claim=f(v) >= f(w) + inner(g(w), v - w) + norm(change) ** 2 / (2 * L),
)
def cocoercivity_tangent(proof: Proof) -> None:
    z = v - change / L
    (
        proof.chain(f(w) + inner(g(w), z - w))
        .le(f(z), by=first_order_condition)
        .le(f(v) + inner(g(v), z - v) + L / 2 * norm(z - v) ** 2, by=descent_lemma)
    )


@theorem(
    "The gradient of a smooth convex function is cocoercive",
    given=[convex(f), smooth(f, L), L > 0],
    claim=inner(change, v - w) >= norm(change) ** 2 / L,
)
def cocoercivity(proof: Proof) -> None:
    both_ways = [cocoercivity_tangent.at(v=v, w=w), cocoercivity_tangent.at(v=w, w=v)]
    proof.have(inner(change, v - w) >= norm(change) ** 2 / L, by=both_ways)


@theorem(
    "Cocoercivity, with strong convexity",
    given=[strongly_convex(f, m), smooth(f, L)],
    claim=[m <= L, (m + L) * inner(change, v - w) >= m * L * norm(v - w) ** 2 + norm(change) ** 2],
)
def cocoercivity_strong(proof: Proof) -> None:
    below = proof.have(
        for_all([w, v], f(v) >= f(w) + inner(g(w), v - w) + m / 2 * norm(v - w) ** 2),
        by=strong_convexity_first_order.at(f=f),
    )
    proof.have(m <= L, by=[below.at(w=0, v=basis(d, 1)), descent_lemma.at(w=0, v=basis(d, 1))])
    u = named("u", change - m * (v - w))
    with proof.fix(tau):
        for a, b, z in [(v, w, v - tau * u), (w, v, w + tau * u)]:
            (
                proof.chain(f(b) + inner(g(b), z - b) + m / 2 * norm(z - b) ** 2)
                .le(f(z), by=below)
                .le(f(a) + inner(g(a), z - a) + L / 2 * norm(z - a) ** 2, by=descent_lemma)
            )
        proof.have(inner(u, v - w) >= (2 * tau - (L - m) * tau**2) * norm(u) ** 2)
    steps = proof.last
    with proof.assume(m < L):
        proof.have((L - m) * inner(u, v - w) >= norm(u) ** 2, by=steps.at(tau=1 / (L - m)))
    with proof.assume(Eq(m, L) & (norm(u) ** 2 > 0)):
        proof.have(norm(u) ** 2 <= 0, by=steps.at(tau=(inner(u, v - w) / norm(u) ** 2 + 1) / 2))


@theorem(
    "The Polyak–Łojasiewicz inequality",
    given=[strongly_convex(f, m), differentiable(f)],
    claim=norm(g(w)) ** 2 >= 2 * m * (f(w) - f(w_star)),
)
def polyak_lojasiewicz(proof: Proof) -> None:
    """It holds for every w*, and says most for a minimiser."""
    h = w_star - w
    proof.have(
        f(w_star) >= f(w) + inner(g(w), h) + m / 2 * norm(h) ** 2,
        by=strong_convexity_first_order.at(f=f),
    )
    (
        proof.chain(2 * m * (f(w) - f(w_star)))
        .le(-2 * m * inner(g(w), h) - m**2 * norm(h) ** 2)
        .eq(norm(g(w)) ** 2 - norm(g(w) + m * h) ** 2)
        .le(norm(g(w)) ** 2)
    )


@theorem(
    "A function is no more strongly convex than it is smooth",
    given=[strongly_convex(f, m), smooth(f, L)],
    claim=m <= L,
)
def curvature_constants_ordered(proof: Proof) -> None:
    proof.have(m <= L, by=cocoercivity_strong.at(v=v, w=w))
