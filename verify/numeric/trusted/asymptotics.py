"""What claims about the long run imply, for sequences in powers and exponentials of t."""

from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from verify.language.algebra import exp, plus, power, sqrt
from verify.language.binding import opened_apart
from verify.language.logic import And, Eq, Implies, Ne
from verify.language.terms import Term, number
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.expansion import coefficient, expansion, moving, written_out
from verify.numeric.trusted.recurrences import literal

_ONE = number(1)
_LINEAR = 1


class _Unreadable(Exception):
    """The sequence is not of a form whose growth is known."""


class _Growth(NamedTuple):
    """If `provided` holds, the bases are positive, and the sequence over its scale → `factor`.

    The scale is t ** `degree`, times bases[1] ** t, times bases[b] ** (b ** t) for each b ≥ 2.
    """

    factor: Term
    degree: Fraction
    bases: dict[int, Term]
    provided: tuple[Term, ...] = ()


def _product(left: _Growth, right: _Growth) -> _Growth:
    shared = {b: base * right.bases[b] for b, base in left.bases.items() if b in right.bases}
    return _Growth(
        left.factor * right.factor,
        left.degree + right.degree,
        left.bases | right.bases | shared,
        left.provided + right.provided,
    )


def _raised(growth: _Growth, exponent: int) -> _Growth:
    factor, degree, bases, provided = growth
    nonzero = (Ne(factor, 0),) if exponent < 0 else ()
    raised = {b: power(base, exponent) for b, base in bases.items()}
    return _Growth(power(factor, exponent), degree * exponent, raised, provided + nonzero)


def _sum(parts: list[_Growth]) -> _Growth:
    """Beside a part without exponentials, those with them must fade."""
    bases = min((part.bases for part in parts), key=len)
    kept = [part for part in parts if part.bases == bases]
    if bases and len(kept) < len(parts):
        raise _Unreadable
    fading = [part.bases[max(part.bases)] < 1 for part in parts if part.bases != bases]
    degree = max(part.degree for part in kept)
    factor = reduce(plus, [part.factor for part in kept if part.degree == degree])
    return _Growth(factor, degree, bases, (*(c for p in parts for c in p.provided), *fading))


def _exponent_parts(exponent: Term, t: Term) -> tuple[Term, dict[int, Term]]:
    """Its constant, and its coefficients of t and of each b ** t."""
    polynomial = expansion(exponent, {t})
    constant, rates = written_out(coefficient(polynomial, (), {t})), dict[int, Term]()
    for monomial in dict.fromkeys(moving(each, {t}) for each in polynomial):
        weight, key = written_out(coefficient(polynomial, monomial, {t})), _LINEAR
        if not monomial:
            continue
        if monomial != (t,):
            if len(monomial) > 1 or monomial[0].op != "power":
                raise _Unreadable
            base, shift = literal(monomial[0].args[0]), expansion(monomial[0].args[1] - t, {t})
            if base is None or base < 1 or set(shift) - {()} or shift.get((), 0) < 0:
                raise _Unreadable
            weight, key = weight * power(base, written_out(shift)), base
            if base == 1:
                constant += weight
                continue
        rates[key] = rates[key] + weight if key in rates else weight
    return constant, rates


def _growth(term: Term, t: Term) -> _Growth:
    args, level = term.args, Fraction(0)
    if t not in term.free:
        return _Growth(term, level, {})
    if term is t:
        return _Growth(_ONE, Fraction(1), {})
    match term.op:
        case "add":
            return _sum([_growth(part, t) for part in args])
        case "neg":
            return _product(_Growth(-_ONE, level, {}), _growth(args[0], t))
        case "mul":
            return _product(_growth(args[0], t), _growth(args[1], t))
        case "inverse" if term.sort.is_scalar:
            return _raised(_growth(args[0], t), -1)
        case "sqrt":
            factor, degree, bases, provided = _growth(args[0], t)
            roots = {b: sqrt(base) for b, base in bases.items()}
            return _Growth(sqrt(factor), degree / 2, roots, (*provided, factor > 0))
        case "power" if term.sort.is_scalar and (exponent := literal(args[1])) is not None:
            return _raised(_growth(args[0], t), exponent)
        case "power" if term.sort.is_scalar and t not in args[0].free:
            constant, rates = _exponent_parts(args[1], t)
            bases = {b: power(args[0], rate) for b, rate in rates.items()}
            return _Growth(power(args[0], constant), level, bases, (args[0] > 0,))
        case "exp":
            constant, rates = _exponent_parts(args[0], t)
            return _Growth(exp(constant), level, {b: exp(rate) for b, rate in rates.items()})
    raise _Unreadable


def implied_by_limit(sequence: Term, limit: Term) -> Term | None:
    """A formula without quantifiers that holds if the sequence has this limit."""
    sequence = evaluable(sequence)
    if sequence.op != "lambda":
        return None
    t, member = opened_apart(sequence, limit.free)
    try:
        growth = _growth(member, t)
    except _Unreadable:
        return None
    # A scale that grows leaves no limit at all, unless the factor is 0.
    return _by_scale(growth, Eq(limit, 0), Eq(growth.factor, limit), Eq(growth.factor, 0))


def implied_by_eventually(formula: Term) -> Term | None:
    """The same for ∃T ∀t ≥ T: aₜ ≤ bₜ, or aₜ < bₜ."""
    start, body = opened_apart(evaluable(formula).args[0])
    if body.op != "forall" or not start.sort.is_integer:
        return None
    t, body = opened_apart(body.args[0], [start])
    if body.op != "implies" or not t.sort.is_integer or body.args[0] not in (start <= t, start < t):
        return None
    if body.args[1].op not in ("le", "lt") or start in body.args[1].free:
        return None
    try:
        low, high = (_growth(side, t) for side in body.args[1].args)
    except _Unreadable:
        return None
    ratio = _product(low, _raised(high._replace(factor=_ONE), -1))
    return _by_scale(ratio, high.factor >= 0, low.factor <= high.factor, low.factor <= 0)


def _by_scale(growth: _Growth, fades: Term, stays: Term, grows: Term) -> Term:
    """One of three formulas, as the scale tends to 0, is 1, or tends to infinity."""
    chosen = fades if growth.degree < 0 else grows if growth.degree > 0 else stays
    for _, base in sorted(growth.bases.items()):
        chosen = And((base < 1) >> fades, (base > 1) >> grows, Eq(base, 1) >> chosen)
    return Implies(And(*growth.provided), chosen)
