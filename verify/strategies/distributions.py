"""Weights that sum to 1, and distributions with finitely many outcomes."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

import numpy as np
from hypothesis import strategies as st
from numpy.typing import ArrayLike

from verify.numeric.trusted.arithmetic import Array
from verify.strategies.numbers import check_count, require

Outcome = TypeVar("Outcome")
_FINEST_BITS = 30


@st.composite
def _weights(draw: st.DrawFn, count: int, positive: bool) -> Array:
    # Multiples of a power of 2 add up without rounding, in any order.
    whole = 2 ** draw(st.integers((count - 1).bit_length(), _FINEST_BITS))
    spare = whole - count * positive
    cuts = sorted(draw(st.integers(0, spare)) for _ in range(count - 1))
    return np.asarray((np.diff([0, *cuts, spare])[::-1] + positive) / whole)


def weights(count: int, *, positive: bool = False) -> st.SearchStrategy[Array]:
    """Nonnegative numbers whose sum is exactly 1. With `positive`, none is 0."""
    check_count("count", count)
    return _weights(int(count), bool(positive))


@dataclass(frozen=True, eq=False)
class FiniteDistribution(Generic[Outcome]):
    outcomes: tuple[Outcome, ...]
    probabilities: Array

    def expectation(self, quantity: Callable[[Outcome], ArrayLike] | None = None) -> Any:
        """The mean of a quantity, by default the outcome: summed in fractions, then rounded once.

        It is a float if the quantity is a number, and otherwise an array.
        """
        values = np.array([x if quantity is None else quantity(x) for x in self.outcomes], float)
        if not np.isfinite(values).all():
            raise ValueError(f"the quantity is not finite at every outcome: {values.tolist()}")
        exact = np.vectorize(Fraction, otypes=[object])
        mean = np.tensordot(exact(self.probabilities), exact(values), 1).astype(float)
        return mean if mean.ndim else float(mean)


def finite_distributions(
    outcomes: st.SearchStrategy[Outcome], *, min_size: int = 1, max_size: int = 6
) -> st.SearchStrategy[FiniteDistribution[Outcome]]:
    """Distributions on a few draws from `outcomes`, each with a probability above 0."""
    require(isinstance(outcomes, st.SearchStrategy), f"outcomes={outcomes!r} must be a strategy")
    check_count("min_size", min_size)
    check_count("max_size", max_size, least=min_size)

    def on(drawn: list[Outcome]) -> st.SearchStrategy[FiniteDistribution[Outcome]]:
        chances = weights(len(drawn), positive=True)
        return chances.map(lambda each: FiniteDistribution(tuple(drawn), each))

    return st.lists(outcomes, min_size=min_size, max_size=max_size).flatmap(on)
