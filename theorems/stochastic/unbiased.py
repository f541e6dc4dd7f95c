"""The gradient of a random mini-batch is, on average, the gradient of the mean loss."""

from theorems.tools.draws import uniform_expectation
from verify import (
    E,
    Eq,
    Proof,
    Sum,
    differentiable,
    dimension,
    for_all,
    function,
    function_family,
    grad,
    integer,
    random_indices,
    theorem,
    vector,
)

n, d, k = dimension("n"), dimension("d"), dimension("k")
i, j, w = integer("i"), integer("j"), vector("w", d)
loss, I = function_family("ell", n, d), random_indices("I", k, among=n)
L = function("L", d, lambda w: Sum(loss[i](w), (i, 1, n)) / n)
L_S = function("L_S", d, lambda w: Sum(loss[I[j]](w), (j, 1, k)) / k)


@theorem(
    "SGD is unbiased",
    source="ETH IML, Lecture 4, Lemma 5.8",
    given=for_all((i, 1, n), differentiable(loss[i])),
    claim=Eq(E(grad(L_S)(w)), grad(L)(w)),
)
def sgd_unbiased(proof: Proof) -> None:
    (
        proof.chain(E(grad(L_S)(w)))
        .eq(Sum(E(grad(loss[I[j]])(w)), (j, 1, k)) / k)
        .eq(Sum(Sum(grad(loss[i])(w), (i, 1, n)) / n, (j, 1, k)) / k, by=uniform_expectation)
        .eq(grad(L)(w))
    )
