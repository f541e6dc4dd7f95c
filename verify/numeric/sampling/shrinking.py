"""From a counterexample to a small one: smaller sizes first, then simpler numbers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product, takewhile

import numpy as np

from verify.numeric.sampling.batches import Batch
from verify.numeric.sampling.construction import Builder
from verify.numeric.sampling.extremes import is_large
from verify.numeric.sampling.goals import Goal
from verify.numeric.sampling.sizes import Sizes
from verify.numeric.sampling.sources import Form, Layout, Source, Style
from verify.numeric.sampling.trials import ROWS, Violation, complexity, confirm
from verify.numeric.trusted.arithmetic import Array, Unevaluable

SIMPLE_LAYOUTS = (
    (Style.TINY, Form.ENTRIES),
    (Style.SMALL, Form.DIAGONAL),
    (Style.SMALL, Form.ENTRIES),
)
_SIZES_TRIED = 16
_SIMPLEST_VARIANTS = 2
_TRIES_AT_LEAST_SIZES = 6
_ROUNDS = 40
_MOST_EDITS = 1024


def simple_batches(builders: Sequence[Builder], sizes: Sequence[Sizes]) -> Iterator[Batch]:
    """Small numbers, where exact ties are common, going through the sizes in order."""
    for (seed, each), builder, (style, form) in product(enumerate(sizes), builders, SIMPLE_LAYOUTS):
        with suppress(Unevaluable):
            yield Batch(builder, Source(Layout(each, style, form, seed=seed), ROWS))


def simple_violation(
    goal: Goal, builders: Sequence[Builder], sizes: Sequence[Sizes]
) -> Violation | None:
    for batch in simple_batches(builders, sizes):
        with suppress(Unevaluable):
            if found := confirm(goal, batch)[0]:
                return found
    return None


def shrunk(violation: Violation) -> Violation:
    goal, sizes = violation.goal, violation.source.layout.sizes
    if is_large(violation.source.layout):
        return violation  # its numbers are small already, and a batch of edits would not be
    builders = dict.fromkeys([*islice(goal.builders(), _SIMPLEST_VARIANTS), violation.builder])
    smaller = dict.fromkeys([*goal.sizes.smallest(_SIZES_TRIED, sizes), sizes])
    best = simple_violation(goal, list(builders), list(smaller)) or violation
    if best.source.layout.sizes != (least := next(iter(smaller))):
        best = simple_violation(goal, [best.builder], [least] * _TRIES_AT_LEAST_SIZES) or best
    plainer = list(takewhile(lambda builder: builder is not best.builder, goal.builders()))
    best = simple_violation(goal, plainer[_SIMPLEST_VARIANTS:], [best.source.layout.sizes]) or best
    for _ in range(_ROUNDS):
        simpler = _simplified(best)
        if simpler is None:
            break
        best = simpler
    return best


def _simplified(violation: Violation) -> Violation | None:
    source = violation.source
    if not source.record:
        return None
    entries = np.concatenate([values.ravel() for values in source.record.values()])
    ends = np.cumsum([values.size for values in source.record.values()])
    edits = np.array([entries, *islice(_edits(entries, ends), _MOST_EDITS)]).T
    record = {
        key: part.reshape(*values.shape[:-1], -1)
        for (key, values), part in zip(
            source.record.items(), np.split(edits, ends[:-1]), strict=True
        )
    }
    candidates = Source(source.layout, edits.shape[1], record)
    costs = complexity(candidates)
    simpler = np.flatnonzero(costs < costs[0] - 1e-9)
    if not len(simpler):
        return None
    try:
        batch = Batch(violation.builder, candidates.selected(simpler), improve=False)
        return confirm(violation.goal, batch, attempts=6)[0]
    except Unevaluable:
        return None


def _edits(entries: Array, ends: Array) -> Iterator[Array]:
    """The entries with all of them, one array or one entry made simpler."""
    rounded = [np.round(entries * scale) / scale for scale in (1, 2, 4, 8, 256, 65536)]
    targets = [
        np.zeros_like(entries),
        np.ones_like(entries),
        np.abs(entries),
        np.sign(entries),
        *rounded,
    ]
    arrays = map(slice, [0, *ends], ends)
    for span in (slice(None), *arrays, *(slice(k, k + 1) for k in range(len(entries)))):
        for replacement in dict.fromkeys(tuple(target[span]) for target in targets):
            if replacement != tuple(entries[span]):
                edited = entries.copy()
                edited[span] = replacement
                yield edited
