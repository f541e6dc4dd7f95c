"""Functions meet the definitions of what they claim, and their gradients are their slopes."""

import numpy as np
import pytest
from hypothesis import find, given
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from verify import strategies as vs


def with_points(functions):
    def in_dimension(d):
        # Whole numbers often land on a kink.
        points = vs.vectors(d, bound=3) | vs.vectors(d, bound=3).map(np.round)
        return st.tuples(functions(d), points, points)

    return st.integers(1, 3).flatmap(in_dimension)


def at_most(*sides):
    """The first is at most the sum of the others, to within rounding."""
    return sides[0] <= sum(sides[1:]) + 1e-9 * (1 + sum(map(abs, sides)))


def convex_of_any_kind(d):
    return (
        vs.convex_functions(d)
        | vs.smooth_functions(d, convex=True)
        | vs.strongly_convex_functions(d)
        | vs.strongly_convex_functions(d, strong_convexity=0.5, smoothness=3)
    )


@given(with_points(convex_of_any_kind))
def test_convex_functions_lie_above_their_tangents(drawn):
    f, v, w = drawn
    assert f.convex
    bowl = f.strong_convexity / 2 * (v - w) @ (v - w)
    assert at_most(f(w), f(v), -f.gradient(w) @ (v - w), -bowl)


@given(with_points(lambda d: vs.smooth_functions(d) | vs.smooth_functions(d, smoothness=0.25)))
def test_smooth_functions_lie_near_their_tangents(drawn):
    f, v, w = drawn
    distance = np.linalg.norm(v - w)
    assert at_most(np.linalg.norm(f.gradient(v) - f.gradient(w)), f.smoothness * distance)
    assert at_most(abs(f(v) - f(w) - f.gradient(w) @ (v - w)), f.smoothness / 2 * distance**2)


@given(
    with_points(
        lambda d: vs.convex_functions(d, has_minimiser=True) | vs.strongly_convex_functions(d)
    )
)
def test_minimisers(drawn):
    f, v, _ = drawn
    assert at_most(f(f.minimiser), f(v))


@given(vs.strongly_convex_functions(2, strong_convexity=2, smoothness=5))
def test_constants_are_those_asked_for(f):
    assert (f.strong_convexity, f.smoothness) == (2, 5)


@given(vs.strongly_convex_functions(2, smoothness=5))
def test_strong_convexity_is_positive(f):
    assert 0 < f.strong_convexity <= 5


def test_they_reach_kinks_and_nonconvex_functions():
    origin, east = np.zeros(1), np.ones(1)
    kinked = find(
        vs.convex_functions(1, has_minimiser=True),
        lambda f: f.gradient(f.minimiser + 1e-9)[0] - f.gradient(f.minimiser - 1e-9)[0] > 0.1,
    )
    assert kinked.smoothness is None
    assert not find(
        vs.smooth_functions(1), lambda f: f(east) + f(-east) < 2 * f(origin) - 0.1
    ).convex


def test_they_shrink_to_the_zero_function():
    simplest = find(vs.convex_functions(2), lambda _: True)
    assert (simplest.family, simplest([3, 4])) == ("affine", 0)


def test_a_point_of_the_wrong_shape():
    with pytest.raises(ValueError, match=r"shape \(2,\), not \(3,\)"):
        find(vs.convex_functions(2), lambda _: True).gradient([1, 2, 3])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: vs.convex_functions(0), "dimension=0"),
        (lambda: vs.smooth_functions(2, smoothness=-1), "smoothness=-1"),
        (lambda: vs.smooth_functions(2, has_minimiser=True), "needs convex=True"),
        (lambda: vs.strongly_convex_functions(2, strong_convexity=0), "strong_convexity=0"),
        (lambda: vs.strongly_convex_functions(2, strong_convexity=2, smoothness=1), "exceed"),
    ],
)
def test_bad_arguments(make, message):
    with pytest.raises(InvalidArgument, match=message):
        make()
