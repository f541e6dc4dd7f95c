"""Fermat's condition for a minimum."""

from verify import (
    Eq,
    Proof,
    differentiable,
    dimension,
    function,
    grad,
    holds_near,
    minimiser,
    norm,
    open_set,
    real,
    region,
    theorem,
    vector,
)
from verify.foundations import slope_bound

d, s, delta = dimension("d"), real("s"), real("delta")
W, w_star = region("W", d), vector("w^*", d)
f = function("f", W)


@theorem(
    "The gradient vanishes at a minimiser",
    given=[open_set(W), differentiable(f), minimiser(w_star, f)],
    claim=Eq(grad(f)(w_star), 0),
)
def minimiser_is_stationary(proof: Proof) -> None:
    g = grad(f)(w_star)
    phi = function("phi", 1, lambda s: -f(w_star - s * g))
    proof.obtain(delta, by=proof.have(holds_near(s, 0, W.contains(w_star - s * g))))
    with proof.fix(s, given=[0 < s, s < delta]):
        proof.have(W.contains(w_star - s * g))
        proof.have(phi(s) <= phi(0))
    proof.chain(norm(g) ** 2).eq(grad(phi)(0)).le(0, by=slope_bound.at(c=0, delta=delta))
