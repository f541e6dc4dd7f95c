"""How authors declare symbols. A name is a word (`"eta"`) or LaTeX (`r"\\hat w"`)."""

from collections.abc import Callable
from inspect import signature
from typing import TypeAlias

from verify.language.algebra import demand, entry
from verify.language.binding import bind
from verify.language.logic import (
    And,
    Eq,
    between,
    declared,
    every,
    forall_range,
    named,
    restricted,
)
from verify.language.operands import as_formula, as_like, as_term
from verify.language.probability import (
    OMEGA,
    RANDOM_INDEX,
    distributed,
    independent,
    is_random,
    subset_of_size,
    uniform_on,
)
from verify.language.sorts import (
    DIMENSION,
    FORMULA,
    INTEGER,
    NATURAL,
    OUTCOME,
    REAL,
    Sort,
    StatementError,
    function_sort,
    matrix_sort,
)
from verify.language.terms import Operand, Term, as_size, variable

Shape: TypeAlias = Operand | tuple[Operand, Operand]
"""1 for a number, `d` for a vector, `(n, d)` for a matrix."""


def _sort_of(shape: Shape) -> Sort:
    sizes = shape if isinstance(shape, tuple) else (shape,)
    return matrix_sort(*(as_size(as_term(size)) for size in sizes))


def _symbol(name: str, sort: Sort) -> Term:
    if not isinstance(name, str) or not name.strip() or "#" in name or not name.isprintable():
        raise StatementError(f"{name!r} cannot be a name: give a word or some LaTeX, without #")
    return variable(name, sort)


def dimension(name: str) -> Term:
    """A size or count: 1, 2, 3, …"""
    return _symbol(name, DIMENSION)


def natural(name: str) -> Term:
    """0, 1, 2, …"""
    return _symbol(name, NATURAL)


def integer(name: str) -> Term:
    return _symbol(name, INTEGER)


def real(name: str) -> Term:
    return _symbol(name, REAL)


def vector(name: str, size: Operand) -> Term:
    return _symbol(name, _sort_of(size))


def matrix(name: str, rows: Operand, cols: Operand) -> Term:
    return _symbol(name, _sort_of((rows, cols)))


def region(name: str, shape: Shape, test: Callable[[Term], Operand] | None = None) -> Term:
    """A set of numbers, vectors or matrices: any set, or the one whose members pass `test`."""
    if test is None:
        return _symbol(name, function_sort(_sort_of(shape), FORMULA))
    return named(name, bind(_parameters(test)[0], _sort_of(shape), lambda x: as_formula(test(x))))


def _parameters(body: Callable[..., Operand]) -> list[str]:
    return list(signature(body).parameters)


def _argument(domain: Shape) -> tuple[Sort, Callable[[Term], Term]]:
    """The sort of a function's argument, and what confines the function to its domain."""
    if isinstance(domain, Term) and domain.sort.is_function:
        return domain.sort.argument, lambda function: restricted(function, domain)
    return _sort_of(domain), lambda function: function


def function(name: str, domain: Shape, body: Callable[[Term], Operand] | None = None) -> Term:
    """A function on a shape or a `region`: any real function, or the one that `body` gives."""
    argument, confine = _argument(domain)
    if body is None:
        return confine(_symbol(name, function_sort(argument, REAL)))
    return confine(named(name, bind(_parameters(body)[0], argument, lambda x: as_term(body(x)))))


def _first(count: Operand) -> Term:
    demand(as_term(count).sort.is_integer, "use this as a count", as_term(count))
    return bind("i", INTEGER, lambda i: between(1, i, count))


_FROM_ZERO = bind("t", INTEGER, lambda t: t >= 0)


def family(name: str, count: Operand, shape: Shape = 1) -> Term:
    """Numbers, vectors or matrices `x[1]`, …, `x[count]`."""
    return restricted(_symbol(name, function_sort(INTEGER, _sort_of(shape))), _first(count))


def integer_family(name: str, count: Operand) -> Term:
    return restricted(_symbol(name, function_sort(INTEGER, INTEGER)), _first(count))


