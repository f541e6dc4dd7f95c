"""Deterministic searches that do a bounded amount of work."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count, islice, starmap
from random import Random

import numpy as np

from verify.language.definedness import conditions
from verify.language.logic import And
from verify.language.statements import Statement
from verify.numeric.results import Counterexample, Instance, counterexample, instance
from verify.numeric.sampling.batches import Batch
from verify.numeric.sampling.extremes import extreme_batches
from verify.numeric.sampling.goals import Goal, goals_of
from verify.numeric.sampling.nominating import failing_point
from verify.numeric.sampling.shrinking import SIMPLE_LAYOUTS, shrunk
from verify.numeric.sampling.sizes import menu
from verify.numeric.sampling.sources import Layout, Source
from verify.numeric.sampling.trials import (
    DECADES,
    Violation,
    complexity,
    confirm,
    exact_violation,
    exactly,
    random_batch,
)
from verify.numeric.trusted.arithmetic import YES, Unevaluable
from verify.numeric.trusted.limits import LIMITS

TRIALS = 120
_TRIALS_AN_EXACT_ONE = 20
_MINUTE = 2.0**-100
_LIMIT_BATCHES = 3
_LIMIT_ROWS = 5
_INSTANCE_ROWS = 32
_INSTANCE_TRIALS = 40


def _random_batches(goal: Goal, trials: int, seed: int) -> Iterator[Batch]:
    """Every third is at one of the smallest sizes, where exact ties are most common."""
    rng, names = Random(seed), goal.sizes.names
    for trial in range(trials):
        sizes = [rng.choice(menu(name.sort)) for name in names]
        wanted = sizes if trial % 3 else rng.choice(goal.sizes.smallest(8))
        with suppress(Unevaluable):
            yield random_batch(
                goal, dict(zip(names, wanted, strict=True)), rng.choice(DECADES), rng
            )


class Search:
    """The hunt for a counterexample to one statement. Each call draws new samples."""

    def __init__(self, statement: Statement, seed: int = 0) -> None:
        self._statement, self._seeds = statement, count(seed)
        self.samples = 0
        """How many have passed so far."""

    @cached_property
    def _goals(self) -> list[Goal]:
        return [goal for goal in goals_of(self._statement)[0] if goal.can_be_sampled]

    @np.errstate(all="ignore")
    def at_random(self, trials: int) -> Violation | None:
        return self._first_violation(self._trials(trials)) or self._of_limits

    @np.errstate(all="ignore")
    def everywhere(self, trials: int) -> Violation | None:
        """Also where random samples do not reach."""
        return (
            self.at_random(trials)
            or self._below_rounding(trials // _TRIALS_AN_EXACT_ONE)
            or self._first_violation((g, b) for g in self._goals for b in extreme_batches(g))
            or self._nominated()
        )

    def _trials(self, trials: int) -> Iterator[tuple[Goal, Batch]]:
        seed = next(self._seeds)
        return ((g, batch) for g in self._goals for batch in _random_batches(g, trials, seed))

    def _first_violation(self, trials: Iterable[tuple[Goal, Batch]]) -> Violation | None:
        for goal, batch in trials:
            with suppress(Unevaluable):
                if violation := confirm(goal, batch)[0]:
                    return violation
                if not goal.is_partial:
                    self.samples += len(np.unique(batch.fingerprints()[batch.passed]))
        return None

    def _below_rounding(self, trials: int) -> Violation | None:
        """Floats miss a gap smaller than their rounding, so a few rows skip the screen."""
        rows = (
            (goal, batch.builder, source)
            for goal, batch in self._trials(trials)
            for source in _unscreened_rows(batch)
        )
        return next(filter(None, starmap(exact_violation, rows)), None)

    def _nominated(self) -> Violation | None:
        given = self._statement.given
        for goal in self._goals:
            for part in goal.parts:
                point = failing_point([*self._statement.assumptions, *part.premises], part.formula)
                if point and (there := Goal((*point, *given), [part])).can_be_sampled:
                    for batch in _random_batches(there, 2, seed=0):
                        source = batch.source.selected([int(batch.feasible.argmax())])
                        if found := exact_violation(there, batch.builder, source):
                            return found
        return None

    @cached_property
    def _of_limits(self) -> Violation | None:
        """Floats know nothing of a limit, so the simplest rows are all worked out."""
        rows = (
            (goal, batch.builder, source)
            for goal in self._goals
            if any(part.formula.op in LIMITS for part in goal.parts)
            for batch in islice(_batches_for_instance(goal), _LIMIT_BATCHES)
            for source in _simple_rows(batch, _LIMIT_ROWS)
        )
        return next(filter(None, starmap(exact_violation, rows)), None)


def find_counterexample(
    statement: Statement, seed: int = 0, trials: int = TRIALS
) -> Counterexample | None:
    """A small confirmed counterexample. None also if the statement cannot be sampled."""
    violation = find_violation(statement, seed, trials)
    return violation and counterexample(violation)


@np.errstate(all="ignore")
def find_violation(statement: Statement, seed: int = 0, trials: int = TRIALS) -> Violation | None:
    """The same, with the witness at which any other term can be evaluated."""
    violation = Search(statement, seed).everywhere(trials)
    return violation and shrunk(violation)


def find_undefined(statement: Statement, trials: int = TRIALS) -> Counterexample | None:
    """An instance of the hypotheses at which the claim is not defined."""
    needs = [need for need in conditions(statement.claim) if need not in statement.assumptions]
    return (
        find_counterexample(Statement(statement.given, And(*needs)), 0, trials) if needs else None
    )


def _unscreened_rows(batch: Batch) -> Iterator[Source]:
    """One that meets the hypotheses, as it is and scaled nearly to 0."""
    for row in np.flatnonzero(batch.feasible)[:1]:
        source = batch.source.selected([row])
        yield source
        yield Source(source.layout, 1, {key: _MINUTE * x for key, x in source.record.items()})


def _simple_rows(batch: Batch, about: int) -> Iterator[Source]:
    """Distinct ones that may meet the hypotheses: the simplest, and others from there on."""
    rows = np.flatnonzero(batch.feasible)
    rows = rows[np.unique(complexity(batch.source)[rows], return_index=True)[1]]
    return (batch.source.selected([row]) for row in rows[:: max(len(rows) // about, 1)])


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
        for source in _simple_rows(batch, 3):
            with suppress(Unevaluable):
                witness = exactly(batch.builder, source)
                if witness.meets_hypotheses() == YES:
                    return instance(goal.names, witness)
    return None
