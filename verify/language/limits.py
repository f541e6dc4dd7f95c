"""How sequences behave in the long run, and functions near a point."""

from collections.abc import Callable

import sympy

from verify.language.algebra import demand, frobenius_norm
from verify.language.binding import abstract, bind, substitute
from verify.language.definedness import conditions
from verify.language.logic import And, Eq, every, some
from verify.language.operands import as_like, as_term, as_variable
from verify.language.sorts import FORMULA, NATURAL, REAL, Sort, StatementError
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


def _real_limit_sort(function: Term, limit: Term, *point: Term) -> Sort:
    fits = function.sort.is_function and function.sort.argument == REAL
    fits = fits and limit.sort.is_value and all(p.sort.is_scalar for p in point)
    result = function.sort.result if fits else FORMULA
    same = result.is_value and limit.shape == (result.rows, result.cols)
    demand(same, "take this limit", function, limit, *point)
    return FORMULA


def _real_limit(name: str, text: str, tex: str, is_close: Callable[..., Term]) -> Operation:
    """Its arguments are the function, the limit and any point. `is_close(x, δ, *point)`."""

    def nearby(holds: Callable[[Term], Term], point: tuple[Term, ...]) -> Term:
        def within(delta: Term) -> Term:
            return (delta > 0) & every("x", REAL, lambda x: is_close(x, delta, *point) >> holds(x))

        return some(bind("delta", REAL, within))

    def meaning(function: Term, limit: Term, *point: Term) -> Term:
        def reaches(epsilon: Term) -> Term:
            return nearby(lambda x: frobenius_norm(function(x) - limit) < epsilon, point)

        return every("epsilon", REAL, lambda epsilon: (epsilon > 0) >> reaches(epsilon))

    def requires(function: Term, _: Term, *point: Term) -> list[Term]:
        is_total = not conditions(every("x", REAL, lambda x: Eq(function(x), function(x))))
        return [] if is_total else [nearby(lambda x: And(*conditions(function(x))), point)]

    return Operation(
        name,
        _real_limit_sort,
        f"{{0:members}} → {{1}} as {{0:variable}} → {text}",
        rf"\lim_{{{{{{0:variable}} \to {tex}}}}} \left({{0:members}}\right) = {{1}}",
        "relation",
        meaning,
        requires,
    )


_AT_A_POINT = {
    "": _real_limit("limit_at", "{2}", "{2}", lambda x, d, a: (abs(x - a) > 0) & (abs(x - a) < d)),
    "+": _real_limit(
        "limit_from_above", "{2:atom}⁺", "{2:atom}^+", lambda x, d, a: (a < x) & (x < a + d)
    ),
    "-": _real_limit(
        "limit_from_below", "{2:atom}⁻", "{2:atom}^-", lambda x, d, a: (a - d < x) & (x < a)
    ),
}
_AT_INFINITY = {
    sympy.oo: _real_limit("limit_at_infinity", "∞", r"\infty", lambda x, far: x > far),
    -sympy.oo: _real_limit("limit_at_minus_infinity", "−∞", r"-\infty", lambda x, far: x < -far),
}


def _along(index: Operand, term: Term) -> Term:
    name = as_variable(index)
    demand(name.sort.is_integer, "use this as an index", name)
    return bind(name.label, NATURAL, lambda t: substitute(term, {name: t}))


def tends_to(sequence: Operand, value: Operand, index: Operand | None = None) -> Term:
    """`tends_to(w, w_hat)` for a sequence, or `tends_to(r**t, 0, t)` for an expression."""
    terms = as_term(sequence) if index is None else _along(index, as_term(sequence))
    demand(terms.sort.is_function, "take a limit without naming its index", terms)
    return limit(terms, as_like(value, terms.sort.result))


def approaches(
    term: Operand, value: Operand, variable: Operand, point: Operand, side: str = ""
) -> Term:
    """`term` tends to `value` as a real variable tends to `point`, which may be ±`sympy.oo`."""
    function = abstract(as_variable(variable), as_term(term))
    limit = as_like(value, function.sort.result)
    if side not in _AT_A_POINT:
        raise StatementError(f'a side is "+" or "-", not {side!r}')
    if point in _AT_INFINITY:
        return _AT_INFINITY[point](function, limit)
    return _AT_A_POINT[side](function, limit, point)


def big_o(term: Operand, bound: Operand, index: Operand) -> Term:
    """`term` = O(`bound`) as the index grows."""
    return of_order(_along(index, as_term(term)), _along(index, as_term(bound)))
