"""With momentum α, each step is a sum of all gradients so far, with weights α^age."""

from verify import (
    Eq,
    Implies,
    Proof,
    Sum,
    Term,
    differentiable,
    dimension,
    erratum,
    for_all,
    function,
    grad,
    integer,
    natural,
    real,
    sequence,
    theorem,
)

d, t, s = dimension("d"), natural("t"), integer("s")
alpha, beta, eta = real("alpha"), real("beta"), real("eta")
L, w = function("L", d), sequence("w", d)
g = grad(L)


def past(t: Term) -> Term:
    return Sum(alpha ** (t - s) * g(w[s]), (s, 0, t))


@theorem(
    "Momentum, unrolled",
    source="ETH IML, Lecture 4, Section 2.1",
    given=[
        differentiable(L),
        Eq(w[1], w[0] - eta * g(w[0])),
        for_all(t, Eq(w[t + 2], w[t + 1] + alpha * (w[t + 1] - w[t]) - eta * g(w[t + 1]))),
    ],
    claim=[
        Eq(w[t + 1] - w[t], -eta * past(t)),
        Implies(Eq(alpha, 0), Eq(w[t + 1], w[t] - eta * g(w[t]))),
        Implies((0 <= alpha) & (alpha < 1), alpha ** (t + 1) <= alpha**t),
    ],
)
def momentum_unrolled(proof: Proof) -> None:
    """The first step has no momentum, as when w₋₁ = w₀."""
    with proof.induction(t, Eq(w[t + 1] - w[t], -eta * past(t))) as hypothesis:
        proof.have(Eq(alpha * past(t), Sum(alpha ** (t + 1 - s) * g(w[s]), (s, 0, t))))
        (
            proof.chain(w[t + 2] - w[t + 1])
            .eq(alpha * (w[t + 1] - w[t]) - eta * g(w[t + 1]))
            .eq(-eta * (alpha * past(t) + g(w[t + 1])), by=hypothesis)
            .eq(-eta * past(t + 1))
        )
    with proof.assume(Eq(alpha, 0)):
        with proof.induction(t, Eq(w[t + 1], w[t] - eta * g(w[t]))):
            proof.have(Eq(w[t + 2], w[t + 1] - eta * g(w[t + 1])))
        proof.have(Eq(w[t + 1], w[t] - eta * g(w[t])))


@erratum(
    "The weight of an old gradient falls, with α = βη",
    source="ETH IML, Lecture 4, Section 2.1",
    given=[eta > 0, 0 <= beta, beta < 1, Eq(alpha, beta * eta)],
    claim=alpha ** (t + 1) <= alpha**t,
    repair=momentum_unrolled,
)
def momentum_decay_as_printed() -> None:
    """It falls if βη < 1, which is left unsaid and holds for the usual steps η ≤ 1."""
