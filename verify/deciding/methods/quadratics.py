"""Each property of a quadratic function is one of its Hessian, in the direction w − v."""

from verify.deciding.methods.common import (
    by_definition,
    from_steps,
    parts_of,
    stretch_bound,
    with_hints,
)
from verify.deciding.methods.conversions import within
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.algebra import identity, op_norm
from verify.language.analysis import gradient, hessian_at
from verify.language.binding import fresh
from verify.language.logic import (
    Eq,
    positive_definite,
    positive_semidefinite,
)
from verify.language.terms import Term
from verify.search.prover import Attempt


def of_quadratic(goal: Term, attempt: Attempt) -> Fact | None:
    """For convexity of any kind, smoothness, or a minimiser."""
    function, _, *more = goal.args
    matrix = _constant_hessian(function)
    if matrix is None or not (bounded := attempt.afresh().prove(_of_hessian(goal, matrix))):
        return None
    before = attempt.knowledge.variables

    def prove(inequality: Term, local: Attempt) -> Fact | None:
        # The definitions call their points w and v. A minimiser is the second point of its own.
        bound = sorted(inequality.free - before, key=lambda name: name.digest)
        points = [name for name in bound if name.label[0] in "wv"]
        direction = points[0] - (points[1] if len(points) > 1 else more[0])
        if goal.op == "smooth":
            return with_hints(inequality, local, [bounded, stretch_bound(matrix, direction)])
        hints = [rules.specialise(form, direction) for form in parts_of(bounded, "forall")]
        if len(points) == 1:
            hints += filter(None, [_taylor(function, points[0], more[0], matrix, local)])
        return from_steps(inequality, local, hints)

    return by_definition(goal, attempt, prove)


def _constant_hessian(function: Term) -> Term | None:
    x = fresh("x", function.sort.argument, function.free)
    if x.sort.cols != 1:
        return None
    matrix = canonical(hessian_at(function, x))
    return None if x in matrix.free else matrix


def _of_hessian(goal: Term, matrix: Term) -> Term:
    """What the property asks of the Hessian."""
    match goal.op:
        case "smooth":
            return op_norm(matrix) <= goal.args[2]
        case "strongly_convex":
            return positive_semidefinite(matrix - goal.args[2] * identity(matrix.sort.rows))
        case "strictly_convex" | "unique_minimiser":
            return positive_definite(matrix)
    return positive_semidefinite(matrix)


def _taylor(function: Term, point: Term, best: Term, matrix: Term, attempt: Attempt) -> Fact | None:
    """From where the gradient is 0, the function rises by half the Hessian's form."""
    stationary = attempt.afresh().prove(Eq(gradient(function, best), 0))
    if stationary is None:
        return None
    step, rise = point - best, function(point) - function(best)
    linear = within(stationary, step.T.__mul__)
    return with_hints(Eq(rise, step.T * matrix * step / 2), attempt, [linear])
