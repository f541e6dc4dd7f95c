"""A stationary point of a convex function is a global minimum: if strongly convex, the only one."""

from theorems.convexity.first_order import first_order_condition
from theorems.convexity.setting import W, f, m, v, w_star
from verify import (
    Eq,
    Ne,
    Proof,
    convex,
    differentiable,
    grad,
    inner,
    minimiser,
    norm,
    open_set,
    strongly_convex,
    theorem,
    unique_minimiser,
)

stationary = [open_set(W), differentiable(f), W.contains(w_star), Eq(grad(f)(w_star), 0)]


@theorem(
    "Stationary points of convex functions are global minima",
    source="ETH IML, Lecture 4, Theorem 5.14",
    given=[convex(f), *stationary],
    claim=minimiser(w_star, f),
)
def stationary_is_global_minimum(proof: Proof) -> None:
    with proof.fix(v, given=W.contains(v)):
        (
            proof.chain(f(v))
            .ge(f(w_star) + inner(grad(f)(w_star), v - w_star), by=first_order_condition)
            .eq(f(w_star))
        )


@theorem(
    "Uniqueness of the global minimum",
    source="ETH IML, Lecture 4, Theorem 5.16",
    given=[strongly_convex(f, m), *stationary],
    claim=unique_minimiser(w_star, f),
)
def unique_global_minimum(proof: Proof) -> None:
    proof.have(convex(f), by=strongly_convex(f, m))
    with proof.fix(v, given=[W.contains(v), Ne(v, w_star)]):
        definition = proof.fact(strongly_convex(f, m)).at(w=v, v=w_star, s=0.5)
        proof.have(W.contains((v + w_star) / 2), by=definition)
        (
            proof.chain(f(w_star))
            .le(f((v + w_star) / 2), by=stationary_is_global_minimum)
            .le((f(v) + f(w_star)) / 2 - m / 8 * norm(v - w_star) ** 2, by=definition)
            .lt((f(v) + f(w_star)) / 2)
        )
        proof.have(f(v) > f(w_star))
