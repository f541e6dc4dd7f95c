"""Floating-point arithmetic on whole batches. It only nominates rows for exact arithmetic."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, reduce

import numpy as np
from numpy.typing import ArrayLike

from verify.numeric.trusted.arithmetic import (
    MATRIX_AXES,
    Arithmetic,
    Array,
    Unevaluable,
    transposed,
    truth,
)

ROUNDING = 1e-12
"""A relative difference this small is a tie."""
DOUBT = 1e-7
"""A larger one, up to this, may still be rounding that has grown."""
NEGLIGIBLE = 1e-10
"""So may this absolute difference, since both sides can be what is left of a cancellation."""
SINGULAR = 5e-14
"""An eigenvalue this small, relative to the largest, is 0."""


COPIES = 3
_NUDGES = 1 + np.random.default_rng(0).uniform(-1, 1, (101, COPIES)) / 2**48
_NUDGES[:, 0] = 1


@cache
def _identity(size: int) -> Array:
    identity = np.eye(size)[..., None]
    identity.flags.writeable = False
    return identity


def _largest(values: Array) -> Array:
    """The size of each matrix's largest entry."""
    sizes = np.abs(values)
    return sizes if sizes.shape[-3:-1] == (1, 1) else sizes.max(axis=MATRIX_AXES, keepdims=True)


def _stacked(matrices: Array) -> tuple[Array, Array]:
    """The matrices as LAPACK wants them, finite and in the last two axes, and which were finite."""
    finite = np.asarray(np.isfinite(matrices).all(axis=MATRIX_AXES, keepdims=True))
    cleaned = matrices if finite.all() else np.where(finite, matrices, 0)
    return cleaned.swapaxes(-1, -2).swapaxes(-2, -3), finite


class Floats(Arithmetic):
    unknown = np.nan
    rounds = False

    def __init__(self) -> None:
        # Keyed by identity. The matrix is kept so that its id is not used again.
        self._spectra: dict[int, tuple[Array, Array]] = {}

    def numbers(self, values: ArrayLike) -> Array:
        return np.asarray(values, dtype=float)

    def fraction(self, value: int | Fraction) -> Array:
        try:
            return np.array(float(value), ndmin=3)
        except OverflowError as error:
            raise Unevaluable("a number is too large") from error

    def identity(self, size: int) -> Array:
        return _identity(size)

    def pi(self) -> Array:
        return np.full((1, 1, 1), np.pi)

    def integers(self, values: Array) -> Array:
        return values.astype(np.int64)

    def rounded(self, values: Array) -> Array:
        return values

    def is_known(self, values: Array) -> Array:
        return np.isfinite(values)

    def matmul(self, left: Array, right: Array) -> Array:
        if left.shape[-2] == 1:
            return left * right
        product: Array = np.einsum("...ikb,...kjb->...ijb", left, right)
        return product

    def maximum(self, left: Array, right: Array) -> Array:
        return np.maximum(left, right)

    def elementary(self, name: str, values: Array) -> Array:
        result: Array = getattr(np, name)(values)
        return result

    def det(self, matrices: Array) -> Array:
        stack, finite = _stacked(matrices)
        return np.where(finite, np.linalg.det(stack)[..., None, None, :], np.nan)

    def inverse(self, matrices: Array) -> Array:
        if matrices.shape[-2] == 1:
            return np.where(matrices == 0, 0, 1 / matrices)
        stack, finite = _stacked(matrices)
        singular = (np.linalg.det(stack) == 0)[..., None, None]
        inverses = np.linalg.inv(np.where(singular, np.eye(stack.shape[-1]), stack)) * ~singular
        return np.where(finite, np.moveaxis(inverses, -3, -1), np.nan)

    def invertible(self, matrices: Array) -> Array:
        if _is_symmetric(matrices):
            sizes = np.abs(self._spectrum(matrices))
            least = sizes.min(axis=-3, keepdims=True)
        else:
            stack, finite = _stacked(matrices)
            sizes = np.linalg.svd(stack, compute_uv=False)[..., None, None, :, :]
            least = np.where(
                finite, sizes[..., -1] * (sizes[..., -1] > SINGULAR * sizes[..., 0]), np.nan
            )
        return truth(least > 0, least == 0)

    def _spectrum(self, matrices: Array) -> Array:
        """The eigenvalues in rising order, as columns."""
        if matrices.shape[-2] == 1:
            return matrices
        if id(matrices) not in self._spectra:
            stack, finite = _stacked(matrices + transposed(matrices))
            values = np.linalg.eigvalsh(stack).swapaxes(-1, -2)[..., None, :] / 2
            values = values * (np.abs(values) > SINGULAR * _largest(values))
            self._spectra[id(matrices)] = matrices, np.where(finite, values, np.nan)
        return self._spectra[id(matrices)][1]

    def extreme_eigenvalues(self, matrices: Array) -> tuple[Array, Array]:
        values = self._spectrum(matrices)
        return values[..., :1, :, :], values[..., -1:, :, :]

    def compare(self, relation: str, left: Array, right: Array, summands: Sequence[Array]) -> Array:
        excess = left - right
        if summands:
            excess, tie, doubt = self._margins(excess, summands)
        else:
            tie = doubt = np.zeros(1)
        if relation == "lt":
            return truth(excess < -tie, excess >= doubt)
        excess = _largest(excess) if relation == "eq" else excess
        return truth(excess <= tie, excess > doubt)

    def _margins(self, excess: Array, summands: Sequence[Array]) -> tuple[Array, Array, Array]:
        """The excess of the left side, up to where it is a tie, and up to where it is in doubt."""
        size = reduce(np.add, map(_largest, summands))
        # Infinity minus itself makes an overflow unknown.
        return excess, ROUNDING * size + (size - size), DOUBT * size + NEGLIGIBLE * (size > 0)


def _is_symmetric(matrices: Array) -> bool:
    return not (np.abs(matrices - transposed(matrices)) > SINGULAR * _largest(matrices)).any()


class Jittered(Floats):
    """Estimates rounding error by experiment.

    The batch holds several copies of each row. The first is computed as usual. In the others each
    result is nudged by a few units in its last place, and a tie is what these nudges can explain.
    """

    rounds = True

    def __init__(self, rows: int) -> None:
        super().__init__()
        self._rows, self._used = rows, 0
        self._factors = np.repeat(_NUDGES, rows, axis=1)

    def rounded(self, values: Array) -> Array:
        rows, cols = values.shape[-3:-1]
        start, self._used = self._used, self._used + rows * cols
        factors = self._factors.take(np.arange(start, self._used), axis=0, mode="wrap")
        return np.asarray(values * factors.reshape(rows, cols, -1))

    def _margins(self, excess: Array, summands: Sequence[Array]) -> tuple[Array, Array, Array]:
        if excess.shape[-1] != COPIES * self._rows:
            return super()._margins(excess, summands)
        plain = np.tile(excess[..., : self._rows], COPIES)
        drift = _largest(excess - plain)
        spread = drift.reshape(*drift.shape[:-1], COPIES, self._rows).max(axis=-2)
        spread = np.tile(spread, COPIES)
        return plain, 8 * spread, 4096 * spread
