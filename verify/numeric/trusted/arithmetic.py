"""What the evaluator needs of its numbers.

A value is an array with the axes (…one for each enclosing binder, rows, columns, batch). The
innermost binder comes first, so that NumPy's broadcasting lines up values from different depths.
A truth is such an array of shape 1 × 1 with entries NO, UNKNOWN or YES.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]

# Ordered so that "and" is a minimum, "or" a maximum, and "not" is YES − x.
NO, UNKNOWN, YES = 0, 1, 2
MATRIX_AXES = (-3, -2)


class Unevaluable(Exception):
    """A term that is too large to evaluate, or of a kind that has no finite value."""


def truth(yes: Array, no: Array) -> Array:
    return np.asarray(yes.view(np.int8) - no.view(np.int8) + np.int8(UNKNOWN))


def transposed(matrices: Array) -> Array:
    return matrices.swapaxes(*MATRIX_AXES)


def padded(values: Array, ndim: int) -> Array:
    return values.reshape((1,) * (ndim - values.ndim) + values.shape)


class Arithmetic(ABC):
    unknown: Any
    """The entry that stands for a value that is undefined or out of reach. It spreads."""
    rounds = True
    """Whether `rounded` does anything."""

    @abstractmethod
    def numbers(self, values: ArrayLike) -> Array:
        """Integers or floats, without loss."""

    @abstractmethod
    def fraction(self, value: int | Fraction) -> Array: ...

    @abstractmethod
    def pi(self) -> Array: ...

    @abstractmethod
    def integers(self, values: Array) -> Array:
        """Whole numbers, for use as indices."""

    @abstractmethod
    def rounded(self, values: Array) -> Array:
        """What is kept of an intermediate result."""

    @abstractmethod
    def is_known(self, values: Array) -> Array: ...

    @abstractmethod
    def matmul(self, left: Array, right: Array) -> Array: ...

    @abstractmethod
    def maximum(self, left: Array, right: Array) -> Array: ...

    @abstractmethod
    def elementary(self, name: str, values: Array) -> Array: ...

    @abstractmethod
    def det(self, matrices: Array) -> Array: ...

    @abstractmethod
    def inverse(self, matrices: Array) -> Array:
        """Zero for a singular matrix."""

    @abstractmethod
    def invertible(self, matrices: Array) -> Array: ...

    @abstractmethod
    def extreme_eigenvalues(self, matrices: Array) -> tuple[Array, Array]:
        """The least and the greatest, of the symmetric part."""

    @abstractmethod
    def compare(self, relation: str, left: Array, right: Array, summands: Sequence[Array]) -> Array:
        """The truth of "eq", "le" or "lt".

        The sides were added up from `summands`, whose size says how much rounding to expect.
        There are none if the sides are integers.
        """

    def op_norm(self, matrices: Array) -> Array:
        gram = self.matmul(transposed(matrices), matrices)
        return self.elementary("sqrt", self.extreme_eigenvalues(gram)[1])

    def identity(self, size: int) -> Array:
        return self.numbers(np.eye(size)[..., None])
