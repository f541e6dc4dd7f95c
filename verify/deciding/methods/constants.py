"""Rational bounds on exp and log of rational numbers, by repeated squaring of a tangent."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor, log

from verify.deciding.methods.common import distinct, from_steps
from verify.kernel import axioms
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.algebra import exp
from verify.language.logic import between
from verify.language.terms import Term, number
from verify.language.unfolding import exposed
from verify.search import prelude
from verify.search.knowledge import at_values
from verify.search.prover import Attempt

_HALVINGS = 20
_GRID = 10**15
_LOG_GRID = 10**4
_LARGEST = 20


def _exp_between(x: Fraction, attempt: Attempt) -> Fact | None:
    arithmetic, small = attempt.prover.arithmetic, number(x / 2**_HALVINGS)
    low, high = 1 + x / 2**_HALVINGS, 1 / (1 - x / 2**_HALVINGS)
    known = [at_values(axioms.exp_tangent.fact, x=side) for side in (small, -small)]
    known += [prelude.exp_zero(), at_values(axioms.exp_add.fact, x=small, y=-small)]
    for halvings in range(_HALVINGS, -1, -1):
        low, high = Fraction(floor(low * _GRID), _GRID), Fraction(ceil(high * _GRID), _GRID)
        point = number(x / 2**halvings)
        if not (fact := arithmetic.from_all(between(number(low), exp(point), number(high)), known)):
            return None
        known = [fact, at_values(axioms.exp_add.fact, x=point, y=point)]
        low, high = low**2, high**2
    return fact


def _bounds(term: Term, attempt: Attempt) -> Iterator[Fact | None]:
    value = Fraction(term.args[0].label)
    if term.op == "exp" and abs(value) <= _LARGEST:
        yield _exp_between(value, attempt)
    elif term.op == "log" and 1 / _GRID < value < _GRID:
        near = round(log(value) * _LOG_GRID)  # only a guess, which is then proved
        for end in (Fraction(near - 2, _LOG_GRID), Fraction(near + 2, _LOG_GRID)):
            side = number(end) <= term if end < log(value) else term <= number(end)
            yield from_steps(side, attempt, [_exp_between(end, attempt)])


def by_enclosures(goal: Term, attempt: Attempt) -> Fact | None:
    parts = [part for part in canonical(goal).subterms() if part.op in ("exp", "log")]
    if exposed(goal).op == "eq" or any(part.args[0].op != "number" for part in parts):
        return None
    facts = [fact for term in distinct(parts)[:3] for fact in _bounds(term, attempt) if fact]
    return attempt.prover.arithmetic.prove(goal, attempt.knowing(facts).knowledge.facts())
