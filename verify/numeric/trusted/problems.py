"""A special case of a statement, in which every variable is a table of numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from verify.language.binding import substitute
from verify.language.definedness import conditions
from verify.language.logic import FALSE, TRUE
from verify.language.terms import Term
from verify.language.unfolding import conjuncts
from verify.numeric.trusted.arithmetic import Unevaluable
from verify.numeric.trusted.claims import Part
from verify.numeric.trusted.evaluation import evaluable, with_values
from verify.numeric.trusted.evident import sufficient
from verify.numeric.trusted.independence import with_draws
from verify.numeric.trusted.inequalities import with_properties
from verify.numeric.trusted.properties import Properties
from verify.numeric.trusted.recurrences import (
    Recurrence,
    as_recurrence,
    up_to_horizon,
    well_founded,
)
from verify.numeric.trusted.roots import solutions
from verify.numeric.trusted.stand_ins import Choice, StandIn, stand_in

_MOST_SOLUTIONS = 4


class Condition(NamedTuple):
    """A formula to evaluate, and the one that the reader knows it by."""

    written: Term
    formula: Term


class PartTest(NamedTuple):
    part: Part
    defined: tuple[Condition, ...]
    formula: Term


@dataclass(frozen=True)
class Problem:
    """With the definitions and recurrences, values that meet `hypotheses` meet the originals."""

    stand_ins: Mapping[Term, StandIn]
    definitions: Mapping[Term, Term]
    """What the variables that are gone stand for."""
    recurrences: Mapping[Term, Recurrence]
    hypotheses: tuple[Condition, ...]
    tests: tuple[PartTest, ...]

    def expanded(self, term: Term) -> Term:
        return with_values(term, self.definitions)


def specialise(
    assumptions: Sequence[Term], parts: Sequence[Part], choices: Mapping[Term, Choice]
) -> Iterator[Problem]:
    """One problem, then one for each way to solve its equations of degree 2 by formula.

    The parts must share their premises, and `assumptions` must include them.
    """
    stand_ins: dict[Term, StandIn] = {}
    for name, choice in choices.items():
        if any(
            t is not None and not t.free.isdisjoint(choices) for t in (choice.centre, choice.tilt)
        ):
            raise Unevaluable(f"{name} cannot be centred at a point that depends on a function")
        stand_ins[name] = stand_in(name, choice, stand_ins)
    properties = Properties(stand_ins)

    drawn, assumptions = with_draws(assumptions)
    hypotheses = _strengthened(assumptions, properties)
    solved = _eliminate(hypotheses, drawn)
    yield _problem(properties, hypotheses, solved, parts)

    left = [with_values(formula, solved) for _, formula in hypotheses]
    for values, formulas in islice(solutions(left), _MOST_SOLUTIONS):
        rest = [Condition(c.written, f) for c, f in zip(hypotheses, formulas, strict=True)]
        earlier = {name: with_values(value, values) for name, value in solved.items()}
        with suppress(Unevaluable):
            yield _problem(properties, rest, earlier | values, parts)


def _strengthened(formulas: Iterable[Term], properties: Properties) -> list[Condition]:
    return [
        Condition(written, formula)
        for written in formulas
        for formula in conjuncts(
            properties.expanded(properties.sufficient(with_properties(written)))
        )
    ]


def _problem(
    properties: Properties,
    hypotheses: Sequence[Condition],
    solved: dict[Term, Term],
    parts: Sequence[Part],
) -> Problem:
    stand_ins = properties.stand_ins
    definitions = {name: made.definition for name, made in stand_ins.items()}
    definitions = {name: substitute(value, solved) for name, value in definitions.items()} | solved

    recurrences, others = _recurrences([(w, with_values(f, solved)) for w, f in hypotheses])

    def decidable(formulas: Iterable[Condition]) -> tuple[Condition, ...]:
        result: dict[Term, Condition] = {}
        for written, formula in formulas:
            finite = evaluable(up_to_horizon(with_values(formula, solved), recurrences))
            for part in conjuncts(sufficient(finite)):
                if part is FALSE:
                    raise Unevaluable(f"no values are known to meet the condition that {written}")
                result.setdefault(part, Condition(written, part))
        return tuple(result.values())

    tests = [
        PartTest(
            part,
            ()
            if part.consequence is TRUE
            else decidable(_strengthened(conditions(part.formula), properties)),
            with_values(
                part.formula if part.consequence is None else part.consequence, definitions
            ),
        )
        for part in parts
    ]
    return Problem(stand_ins, definitions, recurrences, decidable(others), tuple(tests))


def _eliminate(hypotheses: Sequence[Condition], known: Mapping[Term, Term]) -> dict[Term, Term]:
    """Solve equations such as η = 1/√t by substitution, since no fraction meets them."""
    solved = dict(known)
    for _, formula in hypotheses:
        if formula.op != "eq":
            continue
        sides = with_values(formula, solved).args
        for name, value in (sides, sides[::-1]):
            if name.op == "variable" and name.sort.kind == "real" and name not in value.free:
                solved = {old: with_values(term, {name: value}) for old, term in solved.items()}
                solved[name] = value
                break
    return solved


def _recurrences(
    hypotheses: Sequence[tuple[Term, Term]],
) -> tuple[dict[Term, Recurrence], list[Condition]]:
    recurrences: dict[Term, Recurrence] = {}
    others = []
    for written, formula in hypotheses:
        found = as_recurrence(formula)
        if found and found.sequence not in recurrences:
            more = recurrences | {found.sequence: found}
            if well_founded(more):
                recurrences = more
                continue
        others.append(Condition(written, formula))
    return recurrences, others