def function_family(
    name: str, count: Operand, domain: Shape, body: Callable[[Term, Term], Operand] | None = None
) -> Term:
    """Functions `f[1]`, …, `f[count]`: any real functions, or those that `body(i, w)` gives."""
    argument, confine = _argument(domain)
    if body is None:
        members = _symbol(name, function_sort(INTEGER, function_sort(argument, REAL)))
    else:
        index, point = _parameters(body)

        def member(i: Term) -> Term:
            return bind(point, argument, lambda w: as_term(body(i, w)))

        members = named(name, bind(index, INTEGER, member))
    if confine(members(1)).op == "restricted":
        members = bind("i", INTEGER, lambda i, unconfined=members: confine(unconfined(i)))  # type: ignore[misc]
    return restricted(members, _first(count))


def sequence(name: str, shape: Shape = 1, step: Callable[..., Operand] | None = None) -> Term:
    """`w[0]`, `w[1]`, … With `step`, `w[t + 1]` is `step(w[t])`, or `step(w[t], t)`.

    The recurrence becomes a hypothesis of every statement that mentions the sequence.
    """
    terms = restricted(_symbol(name, function_sort(INTEGER, _sort_of(shape))), _FROM_ZERO)
    if step is None:
        return terms
    arity = len(_parameters(step))
    return declared(
        terms, every("t", NATURAL, lambda t: Eq(terms[t + 1], step(*(terms[t], t)[:arity])))
    )


def explicit_sequence(name: str, term: Callable[[Term], Operand]) -> Term:
    """The sequence whose member `s[t]` is `term(t)`."""
    members = bind(_parameters(term)[0], INTEGER, lambda t: as_term(term(t)))
    return restricted(named(name, members), _FROM_ZERO)


def random_variable(name: str, shape: Shape = 1) -> Term:
    """A random number, vector or matrix with any distribution."""
    return _symbol(name, function_sort(OUTCOME, _sort_of(shape)))(OMEGA)


def random_family(name: str, count: Operand, shape: Shape = 1) -> Term:
    """Random numbers, vectors or matrices `Z[1]`, …, `Z[count]`, with any joint distribution."""
    members = function_sort(INTEGER, function_sort(OUTCOME, _sort_of(shape)))
    return restricted(_symbol(name, members), _first(count))


def random_sequence(name: str, shape: Shape = 1) -> Term:
    """Random `w[0]`, `w[1]`, …. Give its start and its recurrence as hypotheses."""
    members = function_sort(INTEGER, function_sort(OUTCOME, _sort_of(shape)))
    return restricted(_symbol(name, members), _FROM_ZERO)


def random_subset(name: str, size: Operand, among: Operand) -> Term:
    """A uniform subset of 1, …, among, as a vector: `S[i]` is 1 if i is in it, and else 0."""
    chosen = _symbol(name, function_sort(OUTCOME, _sort_of(among)))
    return declared(chosen, subset_of_size(chosen, size))(OMEGA)


def _drawn(index: Term, among: Operand, probabilities: Operand | None) -> Term:
    if probabilities is None:
        return uniform_on(index, among)
    return distributed(index, among, probabilities)


def random_index(name: str, among: Operand, probabilities: Operand | None = None) -> Term:
    """One draw from 1, …, among: uniform, or with a `family` of probabilities."""
    index = _symbol(name, RANDOM_INDEX)
    return declared(index, _drawn(index, among, probabilities))(OMEGA)


def random_indices(
    name: str, count: Operand, among: Operand, probabilities: Operand | None = None
) -> Term:
    """Independent draws `I[1]`, …, `I[count]`, each as in `random_index`."""
    draws = restricted(_symbol(name, function_sort(INTEGER, RANDOM_INDEX)), _first(count))
    each = bind("j", INTEGER, lambda j: _drawn(draws(j), among, probabilities))
    return declared(draws, And(forall_range(1, count, each), independent(draws, _first(count))))


def indexed(term: Term, index: Operand | tuple[Operand, Operand]) -> Term:
    """A member of a family or sequence, or an entry, counted from 1."""
    indices = index if isinstance(index, tuple) else (index,)
    if not term.sort.is_function:
        demand(len(indices) <= 2, "take an entry with more than two indices", term)
        return entry(term, *indices)
    demand(term.sort.argument == INTEGER, "index", term)
    member = term(*(as_like(i, INTEGER) for i in indices))
    return member(OMEGA) if is_random(member.sort) else member
