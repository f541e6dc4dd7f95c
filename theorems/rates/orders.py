"""The order q and the rate μ of a sequence a: the limit of aₜ₊₁/aₜ^q is μ."""

from verify import Eq, Proof, natural, norm, real, tends_to, theorem
from verify.foundations import archimedean

c, r, epsilon, t, T = real("c"), real("r"), real("epsilon"), natural("t"), natural("T")
SOURCE = "Edinburgh ML, Optimization 3, (14)"
sublinear = (c / (t + 2) ** 2) / (c / (t + 1) ** 2)
"""This ratio starts from c/1², since c/0² is not defined."""
linear = (c * r ** (t + 1)) / (c * r**t)
quadratic = (c * r ** (2 ** (t + 1))) / (c * r ** (2**t)) ** 2


@theorem(
    "The orders of a sublinear, a linear and a quadratic rate",
    source=SOURCE,
    given=[c > 0, 0 < r, r < 1],
    claim=[
        abs(sublinear - 1) <= 2 / (t + 2),
        Eq(linear, r),
        Eq(quadratic, 1 / c),
        tends_to(sublinear, 1, t),
        tends_to(linear, r, t),
        tends_to(quadratic, 1 / c, t),
    ],
)
def convergence_orders(proof: Proof) -> None:
    with proof.fix(t):
        proof.have([abs(sublinear - 1) <= 2 / (t + 2), Eq(linear, r), Eq(quadratic, 1 / c)])
    with proof.fix(epsilon, given=epsilon > 0):
        proof.obtain(T, by=archimedean.at(c=2 / epsilon))
        with proof.fix(t, given=t >= T):
            proof.chain(abs(sublinear - 1)).le(2 / (t + 2)).lt(epsilon)
            proof.have(norm(sublinear - 1) < epsilon)
    proof.have([tends_to(linear, r, t), tends_to(quadratic, 1 / c, t)])
