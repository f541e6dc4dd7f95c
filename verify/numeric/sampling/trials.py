"""One trial: choose a layout, screen a batch, and hand its suspect rows to exact arithmetic."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from flint import ctx

from verify.language.terms import Term
from verify.numeric.sampling.batches import Batch
from verify.numeric.sampling.construction import Builder
from verify.numeric.sampling.goals import Goal
from verify.numeric.sampling.sources import Form, Layout, Source, Style
from verify.numeric.trusted.arithmetic import UNKNOWN, YES, Array, Unevaluable
from verify.numeric.trusted.confirmation import Witness
from verify.numeric.trusted.exact import EXACT, PRECISION
from verify.numeric.trusted.problems import PartTest

ROWS = 256
DECADES = (0, 0, 1, 0, 2, 0, 3, 6, 9, 12, 12)
_STYLES = (*[Style.TYPICAL] * 5, *[Style.WIDE] * 2, Style.TINY, Style.TINY, Style.SMALL)
_FORMS = (*[Form.SPECTRUM] * 5, *[Form.ENTRIES] * 3, Form.DIAGONAL)
_OUTCOMES = (1, 2, 2, 2, 3, 3, 4, 5)
_EXACT_ATTEMPTS = 2
_RETRIES = 4


class Violation(NamedTuple):
    """A confirmed counterexample, with the one-row source that builds it."""

    goal: Goal
    builder: Builder
    source: Source
    witness: Witness
    test: PartTest


def random_batch(goal: Goal, wanted: Mapping[Term, int], decades: int, rng: Random) -> Batch:
    """A batch near the wanted sizes. If no row meets the hypotheses, easier layouts are tried."""
    builders = goal.all_builders
    sizes = goal.sizes.nearest(tuple(wanted[name] for name in goal.sizes.names))
    style, form, outcomes = rng.choice(_STYLES), rng.choice(_FORMS), rng.choice(_OUTCOMES)
    layout = Layout(sizes, style, form, decades, rng.getrandbits(60), outcomes, rng.random() < 0.25)
    for retry in range(_RETRIES):
        batch = Batch(rng.choice(builders), Source(layout, ROWS))
        if batch.obstacle() is None:
            return batch
        layout = replace(layout, decades=0, seed=rng.getrandbits(60))
        if retry == 0:
            layout = replace(layout, style=Style.TYPICAL, form=Form.SPECTRUM)
        elif retry == 1:
            layout = replace(layout, form=Form.DIAGONAL)
        else:
            smaller = rng.choice(goal.sizes.smallest(6))
            layout = replace(layout, sizes=smaller, style=rng.choice([Style.TINY, Style.SMALL]))
    return Batch(rng.choice(builders), Source(layout, ROWS))


def complexity(source: Source) -> Array:
    """For each row, roughly how long its numbers are to write."""
    rows = [
        np.zeros((1, source.rows)),
        *(x.reshape(-1, source.rows) for x in source.record.values()),
    ]
    entries = np.concatenate(rows)
    digits = sum((entries * 2.0**bits) % 1 != 0 for bits in (0, 0, 1, 2, 3, 8, 16))
    return np.asarray((np.log2(1 + np.abs(entries)) + (entries < 0) / 2 + digits).sum(axis=0))


def exactly(builder: Builder, source: Source) -> Witness:
    with ctx.workprec(PRECISION):
        return Witness(builder.problem, builder.build(source, EXACT).values)


def exact_violation(goal: Goal, builder: Builder, source: Source) -> Violation | None:
    """That of one row, whatever floats make of it."""
    with suppress(Unevaluable):
        witness = exactly(builder, source)
        for test in builder.problem.tests:
            if witness.refutes(test) == YES:
                return Violation(goal, builder, source, witness, test)
    return None


def confirm(
    goal: Goal, batch: Batch, attempts: int = _EXACT_ATTEMPTS
) -> tuple[Violation | None, int]:
    """A violation among the simplest suspect rows, and how many clear ones stayed undecided."""
    suspicion, undecided = batch.suspicion, 0
    levels = suspicion.max(axis=0)
    ties_matter = batch.source.layout.style.is_simple and batch.builder.has_strict_claim
    least = UNKNOWN if ties_matter else YES
    rows = np.flatnonzero(levels >= least)
    if not len(rows):
        return None, 0
    costs = complexity(batch.source.selected(rows))
    _, distinct = np.unique(costs + 1e6 * (YES - levels[rows]), return_index=True)
    for row in rows[distinct[:attempts]]:
        source, test = (
            batch.source.selected([row]),
            batch.builder.problem.tests[suspicion[:, row].argmax()],
        )
        try:
            witness = exactly(batch.builder, source)
        except Unevaluable:
            undecided += int(levels[row] == YES)
            continue
        verdict = witness.refutes(test)
        if verdict == YES:
            return Violation(goal, batch.builder, source, witness, test), undecided
        undecided += int(verdict == UNKNOWN and levels[row] == YES)
    return None, undecided
