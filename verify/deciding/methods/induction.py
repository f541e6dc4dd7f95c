"""Induction on a natural number that counts steps, terms or factors."""

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.language.binding import abstract, fresh, substitute
from verify.language.logic import forall
from verify.language.sorts import INTEGER, NATURAL
from verify.language.terms import Term, in_order, number
from verify.search.instances import Pool
from verify.search.prover import Attempt


def _counts(name: Term, goal: Term) -> bool:
    for term in Pool([goal]).terms:
        places = {"sum": term.args[:2], "power": term.args[1:]}.get(term.op, ())
        if term.op == "apply" and term.args[0].sort.argument == INTEGER:
            places = term.args[1:]
        if any(name in place.free for place in places):
            return True
    return False


def by_induction(goal: Term, attempt: Attempt) -> Fact | None:
    for t in in_order(goal.free):
        if t.sort == NATURAL and _counts(t, goal):
            start = 1 if attempt.plainly().prove(t >= 1) else 0
            if (fact := _from(start, t, goal, attempt)) is not None:
                return fact
    return None


def _from(start: int, t: Term, goal: Term, attempt: Attempt) -> Fact | None:
    """On a new variable, so that whatever is assumed of t is simply not used."""
    s = fresh("s", NATURAL, attempt.knowledge.variables)
    claim = substitute(goal, {t: s + start if start else s})
    local = attempt.knowing([], [s]).afresh()
    base = local.prove(substitute(claim, {s: number(0)}))
    step = base and local.knowing([rules.assume(claim)]).prove(substitute(claim, {s: s + 1}))
    if base is None or step is None:
        return None
    always = rules.induction(
        forall(abstract(s, claim)), base, rules.generalise(s, rules.discharge(claim, step))
    )
    value = t - start if start else t
    fact = attempt.settled(rules.specialise(always, value), [value])
    return fact and attempt.prover.restated(fact, goal)
