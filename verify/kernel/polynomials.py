"""Polynomials in scalars that commute and matrices that do not, with rational coefficients.

An atom is a scalar term that is not multiplied out further. A letter is such a matrix term, or
its transpose, and a word is a product of letters. The empty word is 1 or the identity.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple, TypeAlias

from verify.kernel.errors import TooLarge
from verify.language.algebra import add, identity, mul, power, zero
from verify.language.binding import CACHE_SIZE
from verify.language.sorts import Size
from verify.language.terms import Term, number

MOST_BITS = 14_000
"""Python does not print a longer integer."""

Coefficient: TypeAlias = int | Fraction
Factors: TypeAlias = tuple[tuple[Term, int], ...]
Word: TypeAlias = tuple[Term, ...]


class Monomial(NamedTuple):
    factors: Factors = ()
    word: Word = ()

    @property
    def pieces(self) -> list[Term]:
        """Its atoms and its letters."""
        return [*(atom for atom, _ in self.factors), *self.word]

    def order(self) -> tuple[list[int], list[tuple[int, int]]]:
        return [x.digest for x in self.word], [(a.digest, p) for a, p in self.factors]


Polynomial: TypeAlias = dict[Monomial, Coefficient]
"""Never changed once made, and without zero coefficients."""

UNIT = Monomial()


def constant(value: Coefficient) -> Polynomial:
    return {UNIT: value} if value else {}


def constant_value(polynomial: Polynomial) -> Coefficient | None:
    return polynomial.get(UNIT, 0) if polynomial.keys() <= {UNIT} else None


def indivisible(term: Term) -> Polynomial:
    """A term as one atom or letter."""
    return {Monomial(((term, 1),)) if term.sort.is_scalar else Monomial((), (term,)): 1}


def combination(parts: Iterable[tuple[Coefficient, Polynomial]]) -> Polynomial:
    total: Polynomial = {}
    for scale, polynomial in parts:
        for monomial, coefficient in polynomial.items():
            value = coefficient if scale == 1 else scale * coefficient
            total[monomial] = total[monomial] + value if monomial in total else value
    return {monomial: value for monomial, value in total.items() if value}


def merged(first: Factors, second: Factors) -> Factors:
    """The product of two lists of factors. A negative power divides."""
    if not first or not second:
        return first or second
    powers = dict(first)
    for atom, count in second:
        powers[atom] = powers.get(atom, 0) + count
    return tuple(sorted(((a, p) for a, p in powers.items() if p), key=lambda f: f[0].digest))


def leading_coefficient(polynomial: Polynomial) -> Fraction:
    return Fraction(polynomial[max(polynomial, key=Monomial.order)])


def is_natural(polynomial: Polynomial) -> bool:
    """Whether a scalar polynomial is a natural number by its very form."""
    return all(
        value > 0 and value.denominator == 1 and all(a.sort.is_natural for a, _ in m.factors)
        for m, value in polynomial.items()
    )


def word_term(word: Word) -> Term:
    return reduce(mul, word)


@lru_cache(CACHE_SIZE)
def letters(product: Term) -> Word:
    """The inverse of `word_term`."""
    return (*letters(product.args[0]), product.args[1]) if product.op == "mul" else (product,)


@lru_cache(CACHE_SIZE)
def monomial_term(monomial: Monomial, size: Size) -> Term:
    """A monomial as a term. `size` is that of the identity, should the word be empty."""
    parts = [atom if count == 1 else power(atom, count) for atom, count in monomial.factors]
    if monomial.word:
        parts.append(word_term(monomial.word))
    elif size != 1:
        parts.append(identity(size))
    return reduce(mul, parts) if parts else number(1)


def polynomial_term(polynomial: Polynomial, shape: tuple[Size, Size] = (1, 1)) -> Term:
    """The one term that stands for a polynomial."""
    if any(max(abs(c.numerator), c.denominator) >> MOST_BITS for c in polynomial.values()):
        raise TooLarge(f"a coefficient has more than {MOST_BITS:,} bits")
    parts = []
    for monomial in sorted(polynomial, key=Monomial.order):
        value, term = number(polynomial[monomial]), monomial_term(monomial, shape[0])
        parts.append(value if term.op == "number" else term if value.label == 1 else value * term)
    if not parts:
        return number(0) if shape == (1, 1) else zero(*shape)
    return parts[0] if len(parts) == 1 else add(*parts)
