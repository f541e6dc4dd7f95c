"""Convert to and from plain SymPy. Its matrix entries count from 0, and ours from 1."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.matrices.expressions.matexpr import MatrixElement

from verify.language import algebra, logic
from verify.language.binding import opened
from verify.language.operands import as_term
from verify.language.sorts import (
    DIMENSION,
    INTEGER,
    NATURAL,
    REAL,
    StatementError,
    function_sort,
    matrix_sort,
)
from verify.language.terms import OPERATIONS, Term, as_size, variable
from verify.language.unfolding import unfold

_ASSUMPTIONS = {
    DIMENSION: {"integer": True, "positive": True},
    NATURAL: {"integer": True, "nonnegative": True},
    INTEGER: {"integer": True},
    REAL: {"real": True},
}
_SIGNS: dict[str, Callable[[Term], Term]] = {
    "positive": lambda x: x > 0,
    "negative": lambda x: x < 0,
    "nonnegative": lambda x: x >= 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: logic.Ne(x, 0),
}
# Operations that take the same arguments on both sides.
_ALIKE: dict[str, Any] = {
    **{name: getattr(sympy, name) for name in algebra.ELEMENTARY},
    "le": sympy.Le,
    "lt": sympy.Lt,
    "ge": sympy.Ge,
    "gt": sympy.Gt,
    "and": sympy.And,
    "not": sympy.Not,
    "implies": sympy.Implies,
    "abs": sympy.Abs,
    "identity": sympy.Identity,
    "zero": sympy.ZeroMatrix,
    "transpose": sympy.Transpose,
    "trace": sympy.Trace,
    "det": sympy.Determinant,
}
_FOLDED: dict[Any, Callable[[Term, Term], Term]] = {
    sympy.Add: operator.add,
    sympy.Mul: operator.mul,
    sympy.Pow: operator.pow,
    sympy.MatPow: operator.pow,
    sympy.Max: algebra.maximum,
    sympy.Min: algebra.minimum,
    sympy.Or: logic.Or,
    sympy.Eq: logic.Eq,
    sympy.Ne: logic.Ne,
}


def from_sympy(expression: Any) -> Term:
    """A plain SymPy expression as a term. Symbols are real, and their signs become hypotheses."""
    if isinstance(
        expression, Term | sympy.Rational | sympy.Float | sympy.logic.boolalg.BooleanAtom
    ):
        return as_term(expression)
    if expression is sympy.E:
        return algebra.exp(1)
    if isinstance(expression, sympy.Symbol):
        return _symbol(expression)
    if isinstance(expression, sympy.MatrixSymbol):
        return variable(expression.name, matrix_sort(*map(_size, expression.shape)))
    if isinstance(expression, MatrixElement):
        return _element(expression)
    if isinstance(expression, sympy.Sum):
        return _sum(expression)
    if isinstance(expression, AppliedUndef) and len(expression.args) == 1:
        point = as_term(expression.args[0])
        return variable(expression.name, function_sort(matrix_sort(*point.shape), REAL))(point)
    for kind, combine in _FOLDED.items():
        if isinstance(expression, kind):
            return reduce(combine, map(as_term, expression.args))
    for name, kind in _ALIKE.items():
        if type(expression) is kind:
            return OPERATIONS[name](*expression.args)
    raise StatementError(f"SymPy's {type(expression).__name__} has no counterpart: {expression}")


def _size(size: Any) -> Any:
    if isinstance(size, sympy.Symbol) and not (size.is_integer and size.is_positive):
        raise StatementError(f"declare the size {size} with integer=True, positive=True")
    return as_size(as_term(size))


def _symbol(symbol: Any) -> Term:
    # Two Dummy symbols may share a name. What follows a # is not printed.
    label = f"{symbol.name}#{symbol.dummy_index}" if symbol.is_Dummy else symbol.name
    sort = next(
        sort
        for sort, wanted in _ASSUMPTIONS.items()
        if sort == REAL or all(getattr(symbol, f"is_{key}") for key in wanted)
    )
    name, kept = variable(label, sort), dict(_ASSUMPTIONS[sort])
    for sign, hypothesis in _SIGNS.items():
        if getattr(symbol, f"is_{sign}") and not getattr(sympy.Symbol("x", **kept), f"is_{sign}"):
            kept[sign] = True
            name = logic.declared(name, hypothesis(name))
    # Dropping an assumption would change the statement without a word.
    if not symbol.assumptions0.items() <= sympy.Symbol("x", **kept).assumptions0.items():
        raise StatementError(f"only a sign and `integer` can be assumed of the symbol {symbol}")
    return name


def _sum(total: Any) -> Term:
    (index, low, high), *outer = total.limits[::-1]
    summand = sympy.Sum(total.function, *outer[::-1]) if outer else total.function
    whole = sympy.Dummy(index.name.lstrip("_"), integer=True)
    body = summand.xreplace({index: whole})
    forward = algebra.Sum(body, (whole, low, high))
    if (high - low + 1).is_nonnegative:
        return forward
    # To SymPy, a sum whose ends are reversed is the negative of the one between them.
    return forward - algebra.Sum(body, (whole, high + 1, low - 1))


def _element(element: Any) -> Term:
    parent = as_term(element.parent)
    if parent.sort.is_scalar:
        return parent
    indices = (element.i,) if parent.sort.cols == 1 else (element.i, element.j)
    return algebra.entry(parent, *(as_term(index + 1) for index in indices))


def to_sympy(term: Term) -> Any:
    """A term in plain SymPy, which then simplifies it as it sees fit: x/x becomes 1."""
    args = term.args
    match term.op:
        case "number":
            value = Fraction(term.label)
            return sympy.Rational(value.numerator, value.denominator)
        case "variable" if term.sort.is_scalar:
            return sympy.Symbol(term.label, **_ASSUMPTIONS[term.sort])
        case "variable" if term.sort.is_value:
            return sympy.MatrixSymbol(term.label, *(to_sympy(as_term(s)) for s in term.shape))
        case "declared" if term.sort.is_scalar:
            signs = {s: True for s, holds in _SIGNS.items() if holds(args[0]) is args[1]}
            return sympy.Symbol(args[0].label, **_ASSUMPTIONS[term.sort], **signs)
        case "add":
            return reduce(operator.add, map(to_sympy, args))
        case "neg":
            return -to_sympy(args[0])
        case "mul":
            product = to_sympy(args[0]) * to_sympy(args[1])
            closes = term.sort.is_scalar and not args[0].sort.is_scalar
            return MatrixElement(product, 0, 0) if closes else product
        case "power" | "real_power":
            return to_sympy(args[0]) ** to_sympy(args[1])
        case "inverse":
            return to_sympy(args[0]) ** -1
        case "eq" | "ne" | "max" | "min":
            kind = {"eq": sympy.Eq, "ne": sympy.Ne, "max": sympy.Max, "min": sympy.Min}[term.op]
            return kind(*map(to_sympy, args), evaluate=False)
        case "trace" | "transpose" | "det" if args[0].sort.is_scalar:
            return to_sympy(args[0])
        case "identity" | "zero" if term.sort.is_scalar:
            return sympy.Integer(term.op == "identity")
        case "entry" if not args[0].sort.is_scalar:
            indices = [to_sympy(index) - 1 for index in args[1:]]
            return MatrixElement(to_sympy(args[0]), *[*indices, 0][:2])
        case "sum" if args[2].op == "lambda":
            index, body = opened(args[2], term.free)
            low, high = map(to_sympy, args[:2])
            last = high if (high - low + 1).is_nonnegative else sympy.Max(high, low - 1)
            return sympy.Sum(to_sympy(body), (to_sympy(index), low, last))
        case "apply" if args[0].op == "variable" and term.sort.is_scalar:
            return sympy.Function(args[0].label)(to_sympy(args[1]))
        case op if op in _ALIKE:
            return _ALIKE[op](*map(to_sympy, args))
    unfolded = unfold(term)
    if unfolded is None:
        raise StatementError(f"plain SymPy has no counterpart for {term}")
    return to_sympy(unfolded)
