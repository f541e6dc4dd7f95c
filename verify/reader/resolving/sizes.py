"""I, 0 and 𝟏 have open sizes, which their neighbours settle."""

from collections.abc import Sequence
from itertools import count

from verify.language.algebra import zero
from verify.language.binding import substitute
from verify.language.operands import as_alike, as_term
from verify.language.sorts import DIMENSION, Sort
from verify.language.terms import Term, number, variable
from verify.reader.tokens import Token, Unreadable

_numbers = count()


def local(name: str, sort: Sort) -> Term:
    """A variable that prints as `name` and is no other, to be bound or replaced later."""
    return variable(f"{name}#read{next(_numbers)}", sort)


def is_local(term: Term) -> bool:
    return term.op == "variable" and "#read" in term.label


def open_size() -> Term:
    return local("?", DIMENSION)


def is_open(size: object) -> bool:
    return isinstance(size, Term) and size.sort == DIMENSION and is_local(size)


def _agreed(left: Term, right: Term, *axes: tuple[int, int]) -> tuple[Term, Term]:
    for left_axis, right_axis in axes:
        one, other = as_term(left.shape[left_axis]), as_term(right.shape[right_axis])
        if is_open(one) or is_open(other):
            change = {one: other} if is_open(one) else {other: one}
            left, right = substitute(left, change), substitute(right, change)
    return left, right


def alike(left: Term, right: Term) -> tuple[Term, Term]:
    return _agreed(*as_alike(left, right), (0, 0), (1, 1))


def fitted(term: Term, sort: Sort) -> Term:
    return term if sort.is_scalar else alike(zero(sort.rows, sort.cols), term)[1]


def squared_up(term: Term) -> Term:
    return _agreed(term, term, (0, 1))[0]


def _fit_as_factors(left: Term, right: Term) -> bool:
    inner = (left.sort.cols, right.sort.rows)
    is_scaling = left.sort.is_scalar or right.sort.is_scalar
    return is_scaling or inner[0] == inner[1] or any(map(is_open, inner))


def times(left: Term, right: Term) -> Term:
    if right is number(0) and not left.sort.is_scalar:
        right = zero(left.sort.cols, open_size())
    if not (left.sort.is_scalar or right.sort.is_scalar):
        left, right = _agreed(left, right, (1, 0))
    return left * right


def multiplied(factors: Sequence[Term]) -> Term:
    """From the left, but a 1 × 1 matrix is a number: `A xᵀx` is A times xᵀx."""
    product, position = factors[0], 1
    while position < len(factors):
        factor, end = factors[position], position + 1
        if not _fit_as_factors(product, factor):
            factor, end = _number_within(factors, position) or (factor, end)
        product, position = times(product, factor), end
    return product


def _number_within(factors: Sequence[Term], start: int) -> tuple[Term, int] | None:
    group = factors[start]
    for end in range(start + 1, len(factors)):
        if not _fit_as_factors(group, factors[end]):
            break
        group = times(group, factors[end])
        if group.sort.is_scalar:
            return group, end + 1
    return None


def settled(term: Term, sizes: Sequence[Term], at: Token) -> Term:
    """What no neighbour has sized takes the document's only size."""
    still_open = [size for size in term.free if is_open(size)]
    if still_open and len(sizes) != 1:
        raise Unreadable(at, r"nothing shows the size of I, 0 or 1 here: write it as in I_n")
    return substitute(term, dict.fromkeys(still_open, *sizes)) if still_open else term
