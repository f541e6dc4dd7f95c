"""An epoch cuts the n samples into b batches of k. Sample i goes to batch cᵢ."""

from theorems.stochastic.setting import L, d, i, j, k, loss, losses_are_differentiable, n, w
from verify import (
    Eq,
    Proof,
    Sum,
    between,
    dimension,
    for_all,
    function_family,
    grad,
    indicator,
    integer_family,
    theorem,
)

b, c = dimension("b"), integer_family("c", n)
in_batch = indicator(Eq(c[i], j))
batch_loss = function_family(
    "B", b, d, lambda j, w: 1 / k * Sum(indicator(Eq(c[i], j)) * loss[i](w), (i, 1, n))
)


@theorem(
    "The gradients of an epoch's batches average to the full gradient",
    source="ETH IML, Lecture 4, Section 3.4",
    given=[
        losses_are_differentiable,
        for_all((i, 1, n), between(1, c[i], b)),
        for_all((j, 1, b), Eq(Sum(in_batch, (i, 1, n)), k)),
    ],
    claim=Eq(1 / b * Sum(grad(batch_loss[j])(w), (j, 1, b)), grad(L)(w)),
)
def epoch_average(proof: Proof) -> None:
    g = grad(loss[i])(w)
    proof.chain(b * k).eq(Sum(in_batch, (i, 1, n), (j, 1, b))).eq(
        Sum(in_batch, (j, 1, b), (i, 1, n))
    ).eq(n)
    (
        proof.chain(1 / b * Sum(grad(batch_loss[j])(w), (j, 1, b)))
        .eq(1 / b * Sum(1 / k * Sum(in_batch * g, (i, 1, n)), (j, 1, b)))
        .eq(1 / (b * k) * Sum(in_batch * g, (j, 1, b), (i, 1, n)))
        .eq(1 / (b * k) * Sum(g, (i, 1, n)))
        .eq(1 / n * Sum(g, (i, 1, n)))
        .eq(grad(L)(w))
    )
