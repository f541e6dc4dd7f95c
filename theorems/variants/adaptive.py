"""A step for each coordinate, η/√(δ + γ), where δ is the square of its last change."""

from theorems.tools.norms import weighted_squares_positive
from verify import (
    Implies,
    Ne,
    Proof,
    Sum,
    basis,
    differentiable,
    dimension,
    function,
    grad,
    inner,
    integer,
    named,
    real,
    sqrt,
    theorem,
    vector,
)

d, i = dimension("d"), integer("i")
eta, gamma, delta, larger = real("eta"), real("gamma"), real("delta"), real("delta'")
L, w, v = function("L", d), vector("w", d), vector("v", d)
step = function("s", 1, lambda delta: eta / sqrt(delta + gamma))
g = grad(L)(w)
steps = Sum(step((w[i] - v[i]) ** 2) * basis(d, i), (i, 1, d))
update = named("Delta", -Sum(step((w[i] - v[i]) ** 2) * g[i] * basis(d, i), (i, 1, d)))


@theorem(
    "The adaptive step is bounded, falls with δ, and descends",
    source="ETH IML, Lecture 4, Section 2.2",
    given=[eta > 0, gamma > 0, differentiable(L)],
    claim=[
        Implies((0 <= delta) & (delta < larger), step(larger) < step(delta)),
        Implies(0 <= delta, step(delta) <= eta / sqrt(gamma)),
        Implies(Ne(g, 0), inner(g, update) < 0),
    ],
)
def adaptive_step(proof: Proof) -> None:
    """Here w is the iterate and v the one before it."""
    proof.have(Implies((0 <= delta) & (delta < larger), step(larger) < step(delta)))
    proof.have(Implies(0 <= delta, step(delta) <= eta / sqrt(gamma)))
    with proof.assume(Ne(g, 0)):
        (
            proof.chain(inner(g, update))
            .eq(-Sum(steps[i] * g[i] ** 2, (i, 1, d)))
            .lt(0, by=weighted_squares_positive.at(c=steps, v=g))
        )
