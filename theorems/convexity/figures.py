"""What convexity looks like, and how noise leaves a saddle."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from theorems.convexity.examples import convex_minimum_not_unique_saddle, e1, e2, saddle, x
from theorems.convexity.setting import d, f, m, s, tangent, v, w
from theorems.convexity.strong import margin, strong_convexity_first_order
from theorems.rates import sgd
from theorems.stochastic.setting import loss, n
from verify import evaluate, exp, family, figure, function, function_family, log

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@figure(
    "A convex function lies under its chords and above its tangents. This one is m-strongly convex "
    "with m = ½, so it also lies above the parabola that touches it at w.",
    of=strong_convexity_first_order,
)
def chord_tangent_and_parabola(axes: Axes) -> None:
    curve = function("f", d, lambda w: log(1 + exp(3 * w[1])) + w[1] ** 2 / 4)
    points, left, right = np.linspace(-3.2, 1.6, 80)[:, None], -1.0, 1.2
    values = {f: curve, m: 0.5, w: [left], v: points}
    axes.plot(points, evaluate(f(v), values), "k", label="$f$")
    along = {**values, v: [right], s: [0, 1]}
    chord = evaluate(s * w + (1 - s) * v, along), evaluate(s * f(w) + (1 - s) * f(v), along)
    axes.plot(*chord, "o-", label="chord")
    axes.plot(points, evaluate(tangent(f) + margin, values), "--", label="parabola")
    axes.plot(points, evaluate(tangent(f), values), label="tangent")
    axes.set_xticks([left, right], ["$w$", "$v$"])
    axes.set_yticks([])
    axes.legend(loc="upper center", bbox_to_anchor=(0.35, 1))


@figure(
    "From a start on the ridge, plain descent stops at the saddle (the star). SGD on two losses "
    "whose mean is f is pushed off the ridge by its noise, and escapes.",
    of=convex_minimum_not_unique_saddle,
)
def escape(axes: Axes) -> None:
    grid = np.stack(np.meshgrid(np.linspace(-1.7, 1, 50), np.linspace(-1, 1, 40)), axis=-1)
    heights = evaluate(saddle(x), {x: grid})
    axes.contour(grid[..., 0], grid[..., 1], heights, 12, colors="0.75", linewidths=0.6)
    tilt, steps = family("c", n), 40
    tilted = function_family(
        "ell", n, d, lambda i, w: saddle(w[1] * e1 + w[2] * e2) + tilt[i] * w[2]
    )
    values = {n: 2, loss: tilted, sgd.eta: 0.1, sgd.t: steps, sgd.j: range(steps + 1)}
    values |= {sgd.w: [[[-1.5, 0]] * 3], sgd.I: np.random.RandomState(4).randint(1, 3, (steps, 3))}
    for name, colour, noise in [("SGD, three runs", "C1", 0.15), ("plain descent", "C0", 0)]:
        runs = evaluate(sgd.w[sgd.j], {**values, tilt: [noise, -noise]}, given=sgd.sgd[-1:])
        first, *_ = axes.plot(*runs.T, "o-", color=colour, linewidth=0.9, markersize=2)
        first.set_label(name)
    axes.plot(0, 0, "k*", markersize=7)
    axes.set(xlim=(-1.7, 1), ylim=(-1, 1), xlabel="$x_1$", ylabel="$x_2$")
    axes.legend(loc="upper left", frameon=True, edgecolor="none")
