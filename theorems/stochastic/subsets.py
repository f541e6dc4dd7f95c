"""A batch drawn without replacement is unbiased too. Sᵢ is 1 if sample i is in it, and else 0."""

from theorems.stochastic.setting import L, d, i, j, k, loss, losses_are_differentiable, n, w
from verify import (
    E,
    Eq,
    P,
    Proof,
    Sum,
    basis,
    between,
    function,
    grad,
    indicator,
    ones,
    random_subset,
    theorem,
)

S = random_subset("S", k, among=n)
batch_loss = function("L_S", d, lambda w: 1 / k * Sum(S[i] * loss[i](w), (i, 1, n)))


@theorem(
    "Each sample is in a uniform subset with probability k/n",
    source="Edinburgh ML, Optimization 3, mini-batch SGD",
    given=[k <= n, between(1, j, n)],
    claim=[Eq(E(S[j]), k / n), Eq(P(Eq(S[j], 1)), k / n)],
)
def minibatch_unbiased_inclusion(proof: Proof) -> None:
    with proof.fix(i, given=between(1, i, n)):
        step = basis(n, i) - basis(n, j)
        swapped = S - (step.T * S) * step
        swap = proof.fact(S).at(a=i, b=j, h=function("h", n, lambda x: x[j]))
        proof.chain(swapped[j]).eq(S[i] + indicator(Eq(i, j)) * (S[j] - S[i])).eq(S[i])
        proof.chain(E(S[i])).eq(E(swapped[j])).eq(E(S[j]), by=swap)
    proof.chain(n * E(S[j])).eq(Sum(E(S[i]), (i, 1, n))).eq(E(ones(n).T * S)).eq(k)
    proof.chain(P(Eq(S[j], 1))).eq(E(S[j])).eq(k / n)


@theorem(
    "A mini-batch without replacement is unbiased",
    source="Edinburgh ML, Optimization 3, mini-batch SGD",
    given=[k <= n, losses_are_differentiable],
    claim=Eq(E(grad(batch_loss)(w)), grad(L)(w)),
)
def minibatch_unbiased(proof: Proof) -> None:
    (
        proof.chain(E(grad(batch_loss)(w)))
        .eq(1 / k * Sum(E(S[i]) * grad(loss[i])(w), (i, 1, n)))
        .eq(1 / k * Sum(k / n * grad(loss[i])(w), (i, 1, n)), by=minibatch_unbiased_inclusion)
        .eq(grad(L)(w))
    )
