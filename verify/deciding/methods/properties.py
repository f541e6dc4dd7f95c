"""Strong and strict convexity, minimisers, and Lipschitz constants of explicit functions."""

from verify.deciding.library import Library
from verify.deciding.methods.common import by_definition, from_steps, known_with, picked_from
from verify.deciding.methods.quadratics import of_quadratic
from verify.kernel import rules
from verify.kernel.calculus import derivative
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.algebra import inner
from verify.language.analysis import convex_on, gradient, hessian_at, strongly_convex_on, throughout
from verify.language.binding import abstract, fresh, opened, replace
from verify.language.logic import Eq, positive_definite
from verify.language.operands import as_term
from verify.language.terms import Term, in_order, number
from verify.search.prover import Attempt
from verify.search.ratios import lowest_terms


def is_strongly_convex(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    function, domain, m = goal.args
    if canonical(function).op != "lambda":
        return None
    fact = of_quadratic(goal, attempt) or attempt.plainly().prove(goal)
    if fact is not None:
        return fact
    x, body = opened(canonical(function), attempt.knowledge.variables)
    shifted = abstract(x, canonical(body - m / 2 * inner(x, x)))
    convex = attempt.afresh().prove(convex_on(shifted, domain))
    return convex and from_steps(goal, attempt, [convex, attempt.side(m > 0)])


def _by_a_square(goal: Term, attempt: Attempt) -> Fact | None:
    """A function with a term c‖x‖² may well be 2c-strongly convex."""
    function, domain = goal.args
    x, body = opened(canonical(function), attempt.knowledge.variables)
    square = canonical(inner(x, x))
    m = lowest_terms(canonical(2 * (body - replace(body, {square: number(0)})) / square))
    if x in m.free or not attempt.side(m > 0):
        return None
    strong = attempt.afresh().prove(strongly_convex_on(function, domain, m))
    return from_steps(goal, attempt, [strong])


def is_strictly_convex(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    function, domain = goal.args
    if (fact := of_quadratic(goal, attempt)) or canonical(function).op != "lambda":
        return fact
    if fact := _by_a_square(goal, attempt):
        return fact
    curved = throughout(domain, "w", lambda w: positive_definite(hessian_at(function, w)))
    local = attempt.knowing(filter(None, [attempt.afresh().prove(curved)]))
    found = library.cite(local.afresh(), "positive_curvature", f=function, W=domain)
    return picked_from(found, goal, attempt)


def is_minimiser(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    function, domain, best = goal.args
    if canonical(function).op == "lambda" and (fact := of_quadratic(goal, attempt)):
        return fact
    local = attempt.afresh()
    if goal.op == "minimiser":
        found = library.cite(
            local, "stationary_is_global_minimum", f=function, W=domain, w_star=best
        )
        return picked_from(found, goal, attempt)
    for known in known_with(attempt, "strongly_convex"):
        m = known.formula.args[2]
        found = library.cite(local, "unique_global_minimum", f=function, W=domain, w_star=best, m=m)
        if found is not None:
            return picked_from(found, goal, attempt)
    return None


def is_lipschitz(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """By a bound on the slope: of a function of one number or, for `smooth`, of its derivative."""
    function, _, constant = goal.args
    if goal.op == "smooth" and (fact := of_quadratic(goal, attempt)):
        return fact
    if canonical(function).op != "lambda" or not function.sort.argument.is_scalar:
        return None
    s = fresh("s", function.sort.argument, attempt.knowledge.variables | goal.free)
    value = derivative(function, s).gradient if goal.op == "smooth" else function(s)
    phi = abstract(s, canonical(as_term(value)))
    local = attempt.knowing([], [s])
    slope = local.afresh().prove(abs(gradient(phi, s)) <= constant)
    if slope is None:
        return None
    before, bounded = attempt.knowledge.variables, attempt.knowing([rules.generalise(s, slope)])

    def prove(inequality: Term, there: Attempt) -> Fact | None:
        a, b = in_order(inequality.free - before)
        found = library.cite(there.plainly(), "slope_bounds_change", phi=phi, a=a, b=b, B=constant)
        ends = (a, b) if goal.op == "smooth" else ()
        slopes = [there.plainly().prove(Eq(gradient(function, x), phi(x))) for x in ends]
        return from_steps(inequality, there, [found, *slopes])

    return by_definition(goal, bounded, prove)
