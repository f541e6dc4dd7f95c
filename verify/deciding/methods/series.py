"""Sums of powers, and limits."""

from collections.abc import Iterator
from functools import reduce

from verify.deciding.library import Library
from verify.deciding.methods.common import distinct, under_quantifiers, with_witnesses
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.algebra import frobenius_norm, mul
from verify.language.binding import abstract, fresh, opened, replace
from verify.language.logic import Eq
from verify.language.sorts import NATURAL, REAL
from verify.language.terms import Term, in_order, number
from verify.search.background import at_values
from verify.search.knowledge import parts
from verify.search.prover import Attempt
from verify.search.quantifiers import exhibited


def of_powers(goal: Term, attempt: Attempt, library: Library) -> Iterator[Fact | None]:
    """Σ Mᵏ is geometric, and Σ bᵗ⁺¹⁻ᵏ aₖ is b times the sum with one power less."""
    for total in (p for p in canonical(goal).subterms() if p.op == "sum" and not p.loose):
        index, body = opened(total.args[2], attempt.knowledge.variables)
        for power in distinct(
            p for p in parts(body) if p.op == "power" and index in p.args[1].free
        ):
            base, exponent = power.args
            if index in base.free:
                continue
            if exponent.free == {index}:
                yield library.cite(attempt, "geometric_sum", M=base, t=total.args[1])
            if base.sort.is_scalar:
                lower = abstract(index, replace(body, {power: base ** (exponent - 1)}))
                yield attempt.plainly().prove(
                    Eq(total, base * total.with_args(*total.args[:2], lower))
                )


def has_limit(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """By a bound C/(t + 1), where C is large against each parameter and its reciprocal."""
    sequence, limit = goal.args
    t = fresh("t", NATURAL, attempt.knowledge.variables | goal.free)
    local = attempt.knowing([], [t])
    bases = distinct(
        p.args[0] for p in parts(sequence(t)) if p.op == "power" and t in p.args[1].free
    )
    decays = [library.cite(local, "geometric_decay", r=base, t=t, c=1) for base in bases]
    local = local.knowing(filter(None, decays))
    sizes = [1 + abs(name) for name in in_order(goal.free) if name.sort == REAL]
    sizes += [1 / (1 - base) for base, decay in zip(bases, decays, strict=True) if decay]
    for bound in (number(4), number(64), reduce(mul, sizes, number(16))):
        close = frobenius_norm(sequence(t) - limit) <= bound / (t + 1)
        if (shown := local.plainly().prove(close)) is not None:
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
