"""A convex function lies above its tangents."""

from theorems.convexity.setting import W, above_tangents, f, s, v, w
from verify import (
    Proof,
    between,
    convex,
    convex_set,
    differentiable,
    function,
    grad,
    inner,
    named,
    open_set,
    theorem,
)
from verify.foundations import slope_bound

phi = function("phi", 1, lambda s: f(s * v + (1 - s) * w))


@theorem(
    "The first-order condition for convexity",
    source="ETH IML, Lecture 4, Section 4.1",
    given=[convex(f), open_set(W), differentiable(f), W.contains(w), W.contains(v)],
    claim=f(v) >= f(w) + inner(grad(f)(w), v - w),
)
def first_order_condition(proof: Proof) -> None:
    with proof.fix(s, given=[0 < s, s < 1]):
        (
            proof.chain(phi(s))
            .le(s * f(v) + (1 - s) * f(w), by=convex(f))
            .eq(phi(0) + (f(v) - f(w)) * s)
        )
    (
        proof.chain(inner(grad(f)(w), v - w))
        .eq(grad(phi)(0))
        .le(f(v) - f(w), by=slope_bound.at(c=f(v) - f(w), delta=1))
    )


@theorem(
    "A function that lies above its tangents is convex",
    source="ETH IML, Lecture 4, Section 4.1",
    given=[convex_set(W), open_set(W), differentiable(f), above_tangents(f)],
    claim=convex(f),
)
def first_order_sufficient(proof: Proof) -> None:
    p = named("p", s * w + (1 - s) * v)
    with (
        proof.fix(w, given=W.contains(w)),
        proof.fix(v, given=W.contains(v)),
        proof.fix(s, given=between(0, s, 1)),
    ):
        proof.have(W.contains(p))
        for point in (w, v):
            tangent = f(p) + inner(grad(f)(p), point - p)
            proof.have(f(point) >= tangent, by=proof.fact(above_tangents(f)).at(w=p, v=point))
        proof.have(f(p) <= s * f(w) + (1 - s) * f(v))
