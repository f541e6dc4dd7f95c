"""Count the multiplications that an expression takes, as it is bracketed.

This stands outside the kernel. As an operation, a cost would be unsound: (XᵀX)w = Xᵀ(Xw), so
congruence would equate their costs.
"""

from functools import reduce

from verify.language.algebra import add, mul
from verify.language.logic import named
from verify.language.operands import as_term
from verify.language.sorts import StatementError
from verify.language.terms import Operand, Term, number

_FREE = frozenset({"number", "variable", "identity", "zero", "add", "neg", "transpose", "named"})


def multiplications(name: str, expression: Operand) -> Term:
    """The count, as a polynomial in the dimensions. By convention an inverse takes d³."""
    costs = _costs(as_term(expression))
    return named(name, add(*costs) if costs else number(0))


def _costs(term: Term) -> list[Term]:
    before = [cost for arg in term.args for cost in _costs(arg)]
    if term.op in _FREE:
        return before
    if term.op == "inverse":
        return [*before, as_term(term.sort.rows) ** 3]
    if term.op not in ("mul", "quotient"):
        raise StatementError(f"cannot count the multiplications in {term}")
    left, right = term.args
    scales = left.sort.is_scalar or right.sort.is_scalar
    sizes = [*term.shape] if scales else [left.sort.rows, left.sort.cols, right.sort.cols]
    factors = [as_term(size) for size in sizes if size != 1]
    return [*before, reduce(mul, factors) if factors else number(1)]
