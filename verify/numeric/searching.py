"""Deterministic searches that do a bounded amount of work."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

import numpy as np

from verify.language.statements import Statement
from verify.numeric.results import Counterexample, Instance, counterexample, instance
from verify.numeric.sampling.batches import Batch
from verify.numeric.sampling.goals import Goal, goals_of
from verify.numeric.sampling.shrinking import SIMPLE_LAYOUTS, shrunk
from verify.numeric.sampling.sizes import menu
from verify.numeric.sampling.sources import Layout, Source
from verify.numeric.sampling.trials import (
    DECADES,
    Violation,
    complexity,
    confirm,
    exactly,
    random_batch,
)
from verify.numeric.trusted.arithmetic import YES, Unevaluable

TRIALS = 120
_TRIALS_AN_EXACT_ONE = 20
_MINUTE = 2.0**-100
_INSTANCE_ROWS = 32
_INSTANCE_TRIALS = 40


def _random_batches(goal: Goal, count: int, seed: int) -> Iterator[Batch]:
    """Every third is at one of the smallest sizes, where exact ties are most common."""
    rng, names = Random(seed), goal.sizes.names
    for trial in range(count):
        sizes = [rng.choice(menu(name.sort)) for name in names]
        wanted = sizes if trial % 3 else rng.choice(goal.sizes.smallest(8))
        with suppress(Unevaluable):
            yield random_batch(
                goal, dict(zip(names, wanted, strict=True)), rng.choice(DECADES), rng
            )


@np.errstate(all="ignore")
def find_counterexample(
    statement: Statement, seed: int = 0, trials: int = TRIALS
) -> Counterexample | None:
    """A small confirmed counterexample. None also if the statement cannot be sampled."""
    violation = find_violation(statement, seed, trials)
    return violation and counterexample(violation)


@np.errstate(all="ignore")
def find_violation(statement: Statement, seed: int = 0, trials: int = TRIALS) -> Violation | None:
    """The same, with the witness at which any other term can be evaluated."""
    violation = _violation(statement, seed, trials) or _below_rounding(
        statement, seed, trials // _TRIALS_AN_EXACT_ONE
    )
    return violation and shrunk(violation)


@np.errstate(all="ignore")
def is_refuted(statement: Statement, trials: int) -> bool:
    """Quicker, where the counterexample itself is not wanted."""
    return _violation(statement, 0, trials) is not None


@np.errstate(all="ignore")
def samples_passed(statement: Statement, trials: int) -> int:
    passed = 0
    for goal in goals_of(statement)[0]:
        is_whole = goal.can_be_sampled and not goal.is_partial
        for batch in _random_batches(goal, trials, seed=0) if is_whole else ():
            with suppress(Unevaluable):
                passed += len(set(batch.fingerprints()[batch.passed].tolist()))
    return passed


def _trials(statement: Statement, seed: int, count: int) -> Iterator[tuple[Goal, Batch]]:
    for goal in goals_of(statement)[0]:
        if goal.can_be_sampled:
            yield from ((goal, batch) for batch in _random_batches(goal, count, seed))


def _violation(statement: Statement, seed: int, trials: int) -> Violation | None:
    for goal, batch in _trials(statement, seed, trials):
        with suppress(Unevaluable):
            if violation := confirm(goal, batch)[0]:
                return violation
    return None


def _below_rounding(statement: Statement, seed: int, trials: int) -> Violation | None:
    """Floats miss a gap smaller than their rounding, so a few rows skip the screen."""
    for goal, batch in _trials(statement, seed, trials):
        for source in _unscreened_rows(batch):
            with suppress(Unevaluable):
                witness = exactly(batch.builder, source)
                for test in batch.builder.problem.tests:
                    if witness.refutes(test) == YES:
                        return Violation(goal, batch.builder, source, witness, test)
    return None


def _unscreened_rows(batch: Batch) -> Iterator[Source]:
    """One that meets the hypotheses, as it is and scaled nearly to 0."""
    for row in np.flatnonzero(batch.feasible)[:1]:
        source = batch.source.selected([row])
        yield source
        yield Source(source.layout, 1, {key: _MINUTE * x for key, x in source.record.items()})


def _batches_for_instance(goal: Goal) -> Iterator[Batch]:
    for style, form in SIMPLE_LAYOUTS:
        for builder in goal.builders():
            for sizes in goal.sizes.smallest(2):
                with suppress(Unevaluable):
                    yield Batch(builder, Source(Layout(sizes, style, form), _INSTANCE_ROWS), False)
    yield from _random_batches(goal, _INSTANCE_TRIALS, seed=0)


@np.errstate(all="ignore")
def find_instance(statement: Statement) -> Instance | None:
    """Values for the variables of the hypotheses that are confirmed to meet them all."""
    goal = Goal(statement.given, [])
    for batch in _batches_for_instance(goal) if goal.can_be_sampled else ():
        rows = np.flatnonzero(batch.feasible)
        simplest_first = rows[complexity(batch.source)[rows].argsort()]
        for row in simplest_first[:: max(len(rows) // 3, 1)]:
            with suppress(Unevaluable):
                witness = exactly(batch.builder, batch.source.selected([row]))
                if witness.meets_hypotheses() == YES:
                    return instance(goal.names, witness)
    return None
