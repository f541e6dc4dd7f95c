"""The truth of a formula without variables. No tolerance decides it."""

from contextlib import suppress
from functools import lru_cache

from verify.assignments.marking.proving import decided
from verify.language.definedness import conditions
from verify.language.logic import TRUE, Not
from verify.language.terms import Term
from verify.numeric.refuting import can_hold
from verify.numeric.trusted.arithmetic import YES, Unevaluable
from verify.numeric.trusted.confirmation import Witness
from verify.numeric.trusted.problems import specialise


def _is_confirmed(formula: Term) -> bool:
    with suppress(Unevaluable):
        problem = next(specialise([*conditions(formula), formula], [], {}))
        return Witness(problem, {}).meets_hypotheses() == YES
    return False


@lru_cache(4096)
def truth(formula: Term) -> bool | None:
    """None if it is undefined, or neither confirmed nor refuted."""
    assert not formula.free
    if formula is TRUE or _is_confirmed(formula):
        return True
    if _is_confirmed(Not(formula)):
        return False
    if (kind := decided(formula, ()).kind) in ("proved", "refuted"):
        return kind == "proved"
    return True if can_hold((formula,)) else None
