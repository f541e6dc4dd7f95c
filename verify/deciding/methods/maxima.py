"""Maxima, of two numbers or over a range."""

from verify.deciding.library import Library
from verify.deciding.methods.common import (
    distinct,
    exps_and_logs,
    from_steps,
    solved_for,
    with_witnesses,
)
from verify.deciding.methods.forms import vectors
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.algebra import basis
from verify.language.binding import bind, replace
from verify.language.logic import Eq
from verify.language.sorts import INTEGER, REAL
from verify.language.terms import Term, in_order
from verify.language.unfolding import exposed
from verify.search.instances import Pool
from verify.search.knowledge import at_values
from verify.search.prover import Attempt


def by_attainment(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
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


def by_branches(goal: Term, attempt: Attempt) -> Fact | None:
    """A maximum, or an absolute value, is small enough if each of its arguments is."""
    relation = exposed(goal)
    if relation.op not in ("le", "lt"):
        return None
    for term, room, is_below in solved_for(relation, "max"):
        if not is_below:
            branches = (attempt.afresh().prove(relation.with_args(arg, room)) for arg in term.args)
            return from_steps(goal, attempt, branches)
    return None


def by_cases(goal: Term, attempt: Attempt) -> Fact | None:
    """Split on which argument of a maximum is the larger."""
    maxima = [part for part in canonical(goal).subterms() if part.op == "max" and not part.loose]
    if not maxima or not exps_and_logs(goal):
        return None
    term, cases = maxima[0], []
    for larger, smaller in (term.args, term.args[::-1]):
        case = rules.assume(smaller <= larger)
        value = attempt.prover.arithmetic.from_all(Eq(larger, term), [case])
        context = bind("", REAL, lambda x: replace(canonical(goal), {term: x}))
        fact = attempt.knowing([case]).afresh().prove(context(larger))
        if value is None or fact is None:
            return None
        holds = rules.modus_ponens(rules.congruence(value, context), fact)
        cases.append(rules.discharge(case.formula, holds))
    return attempt.prover.arithmetic.from_all(goal, cases)
