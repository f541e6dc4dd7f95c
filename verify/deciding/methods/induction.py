"""Induction on a natural number that counts steps, terms or factors."""

from collections.abc import Iterator

from verify.deciding.methods.common import factors_of, from_steps, is_indexed
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, difference
from verify.language.binding import abstract, fresh, replace, substitute
from verify.language.logic import forall
from verify.language.sorts import NATURAL
from verify.language.terms import Term, in_order, number
from verify.language.unfolding import exposed
from verify.search.instances import Pool
from verify.search.knowledge import parts
from verify.search.prover import Attempt


def _counts(name: Term, goal: Term) -> bool:
    """Whether the name is the length of a sum or a power, or relates an iterate to the start."""
    terms = Pool([goal]).terms
    lengths = [x for t in terms for x in {"sum": t.args[:2], "power": t.args[1:]}.get(t.op, ())]
    indices = [t.args[1] for t in terms if is_indexed(t)]
    is_one_step = len({canonical(i) for i in indices}) > 1 and all(name in i.free for i in indices)
    return any(name in place.free for place in (lengths if is_one_step else lengths + indices))


def has_steps(goal: Term) -> bool:
    """Whether a natural number indexes or ends something in it, which little else can handle."""
    terms = Pool([goal]).terms
    places = (x for t in terms for x in {"sum": t.args[:2], "apply": t.args[1:]}.get(t.op, ()))
    return any(n.sort == NATURAL for x in places if x.sort.is_integer for n in x.free)


def by_induction(goal: Term, attempt: Attempt) -> Fact | None:
    for t in in_order(goal.free):
        if t.sort == NATURAL and _counts(t, goal):
            is_easy = _is_tight(substitute(goal, {t: number(0)}))
            start = 1 if not is_easy and attempt.plainly().prove(t >= 1) else 0
            if (fact := _from(start, t, goal, attempt)) is not None:
                return fact
            for stronger in _telescoped(goal, t):
                if (fact := _from(start, t, stronger, attempt)) is not None:
                    return from_steps(goal, attempt, [fact])
    return None


def _is_tight(goal: Term) -> bool:
    relation = exposed(goal)
    return relation.op == "le" and not difference(relation)


def _telescoped(goal: Term, t: Term) -> Iterator[Term]:
    """A bound by what holds at the start has mostly dropped the same term at the end."""
    relation = exposed(goal)
    ends = [total.args[1] + 1 for total in Pool([goal]).by_head["sum"] if t in total.args[1].free]
    if relation.op != "le" or not (ends or t in factors_of(relation.args[0])):
        return
    ends = ends or [t]
    left, right = relation.args
    for part in right.args if right.op == "add" else [right]:
        firsts = [p for p in parts(part) if is_indexed(p) and p.args[1] is number(0)]
        if firsts and t not in part.free:
            yield left <= right - replace(part, {first: first.args[0](ends[0]) for first in firsts})


def _from(start: int, t: Term, goal: Term, attempt: Attempt) -> Fact | None:
    """On a new variable, so that whatever is assumed of t is simply not used."""
    s = fresh("s", NATURAL, attempt.knowledge.variables)
    claim = substitute(goal, {t: s + start if start else s})
    always = from_zero(s, claim, attempt.knowing([], [s]).afresh())
    value = t - start if start else t
    fact = always and attempt.settled(rules.specialise(always, value), [value])
    return fact and attempt.prover.restated(fact, goal)


def from_zero(s: Term, claim: Term, attempt: Attempt) -> Fact | None:
    """That the claim holds for all s, of which nothing is assumed."""
    base = attempt.prove(substitute(claim, {s: number(0)}))
    following = substitute(claim, {s: s + 1})
    step = base and (
        _by_contraction(s, claim, attempt)
        or attempt.knowing([rules.assume(claim)]).prove(following)
    )
    if base is None or step is None:
        return None
    always = rules.generalise(s, rules.discharge(claim, step))
    return rules.induction(forall(abstract(s, claim)), base, always)


def _by_contraction(s: Term, claim: Term, attempt: Attempt) -> Fact | None:
    """The step of aₛ ≤ ρˢc from aₛ₊₁ ≤ ρaₛ, which is a far smaller problem."""
    relation, following = exposed(claim), substitute(claim, {s: s + 1})
    if relation.op != "le" or not has_steps(relation.args[0]):
        return None
    (left, right), (later, bound) = relation.args, exposed(following).args
    for rate in (factor.args[0] for factor in factors_of(right) if factor.op == "power"):
        if rate.sort.is_scalar and canonical(rate * right) is canonical(bound):
            sign = attempt.prove(rate >= 0)
            if sign and (shrinks := attempt.prove(later <= rate * left)):
                scaled = rules.multiply(sign, rules.assume(claim))
                return rules.algebra(following, [(1, shrinks), (1, scaled)])
    return None
