"""The property test of a statement: Hypothesis draws a structure, and NumPy fills a batch."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import NamedTuple

import hypothesis
import numpy as np
from hypothesis import HealthCheck, Phase, event, given, settings, strategies

from verify.language.sorts import DIMENSION
from verify.language.statements import Statement
from verify.language.terms import Term, in_order
from verify.numeric.results import Counterexample, counterexample
from verify.numeric.sampling.batches import Batch
from verify.numeric.sampling.construction import Builder
from verify.numeric.sampling.goals import Goal, goals_of
from verify.numeric.sampling.shrinking import shrunk, simple_violation
from verify.numeric.sampling.sizes import menu
from verify.numeric.sampling.trials import DECADES, Violation, confirm, random_batch
from verify.numeric.searching import find_instance
from verify.numeric.trusted.arithmetic import Unevaluable

LARGE = 3
"""From this size on, a dimension is past the special cases of the line and the plane."""
_SEED_BYTES = 6
_AT_SMALLEST_SIZES = 0.12
"""The share of draws in which all sizes are small at once. Many claims fail only there."""
_PARTIAL_WEIGHT = 0.15
_BATCHES_A_DRAW = 4
_THIN = 0.4
"""If a smaller share of a batch meets the hypotheses, another batch follows it."""
_DRAWS_TO_JUDGE = 20
"""With fewer, rejections may be bad luck."""


class Refuted(AssertionError):
    def __init__(self, counterexample: Counterexample) -> None:
        super().__init__(counterexample)
        self.counterexample = counterexample


@dataclass(frozen=True)
class Report:
    samples: int
    """Distinct samples that met the hypotheses, and on which the claim held."""
    draws: int
    rejected: int
    """Draws whose batch had no sample that met the hypotheses."""
    large_share: dict[str, float]
    """For each dimension, the share of the samples in which it was 3 or more."""
    worst_condition: float
    """The largest condition number, of XᵀX or of a symmetric matrix, that a sample was given."""
    unconfirmed: int
    """Violations in floats that exact arithmetic could neither confirm nor dismiss."""
    unsampled: tuple[Term, ...]
    """Conjuncts of the claim that were not tested, or not in full."""
    counterexample: Counterexample | None
    problem: str | None
    """Why the test is no evidence for the statement."""


class _Structure(NamedTuple):
    sizes: tuple[int, ...]
    decades: int
    seed: int


@dataclass
class _Tally:
    """What the draws for one goal came to."""

    draws: int = 0
    seen: dict[Hashable, set[float]] = field(default_factory=dict)
    large: Counter[Term] = field(default_factory=Counter)
    obstacles: Counter[Term] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    swept: set[Builder] = field(default_factory=set)
    worst_condition: float = 1
    unconfirmed: int = 0

    @property
    def samples(self) -> int:
        return sum(map(len, self.seen.values()))

    def count(self, batch: Batch) -> None:
        passed, sizes = batch.passed, batch.source.layout.sizes
        seen = self.seen.setdefault((batch.builder, sizes), set())
        before = len(seen)
        seen.update(batch.fingerprints()[passed].tolist())
        for name, size in zip(batch.builder.sizes, sizes, strict=True):
            self.large[name] += (len(seen) - before) * (size >= LARGE)
        self.worst_condition = batch.source.condition_numbers[passed].max(
            initial=self.worst_condition
        )


class PropertyCheck:
    def __init__(self, statement: Statement, name: str) -> None:
        """`name` keeps this test's entries in the example database apart from other tests'."""
        self._statement, self._name = statement, name
        self._goals, self._unsampled = goals_of(statement)
        names = {name for goal in self._goals for name in goal.names}
        self._sizes = [name for name in in_order(names) if name.sort.is_integer]
        self._reset()
        self.test = self._given()
        """A Hypothesis test without arguments. It raises `Refuted`."""

    def _reset(self) -> None:
        self._tallies = {goal: _Tally() for goal in self._goals}
        self._found: dict[_Structure, Counterexample] = {}

    def _structure(self, choices: bytes) -> _Structure:
        menus = [*(menu(name.sort) for name in self._sizes), DECADES]
        *sizes, decades = (each[choices[k] % len(each)] for k, each in enumerate(menus))
        return _Structure(tuple(sizes), decades, int.from_bytes(choices))

    def _given(self) -> Callable[[], None]:
        def test(structure: _Structure) -> None:
            # Hypothesis replays a failure before it reports it.
            with np.errstate(all="ignore"):
                if structure not in self._found and (violation := self._draw(structure)):
                    self._found[structure] = counterexample(shrunk(violation))
            if structure in self._found:
                raise Refuted(self._found[structure])

        # Hypothesis adds this attribute to the source when it derives the database key.
        test.__dict__["_hypothesis_internal_add_digest"] = self._name.encode()

        # All in one choice: given several, Hypothesis spends most draws on near copies of a few.
        length = len(self._sizes) + 1 + _SEED_BYTES
        drawn = given(strategies.binary(min_size=length, max_size=length).map(self._structure))
        # A counterexample is shrunk in exact arithmetic, so Hypothesis need not shrink the seed.
        phases = [
            p for p in settings().phases if p in (Phase.explicit, Phase.reuse, Phase.generate)
        ]
        configured = settings(
            deadline=None,
            phases=phases,
            report_multiple_bugs=False,
            suppress_health_check=[HealthCheck.too_slow],
        )
        return configured(drawn(test))

    def _draw(self, structure: _Structure) -> Violation | None:
        goals = [goal for goal in self._goals if goal.can_be_sampled]
        if not goals:
            return None
        sizes, decades, seed = structure
        rng = Random(seed)
        # A goal without variables is settled by one draw.
        goals = [goal for goal in goals if goal.names or not self._tallies[goal].draws] or goals
        (goal,) = rng.choices(goals, [_PARTIAL_WEIGHT if goal.is_partial else 1 for goal in goals])
        tally, wanted = self._tallies[goal], dict(zip(self._sizes, sizes, strict=True))
        if rng.random() < _AT_SMALLEST_SIZES:
            wanted = dict(zip(goal.sizes.names, rng.choice(goal.sizes.smallest(4)), strict=True))
        tally.draws += 1
        for attempt in range(_BATCHES_A_DRAW):
            try:
                batch = random_batch(goal, wanted, decades, rng)
                violation = self._examine(goal, batch)
            except Unevaluable as error:
                tally.errors[str(error)] += not attempt
                return None
            if (obstacle := batch.obstacle()) is not None:
                tally.obstacles[obstacle] += not attempt
            if violation or obstacle is not None or batch.feasible.mean() >= _THIN:
                return violation
        return None

    def _examine(self, goal: Goal, batch: Batch) -> Violation | None:
        tally = self._tallies[goal]
        violation, undecided = confirm(goal, batch)
        if not goal.is_partial:
            tally.unconfirmed += undecided
            tally.count(batch)
        event("entries", batch.source.layout.style.value)
        if batch.builder.families:
            event("families", ", ".join(batch.builder.families))
        if violation is None and undecided and batch.builder not in tally.swept:
            # Irrational values may be what is in the way, and small cases have fewer of them.
            tally.swept.add(batch.builder)
            builders = dict.fromkeys([*islice(goal.builders(), 1), batch.builder])
            return simple_violation(goal, list(builders), goal.sizes.smallest(3))
        return violation

    def run(self, seed: int | None = None) -> Report:
        """Run the test afresh, outside pytest. With a seed, the result is reproducible."""
        self._reset()
        test = self._given()
        with suppress(Refuted):
            (test if seed is None else hypothesis.seed(seed)(test))()
        return self.report()

    def report(self) -> Report:
        tallies = self._tallies.values()
        samples = sum(tally.samples for tally in tallies)
        found = next(iter(self._found.values()), None)
        untested = [
            part.written
            for goal, tally in self._tallies.items()
            if found is None and not tally.samples
            for part in goal.parts
        ]
        return Report(
            samples=samples,
            draws=sum(tally.draws for tally in tallies),
            rejected=sum(tally.obstacles.total() for tally in tallies),
            large_share={
                str(name): sum(tally.large[name] for tally in tallies) / max(samples, 1)
                for name in self._sizes
                if name.sort == DIMENSION
            },
            worst_condition=float(max((tally.worst_condition for tally in tallies), default=1)),
            unconfirmed=sum(tally.unconfirmed for tally in tallies),
            unsampled=tuple(dict.fromkeys([*self._unsampled, *untested])),
            counterexample=found,
            problem=None if found else self._problem(),
        )

    def _problem(self) -> str | None:
        """One sound goal excuses those whose own premises are rarely met."""
        problems = {goal: self._problem_of(goal) for goal in self._goals if not goal.is_partial}
        excused = None in problems.values()
        return next(
            (p for goal, p in problems.items() if p and not (excused and goal.premises)), None
        )

    def _problem_of(self, goal: Goal) -> str | None:
        tally = self._tallies[goal]
        if not goal.can_be_sampled:
            return f"cannot sample: {goal.obstacle}"
        rejected, failed = tally.obstacles.total(), tally.errors.total()
        if 2 * (rejected + failed) <= tally.draws and (
            tally.samples or tally.draws < _DRAWS_TO_JUDGE
        ):
            return None
        if tally.draws < _DRAWS_TO_JUDGE and (tally.samples or find_instance(self._statement)):
            return None
        if failed > rejected:
            return f"cannot evaluate: {tally.errors.most_common(1)[0][0]}"
        if rejected:
            culprit = tally.obstacles.most_common(1)[0][0]
            return (
                f"in {rejected} of {tally.draws} draws, no sample met the condition that {culprit}"
            )
        return f"no sample could decide whether {goal.parts[0].written}"
