"""The numbers that the other strategies are built from, and checks of their arguments."""

from math import isfinite
from numbers import Integral, Real

import numpy as np
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument
from hypothesis.extra.numpy import arrays

from verify.numeric.trusted.arithmetic import Array

_RESOLUTION = 2.0**-20
"""Smaller numbers become 0, since products of them underflow."""


def require(holds: bool, message: str) -> None:
    if not holds:
        raise InvalidArgument(message)


def check_count(name: str, value: object, least: int = 1) -> None:
    fits = isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least
    require(fits, f"{name}={value!r} must be an integer of at least {least}")


def check_positive(name: str, value: object) -> None:
    fits = isinstance(value, Real) and isfinite(value) and float(value) > 0
    require(fits, f"{name}={value!r} must be a finite number above 0")


def entries(shape: tuple[int, ...], bound: float) -> st.SearchStrategy[Array]:
    """Arrays that shrink to zeros, through small whole numbers."""
    each = st.floats(-bound, bound).map(lambda x: x if abs(x) >= _RESOLUTION * bound else 0.0)
    return arrays(np.float64, shape, elements=each, fill=st.nothing())


def magnitudes() -> st.SearchStrategy[float]:
    """Positive numbers of moderate size. They shrink to 1."""
    return st.floats(-3, 3).map(lambda exponent: float(2**exponent))


def vectors(dimension: int, *, bound: float = 10) -> st.SearchStrategy[Array]:
    """Vectors whose entries are at most `bound` in size."""
    check_count("dimension", dimension)
    check_positive("bound", bound)
    return entries((dimension,), bound)
