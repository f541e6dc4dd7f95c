"""Families of integers under constraints, such as partitions: solutions are found by search."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from verify.language.sorts import OUTCOME
from verify.language.terms import Term
from verify.numeric.sampling.floats import Floats
from verify.numeric.sampling.sources import Shape
from verify.numeric.trusted.arithmetic import YES, Array, Unevaluable
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.tables import Table, is_tabular, signature

_CANDIDATES = 768
_LOWEST = (1, 1, 1, 0, 0, -1)


def is_integer_family(name: Term) -> bool:
    arguments, result = signature(name.sort)
    return (
        is_tabular(name.sort) and bool(arguments) and result.is_integer and OUTCOME not in arguments
    )


def is_about_integer_families(formula: Term) -> bool:
    others = [name for name in formula.free if not name.sort.is_integer]
    return bool(others) and all(map(is_integer_family, others))


@lru_cache(1024)
def _candidates(shape: Shape, highest: tuple[int, ...], seed: int) -> Array:
    """Each takes its values from a range, at random or all equally often, and some are sorted."""
    rng, count = np.random.default_rng(seed), int(np.prod(shape))
    low = rng.choice(_LOWEST, _CANDIDATES)
    span = np.maximum(rng.choice(highest, _CANDIDATES) - low + 1, 1)
    evenly = rng.random((count, _CANDIDATES)).argsort(axis=0) % span
    freely = rng.integers(span, size=evenly.shape)
    values = low + np.where(rng.random(_CANDIDATES) < 0.5, evenly, freely)
    return np.where(rng.random(_CANDIDATES) < 0.25, np.sort(values, axis=0), values).astype(float)


def solutions(
    formulas: Sequence[Term],
    sizes: Mapping[Term, Table],
    layouts: Mapping[Term, tuple[Shape, tuple[int, ...]]],
) -> dict[Term, Table]:
    """Tables of the given shapes and starts, with one solution a row. Empty if none is found."""
    highest = tuple(sorted({1, 2, *(int(table.data.item()) for table in sizes.values())}))
    flat = [_candidates(shape, highest, k) for k, (shape, _) in enumerate(layouts.values())]

    def tables(rows: Array | slice) -> dict[Term, Table]:
        return {
            name: Table(values[:, rows].reshape(*shape, -1), starts)
            for values, (name, (shape, starts)) in zip(flat, layouts.items(), strict=True)
        }

    evaluator = Evaluator(Floats(), {**sizes, **tables(slice(None))}, {})
    holds = np.ones(_CANDIDATES, bool)
    try:
        for formula in formulas:
            holds &= evaluator(formula).ravel() == YES
    except Unevaluable:
        return {}
    rows = np.flatnonzero(holds)
    simplest_first = rows[np.abs(np.concatenate(flat)[:, rows]).sum(axis=0).argsort(kind="stable")]
    return tables(simplest_first) if len(rows) else {}
