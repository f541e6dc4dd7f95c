"""Inequalities between norms that are not squared."""

from itertools import combinations, product

from verify.deciding.library import Library, Promises
from verify.deciding.methods.common import distinct, from_steps, peeled, with_hints
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.terms import Term
from verify.language.unfolding import exposed
from verify.search.instances import Pool
from verify.search.prover import Attempt


def _square_of(term: Term) -> Term | None:
    """A product of norms, roots and other factors, squared so that no root is left."""
    term = peeled(term)
    if term.op == "norm":
        return term**2
    if term.op == "sqrt":
        return term.args[0]
    if term.op in ("mul", "quotient") and all(arg.sort.is_scalar for arg in term.args):
        left, right = map(_square_of, term.args)
        return None if left is None or right is None else term.with_args(left, right)
    if term.op == "abs":
        return term.args[0] ** 2
    has_root = any(part.op == "sqrt" and not part.loose for part in canonical(term).subterms())
    return None if has_root else term**2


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


def by_pairs(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """Cauchy–Schwarz for each two vectors whose norms the goal has."""
    sides = distinct(term.args[0] for term in Pool([goal]).by_head["norm"])[:5]
    sides = [side for side in sides if side.sort.cols == 1 and not side.sort.is_scalar]
    promises = Promises(attempt)
    pairs = [(u, v) for u, v in combinations(sides, 2) if u.shape == v.shape]
    for (u, v), sign in product(pairs, (1, -1)):
        promises.cite(library, "cauchy_schwarz", u=u, v=sign * v)
    return promises.kept(with_hints(goal, attempt, promises.facts))
