"""Rational functions of a problem's parameters: its plain scalars, such as L and η."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import fmpq_mpoly_ctx

from verify.kernel.normal import canonical, expand, expand_core
from verify.kernel.polynomials import UNIT, Monomial, Polynomial
from verify.language.algebra import add, mul
from verify.language.binding import CACHE_SIZE
from verify.language.terms import Term, in_order, number

Vector = dict[Any, "Ratio"]


@lru_cache(CACHE_SIZE)
def is_parameter(term: Term) -> bool:
    return all(name.sort.is_scalar for name in term.free)


def by_unknowns(polynomial: Polynomial) -> dict[Monomial, Polynomial]:
    grouped: dict[Monomial, Polynomial] = {}
    for monomial, value in polynomial.items():
        own = tuple(factor for factor in monomial.factors if is_parameter(factor[0]))
        rest = tuple(factor for factor in monomial.factors if not is_parameter(factor[0]))
        grouped.setdefault(Monomial(rest, monomial.word), {})[Monomial(own)] = value
    return grouped


def _generators(polynomial: Polynomial, is_generator: Callable[[Term], bool]) -> Iterator[Term]:
    for atom in (atom for monomial in polynomial for atom, _ in monomial.factors):
        if atom.op == "inverse" and is_generator(atom):
            yield from _generators(expand_core(atom.args[0]), is_generator)
        elif is_generator(atom):
            yield atom


class Ratio:
    """A rational function, in lowest terms."""

    def __init__(self, top: Any, bottom: Any) -> None:
        if not bottom:
            raise ZeroDivisionError
        common = top.gcd(bottom) * bottom.leading_coefficient()
        self.top, self.bottom = top / common, bottom / common

    def __bool__(self) -> bool:
        return bool(self.top)

    def __neg__(self) -> "Ratio":
        return Ratio(-self.top, self.bottom)

    def __add__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __mul__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top * other.bottom, self.bottom * other.top)


class Field:
    """Rational functions of some parameters, in which inverses cancel."""

    def __init__(
        self, polynomials: Sequence[Polynomial], is_generator: Callable[[Term], bool] = is_parameter
    ) -> None:
        self._atoms = in_order({atom for p in polynomials for atom in _generators(p, is_generator)})
        self._ring = fmpq_mpoly_ctx.get(("x", len(self._atoms) + 1))
        self._unit = self._ring.constant(1)
        self.one, self.zero = Ratio(self._unit, self._unit), Ratio(self._unit * 0, self._unit)
        self._values = {a: Ratio(self._ring.gen(k), self._unit) for k, a in enumerate(self._atoms)}

    def element(self, polynomial: Polynomial) -> Ratio:
        total = self.zero
        for monomial, value in polynomial.items():
            product = Ratio(self._unit * value.numerator, self._unit * value.denominator)
            for atom in (atom for atom, power in monomial.factors for _ in range(power)):
                if atom not in self._values:
                    self._values[atom] = self.one / self.element(expand_core(atom.args[0]))
                product *= self._values[atom]
            total += product
        return total

    def coordinates(self, polynomial: Polynomial) -> Vector:
        """For each product of unknowns, its coefficient."""
        entries = {m: self.element(part) for m, part in by_unknowns(polynomial).items()}
        return {monomial: value for monomial, value in entries.items() if value}

    def vector(self, polynomial: Polynomial) -> Vector:
        """The same without the constant."""
        return {m: value for m, value in self.coordinates(polynomial).items() if m != UNIT}

    def _written(self, polynomial: Any) -> Term:
        parts = [number(0)]
        for powers, value in polynomial.terms():
            product = number(_fraction(value))
            for atom, power in zip(self._atoms, powers, strict=False):
                product = mul(product, atom ** int(power))
            parts.append(product)
        return add(*parts)

    def term(self, element: Ratio) -> Term:
        return canonical(self._written(element.top) / self._written(element.bottom))

    def factors(self, element: Ratio) -> tuple[Fraction, list[tuple[Term, int]]]:
        """A number, and irreducible polynomials with their powers."""
        (top, above), (bottom, below) = element.top.factor(), element.bottom.factor()
        powers = [*above, *((factor, -power) for factor, power in below)]
        return _fraction(top / bottom), [(canonical(self._written(f)), int(p)) for f, p in powers]


def _fraction(value: Any) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def lowest_terms(term: Term) -> Term:
    """A number with its fractions cancelled. The two are equal where no divisor is 0."""
    field = Field([polynomial := expand(term)], is_generator=lambda _: True)
    try:
        return field.term(field.element(polynomial))
    except ZeroDivisionError:
        return term
