"""A twice differentiable function is convex just if its Hessian is positive semidefinite."""

from theorems.convexity.first_order import first_order_condition, first_order_sufficient
from theorems.convexity.setting import W, above_tangents, d, f, s, v, w
from verify import (
    Eq,
    Equivalent,
    Implies,
    Ne,
    Proof,
    Term,
    between,
    convex,
    convex_set,
    for_all,
    function,
    grad,
    hessian,
    holds_near,
    inner,
    named,
    norm,
    open_set,
    positive_definite,
    positive_semidefinite,
    real,
    strictly_convex,
    symmetric,
    theorem,
    twice_differentiable,
    vector,
)
from verify.foundations import hessian_symmetric, mean_value, slope_bound

h, delta, xi, zeta = vector("h", d), real("delta"), real("xi"), real("zeta")
smooth_on_open_set = [convex_set(W), open_set(W), twice_differentiable(f)]
curves_upward = for_all(w, positive_semidefinite(hessian(f)(w)), where=W.contains(w))


@theorem(
    "The Hessian of a convex function is positive semidefinite",
    source="ETH IML, Lecture 4, Section 4.1",
    given=[convex(f), open_set(W), twice_differentiable(f), W.contains(w)],
    claim=h.T * hessian(f)(w) * h >= 0,
)
def second_order_condition_necessary(proof: Proof) -> None:
    psi = function("psi", 1, lambda s: -inner(grad(f)(w + s * h), h))
    proof.obtain(delta, by=proof.have(holds_near(s, 0, W.contains(w + s * h))))
    with proof.fix(s, given=[0 < s, s < delta]):
        proof.have(W.contains(w + s * h))
        both_ways = [
            first_order_condition.at(w=w, v=w + s * h),
            first_order_condition.at(w=w + s * h, v=w),
        ]
        proof.have(s * psi(s) <= s * psi(0), by=both_ways)
        proof.have(psi(s) <= psi(0))
    proof.chain(-h.T * hessian(f)(w) * h).eq(grad(psi)(0)).le(
        0, by=slope_bound.at(c=0, delta=delta)
    )


phi = function("phi", 1, lambda s: f(s * v + (1 - s) * w))
psi = function("psi", 1, lambda s: inner(grad(f)(s * v + (1 - s) * w), v - w))


def between_the_slopes(proof: Proof) -> Term:
    """The mean value theorem on φ, then on its derivative ψ. Returns the second point."""
    proof.obtain(xi, by=mean_value.at(phi=phi, x=0, y=1))
    proof.obtain(zeta, by=mean_value.at(phi=psi, x=0, y=xi))
    return zeta * v + (1 - zeta) * w


@theorem(
    "With a positive semidefinite Hessian, a function lies above its tangents",
    source="ETH IML, Lecture 4, Section 4.1",
    given=[*smooth_on_open_set, curves_upward, W.contains(w), W.contains(v)],
    claim=f(v) >= f(w) + inner(grad(f)(w), v - w),
)
def second_order_condition_sufficient(proof: Proof) -> None:
    H = hessian(f)(between_the_slopes(proof))
    proof.chain(grad(psi)(zeta)).eq((v - w).T * H * (v - w)).ge(0, by=curves_upward)
    proof.chain(f(v) - f(w)).eq(grad(phi)(xi)).eq(psi(xi)).ge(psi(0))


@theorem(
    "The second-order condition for convexity",
    source="ETH IML, Lecture 4, Section 4.1",
    given=smooth_on_open_set,
    claim=Equivalent(convex(f), curves_upward),
)
def second_order_condition(proof: Proof) -> None:
    with proof.assume(convex(f)), proof.fix(w, given=W.contains(w)):
        proof.have(symmetric(hessian(f)(w)), by=hessian_symmetric)
        proof.have(for_all(h, h.T * hessian(f)(w) * h >= 0), by=second_order_condition_necessary)
        proof.have(positive_semidefinite(hessian(f)(w)))
    with proof.assume(curves_upward):
        proof.have(above_tangents(f), by=second_order_condition_sufficient)
        proof.have(convex(f), by=first_order_sufficient)


curves_strictly = for_all(w, positive_definite(hessian(f)(w)), where=W.contains(w))


@theorem(
    "With a positive definite Hessian, a function lies strictly above its tangents",
    given=[*smooth_on_open_set, curves_strictly, W.contains(w), W.contains(v), Ne(v, w)],
    claim=f(v) > f(w) + inner(grad(f)(w), v - w),
)
def positive_curvature_tangent(proof: Proof) -> None:
    point = between_the_slopes(proof)
    positive = proof.fact(curves_strictly).at(w=point, v=v - w)
    proof.chain(grad(psi)(zeta)).eq((v - w).T * hessian(f)(point) * (v - w)).gt(0, by=positive)
    proof.chain(f(v) - f(w)).eq(grad(phi)(xi)).eq(psi(xi)).gt(psi(0))


@theorem(
    "A function with a positive definite Hessian is strictly convex",
    given=[*smooth_on_open_set, curves_strictly],
    claim=strictly_convex(f),
)
def positive_curvature(proof: Proof) -> None:
    p, chord = named("p", s * w + (1 - s) * v), s * f(w) + (1 - s) * f(v)
    with proof.fix([w, v], [W.contains(w), W.contains(v)]), proof.fix(s, between(0, s, 1)):
        proof.have(W.contains(p))
        with proof.assume(Ne(w, v) & (0 < s) & (s < 1)):
            for end in (w, v):
                proof.have([norm(end - p) ** 2 > 0, Ne(end, p)])
                tangent = f(p) + inner(grad(f)(p), end - p)
                proof.have(f(end) > tangent, by=positive_curvature_tangent.at(w=p, v=end))
            proof.have(f(p) < chord)
        for case, point in [(Eq(w, v), v), (Eq(s, 0), v), (Eq(s, 1), w)]:
            with proof.assume(case):
                proof.have(Eq(f(p), f(point)))
                proof.have(f(p) <= chord)
        proof.have([f(p) <= chord, Implies(Ne(w, v) & (0 < s) & (s < 1), f(p) < chord)])
