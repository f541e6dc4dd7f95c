"""Terms multiplied out, so that two ways to write the same sum can be compared."""

from collections.abc import Iterable, Sequence, Set
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

from verify.language.algebra import inner, mul, plus
from verify.language.terms import Term, number
from verify.language.unfolding import core

Monomial: TypeAlias = tuple[Term, ...]
"""Factors in a fixed order. At most one is not a number, so they commute."""
Polynomial: TypeAlias = dict[Monomial, Fraction]

_HIGHEST_POWER = 4


def _collected(terms: Iterable[tuple[Iterable[Term], Fraction]]) -> Polynomial:
    total: Polynomial = {}
    for factors, weight in terms:
        monomial = tuple(sorted(factors, key=lambda factor: factor.digest))
        total[monomial] = total.get(monomial, Fraction(0)) + weight
    return {monomial: weight for monomial, weight in total.items() if weight}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    return _collected((p + q, a * b) for p, a in left.items() for q, b in right.items())


def _paired(left: Monomial, right: Monomial) -> list[Term]:
    """The factors of an inner product."""
    factors = sorted(left + right, key=lambda factor: factor.digest)
    first, second = (factor for factor in factors if not factor.sort.is_scalar)
    return [*(factor for factor in factors if factor.sort.is_scalar), core(inner(first, second))]


def expansion(term: Term, names: Set[Term]) -> Polynomial:
    """Sums that do not involve `names` are left whole."""
    args, moves = term.args, not names.isdisjoint(term.free)
    if term.op == "number":
        return _collected([((), Fraction(term.label))])
    if term.op == "inverse" and args[0].op == "number" and args[0].label:
        return {(): 1 / Fraction(args[0].label)}
    if term.op == "neg":
        return _times({(): Fraction(-1)}, expansion(args[0], names))
    if term.op == "add" and moves:
        return _collected(item for part in args for item in expansion(part, names).items())
    if term.op == "mul" and any(arg.sort.is_scalar for arg in args):
        return _times(*(expansion(arg, names) for arg in args))
    is_power = term.op == "power" and term.sort.is_scalar and args[1].op == "number"
    if is_power and moves and 0 < args[1].label <= _HIGHEST_POWER:
        return reduce(_times, [expansion(args[0], names)] * args[1].label)
    product = args[0] if term.op == "trace" else term
    if term.sort.is_scalar and product.op == "mul" and product.args[0].op == "transpose":
        left, right = product.args[0].args[0], product.args[1]
        if moves and left.shape == right.shape and not left.sort.is_scalar:
            return _collected(
                (_paired(p, q), a * b)
                for p, a in expansion(left, names).items()
                for q, b in expansion(right, names).items()
            )
    return {(term,): Fraction(1)}


def moving(monomial: Monomial, names: Set[Term]) -> Monomial:
    """The factors that cannot be part of a coefficient."""
    return tuple(f for f in monomial if not f.sort.is_scalar or not names.isdisjoint(f.free))


def coefficient(polynomial: Polynomial, wanted: Monomial, names: Set[Term]) -> Polynomial:
    return _collected(
        ([factor for factor in monomial if factor not in wanted], weight)
        for monomial, weight in polynomial.items()
        if moving(monomial, names) == wanted
    )


def written_out(polynomial: Polynomial) -> Term:
    terms = [
        reduce(mul, factors if weight == 1 and factors else (number(weight), *factors))
        for factors, weight in polynomial.items()
    ]
    return reduce(plus, terms) if terms else number(0)


def weights(term: Term, forms: Sequence[Term], names: Set[Term]) -> list[Term] | None:
    """Numbers free of `names` with which the forms add up to the term, if such are found."""
    rest, found = expansion(term, names), []
    expanded = [expansion(form, names) for form in forms]
    for place, form in enumerate(expanded):
        later = {monomial for other in expanded[place + 1 :] for monomial in other}
        lead = next((m for m in form if m not in later and moving(m, names) == m), None)
        if lead is None:
            return None
        weight = _times(coefficient(rest, lead, names), {(): 1 / form[lead]})
        taken = _times(weight, _times(form, {(): Fraction(-1)}))
        rest = _collected([*rest.items(), *taken.items()])
        found.append(core(written_out(weight)))
    return None if rest else found
