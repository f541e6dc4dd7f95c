"""A few batches of floats that meet a statement's hypotheses, on which many guesses are tried."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import numpy as np

from verify.language.statements import Statement
from verify.language.terms import Term
from verify.numeric.sampling.batches import Batch
from verify.numeric.sampling.goals import goals_of
from verify.numeric.sampling.sources import Form, Layout, Source, Style
from verify.numeric.trusted.arithmetic import NO, Unevaluable

_ROWS = 24
_SIZES = ((3, 2), (2, 3), (3, 3))
_STRAY_SHARE = 0.1
_LARGEST_DENOMINATOR = 64


class Screen:
    @np.errstate(all="ignore")
    def __init__(self, statement: Statement) -> None:
        self._batches: list[Batch] = []
        rng = Random(0)
        for goal in (g for g in goals_of(statement)[0] if g.can_be_sampled and not g.premises):
            for seed, turns in enumerate(_SIZES):
                wanted = tuple(turns[k % 2] for k in range(len(goal.sizes.names)))
                layout = Layout(goal.sizes.nearest(wanted), Style.TYPICAL, Form.ENTRIES, seed=seed)
                with suppress(Unevaluable):
                    batch = Batch(rng.choice(goal.all_builders), Source(layout, _ROWS))
                    self._batches += [batch] if batch.feasible.any() else []

    @np.errstate(all="ignore")
    def rejects(self, formula: Term) -> bool:
        """Whether it fails too often for rounding to be the cause."""
        for batch in self._batches:
            with suppress(Unevaluable):
                if (batch.at_feasible_rows(formula) == NO).mean() > _STRAY_SHARE:
                    return True
        return False

    @np.errstate(all="ignore")
    def ratio(self, top: Term, bottom: Term) -> Fraction | None:
        """The simple fraction that the one seems to be of the other."""
        with suppress(Unevaluable):
            for batch in self._batches[:1]:
                ratios = (batch.at_feasible_rows(top) / batch.at_feasible_rows(bottom)).ravel()
                if len(ratios := ratios[np.isfinite(ratios)]):
                    guess = Fraction(np.median(ratios)).limit_denominator(_LARGEST_DENOMINATOR)
                    return guess if np.isclose(ratios, float(guess)).mean() > 1 / 2 else None
        return None
