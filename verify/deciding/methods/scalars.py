"""Inequalities with exp and log: by their tangents, or by the sign of a derivative."""

from collections.abc import Iterator

from verify.deciding.library import Library
from verify.deciding.methods.common import distinct, from_steps
from verify.kernel import axioms, rules
from verify.kernel.calculus import derivative
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.analysis import gradient
from verify.language.binding import abstract, bind, fresh, replace, substitute
from verify.language.logic import Eq
from verify.language.operands import as_term
from verify.language.sorts import REAL
from verify.language.terms import Term, in_order, number
from verify.language.unfolding import exposed
from verify.search import exponentials
from verify.search.background import at_values
from verify.search.instances import Pool
from verify.search.prover import Attempt


def _transcendental(goal: Term) -> list[Term]:
    pool = Pool([goal])
    return distinct([*pool.by_head["exp"], *pool.by_head["log"]])


def by_tangents(goal: Term, attempt: Attempt) -> Fact | None:
    """exp x ≥ 1 + x, at ± each exponent and each logarithm."""
    points = [term.args[0] if term.op == "exp" else term for term in _transcendental(goal)]
    hints = [at_values(axioms.exp_tangent.fact, x=sign * x) for x in points for sign in (1, -1)]
    if not hints or exposed(goal).op not in ("le", "lt"):
        return None
    about = exponentials.facts_about(Pool([goal, *(hint.formula for hint in hints)]))
    return from_steps(goal, attempt, [*about, *hints])


def by_cases(goal: Term, attempt: Attempt) -> Fact | None:
    """Split on which argument of a maximum is the larger."""
    maxima = [part for part in canonical(goal).subterms() if part.op == "max" and not part.loose]
    if not maxima or not _transcendental(goal):
        return None
    term, cases = maxima[0], []
    for larger, smaller in (term.args, term.args[::-1]):
        case = rules.assume(smaller <= larger)
        value = attempt.prover.arithmetic.from_all(Eq(larger, term), [case])
        context = bind("", REAL, lambda x: replace(canonical(goal), {term: x}))
        fact = attempt.knowing([case]).afresh().prove(context(larger))
        if value is None or fact is None:
            return None
        cases.append(
            rules.discharge(
                case.formula, rules.modus_ponens(rules.congruence(value, context), fact)
            )
        )
    return attempt.prover.arithmetic.from_all(goal, cases)


def by_slope(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """Where the two sides touch, the gap grows away from that point if its derivative says so."""
    relation = exposed(goal)
    if relation.op != "le" or not _transcendental(goal):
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
        for start in [number(0), number(1), *(other for other in names if other is not name)][:3]:
            if attempt.plainly().prove(Eq(substitute(gap, {name: start}), 0)):
                yield name, start
