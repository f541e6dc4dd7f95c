"""Momentum and the adaptive step beside plain descent, on ill-conditioned least squares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from theorems.gradient_descent import setting as descent
from theorems.gradient_descent.figures import START, contours, problem
from theorems.least_squares.setting import L
from theorems.variants import adaptive, momentum
from verify import Term, evaluate, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STEPS = 40


def compare(paths: Axes, errors: Axes, values: dict[Term, Any], name: str, path: Any) -> None:
    plain = evaluate(descent.w[descent.t], {**values, descent.t: range(STEPS + 1)})
    contours(paths, values)
    for label, points in [("plain descent", plain), (name, np.array(path))]:
        paths.plot(*points[:16].T, "o-", linewidth=0.9, markersize=2)
        errors.semilogy(np.linalg.norm(points, axis=1), label=label)
    errors.set(xlabel="step $t$", ylabel="distance to the minimiser")
    errors.legend()


@figure(
    "Momentum with α = 0.45 beside plain descent with the same step size, for κ = 25. The zigzags "
    "cancel, and the steps along the valley add up.",
    of=momentum.momentum_unrolled,
)
def with_momentum(paths: Axes, errors: Axes) -> None:
    values = problem(25)
    # Its first step has no momentum, and the theorem's last hypothesis gives the others.
    first_two = evaluate(descent.w[descent.t], {**values, descent.t: [0, 1]})
    own = {momentum.L: L, momentum.alpha: 0.45, momentum.w: first_two, momentum.t: range(STEPS + 1)}
    recurrence = momentum.momentum_unrolled.statement.given[-1]
    path = evaluate(momentum.w[momentum.t], {**values, **own}, given=[recurrence])
    compare(paths, errors, values, "momentum", path)


@figure(
    "The adaptive step with γ = 1 beside plain descent, for κ = 25 and an η just too long for "
    "plain descent. A coordinate that has changed much takes a shorter step next, which damps "
    "the zigzag.",
    of=adaptive.adaptive_step,
)
def with_adaptive_steps(paths: Axes, errors: Axes) -> None:
    values = problem(25)
    values[descent.eta] = 1.05 * values[descent.eta]
    path = [np.array(START)] * 2
    for _ in range(STEPS):
        own = {adaptive.L: L, adaptive.gamma: 1, adaptive.w: path[-1], adaptive.v: path[-2]}
        path.append(path[-1] + evaluate(adaptive.update, {**values, **own}))
    compare(paths, errors, values, "adaptive step", path[1:])
