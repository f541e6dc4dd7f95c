"""Exact arithmetic: rationals for as long as possible, then balls that enclose the true value."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
from flint import arb, arb_mat, fmpq, fmpq_mat
from numpy.typing import ArrayLike

from verify.numeric.trusted import closed_forms
from verify.numeric.trusted.arithmetic import (
    MATRIX_AXES,
    NO,
    UNKNOWN,
    YES,
    Arithmetic,
    Array,
    Unevaluable,
)
from verify.numeric.trusted.closed_forms import Form, Number

PRECISION = 256
"""Bits. Any precision is sound; a higher one decides more."""
MOST_BITS = 4096
LARGEST_INDEX = 1 << 31
_UNDEFINED = arb("nan")
_RATIONAL_VALUES = {("exp", 0): 1, ("log", 1): 0}


def each(function: Callable[..., Any], *arrays: Array) -> Array:
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), dtype=object)


def is_rational(number: Number) -> bool:
    return isinstance(number, fmpq)


def dyadic(point: arb) -> fmpq:
    """The midpoint of a finite ball."""
    mantissa, exponent = point.mid().man_exp()
    if abs(exponent) > MOST_BITS:
        raise Unevaluable("a number is too large or too small")
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


def _is_known(number: Number) -> bool:
    return is_rational(number) or bool(number.is_finite())


def _order(relation: str, difference: Number) -> int:
    """A comparison of balls is true only if it holds for every point of them."""
    holds, fails = {
        "eq": (operator.eq, operator.ne),
        "le": (operator.le, operator.gt),
        "lt": (operator.lt, operator.ge),
    }[relation]
    if not _is_known(difference):
        return UNKNOWN
    return YES if holds(difference, 0) else NO if fails(difference, 0) else UNKNOWN


def _larger(a: Number, b: Number) -> Number:
    difference = a - b
    if not _is_known(difference):
        return _UNDEFINED
    return a if difference >= 0 else b if difference <= 0 else arb(a).max(arb(b))


def _elementary(name: str, x: Number) -> Number:
    if is_rational(x):
        if name == "sqrt" and x >= 0 and x.p.is_square() and x.q.is_square():
            return fmpq(x.p.isqrt(), x.q.isqrt())
        if x.q == 1 and (name, int(x.p)) in _RATIONAL_VALUES:
            return fmpq(_RATIONAL_VALUES[name, int(x.p)])
    return getattr(arb(x), name)()


def _det(matrix: Array) -> Number:
    kind = fmpq_mat if all(map(is_rational, matrix.flat)) else arb_mat
    return kind(matrix.tolist()).det()


def _inverse(matrix: Array) -> Any:
    singular = _order("eq", _det(matrix))
    if singular != NO:
        return np.full(matrix.shape, fmpq(0) if singular == YES else _UNDEFINED)
    if all(map(is_rational, matrix.flat)):
        return fmpq_mat(matrix.tolist()).inv().tolist()
    return arb_mat(matrix.tolist()).inv(nonstop=True).tolist()


def _eigenvalues(matrix: Array) -> list[Number]:
    matrix = (matrix + matrix.T) / 2
    if not all(map(_is_known, matrix.flat)):
        return [_UNDEFINED]
    if not all(map(is_rational, matrix.flat)):
        # By Weyl's inequality, no eigenvalue moves further than the entries do in all.
        centre = each(lambda x: x if is_rational(x) else dyadic(x), matrix)
        distance = sum((abs(arb(x)) for x in (matrix - (centre + centre.T) / 2).flat), arb(0))
        return [value + distance * arb(0, 1) for value in _eigenvalues(centre)]
    values: list[Number] = []
    for factor, _ in fmpq_mat(matrix.tolist()).charpoly().factor()[1]:
        if factor.degree() == 1:
            values.append(-factor[0] / factor[1])
        else:
            roots: Any = factor.complex_roots()  # With multiplicities, which flint's stubs omit.
            values.extend(root.real for root, _ in roots)
    return values


def _extremes(matrix: Array) -> list[list[Number]]:
    values = _eigenvalues(matrix)
    return [[-reduce(_larger, [-value for value in values]), reduce(_larger, values)]]


def _each_matrix(function: Callable[[Array], Any], matrices: Array) -> Array:
    stack = np.moveaxis(matrices, -1, -3)
    results = np.array(
        [function(matrix) for matrix in stack.reshape(-1, *stack.shape[-2:])], dtype=object
    )
    return np.moveaxis(results.reshape(stack.shape[:-2] + results.shape[1:]), -3, -1)


def _index(number: Number) -> int:
    if not is_rational(number) or number.q != 1 or abs(number) > LARGEST_INDEX:
        raise Unevaluable("an index is too large")
    return int(number.p)


class Exact(Arithmetic):
    unknown = _UNDEFINED

    def numbers(self, values: ArrayLike) -> Array:
        return each(lambda x: fmpq(*x.as_integer_ratio()), np.asarray(values))

    def fraction(self, value: int | Fraction) -> Array:
        return np.full((1, 1, 1), fmpq(value.numerator, value.denominator))

    def pi(self) -> Array:
        return np.full((1, 1, 1), arb.pi())

    def integers(self, values: Array) -> Array:
        return each(_index, values).astype(np.int64)

    def rounded(self, values: Array) -> Array:
        # Iterating a polynomial multiplies the length of a fraction at every step.
        return each(
            lambda x: arb(x) if is_rational(x) and x.height_bits() > MOST_BITS else x, values
        )

    def is_known(self, values: Array) -> Array:
        return each(_is_known, values).astype(bool)

    def matmul(self, left: Array, right: Array) -> Array:
        return np.asarray((left[..., None, :] * right[..., None, :, :, :]).sum(axis=-3))

    def maximum(self, left: Array, right: Array) -> Array:
        return each(_larger, left, right)

    def elementary(self, name: str, values: Array) -> Array:
        return each(lambda x: _elementary(name, x), values)

    def det(self, matrices: Array) -> Array:
        return _each_matrix(lambda matrix: [[_det(matrix)]], matrices)

    def inverse(self, matrices: Array) -> Array:
        return _each_matrix(_inverse, matrices)

    def invertible(self, matrices: Array) -> Array:
        return YES - self.compare("eq", self.det(matrices), self.fraction(0), ())

    def extreme_eigenvalues(self, matrices: Array) -> tuple[Array, Array]:
        both = _each_matrix(_extremes, matrices)
        return both[..., :1, :], both[..., 1:, :]

    def compare(self, relation: str, left: Array, right: Array, summands: Sequence[Array]) -> Array:
        entries = each(lambda difference: _order(relation, difference), left - right)
        return np.asarray(entries.astype(np.int8).min(axis=MATRIX_AXES, keepdims=True))


def _as_balls(values: Array) -> Array:
    return each(lambda x: closed_forms.ball(x) if isinstance(x, Form) else x, values)


def _in_closed_form(function: Callable[..., Number], *arrays: Array) -> Array:
    def entry(*numbers: Number) -> Number:
        try:
            return function(*numbers)
        except Unevaluable:
            return _UNDEFINED

    return each(entry, *arrays)


class InClosedForm(Exact):
    """Slower, but it sees many ties between irrational numbers, which balls never can."""

    def pi(self) -> Array:
        return np.full((1, 1, 1), closed_forms.PI)

    def is_known(self, values: Array) -> Array:
        return super().is_known(_as_balls(values))

    def maximum(self, left: Array, right: Array) -> Array:
        return _in_closed_form(lambda a, b: a if closed_forms.sign(a - b) >= 0 else b, left, right)

    def elementary(self, name: str, values: Array) -> Array:
        if name in ("exp", "log", "sqrt"):
            return _in_closed_form(getattr(closed_forms, name), values)
        return super().elementary(name, _as_balls(values))

    def det(self, matrices: Array) -> Array:
        return matrices if matrices.shape[-2] == 1 else super().det(_as_balls(matrices))

    def inverse(self, matrices: Array) -> Array:
        if matrices.shape[-2] > 1:
            return super().inverse(_as_balls(matrices))
        return _in_closed_form(lambda x: x if x == 0 else closed_forms.inverse(x), matrices)

    def extreme_eigenvalues(self, matrices: Array) -> tuple[Array, Array]:
        if matrices.shape[-2] == 1:
            return matrices, matrices
        return super().extreme_eigenvalues(_as_balls(matrices))

    def compare(self, relation: str, left: Array, right: Array, summands: Sequence[Array]) -> Array:
        signs = _in_closed_form(lambda gap: fmpq(closed_forms.sign(gap)), left - right)
        return super().compare(relation, signs, self.fraction(0), ())


EXACT, CLOSED_FORM = Exact(), InClosedForm()
