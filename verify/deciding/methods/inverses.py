"""Show that a matrix is invertible, and clear an equation of its inverses."""

from verify.deciding.library import Library
from verify.deciding.methods.common import (
    known_with,
    parts_of,
    picked_from,
)
from verify.deciding.methods.conversions import Step, result, within
from verify.deciding.methods.determinants import by_determinants
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, difference, expand
from verify.kernel.polynomials import letters, polynomial_term
from verify.language.algebra import identity, inverse
from verify.language.logic import Eq, invertible, positive_definite
from verify.language.terms import Term
from verify.language.unfolding import exposed
from verify.search.background import equations_about, sizes_of
from verify.search.directly import by_equations
from verify.search.instances import Pool
from verify.search.knowledge import at_values
from verify.search.prover import Attempt

MOST_CLEARED = 3


def _undone(matrix: Term) -> Term:
    """What would be the inverse, if each factor has one."""
    head = exposed(matrix)
    if head.op == "mul" and all(arg.sort.rows == arg.sort.cols for arg in head.args):
        return _undone(head.args[1]) * _undone(head.args[0])
    if head.op in ("transpose", "neg"):
        return head.with_args(_undone(head.args[0]))
    return head.args[0] if head.op == "inverse" else inverse(matrix)


def is_invertible(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """From its determinant, a left inverse, or being positive definite."""
    (matrix,) = goal.args
    head = exposed(matrix)
    factors = [f for f in letters(head) if f.sort.rows == f.sort.cols]
    if any(f.formula.free & goal.free and _has_det(f.formula) for f in attempt.knowledge.facts()):
        law = at_values(axioms.det_invertible.fact, A=matrix, **sizes_of(matrix))
        if nonzero := by_determinants(law.formula.args[0], attempt):
            return rules.modus_ponens(law, nonzero)
    candidates = [matrix.T]
    if head.op in ("mul", "transpose", "neg", "inverse") and len(factors) == len(letters(head)):
        candidates.append(_undone(matrix))
    for other in candidates:
        undoes = Eq(other * matrix, identity(matrix.sort.rows))
        known = [
            f for part in Pool([undoes]).by_head["inverse"] for f in equations_about(part, attempt)
        ]
        if (fact := by_equations(undoes, attempt.knowing(known))) is not None:
            found = library.cite(attempt.knowing([fact]), "left_inverse", M=matrix, N=other)
            return picked_from(found, goal, attempt)
    if (definite := attempt.afresh().prove(positive_definite(matrix))) is not None:
        found = library.cite(attempt.knowing([definite]), "definite_invertible", M=matrix)
        return picked_from(found, goal, attempt)
    return None


def _has_det(formula: Term) -> bool:
    return bool(Pool([formula]).by_head["det"])


def as_claimed(claim: Term, goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """A claim that M⁻¹ = N suggests why M is invertible."""
    for side, other in (claim.args, claim.args[::-1]) if claim.op == "eq" else ():
        if goal.op == "invertible" and canonical(side) is canonical(inverse(goal.args[0])):
            undoes = attempt.prove(Eq(other * goal.args[0], identity(side.sort.rows)))
            local = attempt.knowing(filter(None, [undoes]))
            found = library.cite(local, "left_inverse", M=goal.args[0], N=other)
            return picked_from(found, goal, local)
    return None


def cleared(goal: Term, attempt: Attempt, rounds: int = MOST_CLEARED) -> Fact | None:
    """Multiply an equation by a matrix whose inverse stands at the end of one of its words."""
    relation = exposed(goal)
    if relation.op != "eq" or relation.args[0].sort.is_scalar or not rounds:
        return None
    gap = difference(relation)
    term = polynomial_term(gap, relation.args[0].shape)
    ends = [(m.word[-side], side) for m in gap for side in (0, 1) if m.word]
    for letter, side in sorted(dict.fromkeys(ends), key=lambda end: -len(list(end[0].subterms()))):
        if letter.op != "inverse" or not (cancels := list(equations_about(letter, attempt))):
            continue
        local = attempt.knowing(cancels)
        times = term * letter.args[0] if side else letter.args[0] * term
        reduced = _cancelled(times, local)
        simpler = Eq(result(reduced), 0)
        shown = by_equations(simpler, local) or cleared(simpler, local, rounds - 1)
        if shown is not None:
            vanishes = rules.algebra(Eq(times, 0), [(1, reduced), (1, shown)])
            undone = within(vanishes, letter.__rmul__ if side else letter.__mul__)
            same = by_equations(Eq(undone.formula.args[0], term), local)
            return same and rules.algebra(goal, [(1, same), (-1, undone)])
        return None
    return None


def _cancelled(term: Term, attempt: Attempt) -> Fact:
    """The term, equal to what is left when the equations have taken off its longest words."""
    span = attempt.knowledge.span(term.shape)
    span.prove(Eq(term, 0))
    left, taken = span.reduced(expand(term))
    certificate = [(-multiplier, fact) for fact, multiplier in taken.items()]
    return rules.algebra(Eq(term, polynomial_term(left, term.shape)), certificate)


def in_another_basis(library: Library) -> Step:
    """(VNVᵀ)⁻¹ = VN⁻¹Vᵀ for an orthogonal V, however the product is written."""

    def step(term: Term, attempt: Attempt) -> Fact | None:
        for V in (fact.formula.args[0] for fact in known_with(attempt, "orthogonal")):
            if term.op != "inverse" or V.shape != term.shape or not V.free <= term.free:
                continue
            for Q in (V, V.T):
                turned = _cancelled(Q.T * term.args[0] * Q, attempt)
                N = result(turned)
                if V.free <= N.free or not attempt.side(invertible(term.args[0])):
                    continue
                found = library.cite(
                    attempt.knowing([turned]), "inverse_in_another_basis", M=term.args[0], Q=Q, N=N
                )
                return found and parts_of(found, "eq")[-1]
        return None

    return step
