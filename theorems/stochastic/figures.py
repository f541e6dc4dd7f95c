"""The noise of a mini-batch gradient, on a small regression."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from theorems.stochastic.setting import L_S, I, L, d, k, loss, n, w
from theorems.stochastic.variance import minibatch_variance
from verify import Term, evaluate, family, figure, function_family, grad, inner

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SAMPLES = 40


def draws(*shape: int) -> Any:
    """Uniform indices. NumPy promises the same stream from this generator in every version."""
    return np.random.RandomState(0).randint(1, SAMPLES + 1, shape)


def regression() -> dict[Term, Any]:
    x, y, random = family("x", n, d), family("y", n), np.random.RandomState(1)
    inputs = random.normal(size=(SAMPLES, 2))
    squared = function_family("ell", n, d, lambda i, w: (inner(x[i], w) - y[i]) ** 2 / 2)
    return {n: SAMPLES, x: inputs, y: inputs @ [1, -1] + random.normal(size=SAMPLES), loss: squared}


@figure(
    "Gradients of random batches scatter around the full gradient (the cross). Their variance, "
    "measured over 400 batches of each size, follows the right side of the claim.",
    of=minibatch_variance,
)
def noise(clouds: Axes, variances: Axes) -> None:
    values = {**regression(), w: [0, 0]}
    for size in (2, 8, 32):
        gradients = evaluate(grad(L_S)(w), {**values, k: size, I: draws(size, 80)})
        clouds.plot(*gradients.T, "o", markersize=2.2, alpha=0.75, label=f"$k = {size}$")
    clouds.plot(*evaluate(grad(L)(w), values), "k+", markersize=9)
    clouds.set(xlabel="first coordinate", ylabel="second coordinate")
    clouds.legend(handletextpad=0)

    sizes = [1, 2, 4, 8, 16, 32]
    measured, proved = minibatch_variance.statement.claim.args
    variances.loglog(sizes, evaluate(proved, {**values, k: sizes}), label="proved")
    each = [evaluate(measured, {**values, k: size, I: draws(size, 400)}) for size in sizes]
    variances.loglog(sizes, each, "o", markersize=4, label="measured")
    variances.set_xticks(sizes, list(map(str, sizes)))
    variances.set_xticks([], minor=True)
    variances.set(xlabel="batch size $k$", ylabel="variance")
    variances.legend()
