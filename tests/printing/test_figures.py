"""Figures are computed from the theorems' own terms, and show what their captions say."""

import numpy as np
import pytest

import verify as v
from verify.catalogue import called, find
from verify.report.drawing import panels

n, d, t = v.dimension("n"), v.dimension("d"), v.natural("t")
X, u, eta = v.matrix("X", n, d), v.vector("u", d), v.real("eta")
DATA = np.array([[1.0, 2], [3, 4], [5, 7]])


def curves(name, panel=-1):
    axes = panels(called(name, find()).figures[0])[panel].canvas.axes[0]
    return [np.asarray(line.get_ydata(), float) for line in axes.lines]


def test_values_broadcast_and_shapes_give_the_dimensions():
    points, steps = np.arange(8.0).reshape(4, 1, 2), np.array([1.0, 2, 3])
    value = v.evaluate(eta * X * u / n, {X: DATA, u: points, eta: steps})
    np.testing.assert_allclose(value, steps[:, None] * (points @ DATA.T) / 3)


def test_a_sequence_follows_its_recurrence_through_an_unknown_function():
    f = v.function("f", d)
    w = v.sequence("w", d, step=lambda w_t: w_t - v.grad(f)(w_t) / 4)
    values = {f: v.function("g", d, lambda z: v.norm(z) ** 2), w: [[8, -8]], t: range(3)}
    np.testing.assert_allclose(v.evaluate(w[t], values), [[8, -8], [4, -4], [2, -2]])


def test_a_random_quantity_takes_equally_likely_values():
    J, c = v.random_index("J", among=n), v.family("c", n)
    values = {n: 2, c: [10, 40], J: [1, 1, 2]}
    np.testing.assert_allclose(v.evaluate(c[J], values), [10, 10, 40])
    np.testing.assert_allclose(v.evaluate(v.E(c[J]), values), 20)


@pytest.mark.parametrize(
    ("term", "values", "message"),
    [
        (X * u, {X: DATA}, "give a value for u"),
        (X * u, {X: DATA, u: [1, 2, 3]}, r"its value has shape \(3,\)"),
        (v.sequence("w")[t], {v.sequence("w"): [1], t: 2}, "w₂ has no value"),
        (eta > 0, {eta: 1}, "only a number, vector or matrix"),
        (eta, {2 * eta: 1}, "only a symbol"),
    ],
)
def test_what_cannot_be_evaluated_says_why(term, values, message):
    with pytest.raises(v.StatementError, match=message):
        v.evaluate(term, values)


def test_the_error_stays_under_its_bound_and_meets_it_at_the_best_step():
    short_bound, short_error, best_bound, best_error = curves("gd_error_bound")
    assert (short_error[1:] < short_bound[1:]).all()
    np.testing.assert_allclose(best_error, best_bound)


def test_the_marked_step_is_the_best():
    _, rho, (least,) = curves("step_size_regimes")
    assert least == pytest.approx(rho.min())
    assert least == pytest.approx(3 / 5)


@pytest.mark.parametrize("name", ["momentum_unrolled", "adaptive_step"])
def test_each_variant_beats_plain_descent(name):
    plain, variant = curves(name)
    assert variant[-1] < plain[-1] / 10


def test_sgd_has_the_proved_variance_keeps_its_guarantee_and_leaves_the_saddle():
    proved, measured = curves("minibatch_variance")
    np.testing.assert_allclose(measured, proved, rtol=0.2)
    guarantee, gap = curves("sgd_guarantee")
    assert ((gap > 0) & (gap < guarantee)).all()
    *runs, _ = curves("convex_minimum_not_unique_saddle")
    assert [abs(run[-1]) > 1 for run in runs] == [True] * 3 + [False] * 3


def test_the_parabola_lies_between_the_function_and_its_tangent():
    function, _, parabola, tangent = curves("strong_convexity_first_order")
    assert ((tangent <= parabola) & (parabola <= function)).all()
