"""The normal form by which the kernel saw that two terms are equal, as a reader would write it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

from verify.kernel.normal import canonical
from verify.language.algebra import add, mul
from verify.language.terms import Term, number

_PLAIN = frozenset({"add", "mul", "power", "transpose", "inverse", "number", "identity", "zero"})
_PLAIN |= {"variable", "apply", "gradient", "exp", "log", "sqrt", "trace"}
_MOST_PARTS = 80


def expansion(equation: Term) -> Term | None:
    """None unless both sides have one normal form, which is a short polynomial and news."""
    left, right = equation.args
    common = canonical(left)
    parts = list(common.subterms())
    if common is not canonical(right) or len(parts) > _MOST_PARTS:
        return None
    if not all(part.op in _PLAIN for part in parts):
        return None
    monomials = list(map(_monomial, common.args if common.op == "add" else [common]))
    monomials.sort(key=lambda monomial: monomial.op == "neg")
    tidy = add(*monomials) if len(monomials) > 1 else monomials[0]
    is_news = all(_letters(tidy) != _letters(side) for side in equation.args)
    return tidy if is_news and canonical(tidy) is common else None


def _letters(term: Term) -> list[str]:
    return sorted(character for character in str(term) if character not in "() ")


def _monomial(term: Term) -> Term:
    """The coefficient, then the other numbers, then the matrices, with no brackets between."""
    coefficient, factors = Fraction(1), []
    for factor in _factors(term):
        if factor.op == "number":
            coefficient *= factor.label
        else:
            factors.append(factor)
    factors.sort(key=lambda factor: (not factor.sort.is_scalar, factor.op == "mul"))
    if abs(coefficient) != 1 or not factors:
        factors.insert(0, number(abs(coefficient)))
    product = reduce(mul, [letter for factor in factors for letter in _word(factor)])
    return -product if coefficient < 0 else product


def _factors(term: Term) -> Iterator[Term]:
    """Those that commute: numbers, and at most one word of matrices that is not a number."""
    if term.op == "mul" and any(arg.sort.is_scalar for arg in term.args):
        for arg in term.args:
            yield from _factors(arg)
    else:
        yield term


def _word(term: Term) -> list[Term]:
    is_word = term.op == "mul" and not any(arg.sort.is_scalar for arg in term.args)
    return [letter for arg in term.args for letter in _word(arg)] if is_word else [term]
