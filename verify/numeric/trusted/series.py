"""Expansions of a function as x → ∞, with a bound on what is left out.

Whatever is not certain, such as the sign of a coefficient, raises `Unevaluable`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cmp_to_key, reduce
from math import factorial
from operator import add
from typing import NamedTuple

from flint import fmpq

from verify.numeric.trusted import closed_forms
from verify.numeric.trusted.arithmetic import Unevaluable
from verify.numeric.trusted.closed_forms import Number, sign

_MOST_TERMS = 6
_ZERO, _ONE = fmpq(0), fmpq(1)


class Scale(NamedTuple):
    """exp(rate · x) · x ** degree · log(x) ** logs"""

    rate: Number = _ZERO
    degree: Number = _ZERO
    logs: Number = _ZERO

    def times(self, other: "Scale") -> "Scale":
        return Scale(*map(add, self, other))

    def against(self, other: "Scale") -> int:
        """1 if it outgrows the other, −1 if it is outgrown, 0 if they are the same."""
        return next(filter(None, (sign(a - b) for a, b in zip(self, other, strict=True))), 0)


_LEVEL, _LINEAR, _LOGARITHMIC = Scale(), Scale(degree=_ONE), Scale(logs=_ONE)
_BY_GROWTH = cmp_to_key(Scale.against)


@dataclass(frozen=True)
class Series:
    """The sum of `terms`, plus O(`rest`). Each term is not 0, and outgrows all that follows."""

    terms: tuple[tuple[Scale, Number], ...]
    rest: Scale | None = None

    def __add__(self, other: "Series") -> "Series":
        return _series([*self.terms, *other.terms], [self.rest, other.rest])

    def __mul__(self, other: "Series") -> "Series":
        products = [(s.times(t), a * b) for s, a in self.terms for t, b in other.terms]
        sides = ((self.rest, other._size), (other.rest, self._size))
        return _series(products, [rest.times(size) for rest, size in sides if rest and size])

    def __neg__(self) -> "Series":
        return constant(-_ONE) * self

    @property
    def _size(self) -> Scale | None:
        return self.terms[0][0] if self.terms else self.rest

    def sign(self) -> int:
        """The sign that it has from some point on."""
        if not self.terms and self.rest:
            raise Unevaluable("the leading term has cancelled")
        return sign(self.terms[0][1]) if self.terms else 0

    def limit(self) -> Number | None:
        """None if it grows without bound."""
        growth = self._size.against(_LEVEL) if self._size else -1
        if growth >= 0 and not self.terms:
            raise Unevaluable("the leading term has cancelled")
        return _ZERO if growth < 0 else None if growth > 0 else self.terms[0][1]

    def _factored(self) -> tuple[Scale, Number, "Series"]:
        """The s, c and u with self = c · s · (1 + u), so that u → 0."""
        if not self.sign():
            raise Unevaluable("a divisor or the argument of a logarithm is 0")
        scale, weight = self.terms[0]
        return scale, weight, Series(self.terms[1:], self.rest) * _reciprocal(scale, weight)

    def _taylor(self, coefficients: Sequence[fmpq]) -> "Series":
        """An analytic function of this series, which tends to 0."""
        total, power = constant(_ZERO), constant(_ONE)
        for coefficient in coefficients:
            total, power = total + constant(coefficient) * power, power * self
        return total + Series((), power._size)

    def inverse(self) -> "Series":
        scale, weight, small = self._factored()
        return _reciprocal(scale, weight) * small._taylor([_ONE, -_ONE] * (_MOST_TERMS // 2))

    def log(self) -> "Series":
        scale, weight, small = self._factored()
        if sign(scale.logs):
            raise Unevaluable("log log x is beyond the scales")
        large = [(_LINEAR, scale.rate), (_LOGARITHMIC, scale.degree)]
        taylor = [_ZERO, *(fmpq(-((-1) ** k), k) for k in range(1, _MOST_TERMS))]
        return _series([*large, (_LEVEL, closed_forms.log(weight))]) + small._taylor(taylor)

    def exp(self) -> "Series":
        if self.terms and self.terms[0][0].against(_LINEAR) > 0 and self.sign() < 0:
            return Series((), Scale(rate=fmpq(-_MOST_TERMS)))
        small = tuple(term for term in self.terms if term[0].against(_LEVEL) < 0)
        large = dict(self.terms[: len(self.terms) - len(small)])
        rate, degree, level = (large.pop(s, _ZERO) for s in (_LINEAR, _LOGARITHMIC, _LEVEL))
        if large or (self.rest and self.rest.against(_LEVEL) >= 0):
            raise Unevaluable("an exponent is beyond the scales")
        taylor = [fmpq(1, factorial(k)) for k in range(_MOST_TERMS)]
        leading = _series([(Scale(rate, degree), closed_forms.exp(level))])
        return leading * Series(small, self.rest)._taylor(taylor)


def _reciprocal(scale: Scale, weight: Number) -> Series:
    return Series(((Scale(*(-part for part in scale)), closed_forms.inverse(weight)),))


def _series(terms: Iterable[tuple[Scale, Number]], rests: Iterable[Scale | None] = ()) -> Series:
    rest = max(filter(None, rests), key=_BY_GROWTH, default=None)
    groups: list[tuple[Scale, list[Number]]] = []
    for scale, weight in sorted(terms, key=lambda term: _BY_GROWTH(term[0]), reverse=True):
        if rest and scale.against(rest) <= 0:
            break
        if not groups or scale.against(groups[-1][0]):
            groups.append((scale, []))
        groups[-1][1].append(weight)
    totals = ((scale, reduce(add, weights)) for scale, weights in groups)
    kept = tuple(term for term in totals if sign(term[1]))
    return Series(kept[:_MOST_TERMS], kept[_MOST_TERMS][0] if len(kept) > _MOST_TERMS else rest)


def constant(value: Number) -> Series:
    return _series([(_LEVEL, value)])


X = Series(((_LINEAR, _ONE),))
