"""Weights sum to exactly 1, and expectations are exact."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import find, given
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from verify import strategies as vs


@given(st.integers(1, 9), st.booleans(), st.data())
def test_weights(count, positive, data):
    drawn = data.draw(vs.weights(count, positive=positive))
    assert drawn.shape == (count,)
    assert drawn.sum() == sum(map(Fraction, drawn)) == 1
    assert drawn.min() > 0 if positive else drawn.min() >= 0


def test_weights_shrink_to_simple_fractions():
    assert find(vs.weights(3), lambda _: True).tolist() == [1, 0, 0]
    assert find(vs.weights(2, positive=True), lambda _: True).tolist() == [0.5, 0.5]


@given(vs.finite_distributions(st.floats(-1e300, 1e300), min_size=2, max_size=4))
def test_an_expectation_is_the_exact_sum_rounded_once(law):
    assert 2 <= len(law.outcomes) == len(law.probabilities) <= 4
    pairs = zip(law.probabilities, law.outcomes, strict=True)
    assert law.expectation() == float(sum(Fraction(p) * Fraction(x) for p, x in pairs))
    assert law.expectation(lambda _: 0.1) == 0.1


@given(vs.finite_distributions(vs.vectors(2)))
def test_expectations_of_arrays(law):
    second_moment = law.expectation(lambda x: np.outer(x, x))
    assert second_moment[0, 1] == law.expectation(lambda x: x[0] * x[1])
    assert law.expectation().shape == (2,)


def test_cancellation_loses_nothing():
    law = vs.FiniteDistribution((1e30, 1.0, -1e30), np.array([0.25, 0.5, 0.25]))
    assert law.expectation() == 0.5
    with pytest.raises(ValueError, match="not finite"):
        law.expectation(lambda _: np.inf)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: vs.weights(0), "count=0"),
        (lambda: vs.finite_distributions([1, 2]), "must be a strategy"),
        (lambda: vs.finite_distributions(st.integers(), min_size=3, max_size=2), "at least 3"),
    ],
)
def test_bad_arguments(make, message):
    with pytest.raises(InvalidArgument, match=message):
        make()


def test_the_docs_have_every_strategy():
    text = (Path(__file__).parents[2] / "docs/strategies.md").read_text("utf-8")
    assert [name for name in vs.__all__ if f"`{name}" not in text] == []
