"""Turn what an author writes beside a term (2, 0.99, a plain SymPy symbol) into a term."""

from decimal import Decimal
from fractions import Fraction
from numbers import Rational

import sympy

from verify import language
from verify.language.sorts import FORMULA, Sort, StatementError
from verify.language.terms import Operand, Term, node, number

MOST_DECIMAL_DIGITS = 12


def as_term(value: Operand) -> Term:
    if isinstance(value, Term):
        return value
    if type(value) is int:
        return number(value)
    if isinstance(value, bool | sympy.logic.boolalg.BooleanAtom):
        raise StatementError(
            f"found {value} where a term is due: Python or SymPy has already decided a comparison. "
            "Write Eq(a, b) and Ne(a, b), imported from verify, rather than == and !="
        )
    if isinstance(value, Rational):
        return number(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, float | sympy.Float):
        return _decimal(float(value))
    if isinstance(value, sympy.Basic):
        return language.from_sympy(value)
    raise StatementError(f"{value!r} is not a term or a number")


def _decimal(value: float) -> Term:
    written = Decimal(repr(value)).normalize()
    if not written.is_finite() or len(written.as_tuple().digits) > MOST_DECIMAL_DIGITS:
        raise StatementError(f"{value} is not an exact decimal: write it as Rational(p, q)")
    return number(Fraction(written))


def as_like(value: Operand, sort: Sort) -> Term:
    """As `as_term`, but a plain 0 takes the given shape."""
    term = as_term(value)
    if term.op == "number" and term.label == 0 and sort.is_value and not sort.is_scalar:
        return node("zero", (as_term(sort.rows), as_term(sort.cols)))
    return term


def as_alike(left: Operand, right: Operand) -> tuple[Term, Term]:
    """A plain 0 on either side takes the shape of the other."""
    second = as_like(right, as_term(left).sort)
    return as_like(left, second.sort), second


def as_formula(value: Operand) -> Term:
    term = as_term(value)
    if term.sort != FORMULA:
        raise StatementError(f"a formula is due, but {term} is {term.sort}")
    return term


def essence(term: Term) -> Term:
    """The variable or abbreviation behind a name, without its domain or what was declared of it."""
    while term.op in ("declared", "restricted") or language.is_at_outcome(term):
        term = term.args[0]
    return term


def as_variable(value: Operand) -> Term:
    term = essence(as_term(value))
    if term.op != "variable":
        raise StatementError(f"a variable is due, not {term}")
    return term
