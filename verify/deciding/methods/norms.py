"""Inequalities between norms that are not squared."""

from itertools import combinations, product

from verify.deciding.library import Library, Promises
from verify.deciding.methods.common import distinct, from_steps, with_hints, with_witnesses
from verify.deciding.methods.forms import vectors
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.algebra import basis
from verify.language.binding import replace
from verify.language.sorts import INTEGER
from verify.language.terms import Term, in_order
from verify.language.unfolding import exposed, unfold
from verify.search.background import at_values
from verify.search.instances import Pool
from verify.search.prover import Attempt


def _square_of(term: Term) -> Term | None:
    """A product of norms, roots and other factors, squared so that no root is left."""
    if term.op == "norm":
        return term**2
    if term.op == "sqrt":
        return term.args[0]
    if term.op in ("mul", "quotient") and all(arg.sort.is_scalar for arg in term.args):
        left, right = map(_square_of, term.args)
        return None if left is None or right is None else term.with_args(left, right)
    if term.op in ("named", "apply") and (simpler := unfold(term)) is not None:
        return _square_of(simpler)
    if term.op == "abs":
        return term.args[0] ** 2
    return (
        None
        if any(part.op == "sqrt" and not part.loose for part in canonical(term).subterms())
        else term**2
    )


def by_squaring(goal: Term, attempt: Attempt) -> Fact | None:
    relation = exposed(goal)
    if relation.op not in ("le", "lt", "eq") or not relation.args[0].sort.is_scalar:
        return None
    squares = [_square_of(side) for side in relation.args]
    if squares[0] is None or squares[1] is None:
        return None
    if all(
        square is side**2 and side.op != "norm"
        for square, side in zip(squares, relation.args, strict=True)
    ):
        return None
    squared = attempt.afresh().prove(relation.with_args(squares[0], squares[1]))
    if squared is None:
        return None
    signs = (attempt.afresh().prove(side >= 0) for side in relation.args)
    local = attempt.knowing([squared])
    return local.plainly().prove(goal) or from_steps(goal, local, filter(None, signs))


def by_geometry(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """The triangle inequality and Cauchy–Schwarz, among the vectors whose norms the goal has."""
    sides = distinct(term.args[0] for term in Pool([goal]).by_head["norm"])[:5]
    sides = [side for side in sides if side.sort.cols == 1 and not side.sort.is_scalar]
    promises = Promises(attempt)
    pairs = [(u, v) for u, v in combinations(sides, 2) if u.shape == v.shape]
    for (u, v), sign in product(pairs, (1, -1)):
        promises.add_all(library.of("cauchy_schwarz"), u=u, v=sign * v)
    return promises.kept(with_hints(goal, attempt, promises.facts))


def maxima(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """A finite maximum is one of its terms, and at least each of them."""
    found = distinct(
        head
        for t in Pool([goal]).terms
        if t.sort.is_value and (head := exposed(t)).op == "range_max"
    )
    if not found or exposed(goal).op not in ("le", "lt", "eq"):
        return None
    bounds, existences = [], []
    for term in found:
        low, high, function = term.args
        law = at_values(axioms.maximum_attained.fact, a=function, low=low, high=high)
        if (nonempty := attempt.side(low <= high)) is None:
            return None
        both = rules.modus_ponens(law, nonempty)
        bounds.append(rules.conjunct(both, 0))
        existences.append(rules.conjunct(both, 1))

    if all(attempt.knowledge.lookup(bound.formula) for bound in bounds):
        return None  # this goal was set with them at hand

    def prove(indices: list[Term], local: Attempt) -> Fact | None:
        attained = {term: term.args[2](j) for term, j in zip(found, indices, strict=True)}
        entries = [
            library.cite(local.plainly(), "cauchy_schwarz_squared", u=basis(x.sort.rows, j), v=x)
            for x in vectors(goal)[:2]
            for j in indices
            if x.sort.cols == 1
        ]
        indices += [name for name in in_order(goal.free) if name.sort == INTEGER]
        at_each = [rules.specialise(bound, index) for bound in bounds for index in indices]
        local = local.knowing([*bounds, *at_each, *filter(None, entries)])
        if (fact := local.plainly().prove(goal)) or attempt.level > 1:
            return fact
        changes = {canonical(term): value for term, value in attained.items()}
        at_the_top = local.afresh().prove(replace(canonical(goal), changes))
        return from_steps(goal, local, [at_the_top]) or local.afresh().prove(goal)

    return with_witnesses(existences, attempt, prove)
