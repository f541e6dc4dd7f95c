"""The shape of a parameter that nothing declares is the one that its use forces."""

from collections.abc import Callable, Sequence
from itertools import islice, product
from typing import TypeAlias

from verify.language.definedness import conditions
from verify.language.sorts import REAL, Sort, matrix_sort
from verify.language.terms import Term, as_size
from verify.reader.resolving.scope import Scope
from verify.reader.tokens import IllFormed, ReadingError, Token, Undeclared, Unreadable

_MOST_TRIALS = 200
Shapes: TypeAlias = tuple[Sort, ...]
Trial: TypeAlias = tuple[Term, Sequence[Term]]
"""A term, and the variables in it whose shapes are on trial."""


def forced(
    scope: Scope, build: Callable[[Shapes], Trial], expected: Sequence[Sort | None], at: Token
) -> Shapes:
    """The expected shapes if they fit. Else the most natural ones, numbers first."""
    sizes = [as_size(size) for size in scope.sizes]
    shapes = [REAL, *map(matrix_sort, sizes), *(matrix_sort(a, b) for a in sizes for b in sizes)]
    errors: list[ReadingError] = []
    for candidates in ([[sort] if sort else shapes for sort in expected], [shapes] * len(expected)):
        ranked: dict[tuple[int, ...], list[Shapes]] = {}
        for sorts in islice(product(*candidates), _MOST_TRIALS):
            try:
                term, variables = build(sorts)
            except ReadingError as error:
                errors.append(error)
                continue
            if all(expected) and sorts == tuple(expected):
                return sorts
            rank = _rank(term, variables)
            if not any(rank):
                return sorts
            ranked.setdefault(rank, []).append(sorts)
        if ranked and len(best := ranked[min(ranked)]) > 1:
            raise Unreadable(at, "several shapes fit the variable here: declare it first")
        if ranked:
            return best[0]
    undeclared = [error for error in errors if isinstance(error, Undeclared)]
    if all(expected) or not undeclared:
        unreadable = [error for error in errors if not isinstance(error, IllFormed)]
        raise errors[0] if all(expected) or not unreadable else unreadable[-1]
    raise undeclared[-1]


def _rank(term: Term, variables: Sequence[Term]) -> tuple[int, ...]:
    """Nobody writes Xw for a number w, or means a matrix by xᵀAx."""
    numbers = {variable for variable in variables if variable.sort.is_scalar}
    parts = list(term.subterms())
    scaled = sum(p.op == "mul" and p.args[1] in numbers and p.args[0].sort.cols != 1 for p in parts)
    transposed = {p for p in parts if p.op == "transpose" and p.args[0] in numbers}
    scaled += sum(
        p.op == "mul" and p.args[0] in transposed and p.args[1].sort.rows != 1 for p in parts
    )
    matrices = sum(variable.sort.cols != 1 for variable in variables)
    is_wide = term.sort.is_value and not term.sort.is_scalar
    if len(numbers) == len(variables) and not scaled and not is_wide:
        return ()
    return scaled + 1, is_wide, len(variables) - len(numbers) + matrices, len(conditions(term))
