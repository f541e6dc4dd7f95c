"""Split a claim into parts that one sample can test. If a part is false, so is the claim."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from verify.language.analysis import is_everything
from verify.language.binding import body_at
from verify.language.logic import TRUE, Not, between, forall
from verify.language.sorts import OUTCOME
from verify.language.statements import Statement
from verify.language.terms import Term, variable
from verify.language.unfolding import conjuncts, unfold
from verify.numeric.trusted.asymptotics import implied_by_eventually, implied_by_limit
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.existence import implied_by_existence
from verify.numeric.trusted.formulas import is_decidable
from verify.numeric.trusted.limits import LIMITS


class Part(NamedTuple):
    written: Term
    """The conjunct of the claim that it comes from."""
    premises: tuple[Term, ...]
    formula: Term

    @property
    def consequence(self) -> Term | None:
        """If the formula cannot be evaluated, something that it implies and that can."""
        return _consequence(self.formula)


@lru_cache(1024)
def _consequence(formula: Term) -> Term | None:
    implied = None
    if formula.op == "tends_to":
        implied = implied_by_limit(*formula.args)
    elif formula.op == "exists" and formula.args[0].sort.argument.is_integer:
        implied = implied_by_eventually(formula)
    elif formula.op == "exists":
        implied = implied_by_existence(formula)
    if implied is not None and is_decidable(evaluable(implied)):
        return implied
    return TRUE if formula.op in LIMITS else None  # a witness may still work the limit out


def _is_finite(formula: Term) -> bool:
    """Whether its quantifiers run over finitely many values only."""
    return all(
        part.args[0].sort.argument == OUTCOME
        for part in evaluable(formula).subterms()
        if part.op in ("forall", "exists")
    )


def split_claim(statement: Statement) -> tuple[list[Part], list[Term]]:
    """The parts, and the formulas that no sample can test in full."""
    names = {str(name) for name in statement.variables}
    parts: list[Part] = []
    unsampled: list[Term] = []
    for written in conjuncts(statement.claim):
        for premises, formula in _split((), written, names):
            in_full = is_decidable(evaluable(formula))
            if not in_full:
                unsampled.append(written)
            if in_full or _consequence(formula) is not None:
                parts.append(Part(written, premises, formula))
    return parts, list(dict.fromkeys(unsampled))


def with_witnesses(assumptions: Sequence[Term], taken: Iterable[Term]) -> list[Term]:
    """Hypotheses that imply these, with a new variable for each that says something exists."""
    names, pending, result = {str(name) for name in taken}, list(assumptions), []
    while pending:
        formula = pending.pop(0)
        if formula.op == "exists":
            name, names = _witness(formula.args[0], names)
            pending[:0] = conjuncts(body_at(formula.args[0], name))
        else:
            result.append(formula)
    return result


def _witness(function: Term, names: set[str]) -> tuple[Term, set[str]]:
    name = variable(function.label.partition("#")[0] or "u", function.sort.argument)
    while str(name) in names:
        name = variable(name.label + "'", name.sort)
    return name, names | {str(name)}


def _split(
    premises: tuple[Term, ...], formula: Term, names: set[str]
) -> Iterator[tuple[tuple[Term, ...], Term]]:
    args = formula.args
    if formula is TRUE or (formula.op == "member" and is_everything(args[1])):
        return
    if formula.op == "and":
        for part in args:
            yield from _split(premises, part, names)
    elif formula.op == "implies":
        guards = [guard for guard in conjuncts(args[0]) if evaluable(guard) is not TRUE]
        yield from _split((*premises, *guards), args[1], names)
    elif formula.op in LIMITS or (_is_finite(formula) and formula.op != "iff"):
        yield premises, formula
    elif formula.op in ("forall", "forall_range"):
        name, names = _witness(args[-1], names)
        ranges = [between(args[0], name, args[1])] if formula.op == "forall_range" else []
        yield from _split((*premises, *ranges), body_at(args[-1], name), names)
    elif formula.op == "not" and args[0].op == "exists":
        function = args[0].args[0]
        denial = function.with_args(Not(function.args[0]))
        yield from _split(premises, forall(denial), names)
    elif (unfolded := unfold(formula)) is not None:
        yield from _split(premises, unfolded, names)
    else:
        yield premises, formula
