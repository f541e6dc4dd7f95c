"""The guarantee of SGD beside its runs, and what the three orders of convergence look like."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from theorems.rates import orders, sgd
from theorems.stochastic.figures import SAMPLES, draws
from theorems.stochastic.setting import L, d, loss, n
from verify import evaluate, exp, family, figure, function_family, grad, inner, log

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@figure(
    "The two sides of the claim for a logistic regression with B = 1 and η = 0.3, the left side as "
    "a mean of 50 runs. With a constant step, the bound levels off at ηB²/2.",
    of=sgd.sgd_guarantee,
)
def guarantee(axes: Axes) -> None:
    x = family("x", n, d)
    logistic = function_family("ell", n, d, lambda i, w: log(1 + exp(-inner(x[i], w))))
    angles = np.random.RandomState(2).normal(0, 1.3, SAMPLES)
    values = {n: SAMPLES, loss: logistic, x: np.stack([np.cos(angles), np.sin(angles)], axis=1)}
    best = np.zeros(2)
    for _ in range(40):
        best -= 4 * evaluate(grad(L)(sgd.v), {**values, sgd.v: best})
    start, runs, times = [-2.0, 2.0], 50, [1, 2, 4, 8, 16, 32, 64, 128, 256]
    values |= {sgd.w_star: best, sgd.start: start, sgd.eta: 0.3, sgd.B: 1}
    values |= {sgd.w: [[start] * runs], sgd.I: draws(times[-1], runs), sgd.t: times}
    gap, bound = sgd.sgd_guarantee.statement.claim.args
    axes.loglog(times, evaluate(bound, values), label="guarantee")
    axes.loglog(times, evaluate(gap, values, given=sgd.sgd[-1:]), "o-", label="measured")
    axes.set(xlabel="steps $t$", ylabel=r"$\mathrm{E}[L(\bar w)] - L(w^*)$")
    axes.legend()


@figure(
    "The three sequences, for c = 1 and r = 0.6. On a logarithmic axis a sublinear rate flattens, "
    "a linear one is straight, and a quadratic one doubles its digits at each step.",
    of=orders.convergence_orders,
)
def three_rates(axes: Axes) -> None:
    steps = np.arange(31)
    for name, ratio in [("sublinear", orders.sublinear), ("linear", orders.linear)]:
        sequence = evaluate(ratio.args[1], {orders.c: 1, orders.r: 0.6, orders.t: steps})
        axes.semilogy(steps, sequence, "o-", label=name)
    squared = orders.quadratic.args[1]
    sequence = evaluate(squared.args[0], {orders.c: 1, orders.r: 0.6, orders.t: steps[:7]})
    axes.semilogy(steps[:7], sequence, "o-", label="quadratic")
    axes.set(xlabel="step $t$", ylabel="error", ylim=(1e-10, 3))
    axes.legend(loc="lower center")
