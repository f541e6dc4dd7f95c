"""What a stationary point can be, short of strong convexity."""

from verify import (
    Eq,
    Ne,
    Proof,
    basis,
    between,
    convex,
    for_all,
    function,
    grad,
    minimiser,
    real,
    theorem,
    vector,
)

x, z, s = vector("x", 2), real("z"), real("s")
trough = function("f", 2, lambda x: x[1] ** 2)
saddle = function("f", 2, lambda x: x[1] ** 2 - x[2] ** 2)
wells = function("f", 1, lambda z: 3 * z**4 - 4 * z**3 - 12 * z**2)
e1, e2 = basis(2, 1), basis(2, 2)


@theorem(
    "A convex function can have many minimisers",
    source="ETH IML, Lecture 4, Section 4.3",
    kind="example",
    claim=[convex(trough), minimiser(s * e2, trough)],
)
def convex_minimum_not_unique(proof: Proof) -> None:
    proof.have(convex(trough))
    with proof.fix(x):
        proof.chain(trough(x)).ge(0).eq(trough(s * e2))


@theorem(
    "Without convexity, a stationary point can be a saddle",
    source="ETH IML, Lecture 4, Section 5.1",
    kind="example",
    given=Ne(s, 0),
    claim=[Eq(grad(saddle)(0), 0), saddle(s * e1) > saddle(0), saddle(s * e2) < saddle(0)],
)
def convex_minimum_not_unique_saddle(proof: Proof) -> None:
    proof.have(Eq(grad(saddle)(0), 0))
    proof.chain(saddle(s * e1)).eq(s**2).gt(saddle(0))
    proof.chain(saddle(s * e2)).eq(-(s**2)).lt(saddle(0))


@theorem(
    "Without convexity, a local minimum need not be global",
    source="ETH IML, Lecture 4, Section 5.1",
    kind="example",
    claim=[
        Eq(grad(wells)(-1), 0),
        for_all(z, wells(z) >= wells(-1), where=between(-2, z, 0)),
        wells(2) < wells(-1),
    ],
)
def convex_minimum_not_unique_local(proof: Proof) -> None:
    proof.chain(wells(2)).eq(-32).lt(-5).eq(wells(-1))
    with proof.fix(z, given=between(-2, z, 0)):
        proof.chain(wells(z)).eq(wells(-1) + (z + 1) ** 2 * (3 * z**2 - 10 * z + 5)).ge(wells(-1))
