"""Goals that say that something exists, neighbourhoods among them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.language.algebra import det
from verify.language.binding import abstract, bind, body_at, opened
from verify.language.logic import Ne
from verify.language.operands import as_like, as_term
from verify.language.sorts import FORMULA, REAL
from verify.language.terms import Term, in_order, number, variable
from verify.language.unfolding import conjuncts, exposed, unfold
from verify.search import prelude
from verify.search.background import sizes_of
from verify.search.knowledge import at_values, lemma_rule, parts
from verify.search.matching import Matcher

if TYPE_CHECKING:
    from verify.search.prover import Attempt


def exhibited(goal: Term, witnesses: Sequence[Term], attempt: "Attempt") -> Fact | None:
    """Prove ∃x ∃y … by the given values, in order."""
    if not witnesses:
        return attempt.prove(goal)
    holds = exhibited(body_at(exposed(goal).args[0], witnesses[0]), witnesses[1:], attempt)
    return (
        None
        if holds is None
        else attempt.settled(rules.exhibit(goal, witnesses[0], holds), witnesses[:1])
    )


def existence(goal: Term, attempt: "Attempt") -> Fact | None:
    if goal.op in ("member", "apply") and (simpler := unfold(goal)) is not None:
        return (fact := existence(simpler, attempt)) and rules.restate(fact, goal)
    if goal.op == "near" and (
        fact := _by_continuity(goal, attempt) or _inside_open_set(goal, attempt)
    ):
        return fact
    for witness in islice(dict.fromkeys(_candidates(goal, attempt)), 6):
        if (fact := exhibited(goal, [witness], attempt.deeper())) is not None:
            return fact
    return None


def _candidates(goal: Term, attempt: "Attempt") -> Iterator[Term]:
    if goal.op == "near":
        point = goal.args[0]
        yield from [abs(point), number(1)] if point.sort.is_scalar else [number(1)]
        return
    (function,) = exposed(goal).args
    unknown = variable(f"{function.label}#", function.sort.argument)
    matcher = Matcher(frozenset([unknown]))
    facts = [fact.formula for fact in reversed(attempt.knowledge.known.values())]
    for part in conjuncts(body_at(function, unknown)):
        for formula in facts:
            if formula.op == part.op and unknown in part.free:
                yield from (found[unknown] for found in matcher.match(part, formula, {}) if found)
    yield as_like(0, unknown.sort)


def _by_continuity(goal: Term, attempt: "Attempt") -> Fact | None:
    """P(g(y)) holds near x if g is differentiable at x, and P holds near g(x)."""
    point, region = goal.args
    if region.op != "lambda":
        return None
    y, condition = opened(region)
    if condition.op == "member":
        inside, outer = condition.args
    elif condition.op in ("gt", "lt") or (
        condition.op == "ne" and condition.args[0].sort.is_scalar
    ):
        left, right = condition.args[:: -1 if condition.op == "lt" else 1]
        inside = left if right is number(0) else left - right
        outer = bind("z", REAL, lambda z: Ne(z, 0) if condition.op == "ne" else z > 0)
    else:
        return None
    if inside is y or y in outer.free:
        return None
    values = {"g": abstract(y, inside), "x": point, "S": outer}
    values |= dict(zip("ndpq", map(as_term, [*y.shape, *inside.shape]), strict=True))
    fact = attempt.through(lemma_rule(axioms.continuity.fact), values, aside=True)
    return None if fact is None else attempt.prover.restated(fact, goal)


def _inside_open_set(goal: Term, attempt: "Attempt") -> Fact | None:
    """P(u(y)) holds near x if it holds wherever u(y) is in a set that u(y) stays in near x."""
    point, region = goal.args
    if region.op != "lambda" or not attempt.prover.prelude:
        return None
    y, condition = opened(region)
    if condition.op == "invertible":
        return _while_determinant_lasts(goal, y, condition.args[0], attempt)
    moving = [p for p in parts(condition) if y in p.free and p.sort.is_value]
    for domain in in_order(attempt.knowledge.variables) if condition.op != "member" else ():
        if not domain.sort.is_function or domain.sort.result != FORMULA:
            continue
        for inside in [p for p in moving if p.sort == domain.sort.argument][:1]:
            values = {"M": point, "S": abstract(y, domain.contains(inside)), "T": region}
            values |= sizes_of(y)
            if found := attempt.through(lemma_rule(prelude.near_monotone()), values):
                return attempt.prover.restated(found, goal)
    return None


def _while_determinant_lasts(goal: Term, y: Term, matrix: Term, attempt: "Attempt") -> Fact | None:
    law = at_values(axioms.det_invertible.fact, A=matrix, d=as_term(matrix.sort.rows))
    values = {
        "M": goal.args[0],
        "S": abstract(y, Ne(det(matrix), 0)),
        "T": goal.args[1],
        **sizes_of(y),
    }
    found = attempt.knowing([rules.generalise(y, law)]).through(
        lemma_rule(prelude.near_monotone()), values
    )
    return found and attempt.prover.restated(found, goal)
