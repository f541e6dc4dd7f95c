"""How many steps take each kind of bound below ε."""

from collections.abc import Mapping

from theorems.tools.growth import larger_base_wins, power_as_exp
from verify import (
    Implies,
    Not,
    Proof,
    Term,
    big_o,
    erratum,
    exp,
    log,
    named,
    natural,
    real,
    sqrt,
    theorem,
)
from verify.foundations import exp_add

c, r, epsilon, t = real("c"), real("r"), real("epsilon"), natural("t")
C, T, U = real("C"), natural("T"), natural("U")
SOURCE = "Edinburgh ML, Optimization 3, potential results"
in_range = [0 < r, r < 1, 0 < epsilon, epsilon < c]
steps = named("K", (log(c) - log(epsilon)) / -log(r))


@theorem(
    "A linear rate needs O(log 1/ε) steps",
    source=SOURCE,
    given=[*in_range, t > steps],
    claim=c * r**t < epsilon,
)
def iteration_counts_linear(proof: Proof) -> None:
    proof.have(log(r) < 0)
    (
        proof.chain(c * r**t)
        .eq(exp(log(c)) * exp(t * log(r)), by=power_as_exp)
        .eq(exp(log(c) + t * log(r)), by=exp_add)
        .lt(exp(log(epsilon)))
        .eq(epsilon)
    )


@theorem(
    "The steps that sublinear, linear and quadratic rates need",
    source=SOURCE,
    given=in_range,
    claim=[
        Implies(t > sqrt(c / epsilon), c / t**2 < epsilon),
        Implies(t > steps, c * r**t < epsilon),
        Implies(t > log(steps) / log(2), c * r ** (2**t) < epsilon),
    ],
)
def iteration_counts(proof: Proof) -> None:
    proof.have([log(r) < 0, log(epsilon) < log(c), log(2) > 0])
    proof.have(Implies(t > sqrt(c / epsilon), c / t**2 < epsilon))
    proof.have(Implies(t > steps, c * r**t < epsilon), by=iteration_counts_linear)
    with proof.assume(t > log(steps) / log(2)):
        proof.chain(2**t).eq(exp(t * log(2)), by=power_as_exp).gt(exp(log(steps))).eq(steps)
        proof.have(c * r ** (2**t) < epsilon, by=iteration_counts_linear.at(t=2**t))


def outgrows(proof: Proof, found: Mapping[Term, Term], exponent: Term) -> None:
    """No C has cr^e ≤ C·2^(−e) from some t on, where e is an exponent that is at least t."""
    scale, base = found[c], found[r]
    term, bound = scale * base**exponent, 1 / 2**exponent
    with proof.assume(big_o(term, bound, t)) as bounded:
        beyond = proof.obtain([C, T], by=bounded)
        ahead = proof.obtain(U, by=larger_base_wins.at(r=base, b=0.5, t=0, C=C / scale))
        late = exponent.subs(t, T + U)
        proof.have(late >= U, by=larger_base_wins.at(r=2, b=1, t=T + U))
        proof.have(scale * base**late <= C / 2**late, by=beyond.at(t=T + U))
        proof.have(scale * base**late > C / 2**late, by=ahead.at(t=late))
        proof.have(Not(big_o(term, bound, t)))


@erratum(
    "A linear rate is O(2⁻ᵗ)",
    source=SOURCE,
    given=[c > 0, 0 < r, r < 1],
    claim=big_o(c * r**t, 1 / 2**t, t),
    repair=iteration_counts,
)
def linear_rate_as_printed(proof: Proof, found: Mapping[Term, Term]) -> None:
    """This holds for r ≤ ½ only, and is O(rᵗ) in general. The count of steps beside it is right."""
    outgrows(proof, found, t)


@erratum(
    "A quadratic rate, with the base 2",
    source=SOURCE,
    given=[c > 0, 0 < r, r < 1],
    claim=big_o(c * r ** (2**t), 1 / 2 ** (2**t), t),
    repair=iteration_counts,
)
def linear_rate_as_printed_quadratic(proof: Proof, found: Mapping[Term, Term]) -> None:
    """This too holds for r ≤ ½ only. A larger r costs just a constant number of steps."""
    outgrows(proof, found, 2**t)
