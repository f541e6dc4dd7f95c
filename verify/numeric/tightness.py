"""How close the two sides of each inequality in a claim come to each other."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

import numpy as np

from verify.language.algebra import ones
from verify.language.binding import opened
from verify.language.logic import Implies, Ne, between
from verify.language.statements import Statement
from verify.language.terms import Term, in_order, number
from verify.language.unfolding import unfold
from verify.numeric.results import Instance, counterexample
from verify.numeric.sampling.batches import Batch
from verify.numeric.sampling.construction import Builder
from verify.numeric.sampling.floats import DOUBT, ROUNDING, Floats
from verify.numeric.sampling.goals import Goal
from verify.numeric.sampling.shrinking import simple_batches
from verify.numeric.sampling.sizes import menu
from verify.numeric.sampling.sources import Source
from verify.numeric.sampling.trials import (
    Violation,
    complexity,
    exact_violation,
    random_batch,
)
from verify.numeric.trusted.arithmetic import MATRIX_AXES, Array, Unevaluable
from verify.numeric.trusted.claims import Part, split_claim
from verify.numeric.trusted.formulas import Evaluator

_ORDERS = frozenset({"le", "lt", "ge", "gt"})
_HOLD_INEQUALITIES = frozenset({"between", "positive_semidefinite", "positive_definite"})
_SIMPLE_SIZES = 6
_SIMPLE_VARIANTS = 3
_RANDOM_BATCHES = 30
_CANDIDATES_A_BATCH = 2
_ATTEMPTS_A_LEVEL = 8
_LENGTH_OF_A_MARK = 10
"""How much longer an instance may be to write, if it has one mark of a dull case less."""
_ZERO_EQUALS_ZERO = 100
"""Counts for more than all other marks of a dull case together."""


@dataclass(frozen=True)
class Tightness:
    formula: Term
    premises: tuple[Term, ...]
    within: Term
    """The conjunct of the claim that it comes from."""
    equality: Instance | None = None
    """Values at which the sides were confirmed to be equal."""
    value: str | None = None
    """Of both sides, at `equality`."""
    ratio: float | None = None
    """The nearest to 1 of the sides' ratios, in floats. Given unless a telling equality is."""
    gap: float | None = None
    """The least difference of the sides, in floats, where they gave no ratio."""

    @property
    def is_strict(self) -> bool:
        return self.formula.op in ("lt", "gt")


def tightness(statement: Statement) -> list[Tightness]:
    """One for each inequality of a true statement's claim, also within definitions."""
    return [_measured(statement, part) for part in dict.fromkeys(_inequalities(statement))]


def _inequalities(statement: Statement) -> Iterator[Part]:
    for written, premises, formula in split_claim(statement)[0]:
        if formula.op in _ORDERS:
            yield Part(written, premises, formula)
        elif (inside := _opened_up(formula, statement)) is not None:
            for part in _inequalities(Statement((*statement.given, *premises), inside)):
                yield Part(written, (*premises, *part.premises), part.formula)


def _opened_up(formula: Term, statement: Statement) -> Term | None:
    """What a part that a sample tests as a whole is made of."""
    if formula.op == "forall_range":
        low, high, function = formula.args
        index, body = opened(function, statement.variables)
        return Implies(between(low, index, high), body)
    return unfold(formula) if formula.op in _HOLD_INEQUALITIES else None


class _Candidate(NamedTuple):
    """A row whose sides are equal in floats."""

    cost: float
    dullness: int
    builder: Builder
    source: Source


