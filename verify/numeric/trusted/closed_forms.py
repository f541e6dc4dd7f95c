"""Irrational numbers kept as formulas, so that a tie such as log(2e) = 1 + log 2 can be seen.

A form is a sum of rational multiples of products of rational powers of atoms. Every atom is a
positive number, so the laws of powers hold. Two forms may differ and yet be equal, so only an
empty difference means anything: all else is left to balls.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import add, mul
from typing import Any, NamedTuple, TypeAlias

from flint import arb, fmpq

from verify.numeric.trusted.arithmetic import Unevaluable

Number: TypeAlias = Any
"""An `fmpq`, a `Form` or an `arb`."""

_MOST_TERMS = 64
_MOST_BITS = 64
_LARGEST_EXPONENT = 256
_MOST_DENOMINATORS = 6


class _Atom(NamedTuple):
    """A prime, π, exp of a product, |log| of an atom, or a sum that is positive."""

    kind: str
    inside: Any = None

    def ball(self) -> arb:
        match self.kind:
            case "exp":
                return _product_ball(self.inside).exp()
            case "log":
                return arb(abs(self.inside.ball().log()))
            case "pi":
                return arb.pi()
        return ball(self.inside)


_Product: TypeAlias = frozenset[tuple[_Atom, fmpq]]


def _product_ball(product: _Product) -> arb:
    return reduce(mul, (atom.ball() ** arb(power) for atom, power in product), arb(1))


@dataclass(frozen=True)
class Form:
    terms: frozenset[tuple[_Product, fmpq]]

    def __add__(self, other: Number) -> Number:
        if isinstance(other, arb):
            return ball(self) + other
        return _collected([*self.terms, *_terms(other)])

    def __mul__(self, other: Number) -> Number:
        if isinstance(other, arb):
            return ball(self) * other
        products = (a * b * _powers([*p, *q]) for p, a in self.terms for q, b in _terms(other))
        return reduce(add, products, fmpq(0))

    __radd__ = __add__

    def __rmul__(self, other: Number) -> Number:
        if isinstance(other, arb):
            return ball(self) * other
        return _collected((product, other * weight) for product, weight in self.terms)

    def __truediv__(self, whole: int) -> Number:
        return fmpq(1, whole) * self

    def __neg__(self) -> Number:
        return -1 * self

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other


def _terms(number: Number) -> Iterable[tuple[_Product, fmpq]]:
    return number.terms if isinstance(number, Form) else [(frozenset(), fmpq(number))]


def _added_up(pairs: Iterable[tuple[Any, fmpq]]) -> dict[Any, fmpq]:
    totals: dict[Any, fmpq] = {}
    for key, amount in pairs:
        totals[key] = totals.get(key, fmpq(0)) + amount
    return {key: total for key, total in totals.items() if total != 0}


def _collected(terms: Iterable[tuple[_Product, fmpq]]) -> Number:
    weights = _added_up(terms)
    if len(weights) > _MOST_TERMS:
        raise Unevaluable("a closed form is too long")
    if weights.keys() <= {frozenset()}:
        return weights.get(frozenset(), fmpq(0))
    return Form(frozenset(weights.items()))


def _powers(factors: Iterable[tuple[_Atom, fmpq]]) -> Number:
    """Their product. Whole powers of primes and of sums are multiplied out."""
    kept, wholes = [], []
    for atom, power in _added_up(factors).items():
        splits = atom.kind == "prime" or (atom.kind == "sum" and power >= 1)
        whole = int(power.floor()) if splits else 0
        if abs(whole) > _LARGEST_EXPONENT:
            raise Unevaluable("a closed form is too large")
        wholes += [atom.inside if whole > 0 else 1 / atom.inside for _ in range(abs(whole))]
        kept += [(atom, power - whole)] if power != whole else []
    return reduce(mul, wholes, _collected([(frozenset(kept), fmpq(1))]))


def _factors(positive: Number) -> list[tuple[_Atom, fmpq]]:
    """Powers of atoms whose product it is. A sum is divided by its largest term."""
    product, weight = max(_terms(positive), key=lambda t: abs(t[1] * _product_ball(t[0])).mid())
    if weight.height_bits() > _MOST_BITS:
        raise Unevaluable("a number is too long to factor")
    parts = ((abs(weight.p), 1), (weight.q, -1))
    primes = [(_Atom("prime", fmpq(p)), fmpq(sign * k)) for n, sign in parts for p, k in n.factor()]
    rest = positive * _powers((atom, -power) for atom, power in [*primes, *product])
    return [*primes, *product, *([] if rest == 1 else [(_Atom("sum", rest), fmpq(1))])]


def ball(number: Number) -> arb:
    if not isinstance(number, Form):
        return arb(number)
    return reduce(add, (weight * _product_ball(product) for product, weight in number.terms))


def sign(number: Number) -> int:
    """Raises `Unevaluable` if it is not certain."""
    for _ in range(_MOST_DENOMINATORS):
        value = ball(number) if isinstance(number, Form) else number
        if value > 0 or value < 0 or value == 0:
            return int(value > 0) - int(value < 0)
        powers = (f for p, _ in _terms(number) for f in p) if isinstance(number, Form) else ()
        divisors = [(atom, -power) for atom, power in powers if atom.kind == "sum" and power < 0]
        if not divisors:
            break
        clearing = max(divisors, key=lambda factor: (factor[1], factor[0].ball().mid()))
        number = reduce(add, (w * _powers([*product, clearing]) for product, w in number.terms))
    raise Unevaluable("a sign is not certain")


def power(base: Number, exponent: fmpq) -> Number:
    if sign(base) <= 0:
        raise Unevaluable("a base is not positive")
    if isinstance(base, arb):
        return base ** arb(exponent)
    return _powers((atom, times * exponent) for atom, times in _factors(base))


def inverse(number: Number) -> Number:
    side = sign(number)
    if side and not isinstance(number, Form):
        return 1 / number
    return side * power(side * number, fmpq(-1))


def sqrt(number: Number) -> Number:
    return power(number, fmpq(1, 2)) if sign(number) else fmpq(0)


def exp(number: Number) -> Number:
    if isinstance(number, arb):
        return number.exp()
    factors = []
    for product, weight in _terms(number):
        atom, times = next(iter(product)) if len(product) == 1 else (_Atom(""), 0)
        if atom.kind == "log" and times == 1:
            factors.append((atom.inside, weight * sign(atom.inside.ball().log())))
        elif weight != 0:
            factors.append((_Atom("exp", product), weight))
    return _powers(factors)


def log(number: Number) -> Number:
    if sign(number) <= 0:
        raise Unevaluable("a logarithm is not defined")
    if isinstance(number, arb):
        return number.log()
    return reduce(add, (times * _log_of(atom) for atom, times in _factors(number)), fmpq(0))


def _log_of(atom: _Atom) -> Number:
    if atom.kind == "exp":
        return _powers(atom.inside)
    return sign(atom.ball().log()) * _powers([(_Atom("log", atom), fmpq(1))])


PI = _powers([(_Atom("pi"), fmpq(1))])
