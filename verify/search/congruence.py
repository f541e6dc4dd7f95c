"""Equal arguments give equal values, for operations that the normal form does not see through."""

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.kernel.sums import is_binder
from verify.language.binding import abstract, replace
from verify.language.logic import Eq
from verify.language.sorts import FORMULA, INTEGER, Sort, matrix_sort
from verify.language.terms import Term, variable
from verify.language.unfolding import exposed, unfold
from verify.search.equations import gap
from verify.search.instances import Pool
from verify.search.knowledge import RELATIONS, is_rigid, parts

if TYPE_CHECKING:
    from verify.search.prover import Attempt


class _Place(NamedTuple):
    """A term, seen as a context around one of its arguments."""

    term: Term
    argument: Term
    hole: Term
    context: Term


def _is_opaque(term: Term) -> bool:
    if term.op in ("inner", "trace", "sum", "hessian", "forall_range", "exists_range"):
        return False
    return is_rigid(term) and (term.op != "apply" or unfold(term) is None)


def _places(term: Term) -> Iterator[_Place]:
    """Each argument that is a value, those of a function that the term applies among them."""
    for position, arg in enumerate(term.args):
        if term.op == "literal" and position < 2:
            continue  # its shape
        inner = [_Place(arg, arg, hole := _hole(arg.sort), hole)] if arg.sort.is_value else []
        if arg.sort.is_function and exposed(arg).op == "apply":
            inner = list(_places(exposed(arg)))
        for place in inner:
            context = term.with_args(
                *term.args[:position], place.context, *term.args[position + 1 :]
            )
            yield _Place(term, place.argument, place.hole, context)


def _hole(sort: Sort) -> Term:
    return variable("#hole", INTEGER if sort.is_integer else matrix_sort(sort.rows, sort.cols))


def congruences(own: Pool, others: Pool, attempt: "Attempt") -> Iterator[Fact]:
    """f(a) = f(b), or P(a) ⇒ P(b), where the goal has one, a fact the other, and a = b follows."""
    mine = set(own.terms)
    groups: dict[tuple[Term, Term], dict[Term, _Place]] = {}
    for term in filter(_is_opaque, dict.fromkeys([*own.terms, *others.terms])):
        for place in _places_that_fit(term):
            group = groups.setdefault((place.hole, canonical(place.context)), {})
            group.setdefault(canonical(place.argument), place)
    for group in groups.values():
        for first, second in combinations(group.values(), 2):
            if first.term in mine:
                yield from _linked(first, second, second.term in mine, attempt)
    yield from _in_two_places(own, attempt)


def _places_that_fit(term: Term) -> list[_Place]:
    return [] if term.op in ("basis", "identity", "ones", "zero") else list(_places(term))


def _equal(one: Term, other: Term, attempt: "Attempt") -> Fact | None:
    return attempt.knowledge.span(one.shape).prove(Eq(one, other))


def _as_function(place: _Place) -> Term:
    return abstract(place.hole, place.context)


def _linked(first: _Place, second: _Place, both_own: bool, attempt: "Attempt") -> Iterator[Fact]:
    one, other = first.argument, second.argument
    if (equal := _equal(other, one, attempt)) is not None:
        yield rules.congruence(equal, _as_function(first))
        if first.term.sort == FORMULA:
            yield rules.congruence(rules.restate(equal, Eq(one, other)), _as_function(first))
    elif both_own and one.op == other.op == "variable" and first.hole.sort == INTEGER:
        # Two indices may or may not be equal, and arithmetic can take both cases.
        equal = rules.assume(Eq(other, one))
        yield rules.discharge(equal.formula, rules.congruence(equal, _as_function(first)))


def _in_two_places(own: Pool, attempt: "Attempt") -> Iterator[Fact]:
    """fᵢ(a) = fⱼ(b), where both arguments differ."""
    terms = [(term, _places_that_fit(term)) for term in own.terms if _is_opaque(term)]
    pairs = [(term, places) for term, places in terms if len(places) == 2 and term.sort != FORMULA]
    for (term, places), (other, wanted) in combinations(pairs, 2):
        if term.op != other.op or [p.hole for p in places] != [p.hole for p in wanted]:
            continue
        first, second = (
            _equal(p.argument, q.argument, attempt) for p, q in zip(places, wanted, strict=True)
        )
        if first is not None and second is not None:
            yield (halfway := rules.congruence(first, _as_function(places[0])))
            yield rules.congruence(second, _as_function(list(_places(halfway.formula.args[1]))[1]))


def by_equal_arguments(goal: Term, attempt: "Attempt") -> Fact | None:
    """A defined property of a value, such as being semidefinite, from that of an equal value."""
    known = [fact.formula for fact in attempt.knowledge.known.values()]
    alike = [formula for formula in known if formula.op == goal.op and _is_opaque(goal)]
    if not alike or not goal.args or not goal.args[0].sort.is_value:
        return None
    for link in congruences(Pool([goal]), Pool(alike), attempt):
        if link.formula.op == "implies" and canonical(link.formula.args[1]) is canonical(goal):
            premise = attempt.knowledge.lookup(link.formula.args[0])
            if premise is not None:
                return rules.restate(rules.modus_ponens(link, premise), goal)
    return None


def rewritten(goal: Term, attempt: "Attempt") -> Iterator[Fact]:
    """Use an equation about a sum of vectors where the goal writes that sum.

    In the normal form, a product has moved under the sum, which can then no longer be seen.
    """
    for equation in attempt.knowledge.equations():
        sides = exposed(equation.formula).args
        if sides[0].sort.is_scalar or not any(
            m.word and is_binder(m.word[0]) for m in gap(equation)
        ):
            continue
        for old, new in (sides, sides[::-1]):
            for side in goal.args if goal.op in RELATIONS else ():
                same = [p for p in parts(side) if p.args and p.sort == old.sort and p is not side]
                hole = _hole(old.sort)
                holes = {part: hole for part in same if canonical(part) is canonical(old)}
                if holes and (context := replace(side, holes)) is not side:
                    directed = rules.restate(equation, Eq(old, new))
                    yield rules.congruence(directed, abstract(hole, context))
