"""The noise of a stochastic gradient: how it falls with the batch size, and what it can do."""

from theorems.stochastic.setting import L_S, I, L, d, i, j, k, loss, losses_are_differentiable, n, w
from theorems.tools.draws import fresh_draw, uniform_expectation
from verify import (
    E,
    Eq,
    Proof,
    Sum,
    Term,
    determined_by,
    explicit_sequence,
    family,
    for_all,
    function,
    grad,
    inner,
    natural,
    norm,
    real,
    theorem,
)

m, u = natural("m"), family("u", n, d)


def total(m: Term) -> Term:
    return Sum(u[I[j]], (j, 1, m))


@theorem(
    "The variances of independent draws add up",
    given=Eq(Sum(u[i], (i, 1, n)), 0),
    claim=Eq(E(norm(total(k)) ** 2), k / n * Sum(norm(u[i]) ** 2, (i, 1, n))),
)
def minibatch_variance_sum(proof: Proof) -> None:
    sigma2 = 1 / n * Sum(norm(u[i]) ** 2, (i, 1, n))
    with proof.induction(m, Eq(E(norm(total(m)) ** 2), m * sigma2), given=m <= k) as hypothesis:
        proof.have(
            for_all((i, 1, n), determined_by(2 * inner(total(m), u[i]) + norm(u[i]) ** 2, I, m))
        )
        (
            proof.chain(E(2 * inner(total(m), u[I[m + 1]]) + norm(u[I[m + 1]]) ** 2))
            .eq(
                1 / n * Sum(E(2 * inner(total(m), u[i]) + norm(u[i]) ** 2), (i, 1, n)),
                by=fresh_draw,
            )
            .eq(2 / n * inner(E(total(m)), Sum(u[i], (i, 1, n))) + sigma2)
            .eq(sigma2)
        )
        proof.have(Eq(E(norm(total(m + 1)) ** 2), (m + 1) * sigma2), by=hypothesis)
    proof.have(Eq(E(norm(total(k)) ** 2), k * sigma2), by=proof.last.at(m=k))


@theorem(
    "A batch of k has 1/k of one sample's variance",
    source="ETH IML, Lecture 4, Section 3.3",
    given=losses_are_differentiable,
    claim=Eq(
        E(norm(grad(L_S)(w) - grad(L)(w)) ** 2),
        1 / (k * n) * Sum(norm(grad(loss[i])(w) - grad(L)(w)) ** 2, (i, 1, n)),
    ),
)
def minibatch_variance(proof: Proof) -> None:
    noise = explicit_sequence("u", lambda i: grad(loss[i])(w) - grad(L)(w))
    proof.have(Eq(Sum(noise[i], (i, 1, n)), 0))
    proof.have(Eq(grad(L_S)(w) - grad(L)(w), 1 / k * Sum(noise[I[j]], (j, 1, k))))
    (
        proof.chain(E(norm(grad(L_S)(w) - grad(L)(w)) ** 2))
        .eq(E(norm(1 / k * Sum(noise[I[j]], (j, 1, k))) ** 2))
        .eq(
            1 / (k * n) * Sum(norm(noise[i]) ** 2, (i, 1, n)), by=minibatch_variance_sum.at(u=noise)
        )
    )


first = function(r"\ell_1", 1, lambda w: (w - 1) ** 2)
second = function(r"\ell_2", 1, lambda w: (w + 1) ** 2)
mean = function("L", 1, lambda w: (first(w) + second(w)) / 2)
eta = real("eta")


@theorem(
    "A stochastic step can raise the loss, however short it is",
    source="ETH IML, Lecture 4, Section 3.3",
    kind="example",
    given=eta > 0,
    claim=mean(0 - eta * grad(first)(0)) > mean(0),
)
def sgd_can_increase_loss(proof: Proof) -> None:
    proof.chain(mean(0 - eta * grad(first)(0))).eq(mean(2 * eta)).eq(1 + 4 * eta**2).gt(mean(0))


mean_of_u = 1 / n * Sum(u[i], (i, 1, n))


@theorem(
    "The first two moments of a sum of independent draws",
    claim=[
        Eq(E(total(k)), k * mean_of_u),
        Eq(
            E(norm(total(k)) ** 2),
            k / n * Sum(norm(u[i]) ** 2, (i, 1, n)) + k * (k - 1) * norm(mean_of_u) ** 2,
        ),
    ],
)
def minibatch_variance_moments(proof: Proof) -> None:
    centred = explicit_sequence("v", lambda i: u[i] - mean_of_u)
    proof.chain(E(total(k))).eq(Sum(mean_of_u, (j, 1, k)), by=uniform_expectation).eq(k * mean_of_u)
    proof.have(Eq(Sum(centred[i], (i, 1, n)), 0))
    spread = Sum(norm(centred[i]) ** 2, (i, 1, n))
    proof.have(
        Eq(E(norm(total(k) - k * mean_of_u) ** 2), k / n * spread),
        by=minibatch_variance_sum.at(u=centred),
    )
    proof.have(Eq(E(inner(total(k), mean_of_u)), k * norm(mean_of_u) ** 2))
