"""Build a batch in floats, and sort its rows into rejected, passed and suspect."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from verify.language.terms import Term
from verify.numeric.sampling.construction import Builder
from verify.numeric.sampling.floats import COPIES, Floats, Jittered
from verify.numeric.sampling.sources import Source
from verify.numeric.trusted.arithmetic import NO, UNKNOWN, YES, Array
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.problems import Condition
from verify.numeric.trusted.tables import Table

_ENOUGH = 0.7
"""The share of rows that must meet the hypotheses before the others are left alone."""
_MOVES = (0.5, 0.5, 0.75, 0.875)


def _truths(evaluator: Evaluator, formulas: Sequence[Term], rows: int) -> Array:
    result = np.empty((len(formulas), rows), np.int8)
    for place, formula in enumerate(formulas):
        result[place] = evaluator(formula).ravel()
    return result


class Batch:
    def __init__(self, builder: Builder, source: Source, improve: bool = True) -> None:
        """With `improve`, rows that miss the hypotheses are moved toward rows that meet them."""
        self.builder = builder
        tests = builder.problem.tests
        needed = (*builder.hypotheses, *(c for test in tests for c in test.defined))
        self._conditions = list({c.formula: c for c in reversed(needed)}.values())[::-1]
        self._formulas = [c.formula for c in self._conditions]
        self._places = {formula: place for place, formula in enumerate(self._formulas)}
        self._build(source)
        for move in _MOVES if improve else ():
            feasible = (self._met != NO).all(axis=0)
            if not 0 < np.count_nonzero(feasible) < _ENOUGH * source.rows:
                break
            self._build(_moved(self.source, feasible, move))

    def _build(self, source: Source) -> None:
        self.source = source
        self._evaluator = self.builder.build(source, Floats())
        self._met = _truths(self._evaluator, self._formulas, source.rows)

    def _all_met(self, met: Array, conditions: Sequence[Condition]) -> Array:
        places = [self._places[condition.formula] for condition in conditions]
        return np.asarray(met[places].min(axis=0, initial=YES))

    def _jittered(self, rows: Array) -> Evaluator:
        copies = np.tile(rows, COPIES)
        values = {
            name: Table(data[..., copies] if data.shape[-1] > 1 else data, starts)
            for name, (data, starts) in self._evaluator.values.items()
        }
        return Evaluator(Jittered(len(rows)), values, self.builder.problem.recurrences)

    @cached_property
    def _verdicts(self) -> tuple[Array, Array]:
        """For each part of the claim and each row: whether it applies, and whether it holds."""
        claims = [test.formula for test in self.builder.problem.tests]
        met, holds = self._met, _truths(self._evaluator, claims, self.source.rows)
        # What is left of an equation that was solved is rounding, unless the claim then fails.
        holding = (holds == YES).all(axis=0)
        for place, formula in enumerate(self._formulas):
            if formula in self.builder.solved_equations:
                met[place, holding & (met[place] == UNKNOWN)] = YES
        settled = (met == YES).all(axis=0) & holding
        rows = np.flatnonzero(~settled & self.feasible)
        if len(rows):
            careful = self._jittered(rows)
            for known, formulas in ((met, self._formulas), (holds, claims)):
                for place in np.flatnonzero((known[:, rows] != YES).any(axis=1)).tolist():
                    again = careful(formulas[place]).ravel()[: len(rows)]
                    known[place, rows] = np.where(known[place, rows] == YES, YES, again)
        applies = [
            self._all_met(met, [*self.builder.hypotheses, *test.defined])
            for test in self.builder.problem.tests
        ]
        return np.array(applies).reshape(holds.shape), holds

    @cached_property
    def feasible(self) -> Array:
        """The rows that may meet the hypotheses."""
        return np.asarray(self._all_met(self._met, self.builder.hypotheses) != NO)

    @cached_property
    def passed(self) -> Array:
        applies, holds = self._verdicts
        return np.asarray((np.minimum(applies, holds) == YES).all(axis=0))

    @property
    def suspicion(self) -> Array:
        """For each part and row: YES for a clear violation, UNKNOWN for a tie or an overflow."""
        applies, holds = self._verdicts
        return np.where(applies == YES, YES - holds, NO)

    def at_feasible_rows(self, term: Term) -> Array:
        values = self._evaluator(self.builder.problem.expanded(term))
        return np.broadcast_to(values, (*values.shape[:-1], self.source.rows))[..., self.feasible]

    def obstacle(self) -> Term | None:
        """The hypothesis that rejects the most rows, if no row is left."""
        if (self._met != NO).all(axis=0).any():
            return None
        return self._conditions[int((self._met == NO).sum(axis=1).argmax())].written

    def fingerprints(self) -> Array:
        """A number for each row, which is the same for rows that have the same values."""
        rows = self.source.rows
        tables = [t.data for t in self._evaluator.values.values() if t.data.shape[-1] == rows]
        entries = np.concatenate([np.zeros((1, rows)), *(d.reshape(-1, rows) for d in tables)])
        weights = np.cos(np.arange(len(entries)))
        return np.asarray(np.einsum("e,eb->b", weights, entries).astype(np.float32))


def _moved(source: Source, feasible: Array, move: float) -> Source:
    """Failing rows go part of the way to feasible ones, which also brings many near a boundary."""
    targets = np.resize(np.flatnonzero(feasible), source.rows)
    shares = move * ~feasible
    record = {key: x + shares * (x[..., targets] - x) for key, x in source.record.items()}
    return Source(source.layout, source.rows, record)
