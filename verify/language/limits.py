"""How sequences behave in the long run."""

from collections.abc import Callable

from verify.language.algebra import demand, frobenius_norm
from verify.language.binding import bind, substitute
from verify.language.definedness import conditions
from verify.language.logic import Eq, every, some
from verify.language.operands import as_like, as_term, as_variable
from verify.language.sorts import FORMULA, NATURAL, REAL, Sort
from verify.language.terms import Operand, Operation, Term


def _limit_sort(sequence: Term, limit: Term) -> Sort:
    fits = sequence.sort.is_function and sequence.sort.argument.is_integer
    result = sequence.sort.result if fits else FORMULA
    same = result.is_value and limit.sort.is_value and limit.shape == (result.rows, result.cols)
    demand(same, "take this limit", sequence, limit)
    return FORMULA


def _order_sort(sequence: Term, bound: Term) -> Sort:
    for terms in (sequence, bound):
        fits = terms.sort.is_function and terms.sort.argument.is_integer
        demand(fits and terms.sort.result.is_scalar, "compare the growth of this", terms)
    return FORMULA


def _eventually(holds: Callable[[Term], Term]) -> Term:
    return some(
        bind("T", NATURAL, lambda start: every("t", NATURAL, lambda t: (t >= start) >> holds(t)))
    )


def _tends_to(sequence: Term, limit: Term) -> Term:
    def within(epsilon: Term) -> Term:
        return (epsilon > 0) >> _eventually(lambda t: frobenius_norm(sequence(t) - limit) < epsilon)

    return every("epsilon", REAL, within)


def _big_o(sequence: Term, bound: Term) -> Term:
    return some(
        bind("C", REAL, lambda C: _eventually(lambda t: abs(sequence(t)) <= C * abs(bound(t))))
    )


def _defined_throughout(*terms: Term) -> list[Term]:
    sequences = [term for term in terms if term.sort.is_function]
    members = [every("t", NATURAL, lambda t, a=a: Eq(a(t), a(t))) for a in sequences]  # type: ignore[misc]
    return [condition for formula in members for condition in conditions(formula)]


limit = Operation(
    "tends_to", _limit_sort, level="relation", meaning=_tends_to, requires=_defined_throughout
)
of_order = Operation(
    "big_o",
    _order_sort,
    "{0:members} = O({1:members})",
    r"{0:members} = O({1:members})",
    "relation",
    _big_o,
    _defined_throughout,
)


def _along(index: Operand, term: Term) -> Term:
    name = as_variable(index)
    demand(name.sort.is_integer, "use this as an index", name)
    return bind(name.label, NATURAL, lambda t: substitute(term, {name: t}))


def tends_to(sequence: Operand, value: Operand, index: Operand | None = None) -> Term:
    """`tends_to(w, w_hat)` for a sequence, or `tends_to(r**t, 0, t)` for an expression."""
    terms = as_term(sequence) if index is None else _along(index, as_term(sequence))
    demand(terms.sort.is_function, "take a limit without naming its index", terms)
    return limit(terms, as_like(value, terms.sort.result))


def big_o(term: Operand, bound: Operand, index: Operand) -> Term:
    """`term` = O(`bound`) as the index grows."""
    return of_order(_along(index, as_term(term)), _along(index, as_term(bound)))
