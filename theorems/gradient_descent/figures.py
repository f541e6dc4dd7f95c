"""Descent on least squares in the plane: its paths, its contraction factor and its error."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from theorems.gradient_descent.convergence import gd_converges
from theorems.gradient_descent.error import gd_error_bound
from theorems.gradient_descent.regimes import step_size_regimes
from theorems.gradient_descent.setting import eta, rho, t, w
from theorems.gradient_descent.step_size import eta_opt
from theorems.least_squares.setting import L, X, d, lam_max, w_hat, y
from verify import Term, evaluate, figure, vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes

START = [-2.4, 0.6]


def problem(kappa: float) -> dict[Term, Any]:
    """Data with this condition number and the solution 0, and the best step for them."""
    turn = np.radians(20)
    axes = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    data = {X: np.diag([1, np.sqrt(kappa)]) @ axes, y: [0, 0], w_hat: [0, 0], w: [START]}
    return {**data, eta: evaluate(eta_opt, data)}


def contours(axes: Axes, values: dict[Term, Any]) -> None:
    point = vector("v", d)
    grid = np.stack(np.meshgrid(np.linspace(-3, 1.5, 60), np.linspace(-2.1, 1.6, 45)), axis=-1)
    loss = evaluate(L(point), {**values, point: grid})
    heights = evaluate(L(w[0]), values) * np.linspace(0.15, 1.35, 7) ** 2
    axes.contour(grid[..., 0], grid[..., 1], loss, heights, colors="0.75", linewidths=0.6)
    axes.plot(0, 0, "k*", markersize=7, zorder=3)
    axes.set(aspect="equal", xlabel="first coordinate", ylabel="second coordinate")


@figure(
    "Twelve steps of the best constant size. Where the level sets are round, descent heads for the "
    "minimiser (the star). Where they are long, it zigzags.",
    of=gd_converges,
)
def paths(well: Axes, ill: Axes) -> None:
    for axes, kappa, name in [(well, 2, "Well"), (ill, 15, "Ill")]:
        values = problem(kappa)
        contours(axes, values)
        axes.plot(*evaluate(w[t], {**values, t: range(13)}).T, "o-")
        axes.set_title(rf"{name}-conditioned: $\kappa = {kappa}$")


@figure(
    "The contraction factor against the step size, for κ = 4. Short steps are slow, middling ones "
    "hold the optimum, and long ones do not contract.",
    of=step_size_regimes,
)
def regimes(axes: Axes) -> None:
    values = problem(4)
    unit, best = float(evaluate(1 / lam_max, values)), float(values[eta])
    steps = np.sort([*np.linspace(0, 2.6 * unit, 80), best])
    for k, name in enumerate(["slow", "fast", "diverges"]):
        end = min((k + 1) * unit, steps[-1])
        axes.axvspan(k * unit, end, color=["C0", "C2", "C1"][k], alpha=0.1, linewidth=0)
        axes.text((k * unit + end) / 2, 0.08, name, ha="center")
    axes.axhline(1, color="0.5", linewidth=0.6, linestyle=":")
    axes.plot(steps, evaluate(rho, {**values, eta: steps}))
    least = float(evaluate(rho, values))
    axes.plot(best, least, "ko", markersize=4)
    axes.text(best, least - 0.17, r"$\eta_\mathrm{opt}$", ha="center")
    axes.set_xticks([0, unit, 2 * unit], ["0", r"$1/\lambda_{\max}$", r"$2/\lambda_{\max}$"])
    axes.set(xlabel=r"step size $\eta$", ylabel=r"$\rho$", xlim=(0, steps[-1]), ylim=(0, 1.7))


@figure(
    "The two sides of the claim, for κ = 10: the measured error (dots) stays under its bound "
    "(lines). At the best step size, they meet.",
    of=gd_error_bound,
)
def error_under_its_bound(axes: Axes) -> None:
    stated = gd_error_bound.statement
    error, bound = stated.claim.args
    values = {**problem(10), w: [[-0.2, 2.0]], t: range(31)}
    for colour, share, name in [("C0", 0.4, "0.4\\,"), ("C1", 1, "")]:
        at_this_step = {**values, eta: share * values[eta]}
        label = rf"$\eta = {name}\eta_\mathrm{{opt}}$"
        axes.semilogy(evaluate(bound, at_this_step), color=colour, linewidth=0.9, label=label)
        axes.semilogy(evaluate(error, at_this_step, stated.given), "o", color=colour)
    axes.set(xlabel="step $t$", ylabel=r"$\Vert w_t - \hat w\Vert$")
    axes.legend()
