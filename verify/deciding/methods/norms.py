"""Inequalities between norms that are not squared."""

from itertools import combinations, permutations, product

from verify.deciding.library import Library, Promises
from verify.deciding.methods.common import distinct, with_hints, with_witnesses
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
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
    return squared and attempt.knowing([squared]).plainly().prove(goal)


def by_geometry(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """The triangle inequality and Cauchy–Schwarz, among the vectors whose norms the goal has."""
    sides = distinct(term.args[0] for term in Pool([goal]).by_head["norm"])[:5]
    sides = [side for side in sides if side.sort.cols == 1 and not side.sort.is_scalar]
    promises = Promises(attempt)
    pairs = [(u, v) for u, v in combinations(sides, 2) if u.shape == v.shape]
    for (u, v), sign in product(pairs, (1, -1)):
        promises.add_all(library.of("cauchy_schwarz"), u=u, v=sign * v)
    return promises.kept(with_hints(goal, attempt, promises.facts))


def triangles(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """‖±u ± v‖ ≤ ‖u‖ + ‖v‖, where the goal has all three norms."""
    sides = distinct(term.args[0] for term in Pool([goal]).by_head["norm"])[:5]
    promises = Promises(attempt)
    for whole, u, v in permutations(sides, 3):
        if whole.shape == u.shape == v.shape and u.digest < v.digest:
            for a, b in product((1, -1), repeat=2):
                if not expand(whole - a * u - b * v):
                    promises.add_all(library.of("triangle_inequality"), u=u, v=v, a=a, b=b)
    return promises.kept(with_hints(goal, attempt, promises.facts))


def maxima(goal: Term, attempt: Attempt) -> Fact | None:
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

    def prove(indices: list[Term], local: Attempt) -> Fact | None:
        indices += [name for name in in_order(goal.free) if name.sort == INTEGER]
        at_each = [rules.specialise(bound, index) for bound in bounds for index in indices]
        return local.knowing([*bounds, *at_each]).plainly().prove(goal)

    return with_witnesses(existences, attempt, prove)
