"""Sums of powers, and sums that telescope."""

from collections.abc import Iterator

from verify.deciding.library import Library
from verify.deciding.methods.common import distinct, parts_of
from verify.deciding.methods.conversions import Step
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
from verify.language.algebra import add
from verify.language.binding import abstract, opened, replace, substitute
from verify.language.logic import Eq
from verify.language.terms import Term
from verify.search.knowledge import parts
from verify.search.prover import Attempt


def of_powers(goal: Term, attempt: Attempt, library: Library) -> Iterator[Fact | None]:
    """Σ Mᵏ is geometric, and Σ bᵗ⁺¹⁻ᵏ aₖ is b times the sum with one power less."""
    for total in (p for p in canonical(goal).subterms() if p.op == "sum" and not p.loose):
        index, body = opened(total.args[2], attempt.knowledge.variables)
        if canonical(body) in (index, canonical(index**2)):
            yield library.cite(attempt, "sums_of_integers", t=total.args[1])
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


def _summands(term: Term) -> list[Term]:
    """Those that it has as it is written, with numbers multiplied in."""
    if term.op == "add":
        return [part for arg in term.args for part in _summands(arg)]
    if term.op in ("neg", "quotient"):
        return [term.with_args(part, *term.args[1:]) for part in _summands(term.args[0])]
    if term.op == "mul" and term.args[0].sort.is_scalar:
        return [term.args[0] * part for part in _summands(term.args[1])]
    return [term]


def telescoping(library: Library) -> Step:
    """Σ (aᵢ₊₁ − aᵢ + rᵢ), where aᵢ₊₁ is all that mentions i + 1, and r has fewer summands."""

    def step(total: Term, attempt: Attempt) -> Fact | None:
        if total.op != "sum" or total.args[2].op != "lambda" or total.sort.cols != 1:
            return None
        low, high, function = total.args
        i, body = opened(function, attempt.knowledge.variables)
        for later in (i + 1, i):
            ahead = [part for part in _summands(body) if _is_at(part, later, i)]
            if not 0 < len(ahead) < len(_summands(body)):
                continue
            a = abstract(i, substitute(add(*ahead), {i: i - 1}))
            rest = canonical(body - a(i + 1) + a(i))
            if len(expand(rest)) < len(expand(body - a(i + 1))):
                found = library.cite(attempt, "telescoping_sum", u=a, m=low, n=high)
                ends = a(high + 1) - a(low) + total.with_args(low, high, abstract(i, rest))
                return found and rules.algebra(Eq(total, ends), [(1, parts_of(found, "eq")[-1])])
        return None

    return step


def _is_at(term: Term, place: Term, i: Term) -> bool:
    """Whether it has this index, in a sequence if it has one, and not the index before."""
    indices = [p.args[1] for p in parts(term) if p.op == "apply" and p.args[1].sort.is_integer]
    found = {canonical(p) for p in indices or parts(term) if i in p.free and p.sort.is_integer}
    return canonical(place) in found and (place is not i or canonical(i - 1) not in found)
