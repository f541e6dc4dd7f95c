"""Solve equations of degree 2 in a number by formula, since no fraction may meet them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verify.language.algebra import sqrt
from verify.language.logic import Eq, Ne
from verify.language.sorts import REAL
from verify.language.terms import Term, in_order, number
from verify.numeric.trusted.evaluation import evaluable, with_values
from verify.numeric.trusted.expansion import coefficient, expansion, moving, written_out
from verify.numeric.trusted.polynomials import degree

_ZERO = number(0)


class Solution(NamedTuple):
    """With these values, the `formulas` imply those that they replace, place by place."""

    values: dict[Term, Term]
    formulas: list[Term]


class _Equation(NamedTuple):
    """constant + linear · x + square · x² = 0"""

    place: int
    x: Term
    constant: Term
    linear: Term
    square: Term


def _equations(formulas: Sequence[Term]) -> Iterator[_Equation]:
    for place, formula in enumerate(formulas):
        if formula.op != "eq" or not formula.args[0].sort.is_scalar:
            continue
        difference = formula.args[0] - formula.args[1]
        for x in in_order(formula.free):
            if x.sort != REAL or degree(difference, {x}) not in (1, 2):
                continue
            polynomial, powers = expansion(difference, {x}), [(), (x,), (x, x)]
            if all(moving(monomial, {x}) in powers for monomial in polynomial):
                parts = [written_out(coefficient(polynomial, p, {x})) for p in powers]
                if parts[1:] != [_ZERO, _ZERO]:
                    yield _Equation(place, x, *parts)


def _cases(equation: _Equation) -> Iterator[tuple[dict[Term, Term], Term]]:
    """A value for x or none, and a formula with which the equation then holds."""
    _, x, c, b, a = equation
    if c is _ZERO:
        yield {}, Eq(b if a is _ZERO else a * x + b, 0)
        yield {x: _ZERO}, Eq(_ZERO, _ZERO)
    elif a is _ZERO:
        yield {x: -c / b}, Ne(b, 0)
    else:
        discriminant = b * b - 4 * a * c
        for root in (sqrt(discriminant), -sqrt(discriminant)):
            yield {x: (root - b) / (2 * a)}, Ne(a, 0) & (discriminant >= 0)


def _solved(so_far: Solution) -> Iterator[Solution]:
    def awkwardness(equation: _Equation) -> tuple[int, ...]:
        bounds = sum(equation.x in f.free for f in so_far.formulas if f.op != "eq")
        return bounds, equation.constant is not _ZERO, equation.square is not _ZERO

    equation = min(_equations(so_far.formulas), key=awkwardness, default=None)
    if equation is None:
        yield so_far
        return
    for values, condition in _cases(equation):
        formulas = [with_values(formula, values) for formula in so_far.formulas]
        formulas[equation.place] = evaluable(condition)
        earlier = {name: with_values(value, values) for name, value in so_far.values.items()}
        yield from _solved(
            Solution(earlier | {x: evaluable(v) for x, v in values.items()}, formulas)
        )


def solutions(formulas: Sequence[Term]) -> Iterator[Solution]:
    """One for each choice of factors and of signs. None unless some equation has degree 2."""
    if any(equation.square is not _ZERO for equation in _equations(formulas)):
        yield from _solved(Solution({}, list(formulas)))
