"""What it implies that something exists, where a condition leaves at most one candidate."""

from collections.abc import Iterator

from verify.language.algebra import inner, inverse
from verify.language.analysis import gradient, hessian_at
from verify.language.binding import abstract, opened_apart, substitute
from verify.language.logic import And, Implies, forall, positive_definite
from verify.language.operands import as_like
from verify.language.terms import Term
from verify.language.unfolding import conjuncts
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.formulas import is_decidable
from verify.numeric.trusted.polynomials import degree


def _nonpositive(condition: Term) -> Iterator[Term]:
    """Numbers that are at most 0 wherever the condition holds."""
    if condition.op not in ("eq", "le", "lt"):
        return
    excess = condition.args[0] - condition.args[1]
    if condition.op != "eq":
        yield excess
        return
    yield evaluable(inner(excess, excess))
    if excess.sort.is_scalar:
        yield from (excess, -excess)


def implied_by_existence(formula: Term) -> Term | None:
    """A strictly convex quadratic whose least value is ≥ 0 is ≤ 0 at its minimiser at most."""
    x, body = opened_apart(evaluable(formula).args[0])
    if x.sort.kind != "real" or x.sort.cols != 1:
        return None
    origin = as_like(0, x.sort)
    implied = [condition for condition in conjuncts(body) if x not in condition.free]
    for excess in (each for condition in conjuncts(body) for each in _nonpositive(condition)):
        if degree(excess, {x}) == 2:
            quadratic = abstract(x, excess)
            curvature = hessian_at(quadratic, origin)
            least = -(inverse(curvature) * gradient(quadratic, origin))
            is_alone = positive_definite(curvature) & (quadratic(least) >= 0)
            implied.append(Implies(is_alone, substitute(body, {x: least})))
    for condition in conjuncts(body):
        if condition.op == "not" and is_decidable(never := forall(abstract(x, condition.args[0]))):
            implied.append(~never)
    return And(*implied) if implied else None
