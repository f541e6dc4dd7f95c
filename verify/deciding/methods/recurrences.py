"""Put what a sequence's terms are in their place: one step back, or all the way."""

from collections.abc import Iterator

from verify.deciding.methods.common import from_any, is_indexed, known_with
from verify.deciding.methods.conversions import Step, by_rewriting
from verify.deciding.methods.induction import from_zero
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
from verify.kernel.polynomials import Monomial, Polynomial, polynomial_term
from verify.language.binding import fresh, replace
from verify.language.logic import Eq
from verify.language.operands import as_like
from verify.language.sorts import NATURAL
from verify.language.terms import Term, in_order, number
from verify.search.instances import Pool
from verify.search.prover import Attempt

MOST_UNROLLED = 12


def _is_term_of_sequence(term: Term) -> bool:
    return is_indexed(term) and term.sort.is_value


def _substituting(equations: list[Fact]) -> Step:
    by_left = {canonical(fact.formula.args[0]): fact for fact in equations}
    return lambda term, _: (
        by_left.get(canonical(term)) if term.op in ("apply", "variable") else None
    )


def latest_steps(goal: Term, attempt: Attempt) -> list[Fact]:
    """The facts wₜ₊₁ = … and x = … for what the goal has, but not for where a step starts."""
    found, mentioned = [], Pool([goal]).keys
    for fact in (f for f in attempt.knowledge.equations() if f.formula.op == "eq"):
        left, right = map(canonical, fact.formula.args)
        is_name = left.sort.kind == "real" and (left.op == "variable" or _is_term_of_sequence(left))
        found += [fact] if is_name and left in mentioned and left not in right.subterms() else []
    starts = Pool(fact.formula.args[1] for fact in found).keys
    found = [fact for fact in found if canonical(fact.formula.args[0]) not in starts]
    moving = [fact for fact in found if any(n.sort == NATURAL for n in fact.formula.args[0].free)]
    return moving or found


def with_steps_taken(goal: Term, attempt: Attempt) -> Fact | None:
    """Other methods see more once the steps are written out."""
    steps = latest_steps(goal, attempt)
    return by_rewriting(goal, attempt, _substituting(steps)) if steps else None


def _linear_part(step: Term, term: Term) -> Term | None:
    """The M for which the step is M · term + c."""
    found: Polynomial = {}
    for monomial, value in expand(step).items():
        if monomial.word[-1:] == (term,):
            found[Monomial(monomial.factors, monomial.word[:-1])] = value
        elif (term, 1) in monomial.factors:
            found[Monomial(tuple(f for f in monomial.factors if f[0] is not term))] = value
    is_scalar = not any(monomial.word for monomial in found)
    matrix = polynomial_term(found, (1, 1) if is_scalar else (term.sort.rows, term.sort.rows))
    moving = canonical(step - matrix * term).free | matrix.free
    return matrix if found and moving.isdisjoint(term.args[1].free) else None


def _rules(attempt: Attempt) -> Iterator[Fact]:
    for known in known_with(attempt, "forall"):
        rule = known.formula.args[0]
        if rule.sort.argument == NATURAL and rule.args[0].op == "eq":
            yield known


def _solutions(term: Term, goal: Term, attempt: Attempt) -> Iterator[Fact | None]:
    """If xₜ₊₁ − p = M(xₜ − p), then xₜ = p + Mᵗ(x₀ − p)."""
    (sequence, index), s = term.args, fresh("s", NATURAL, attempt.knowledge.variables)
    for known in _rules(attempt):
        relation = rules.specialise(known, s).formula
        if canonical(relation.args[0]) is not canonical(sequence(s + 1)):
            continue
        if (matrix := _linear_part(relation.args[1], canonical(sequence(s)))) is None:
            continue
        local = attempt.knowing([], [s])
        names = [name for name in in_order(goal.free) if name.sort == term.sort]
        for point in (as_like(0, term.sort), *names):
            if local.prove(
                Eq(replace(canonical(relation.args[1]), {canonical(sequence(s)): point}), point)
            ):
                yield _solved(sequence, matrix, point, index, s, local)
                return


def _solved(
    sequence: Term, matrix: Term, point: Term, index: Term, s: Term, attempt: Attempt
) -> Fact | None:
    def solution(t: Term) -> Term:
        if not expand(point):
            return Eq(sequence(t), matrix**t * sequence(0))
        return Eq(sequence(t), point + matrix**t * (sequence(0) - point))

    always = from_zero(s, solution(s), attempt)
    return always and attempt.settled(rules.specialise(always, index), [index])


def in_closed_form(goal: Term, attempt: Attempt) -> Fact | None:
    terms = [t for t in Pool([goal]).by_head["apply"] if _is_term_of_sequence(t) and t.args[1].free]
    solved = [fact for t in terms[:3] for fact in _solutions(t, goal, attempt.plainly()) if fact]
    return by_rewriting(goal, attempt, _substituting(solved)) if solved else None


def unrolled(goal: Term, attempt: Attempt) -> Fact | None:
    """A term such as w₃, from each step that leads up to it."""
    terms = filter(_is_term_of_sequence, Pool([goal]).by_head["apply"])
    last = max((t.args[1].label for t in terms if t.args[1].op == "number"), default=0)
    if not 1 < last <= MOST_UNROLLED:
        return None
    known = [rule for rule in _rules(attempt) if rule.formula.free & goal.free]
    steps = [rules.specialise(rule, number(k)) for rule in known for k in range(last)]
    return from_any(goal, attempt, steps)
