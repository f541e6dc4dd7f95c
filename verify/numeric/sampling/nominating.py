"""Points that samples cannot hit, such as the one zero of a polynomial, from z3.

Nothing here is trusted: a point becomes a further hypothesis, and is confirmed like any sample.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import Any

from verify.language.algebra import real_power, sqrt
from verify.language.definedness import conditions
from verify.language.logic import Eq
from verify.language.sorts import DIMENSION
from verify.language.terms import Term, number
from verify.language.unfolding import core

_MOST_WORK = 200_000
_BACKSTOP_MILLISECONDS = 5_000
_HIGHEST_POWER = 12
_LARGEST_INTEGER = 200


class _NotAlgebraic(Exception):
    """A term that is more than roots and fractions of polynomials in numbers."""


class _Translation:
    def __init__(self) -> None:
        import z3  # slow to import, and most claims never come this far

        self.z3, self.context = z3, z3.Context()
        self.unknowns: dict[Term, Any] = {}
        self.meanings: list[Any] = []

    def __call__(self, term: Term) -> Any:
        z3 = self.z3
        if term.op == "number":
            return z3.RealVal(str(term.label), self.context)
        if term.op in ("variable", "sqrt", "inverse"):
            return self.unknowns[term] if term in self.unknowns else self._unknown(term)
        args = list(map(self, term.args))
        match term.op:
            case "add" | "mul":
                return reduce(add if term.op == "add" else mul, args)
            case "neg":
                return -args[0]
            case "transpose" | "trace":
                return args[0]
            case "power" if term.args[1].op == "number" and _is_small(term.args[1].label):
                product = reduce(mul, [args[0]] * abs(term.args[1].label))
                return product if term.args[1].label > 0 else 1 / product
            case "max":
                return z3.If(args[0] >= args[1], *args)
            case "eq" | "le" | "lt":
                return getattr(args[0], f"__{term.op}__")(args[1])
            case "and" | "not" | "implies":
                return getattr(z3, term.op.capitalize())(*args, self.context)
        raise _NotAlgebraic

    def _unknown(self, term: Term) -> Any:
        inside = list(map(self, term.args))
        self.unknowns[term] = x = self.z3.Real(f"x{len(self.unknowns)}", self.context)
        if term.op == "sqrt":
            self.meanings += [x >= 0, x * x == inside[0]]
        elif term.op == "inverse":
            self.meanings.append(x * inside[0] == 1)
        elif term.sort.is_natural:
            self.meanings += [x >= int(term.sort == DIMENSION), x <= _LARGEST_INTEGER]
        return x


def _is_small(exponent: int) -> bool:
    return 0 < abs(exponent) <= _HIGHEST_POWER


def _is_algebraic(formula: Term) -> bool:
    return all(
        part.op not in ("lambda", "apply", "exp", "log")
        and (part.sort.is_scalar or not part.sort.is_value)
        for part in core(formula).subterms()
    )


def _written(value: Any) -> Term:
    """Exactly if it is rational, the root of a quadratic or a plain radical. Otherwise nearly."""
    if not hasattr(value, "poly"):
        return number(value.as_fraction())
    near = value.approx(20).as_fraction()
    constant, *middle, top = (coefficient.as_fraction() for coefficient in value.poly())
    if len(middle) == 1:
        centre = -middle[0] / (2 * top)
        root = sqrt(number(centre**2 - constant / top))
        return number(centre) + (root if near > centre else -root)
    if not any(middle):
        root = real_power(number(abs(constant / top)), number(Fraction(1, len(middle) + 1)))
        return root if near > 0 else -root
    return number(near)


def failing_point(assumptions: Sequence[Term], claim: Term) -> list[Term]:
    """Equations that give numbers values at which the claim seems to fail, or none."""
    if not claim.free or not _is_algebraic(claim):
        return []
    translated = _Translation()
    solver = translated.z3.Tactic("qfnra-nlsat", translated.context).solver()
    solver.set(rlimit=_MOST_WORK, timeout=_BACKSTOP_MILLISECONDS)
    try:
        solver.add(translated(core(~claim)))
    except _NotAlgebraic:
        return []
    for formula in filter(_is_algebraic, (*assumptions, *conditions(claim))):
        with suppress(_NotAlgebraic):
            solver.add(translated(core(formula)))
    solver.add(*translated.meanings)
    if solver.check() != translated.z3.sat:
        return []
    model = solver.model()
    return [
        Eq(name, _written(model.eval(unknown, model_completion=True)))
        for name, unknown in translated.unknowns.items()
        if name.op == "variable"
    ]
