"""Replace names and definitions by what they stand for."""

from functools import lru_cache

from verify.language.algebra import inner, power
from verify.language.binding import CACHE_SIZE, abstract, body_at, fresh
from verify.language.logic import apply, nonsingular
from verify.language.terms import OPERATIONS, Term


@lru_cache(CACHE_SIZE)
def unfold(term: Term) -> Term | None:
    """One step at the head of a term, or None if its head is primitive."""
    if term.op == "apply":
        function, point = term.args
        if function.op == "lambda":
            return body_at(function, point)
        unfolded = unfold(function)
        return None if unfolded is None else apply(unfolded, point)
    meaning = OPERATIONS[term.op].meaning if term.op in OPERATIONS else None
    return None if meaning is None else meaning(*term.args)


def exposed(term: Term) -> Term:
    """The term with its head unfolded until it is primitive."""
    while (unfolded := unfold(term)) is not None:
        term = unfolded
    return term


@lru_cache(CACHE_SIZE)
def core(term: Term, keep: frozenset[str] = frozenset()) -> Term:
    """The term in primitives alone, but for the definitions in `keep`, and without hints."""
    if term.op == "lambda":
        name = fresh("#", term.sort.argument, term.free)
        return abstract(name, core(body_at(term, name), keep), "")
    if term.op not in keep and (unfolded := _shortcut(term)) is not None:
        return core(unfolded, keep)
    return term.with_args(*[core(arg, keep) for arg in term.args])


def _shortcut(term: Term) -> Term | None:
    if term.op == "power" and term.args[1].op == "number" and term.args[1].label % 2 == 0:
        # An even power of a norm is a polynomial, though the norm is not.
        base: Term | None = term.args[0]
        while base is not None and base.op != "norm":
            base = unfold(base)
        if base is not None:
            square, half = inner(base.args[0], base.args[0]), term.args[1].label // 2
            return square if half == 1 else power(square, half)
    if term.op in ("trace", "transpose", "det") and term.args[0].sort.is_scalar:
        return term.args[0]
    if term.op == "invertible" and term.args[0].sort.is_scalar:
        return nonsingular(term.args[0])
    return unfold(term)


def conjuncts(formula: Term) -> list[Term]:
    """The parts of a conjunction as it was written."""
    if formula.op == "and":
        return [part for arg in formula.args for part in conjuncts(arg)]
    return [formula]
