"""Close in value need not be close in input, unless the function is strongly convex."""

from theorems.convexity.setting import W, d, f, m, s
from verify import (
    Proof,
    function,
    minimiser,
    norm,
    real,
    strongly_convex,
    theorem,
    unique_minimiser,
    vector,
)

epsilon, R, x, x_star = real("epsilon"), real("R"), vector("x", d), vector("x^*", d)
flat = function("f", 1, lambda z: epsilon * z**2 / (2 * R**2))


@theorem(
    "With strong convexity, close in value is close in input",
    source="Edinburgh ML, Optimization 3, (12)",
    given=[strongly_convex(f, m), minimiser(x_star, f), W.contains(x), f(x) - f(x_star) <= epsilon],
    claim=norm(x - x_star) ** 2 <= 2 * epsilon / m,
)
def approximate_solution(proof: Proof) -> None:
    gap, bowl = f(x) - f(x_star), m / 2 * norm(x - x_star) ** 2
    with proof.fix(s, given=[0 < s, s <= 1]):
        mix, definition = s * x + (1 - s) * x_star, proof.fact(strongly_convex(f, m))
        (
            proof.chain(f(x_star))
            .le(f(mix), by=minimiser(x_star, f))
            .le(f(x_star) + s * (gap - (1 - s) * bowl), by=definition.at(w=x, v=x_star, s=s))
        )
        proof.have(gap >= (1 - s) * bowl)
    chords = proof.last
    proof.have(gap >= 0, by=chords.at(s=1))
    with proof.assume(gap < bowl):
        proof.have(gap >= bowl, by=chords.at(s=(1 - gap / bowl) / 2))


@theorem(
    "A point can be close in value and as far as one likes from the minimiser",
    source="Edinburgh ML, Optimization 3, (12)",
    kind="example",
    given=[epsilon > 0, R > 0],
    claim=[unique_minimiser(0, flat), flat(R) - flat(0) < epsilon],
)
def approximate_solution_far(proof: Proof) -> None:
    proof.have(unique_minimiser(0, flat))
    proof.chain(flat(R) - flat(0)).eq(epsilon / 2).lt(epsilon)
