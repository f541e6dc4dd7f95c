"""The guarantee of SGD on convex losses with bounded gradients."""

from theorems.convexity.first_order import first_order_condition
from theorems.convexity.jensen import jensen_finite
from theorems.stochastic.setting import L, d, i, loss, n
from theorems.tools.draws import fresh_draw
from verify import (
    E,
    Eq,
    Ne,
    Proof,
    Sum,
    Term,
    convex,
    determined_by,
    differentiable,
    dimension,
    erratum,
    explicit_sequence,
    for_all,
    function,
    grad,
    inner,
    integer,
    minimiser,
    named,
    natural,
    norm,
    random_indices,
    random_sequence,
    real,
    region,
    sqrt,
    theorem,
    vector,
)

t, s, j = dimension("t"), natural("s"), integer("j")
eta, B = real("eta"), real("B")
v, start, w_star = vector("v", d), vector(r"w_{\mathrm{init}}", d), vector("w^*", d)
w, I = random_sequence("w", d), random_indices("I", t, among=n)
convex_losses = for_all((i, 1, n), convex(loss[i]) & differentiable(loss[i]))
sgd = [
    convex_losses,
    for_all([(i, 1, n), v], norm(grad(loss[i])(v)) <= B),
    eta > 0,
    Eq(w[0], start),
    for_all((j, 0, t - 1), Eq(w[j + 1], w[j] - eta * grad(loss[I[j + 1]])(w[j]))),
]
bound = norm(start - w_star) ** 2 / (2 * eta * t) + eta * B**2 / 2


def distance(s: Term) -> Term:
    return E(norm(w[s] - w_star) ** 2)


@theorem(
    "One step of SGD, on average",
    given=[*sgd, s < t],
    claim=distance(s + 1) <= distance(s) - 2 * eta * (E(L(w[s])) - L(w_star)) + eta**2 * B**2,
)
def sgd_guarantee_step(proof: Proof) -> None:
    m, drawn, error = natural("m"), loss[I[s + 1]], w[s] - w_star
    with proof.induction(m, determined_by(w[m], I, m), given=m <= t):
        proof.have(determined_by(w[m + 1], I, m + 1))
    proof.have(for_all((i, 1, n), determined_by(loss[i](w[s]) - loss[i](w_star), I, s)))
    g, excess = grad(drawn)(w[s]), drawn(w[s]) - drawn(w_star)
    proof.have(excess <= inner(g, error), by=first_order_condition.at(f=drawn, w=w[s], v=w_star))
    (
        proof.chain(norm(w[s + 1] - w_star) ** 2)
        .eq(norm(error - eta * g) ** 2)
        .eq(norm(error) ** 2 - 2 * eta * inner(g, error) + eta**2 * norm(g) ** 2)
        .le(norm(error) ** 2 - 2 * eta * excess + eta**2 * B**2)
    )
    proof.have(distance(s + 1) <= distance(s) - 2 * eta * E(excess) + eta**2 * B**2)
    proof.have(
        Eq(E(excess), 1 / n * Sum(E(loss[i](w[s]) - loss[i](w_star)), (i, 1, n))), by=fresh_draw
    )


def mean_of(first: int, last: Term) -> Term:
    return named(r"\bar w", 1 / t * Sum(w[j], (j, first, last)))


w_bar = mean_of(0, t - 1)


@theorem(
    "The guarantee of SGD",
    source="Edinburgh ML, Optimization 3, (20)",
    given=sgd,
    claim=E(L(w_bar)) - L(w_star) <= bound,
)
def sgd_guarantee(proof: Proof) -> None:
    """It holds for every w*, and so for a minimiser."""

    def invariant(steps: Term, last: Term) -> Term:
        regret = 2 * eta * Sum(E(L(w[j])) - L(w_star), (j, 0, last))
        return regret + distance(steps) <= norm(start - w_star) ** 2 + steps * eta**2 * B**2

    with proof.induction(s, invariant(s, s - 1), given=s <= t):
        proof.have(invariant(s + 1, s), by=sgd_guarantee_step)
    proof.have(invariant(t, t - 1), by=proof.last.at(s=t))
    proof.have([distance(t) >= 0, convex(L)])
    uniformly = jensen_finite.at(
        f=L,
        N=t,
        alpha=explicit_sequence("a", lambda j: 1 / t),
        x=explicit_sequence("x", lambda j: w[j - 1]),
    )
    proof.have(L(w_bar) <= 1 / t * Sum(L(w[j]), (j, 0, t - 1)), by=uniformly)
    proof.chain(E(L(w_bar))).le(1 / t * Sum(E(L(w[j])), (j, 0, t - 1))).le(L(w_star) + bound)


@erratum(
    "The guarantee of SGD, for the mean of w₁ … wₜ",
    source="Edinburgh ML, Optimization 3, (20)",
    given=[*sgd, minimiser(w_star, L)],
    claim=E(L(mean_of(1, t))) - L(w_star) <= bound,
    repair=sgd_guarantee,
)
def sgd_guarantee_as_printed() -> None:
    """The index is off by one: the mean must run from w₀ to wₜ₋₁. The rate 1/√t stands."""


guarantee = function(
    "G",
    region("H", 1, lambda eta: eta > 0),
    lambda eta: norm(start - w_star) ** 2 / (2 * eta * t) + eta * B**2 / 2,
)
best = named(r"\eta^*", norm(start - w_star) / (B * sqrt(t)))


@theorem(
    "The best step for SGD gives the rate 1/√t",
    source="Edinburgh ML, Optimization 3, after (20)",
    given=[B > 0, Ne(start, w_star)],
    claim=[Eq(guarantee(best), B * norm(start - w_star) / sqrt(t)), minimiser(best, guarantee)],
)
def sgd_rate(proof: Proof) -> None:
    D = norm(start - w_star)
    proof.have(D > 0)
    proof.have(Eq(guarantee(best), B * D / sqrt(t)))
    with proof.fix(eta, given=eta > 0):
        (
            proof.chain(guarantee(eta))
            .eq(B * D / sqrt(t) + (D / sqrt(t) - eta * B) ** 2 / (2 * eta))
            .ge(guarantee(best))
        )