@dataclass
class _Scan:
    formula: Term
    ties: list[_Candidate] = field(default_factory=list)
    ratios: list[float] = field(default_factory=list)
    gaps: list[float] = field(default_factory=list)

    def add(self, batch: Batch) -> None:
        builder, source = batch.builder, batch.source
        evaluator = builder.build(source, Floats())
        left, right = (
            np.broadcast_to(evaluator(builder.problem.expanded(side)).ravel(), source.rows)
            for side in self.formula.args
        )
        # The batch tests that the sides differ, so the rows that it suspects are the ties.
        apart, tied = batch.passed, batch.suspicion[0] > 0
        gap, size = np.abs(left - right), np.maximum(np.abs(left), np.abs(right))
        is_strict = self.formula.op in ("lt", "gt")
        measurable = np.isfinite(size) & (
            apart & (gap > ROUNDING * size) if is_strict else apart | tied
        )
        if measurable.any():
            self.gaps.append(float(gap[measurable].min()))
        # The ratio of two tiny sides may be that of their rounding errors.
        if (alike := measurable & (left * right > 0) & (size > DOUBT)).any():
            self.ratios.append(float(1 - (gap / size)[alike].min()))
        if is_strict or not tied.any():
            return
        dullness = self._dullness(builder, evaluator, size)
        costs = (
            _LENGTH_OF_A_MARK * dullness + complexity(source) + sum(map(abs, source.layout.sizes))
        )
        for level in np.unique(dullness[tied]).tolist():
            rows = np.flatnonzero(tied & (dullness == level))
            _, cheapest = np.unique(costs[rows], return_index=True)
            self.ties += [
                _Candidate(float(costs[row]), level, builder, source.selected([row]))
                for row in rows[cheapest[:_CANDIDATES_A_BATCH]]
            ]

    def _dullness(self, builder: Builder, evaluator: Evaluator, size: Array) -> Array:
        """For each row, how many things vanish or coincide that need not."""
        marks = _ZERO_EQUALS_ZERO * ((size <= DOUBT) & (number(0) not in self.formula.args))
        for term in _telling_terms(self.formula):
            with suppress(Unevaluable):
                marks = marks + _vanishes(evaluator(builder.problem.expanded(term)))
        for name in (
            self.formula.free & evaluator.values.keys() - builder.problem.recurrences.keys()
        ):
            members, starts = evaluator.values[name]
            if len(starts) == 1 and members.shape[1:3] == (1, 1):
                marks = marks + (np.abs(members) <= DOUBT).any(axis=0).ravel()
            if len(starts) == 1:
                marks = marks + _vanishes(np.ptp(members, axis=0))
        return np.asarray(marks)


def _vanishes(matrices: Array) -> Array:
    return np.asarray((np.abs(matrices) <= DOUBT).all(axis=MATRIX_AXES))


def _is_of_points(name: Term) -> bool:
    if not name.sort.is_function or not name.sort.result.is_value:
        return False
    return name.sort.argument.kind == "real" and name.sort.argument.cols == 1


def _telling_terms(formula: Term) -> list[Term]:
    """Terms that are 0 where equality says little, as if t = 0, v = w or f is constant."""
    closed = [term for term in formula.subterms() if term.sort.is_value and not term.loose]
    points = [name for name in in_order(formula.free) if name.sort.kind == "real"]
    functions = [f for f in in_order(formula.free) if _is_of_points(f)]
    return [
        *(t for t in closed if t.free and (t.sort.cols != 1 or t.sort.is_scalar or t.op == "add")),
        *(f(0) - f(ones(f.sort.argument.rows)) for f in functions),
        *(t.args[1] - t.args[0] for t in closed if t.op == "sum"),
        *(a - b for a, b in combinations(points, 2) if a.sort == b.sort and not a.sort.is_scalar),
    ]


def _simple_batches(goal: Goal) -> Iterator[Batch]:
    builders = list(islice(goal.builders(), _SIMPLE_VARIANTS))
    return simple_batches(builders, goal.sizes.smallest(_SIMPLE_SIZES))


def _varied_batches(goal: Goal) -> Iterator[Batch]:
    rng = Random(0)
    for _ in range(_RANDOM_BATCHES):
        wanted = {name: rng.choice(menu(name.sort)) for name in goal.sizes.names}
        with suppress(Unevaluable):
            yield random_batch(goal, wanted, 0, rng)


def _confirmed(goal: Goal, ties: list[_Candidate]) -> tuple[Violation, int] | None:
    # Irrational ties cannot be confirmed, so each level of dullness gets its share of attempts.
    attempts = Counter[int]()
    for tie in sorted(ties, key=lambda tie: tie.cost):
        attempts[tie.dullness] += 1
        if attempts[tie.dullness] <= _ATTEMPTS_A_LEVEL and (
            found := exact_violation(goal, tie.builder, tie.source)
        ):
            return found, tie.dullness
    return None


@np.errstate(all="ignore")
def _measured(statement: Statement, part: Part) -> Tightness:
    written, premises, formula = part
    goal = Goal(statement.given, [Part(written, premises, Ne(*formula.args))])
    scan, result = _Scan(formula), Tightness(formula, premises, written)
    for batches in (_simple_batches, _varied_batches) if goal.can_be_sampled else ():
        for batch in batches(goal):
            with suppress(Unevaluable):
                scan.add(batch)
        if (found := _confirmed(goal, scan.ties)) is not None:
            tie = counterexample(found[0])
            result = replace(result, equality=Instance(tie.values, tie.exact), value=tie.left)
            if found[1] < _ZERO_EQUALS_ZERO:
                return result
    if scan.ratios or result.equality is not None:
        return replace(result, ratio=max(scan.ratios, default=None))
    return replace(result, gap=min(scan.gaps, default=None))
