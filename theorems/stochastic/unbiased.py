"""The gradient of a random mini-batch is, on average, the gradient of the mean loss."""

from theorems.stochastic.setting import L_S, I, L, d, i, j, k, loss, losses_are_differentiable, n, w
from theorems.tools.draws import uniform_expectation
from verify import E, Eq, Proof, Sum, erratum, grad, matrix, norm, random_index, theorem, vector

X, y, J = matrix("X", n, d), vector("y", n), random_index("J", among=n)


@theorem(
    "SGD is unbiased",
    source="ETH IML, Lecture 4, Lemma 5.8",
    given=losses_are_differentiable,
    claim=Eq(E(grad(L_S)(w)), grad(L)(w)),
)
def sgd_unbiased(proof: Proof) -> None:
    (
        proof.chain(E(grad(L_S)(w)))
        .eq(1 / k * Sum(E(grad(loss[I[j]])(w)), (j, 1, k)))
        .eq(
            1 / k * Sum(1 / n * Sum(grad(loss[i])(w), (i, 1, n)), (j, 1, k)), by=uniform_expectation
        )
        .eq(grad(L)(w))
    )


@erratum(
    "One sample's gradient averages to that of the summed loss",
    source="Edinburgh ML, Optimization 3, (19)",
    claim=Eq(E((((X * w)[J] - y[J]) ** 2).diff(w)), (norm(X * w - y) ** 2).diff(w)),
    repair=sgd_unbiased,
)
def sgd_unbiased_as_printed() -> None:
    """The letter L is the sum of the losses in (15), and must be their mean here."""
