"""Inequalities with exp, log and powers: by tangents, bases, or the sign of a derivative."""

from collections.abc import Iterator
from itertools import permutations

from verify.deciding.library import Library
from verify.deciding.methods.common import (
    atoms_of,
    distinct,
    exps_and_logs,
    from_any,
    from_steps,
    parts_of,
    solved_for,
)
from verify.kernel import axioms, rules
from verify.kernel.calculus import derivative
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.algebra import exp
from verify.language.analysis import gradient
from verify.language.binding import abstract, fresh, substitute
from verify.language.logic import Eq
from verify.language.operands import as_term
from verify.language.sorts import REAL
from verify.language.terms import Term, in_order, number
from verify.language.unfolding import exposed
from verify.search import exponentials
from verify.search.instances import Pool
from verify.search.knowledge import at_values
from verify.search.prover import Attempt
from verify.search.ratios import lowest_terms

MOST_VARIABLES = 3


def by_tangents(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """exp x ≥ 1 + x, at ± each exponent and each logarithm, then at their differences."""
    terms = exps_and_logs(goal)
    if attempt.level == 1:  # the hypothesis of an induction
        assumed = [f.formula for f in attempt.knowledge.facts() if f.rule == "assume"][-1:]
        terms = distinct([*terms, *(term for f in assumed for term in exps_and_logs(f))])
    points = [term.args[0] if term.op == "exp" else term for term in terms]
    hints = [at_values(axioms.exp_tangent.fact, x=sign * x) for x in points for sign in (1, -1)]
    if not hints or exposed(goal).op not in ("le", "lt"):
        return None
    for x in (sign * x for x in points for sign in (1, -1) if exposed(goal).op == "lt"):
        hints += filter(None, [library.cite(attempt.plainly(), "exp_above_tangent", x=x)])
    if (fact := _with_exponentials(goal, attempt, hints)) or attempt.level > 1 or len(points) > 3:
        return fact
    between = [at_values(axioms.exp_tangent.fact, x=x - y) for x, y in permutations(points, 2)]
    return _with_exponentials(goal, attempt, between) if between else None


def _with_exponentials(goal: Term, attempt: Attempt, hints: list[Fact]) -> Fact | None:
    about = exponentials.facts_about(Pool([goal, *(hint.formula for hint in hints)]))
    return from_steps(goal, attempt, [*about, *hints])


def _is_reciprocal_of_exp(atom: Term) -> bool:
    return atom.op == "inverse" and atom.args[0].op == "exp"


def by_bases(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """Powers with one exponent compare as their bases do, and exp(tx) is a power of exp x."""
    pool, plain = Pool([goal]), attempt.plainly()
    powers = [p for p in pool.by_head["power"] if p.sort.is_scalar and p.args[1].op != "number"]
    if not powers or exposed(goal).op not in ("le", "lt"):
        return None
    t, facts = powers[0].args[1], list[Fact | None]()
    bases = [power.args[0] for power in powers if canonical(power.args[1]) is canonical(t)]
    reciprocals = [exp(-a.args[0].args[0]) for a in atoms_of(goal) if _is_reciprocal_of_exp(a)]
    for term in distinct([*reciprocals, *pool.by_head["exp"]])[:2]:
        bases.append(exp(rate := lowest_terms(term.args[0] / t)))
        as_exp = library.cite(plain, "power_as_exp", r=bases[-1], t=t)
        undone = library.cite(plain, "logarithm_rules", x=1, y=1, z=rate)
        local = plain.knowing(parts_of(fact, "eq")[-1] for fact in (as_exp, undone) if fact)
        facts.append(local.prove(Eq(term, bases[-1] ** t)))
    for small, large in permutations(distinct([*bases, number(1)])[:4], 2):
        if plain.side(small >= 0) and (
            order := plain.prove(small <= large) or by_tangents(small <= large, plain, library)
        ):
            facts.append(
                library.cite(plain.knowing([order]), "powers_monotone", b=small, r=large, t=t)
            )
    return from_any(goal, attempt, facts)


def exponentiated(goal: Term, attempt: Attempt) -> Fact | None:
    """log S against R is S against exp R, where the sum S can be taken term by term."""
    relation = exposed(goal)
    if relation.op not in ("le", "lt"):
        return None
    for term, bound, is_below in solved_for(relation, "log"):
        if any(part.op == "sum" for part in term.subterms()):
            way = 1 if is_below else -1
            shown = attempt.afresh().prove(relation.with_args(*(exp(bound), term.args[0])[::way]))
            fact = from_steps(relation.with_args(*(bound, term)[::way]), attempt, [shown])
            return fact and rules.restate(fact, goal)
    return None


def _is_crowded(goal: Term) -> bool:
    return sum(name.sort == REAL for name in goal.free) > MOST_VARIABLES


def by_slope(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """Where the two sides touch, the gap grows away from that point if its derivative says so."""
    relation = exposed(goal)
    if relation.op != "le" or not exps_and_logs(goal) or _is_crowded(goal):
        return None
    gap = relation.args[1] - relation.args[0]
    for name, start in _touching_points(gap, attempt):
        function, s = abstract(name, gap), fresh("s", REAL, attempt.knowledge.variables)
        slope = canonical(as_term(derivative(function, s).gradient))
        on_the_way = rules.assume((s - start) * (s - name) <= 0)
        rises = attempt.knowing([on_the_way], [s]).afresh().prove((name - start) * slope >= 0)
        if rises is None:
            continue
        closed = attempt.knowing([on_the_way, rises], [s]).plainly()
        if (rises := closed.prove((name - start) * gradient(function, s) >= 0)) is None:
            continue
        local = attempt.knowing([rules.generalise(s, rules.discharge(on_the_way.formula, rises))])
        grows = library.cite(local, "grows_with_its_slope", phi=function, a=start, b=name)
        return from_steps(goal, attempt, [grows, attempt.plainly().prove(function(start) >= 0)])
    return None


def _touching_points(gap: Term, attempt: Attempt) -> Iterator[tuple[Term, Term]]:
    names = [name for name in in_order(gap.free) if name.sort == REAL]
    for name in names[:2]:
        constants = [term for term in exps_and_logs(gap) if not term.free][:1]
        others = [*constants, *(c.inv() for c in constants), *(x for x in names if x is not name)]
        for start in [number(0), number(1), *others][:4]:
            if attempt.plainly().prove(Eq(substitute(gap, {name: start}), 0)):
                yield name, start
