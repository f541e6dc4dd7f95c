"""A convex function lies above its tangents."""

from theorems.convexity.setting import W, f, s, v, w
from verify import Proof, convex, differentiable, function, grad, inner, open_set, theorem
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
