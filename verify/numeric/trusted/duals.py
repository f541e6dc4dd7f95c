"""Derivatives by dual numbers, which nest. A slope is unknown wherever there may be a kink."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from verify.language.algebra import ELEMENTARY
from verify.numeric.trusted.arithmetic import YES, Arithmetic, Array


@dataclass(slots=True)
class Dual:
    """value + slope · ε. Both parts may be duals of lower tags, from enclosing derivatives."""

    tag: int
    value: Value
    slope: Value

    __array_ufunc__ = None

    def __add__(self, other: Value) -> Dual:
        tag = _top_tag(self, other)
        (a, da), (b, db) = split(self, tag), split(other, tag)
        return Dual(tag, a + b, _total(da, db))

    __radd__ = __add__

    def __neg__(self) -> Dual:
        return Dual(self.tag, -self.value, -self.slope)


Value: TypeAlias = Array | Dual


def _top_tag(a: Value, b: Value) -> int:
    return max(a.tag if isinstance(a, Dual) else -1, b.tag if isinstance(b, Dual) else -1)


def _total(a: Value | None, b: Value | None) -> Value:
    if a is not None:
        return a if b is None else a + b
    assert b is not None
    return b


def split(x: Value, tag: int) -> tuple[Value, Value | None]:
    return (x.value, x.slope) if isinstance(x, Dual) and x.tag == tag else (x, None)


def plain(x: Value) -> Array:
    while isinstance(x, Dual):
        x = x.value
    return x


def linear(function: Callable[[Array], Array], x: Value) -> Value:
    if isinstance(x, Dual):
        return Dual(x.tag, linear(function, x.value), linear(function, x.slope))
    return function(x)


def bilinear(function: Callable[[Array, Array], Array], left: Value, right: Value) -> Value:
    if not isinstance(left, Dual) and not isinstance(right, Dual):
        return function(left, right)
    tag = _top_tag(left, right)
    (a, da), (b, db) = split(left, tag), split(right, tag)
    first = None if da is None else bilinear(function, da, b)
    second = None if db is None else bilinear(function, a, db)
    return Dual(tag, bilinear(function, a, b), _total(first, second))


def scaled(factor: Value, x: Value) -> Value:
    return bilinear(np.multiply, factor, x)


def trace(x: Value) -> Value:
    return linear(lambda m: np.trace(m, axis1=-3, axis2=-2)[..., None, None, :], x)


@dataclass(frozen=True)
class Calculus:
    """The operations that are not linear, on duals over an arithmetic."""

    arithmetic: Arithmetic

    def matmul(self, left: Value, right: Value) -> Value:
        return bilinear(self.arithmetic.matmul, left, right)

    def choose(self, mask: Array, left: Value, right: Value) -> Value:
        if not isinstance(left, Dual) and not isinstance(right, Dual):
            return np.where(mask, left, right)
        tag, zero = _top_tag(left, right), self.arithmetic.fraction(0)
        (a, da), (b, db) = split(left, tag), split(right, tag)
        slope = self.choose(mask, zero if da is None else da, zero if db is None else db)
        return Dual(tag, self.choose(mask, a, b), slope)

    def known_where(self, mask: Array, x: Value) -> Value:
        return linear(lambda part: np.where(mask, part, self.arithmetic.unknown), x)

    def is_known(self, x: Value) -> Array:
        if isinstance(x, Dual):
            return np.asarray(self.is_known(x.value) & self.is_known(x.slope))
        return self.arithmetic.is_known(x)

    def maximum(self, left: Value, right: Value) -> Value:
        if not isinstance(left, Dual) and not isinstance(right, Dual):
            return self.arithmetic.maximum(left, right)
        a, b = plain(left), plain(right)
        above = self.arithmetic.compare("lt", b, a, (a, b)) == YES
        below = self.arithmetic.compare("lt", a, b, (a, b)) == YES
        return self._kinked(above | below, self.choose(above, left, right), (a, b))

    def _kinked(self, apart: Array, chosen: Value, sides: tuple[Array, Array]) -> Value:
        if not isinstance(chosen, Dual):
            return self.arithmetic.maximum(*sides)
        value = self._kinked(apart, chosen.value, sides)
        return Dual(chosen.tag, value, self.known_where(apart, chosen.slope))

    def elementary(self, name: str, x: Value) -> Value:
        if name == "inverse":
            return self._defined_inverse(x)
        if not isinstance(x, Dual):
            return self.arithmetic.elementary(name, x)
        slope = ELEMENTARY[name].slope(self.elementary, x.value)
        return Dual(x.tag, self.elementary(name, x.value), scaled(slope, x.slope))

    def inverse(self, x: Value) -> Value:
        return self._defined_inverse(x) if isinstance(x, Dual) else self.arithmetic.inverse(x)

    def _defined_inverse(self, x: Value) -> Value:
        if not isinstance(x, Dual):
            defined = self.arithmetic.invertible(x) == YES
            return self.known_where(defined, self.arithmetic.inverse(x))
        inverse = self._defined_inverse(x.value)
        return Dual(x.tag, inverse, -self.matmul(inverse, self.matmul(x.slope, inverse)))

    def det(self, x: Value) -> Value:
        if not isinstance(x, Dual):
            return self.arithmetic.det(x)
        value = self.det(x.value)
        growth = trace(self.matmul(self._defined_inverse(x.value), x.slope))
        return Dual(x.tag, value, scaled(value, growth))

    def continuous(self, function: Callable[[Array], Array], x: Value) -> Value:
        """A continuous real function whose derivative is not worked out."""
        if not isinstance(x, Dual):
            return function(x)
        slope = np.full((1, 1, 1), self.arithmetic.unknown)
        return Dual(x.tag, self.continuous(function, x.value), slope)

    def power(self, base: Value, exponent: int) -> Value:
        if exponent < 0:
            return self.power(self.inverse(base), -exponent)
        if exponent <= 1:
            return base if exponent else self.arithmetic.identity(plain(base).shape[-2])
        half = self.power(self.matmul(base, base), exponent // 2)
        return self.matmul(half, base) if exponent % 2 else half
