"""The limit of an explicit function of one number, at given values of its other variables."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import add, mul

from flint import fmpq

from verify.language.binding import fresh
from verify.language.definedness import conditions
from verify.language.sorts import NATURAL, REAL
from verify.language.terms import Term
from verify.numeric.trusted.arithmetic import UNKNOWN, YES, Unevaluable
from verify.numeric.trusted.closed_forms import Number, sign
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.series import Series, X, constant

_SIDES = {
    "tends_to": (1, 1),
    "limit_at_infinity": (1,),
    "limit_at_minus_infinity": (-1,),
    "limit_from_above": (1,),
    "limit_from_below": (-1,),
    "limit_at": (1, -1),
}
"""A sequence is taken at its even indices, and at its odd ones."""
LIMITS = frozenset(_SIDES)
_HIGHEST_POWER = 32


@dataclass(frozen=True)
class _Approach:
    """What terms in `name` become, as it goes along the series `path`."""

    name: Term
    path: Series
    parity: int
    evaluator: Evaluator

    def __call__(self, term: Term) -> Series:
        if not term.sort.is_scalar:
            raise Unevaluable("only numbers are expanded")
        if self.name not in term.free:
            return constant(self.evaluator(term).item())
        if term is self.name:
            return self.path
        args = [self(arg) for arg in term.args]
        match term.op:
            case "add" | "mul":
                return reduce(add if term.op == "add" else mul, args)
            case "neg":
                return -args[0]
            case "inverse" | "exp" | "log":
                return getattr(Series, term.op)(args[0])  # type: ignore[no-any-return]
            case "sqrt":
                return (constant(fmpq(1, 2)) * args[0].log()).exp() if args[0].sign() else args[0]
            case "max":
                return args[0] if (args[0] + -args[1]).sign() >= 0 else args[1]
            case "power":
                return self._power(args[0], args[1], term.args[1])
        raise Unevaluable(f"{term} has no expansion")

    def _power(self, base: Series, exponent: Series, written: Term) -> Series:
        if self.name not in written.free and abs(times := exponent.limit() or 0) <= _HIGHEST_POWER:
            factors = [base if times > 0 else base.inverse() for _ in range(abs(int(times)))]
            return reduce(mul, factors, constant(fmpq(1)))
        if not base.sign() and exponent.sign() > 0:
            return base
        side = base.sign()
        size = (exponent * (constant(fmpq(side)) * base).log()).exp()
        return -size if side < 0 and self._is_odd(written) else size

    def _is_odd(self, whole: Term) -> bool:
        if whole is self.name:
            return bool(self.parity)
        if self.name not in whole.free:
            return bool(int(self.evaluator(whole).item()) % 2)
        if whole.op not in ("add", "neg", "mul"):
            raise Unevaluable(f"the parity of {whole} is not known")
        odd = [self._is_odd(arg) for arg in whole.args]
        return all(odd) if whole.op == "mul" else bool(sum(odd) % 2)

    def holds(self, formula: Term) -> bool:
        """From some point on, it is always true or always false."""
        args = formula.args
        if self.name not in formula.free:
            if (answer := self.evaluator(formula).item()) != UNKNOWN:
                return bool(answer == YES)
        elif formula.op in ("eq", "le", "lt"):
            gap = (self(args[1]) + -self(args[0])).sign()
            return {"eq": gap == 0, "le": gap >= 0, "lt": gap > 0}[formula.op]
        elif formula.op == "and":
            return all(map(self.holds, args))
        elif formula.op in ("not", "implies"):
            return not self.holds(args[0]) or any(map(self.holds, args[1:]))
        raise Unevaluable(f"it is not known whether {formula}")


def other_limits(
    claim: Term, expanded: Callable[[Term], Term], evaluator: Evaluator
) -> list[Number | None]:
    """What the function surely tends to, on a side, instead of the claimed limit. None is ±∞.

    Nothing comes unless the function is defined from some point on, on every side.
    """
    function, limit, *point = claim.args
    name = fresh("#limit", NATURAL if claim.op == "tends_to" else REAL, claim.free)
    needs = [need for term in (function(name), limit, *point) for need in conditions(term)]
    found = []
    with suppress(Unevaluable):
        fixed = _Approach(name, X, 0, evaluator)
        for parity, side in enumerate(_SIDES[claim.op]):
            far = constant(fmpq(side)) * X
            path = fixed(expanded(point[0])) + far.inverse() if point else far
            along = _Approach(name, path, parity, evaluator)
            if not all(along.holds(expanded(need)) for need in needs):
                return []
            actual, claimed = (
                along(expanded(function(name))).limit(),
                fixed(expanded(limit)).limit(),
            )
            found += [actual] if actual is None or sign(actual - claimed) else []
        return found
    return []
