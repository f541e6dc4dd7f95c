"""Limits, by a bound C·h on the distance, where h is 1/(t + 1), 1/|x| or |x − a|."""

from collections.abc import Iterator
from functools import reduce

from verify.deciding.library import Library
from verify.deciding.methods.common import distinct, under_quantifiers, with_witnesses
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.language.algebra import Max, Min, frobenius_norm, mul
from verify.language.binding import body_at, fresh, opened
from verify.language.sorts import NATURAL, REAL
from verify.language.terms import Term, in_order, number
from verify.language.unfolding import exposed
from verify.search.knowledge import at_values, parts
from verify.search.prover import Attempt
from verify.search.quantifiers import exhibited

_NEAR, _FAR = number(1) / 4, number(4)


def _constants(goal: Term, attempt: Attempt, also: list[Term]) -> Iterator[Term]:
    """The last is large against each parameter and its reciprocal."""
    names = [name for name in in_order(goal.free) if name.sort == REAL]
    yield number(64)
    sizes = [1 + abs(name) for name in names]
    if sizes:
        yield reduce(mul, [*sizes, *also], number(16))
    if positive := [1 + 1 / name for name in names if attempt.plainly().side(name > 0)]:
        yield reduce(mul, positive, number(16))


def of_sequence(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    sequence, limit = goal.args
    t = fresh("t", NATURAL, attempt.knowledge.variables | goal.free)
    local, scales = attempt.knowing([], [t]), list[Term]()
    powers = (p for p in parts(sequence(t)) if p.op == "power" and t in p.args[1].free)
    for base in distinct(power.args[0] for power in powers):
        if decay := library.cite(local, "geometric_decay", r=base, t=t, c=1):
            faster = library.cite(local, "geometric_decay_beats_squares", r=base, t=t)
            local = local.knowing(filter(None, [decay, faster]))
            scales.append((1 - base) ** -2)
    for total in (p for p in parts(sequence(t)) if p.op == "sum" and p.sort.is_scalar):
        for base in (
            p.args[0] for p in total.subterms() if p.op == "power" and not p.args[0].loose
        ):
            found = (
                library.cite(local, "geometric_sum", M=base, t=total.args[1] + 1),
                library.cite(local, "geometric_decay", r=base, t=t, c=1),
            )
            local = local.knowing(filter(None, found))
            scales.append((1 - base) ** -2)
    for bound in _constants(goal, attempt, scales):
        close = frobenius_norm(sequence(t) - limit) <= bound / (t + 1)
        if (shown := local.afresh().prove(close)) is not None:
            return _squeezed(goal, attempt.knowing([rules.generalise(t, shown)]), bound)
    return None


def _squeezed(goal: Term, attempt: Attempt, bound: Term) -> Fact | None:
    before = attempt.knowledge.variables

    def eventually(from_some_start: Term, local: Attempt) -> Fact | None:
        (epsilon,) = local.knowledge.variables - before
        large = at_values(axioms.archimedean.fact, c=bound / epsilon)
        return with_witnesses(
            [large], local, lambda start, there: exhibited(from_some_start, start, there.plainly())
        )

    return under_quantifiers(goal, attempt, eventually)


def of_function(goal: Term, attempt: Attempt, _: Library) -> Fact | None:
    function, limit, *point = goal.args
    before = attempt.knowledge.variables

    def nearby(some_delta: Term, local: Attempt) -> Fact | None:
        (epsilon,) = local.knowledge.variables - before
        within = exposed(some_delta).args[0]
        x, close = opened(body_at(within, _NEAR if point else _FAR).args[1].args[0], before)
        is_near, step = rules.assume(close.args[0]), abs(x - point[0]) if point else 1 / abs(x)
        for bound in _constants(goal, attempt, []):
            small = frobenius_norm(function(x) - limit) <= bound * step
            if shown := attempt.knowing([is_near], [x]).afresh().prove(small):
                rule = rules.generalise(x, rules.discharge(is_near.formula, shown))
                delta = Min(_NEAR, epsilon / bound) if point else Max(_FAR, bound / epsilon)
                return exhibited(some_delta, [delta], local.knowing([rule]).plainly())
        return None

    return under_quantifiers(goal, attempt, nearby)


def somewhere_near(goal: Term, attempt: Attempt, _: Library) -> Fact | None:
    """That a function is defined near a point or far out, as its limit needs."""
    if goal.args[0].label != "delta":
        return None
    return exhibited(goal, [_NEAR], attempt.plainly()) or exhibited(goal, [_FAR], attempt.plainly())
