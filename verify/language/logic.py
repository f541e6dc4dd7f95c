"""Functions, relations, connectives and quantifiers."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import TypeAlias

from verify.language.algebra import counted, demand, identity, same_shape, square
from verify.language.binding import abstract, bind, body_at, substitute
from verify.language.operands import as_alike, as_formula, as_term, as_variable
from verify.language.sorts import (
    DIMENSION,
    FORMULA,
    INTEGER,
    REAL,
    Sort,
    StatementError,
    matrix_sort,
)
from verify.language.terms import Operand, Operation, Term, node

Binding: TypeAlias = Operand | tuple[Operand, Operand, Operand]
"""A variable, or `(index, low, high)`."""


def _apply_sort(function: Term, point: Term) -> Sort:
    fits = function.sort.is_function and point.sort.fits(function.sort.argument)
    demand(fits, "apply this function", function, point)
    return function.sort.result


def is_set(term: Term) -> bool:
    return term.sort.is_function and term.sort.result == FORMULA


def _restricted_sort(function: Term, domain: Term) -> Sort:
    fits = function.sort.is_function and is_set(domain)
    demand(fits and function.sort.argument == domain.sort.argument, "restrict", function, domain)
    return function.sort


def _member_sort(point: Term, region: Term) -> Sort:
    demand(is_set(region) and point.sort.fits(region.sort.argument), "test this", point, region)
    return FORMULA


def _equation_sort(left: Term, right: Term) -> Sort:
    same_shape("equate", left, right)
    return FORMULA


def _order_sort(count: int = 2) -> Callable[..., Sort]:
    def sort(*sides: Term) -> Sort:
        counted(count, "order these", sides)
        demand(all(side.sort.is_scalar for side in sides), "order these", *sides)
        return FORMULA

    return sort


def _connective_sort(count: int | None) -> Callable[..., Sort]:
    def sort(*parts: Term) -> Sort:
        counted(count or len(parts), "connect these", parts)
        for part in parts:
            as_formula(part)
        return FORMULA

    return sort


def _quantifier_sort(body: Term) -> Sort:
    demand(body.op == "lambda" and is_set(body), "quantify over", body)
    return FORMULA


def _range_quantifier_sort(low: Term, high: Term, body: Term) -> Sort:
    _quantifier_sort(body)
    integers = low.sort.is_integer and high.sort.is_integer and body.sort.argument == INTEGER
    demand(integers, "range between these", low, high)
    return FORMULA


def _square_property_sort(matrix: Term) -> Sort:
    square("say this of a matrix that is not square", matrix)
    return FORMULA


def _matrix_property_sort(matrix: Term) -> Sort:
    same_shape("take this as a matrix", matrix)
    return FORMULA


def _indicator_sort(event: Term) -> Sort:
    as_formula(event)
    return REAL


def infix(
    name: str,
    sort: Callable[..., Sort],
    text: str,
    tex: str,
    meaning: Callable[..., Term] | None = None,
) -> Operation:
    text, tex = f"{{0:sum}} {text} {{1:sum}}", f"{{0:sum}} {tex} {{1:sum}}"
    return Operation(name, sort, text, tex, "relation", meaning)


def predicate(
    name: str,
    sort: Callable[..., Sort],
    sentence: str,
    meaning: Callable[..., Term] | None = None,
    requires: Callable[..., Sequence[Term]] | None = None,
) -> Operation:
    """A formula that prints as a sentence, such as `{0} is symmetric`."""
    return Operation(name, sort, sentence, "", "relation", meaning, requires)


apply = Operation("apply", _apply_sort)
# These three have the value of their first argument.
_named = Operation("named", lambda body: body.sort, meaning=lambda body: body)
restricted = Operation(
    "restricted", _restricted_sort, "{0:atom}", "{0:atom}", meaning=lambda function, _: function
)
declared = Operation(
    "declared", lambda name, _: name.sort, "{0:atom}", "{0:atom}", meaning=lambda name, _: name
)

equal = infix("eq", _equation_sort, "=", "=")
# The operators of a term make ≤, <, ≥ and >, so those need no names.
infix("le", _order_sort(), "≤", r"\le")
infix("lt", _order_sort(), "<", "<")
Not = Operation("not", _connective_sort(1), "not {0:atom}", level="relation")
conjunction = Operation("and", _connective_sort(None), level="connective")
Implies = Operation(
    "implies",
    _connective_sort(2),
    "{0:connective} ⇒ {1:connective}",
    r"{0:connective} \implies {1:connective}",
    "implication",
)
forall = Operation("forall", _quantifier_sort, level="quantifier")
some = Operation("exists", _quantifier_sort, level="quantifier")
indicator = Operation("indicator", _indicator_sort, "𝟙[{0}]", r"\mathbf{{1}}[{0}]")
invertible = predicate("invertible", _square_property_sort, "{0} is invertible")
TRUE = conjunction()
FALSE = Not(TRUE)

# Definitions

unequal = infix("ne", _equation_sort, "≠", r"\ne", meaning=lambda a, b: ~equal(a, b))
infix("ge", _order_sort(), "≥", r"\ge", meaning=lambda a, b: b <= a)
infix("gt", _order_sort(), ">", ">", meaning=lambda a, b: b < a)
member = infix("member", _member_sort, "∈", r"\in", meaning=lambda point, region: region(point))
between: Operation = Operation(
    "between",
    _order_sort(3),
    "{0} ≤ {1} ≤ {2}",
    r"{0} \le {1} \le {2}",
    "relation",
    meaning=lambda low, middle, high: conjunction(low <= middle, middle <= high),
)
disjunction = Operation(
    "or",
    _connective_sort(2),
    "{0:relation} or {1:relation}",
    r"{0:relation} \text{{ or }} {1:relation}",
    "connective",
    meaning=lambda p, q: Implies(~p, q),
)
Equivalent = Operation(
    "iff",
    _connective_sort(2),
    "{0:connective} ⇔ {1:connective}",
    r"{0:connective} \iff {1:connective}",
    "implication",
    meaning=lambda p, q: conjunction(Implies(p, q), Implies(q, p)),
)
forall_range = Operation(
    "forall_range",
    _range_quantifier_sort,
    level="quantifier",
    meaning=lambda low, high, body: every(
        body.label, INTEGER, lambda i: Implies(between(low, i, high), body_at(body, i))
    ),
)
exists_range = Operation(
    "exists_range",
    _range_quantifier_sort,
    level="quantifier",
    meaning=lambda low, high, body: some(
        bind(body.label, INTEGER, lambda i: conjunction(between(low, i, high), body_at(body, i)))
    ),
)
symmetric = predicate("symmetric", _square_property_sort, "{0} is symmetric", lambda A: Eq(A.T, A))
orthogonal = predicate(
    "orthogonal",
    _square_property_sort,
    "{0} is orthogonal",
    lambda Q: Eq(Q.T * Q, identity(Q.sort.rows)) & Eq(Q * Q.T, identity(Q.sort.rows)),
)
full_column_rank = predicate(
    "full_column_rank",
    _matrix_property_sort,
    "{0} has full column rank",
    lambda X: every("v", matrix_sort(X.sort.cols), lambda v: Implies(Eq(X * v, 0), Eq(v, 0))),
)
positive_semidefinite = predicate(
    "positive_semidefinite",
    _square_property_sort,
    "{0} is positive semidefinite",
    lambda A: symmetric(A) & every("v", matrix_sort(A.sort.rows), lambda v: v.T * A * v >= 0),
)
positive_definite = predicate(
    "positive_definite",
    _square_property_sort,
    "{0} is positive definite",
    lambda A: (
        symmetric(A)
        & every("v", matrix_sort(A.sort.rows), lambda v: Implies(Ne(v, 0), v.T * A * v > 0))
    ),
)


def named(name: str, body: Operand) -> Term:
    """An abbreviation: it means `body`, and prints as `name`."""
    return node(_named.name, (as_term(body),), name)


def Eq(left: Operand, right: Operand) -> Term:
    return equal(*as_alike(left, right))


def Ne(left: Operand, right: Operand) -> Term:
    return unequal(*as_alike(left, right))


def And(*parts: Operand) -> Term:
    return as_formula(parts[0]) if len(parts) == 1 else conjunction(*parts)


def Or(first: Operand, *others: Operand) -> Term:
    return reduce(disjunction, others, as_formula(first))


def nonsingular(matrix: Term) -> Term:
    return Ne(matrix, 0) if matrix.sort.is_scalar else invertible(matrix)


def every(hint: str, sort: Sort, body: Callable[[Term], Term]) -> Term:
    return forall(bind(hint, sort, body))


def everything(sort: Sort) -> Term:
    """The set of all values of a sort."""
    return bind("x", sort, lambda _: TRUE)


def over_index(index: Operand, body: Term) -> Term:
    """`body` as a function of an integer, whichever kind of integer `index` was declared as."""
    name = as_variable(index)
    demand(name.sort.is_integer, "use this as an index", name)
    if name.sort == DIMENSION:
        raise StatementError(f"{name} is a dimension, so it cannot be an index: use an integer")
    return bind(name.label, INTEGER, lambda i: substitute(body, {name: i}))


def _quantified(
    plain: Operation, ranged: Operation, bindings: Binding | list[Binding], body: Term
) -> Term:
    for binding in reversed(bindings) if isinstance(bindings, list) else [bindings]:
        if isinstance(binding, tuple):
            demand(len(binding) == 3, "read a range that is not (index, low, high)", body)
            body = ranged(binding[1], binding[2], over_index(binding[0], body))
        else:
            body = plain(abstract(as_variable(binding), body))
    return body


def as_formulas(formulas: Operand | Sequence[Operand]) -> list[Term]:
    many = formulas if isinstance(formulas, list | tuple) else [formulas]
    return [as_formula(formula) for formula in many]


def for_all(
    bindings: Binding | list[Binding], body: Operand, where: Operand | Sequence[Operand] = ()
) -> Term:
    """`for_all(v, …)`, `for_all([v, w], …, where=…)` or `for_all((i, 1, n), …)`."""
    guards, formula = as_formulas(where), as_formula(body)
    guarded = Implies(And(*guards), formula) if guards else formula
    return _quantified(forall, forall_range, bindings, guarded)


def exists(bindings: Binding | list[Binding], body: Operand | Sequence[Operand]) -> Term:
    return _quantified(some, exists_range, bindings, And(*as_formulas(body)))
