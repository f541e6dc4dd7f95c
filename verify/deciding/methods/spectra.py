"""Eigenvalues and operator norms: name a vector at which each is attained, and bound it there."""

from functools import partial

from verify.deciding.library import Library, Promises
from verify.deciding.methods.common import (
    distinct,
    parts_of,
    stretch_bound,
    with_hints,
    with_witnesses,
)
from verify.deciding.methods.forms import definite_forms, vectors
from verify.kernel import axioms
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.algebra import basis
from verify.language.binding import replace
from verify.language.logic import Eq
from verify.language.terms import Term, in_order
from verify.search.background import sizes_of
from verify.search.instances import Pool
from verify.search.knowledge import at_values
from verify.search.prover import Attempt

EXTREMES = ("lambda_min", "lambda_max", "op_norm")
MOST_EXTREMES = 5


def extremes_near(goal: Term, attempt: Attempt) -> list[Term]:
    """Those of the goal, then those that facts about its numbers mention."""
    own = Pool([goal])
    found = [term for op in EXTREMES for term in own.by_head[op]]
    if found or any(not name.sort.is_scalar for name in goal.free):
        beside = Pool(f.formula for f in attempt.knowledge.facts() if f.formula.free & goal.free)
        found += [term for op in EXTREMES for term in beside.by_head[op]]
    return distinct(found)[:MOST_EXTREMES]


def _bounds(
    extremes: list[Term], points: list[Term], promises: Promises, library: Library
) -> list[Fact]:
    facts = []
    stretchers = [term.args[0] for term in extremes if term.op == "op_norm"]
    if len(extremes) > 1:
        points = [
            *points,
            *(M * u for M in stretchers for u in points if u.shape == (M.sort.cols, 1)),
        ]
    for term in extremes:
        (matrix,) = term.args
        for point in (u for u in points if u.shape == (matrix.sort.cols, 1)):
            if term.op == "op_norm":
                facts.append(stretch_bound(matrix, point))
            else:
                promises.cite(library, "rayleigh_bounds", M=matrix, v=point)
    return facts


def by_bounds(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    extremes, promises = extremes_near(goal, attempt), Promises(attempt)
    inside = [x for term in extremes for x in in_order(term.free) if x.sort.is_value]
    points = distinct([*vectors(goal), *(x for x in inside if x.sort.cols == 1 != x.sort.rows)])
    facts = _bounds(extremes, points, promises, library)
    return promises.kept(with_hints(goal, attempt, [*facts, *promises.facts]))


def by_symmetry(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """The norm of a symmetric matrix is that of an extreme eigenvalue."""
    for term in Pool([goal]).by_head["op_norm"]:
        (matrix,) = term.args
        if matrix.sort.rows == matrix.sort.cols and (
            known := library.cite(attempt, "symmetric_norm", M=matrix)
        ):
            value = known.formula.args[-1].args[1]
            fact = attempt.afresh().prove(replace(goal, {term: value}))
            return fact and with_hints(goal, attempt, [known, fact])
    return None


def by_witnesses(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    extremes, existences = extremes_near(goal, attempt), []
    if not any(term in Pool([goal]).terms for term in extremes):
        return None
    for term in extremes:
        (matrix,) = term.args
        if term.op == "op_norm":
            existences.append(
                at_values(axioms.operator_norm_attained.fact, M=matrix, **sizes_of(matrix))
            )
        else:
            both = library.cite(attempt, "rayleigh_bounds", M=matrix, v=basis(matrix.sort.rows, 1))
            attained = dict(zip(EXTREMES, parts_of(both, "exists"), strict=False))
            existences += [attained[term.op]] if attained else []

    def prove(own: list[Term], points: list[Term], local: Attempt) -> Fact | None:
        promises = Promises(local)
        facts = _bounds(extremes, points, promises, library)
        for term, point in zip(own, points, strict=True):
            facts += _at_eigenvector(term, point, extremes, local)
        facts += definite_forms(goal, local, library, points)
        return promises.kept(with_hints(goal, local, [*facts, *promises.facts]))

    if len(existences) != len(extremes):
        return None
    # The witness of one term is mostly enough, and makes a far smaller problem than all.
    every = tuple(range(len(extremes)))
    for choice in dict.fromkeys([*((k,) for k in every), every]):
        own = [extremes[k] for k in choice]
        if fact := with_witnesses([existences[k] for k in choice], attempt, partial(prove, own)):
            return fact
    return None


def _at_eigenvector(term: Term, point: Term, extremes: list[Term], attempt: Attempt) -> list[Fact]:
    """uᵀMu = λ, and the same for an inverse that goes with M."""
    (matrix,) = term.args
    if term.op == "op_norm":
        return []
    wanted = [Eq(point.T * matrix * point, term)]
    for other in (extreme.args[0] for extreme in extremes if extreme.args[0].shape == matrix.shape):
        if any(canonical(a) is canonical(b.inv()) for a, b in ((other, matrix), (matrix, other))):
            one = Eq(point.T * other * matrix * point, 1)
            wanted += [one, Eq(term * (point.T * other * point), 1)]
    found: list[Fact] = []
    for formula in wanted:
        found += filter(None, [attempt.knowing(found).plainly().prove(formula)])
    return found
