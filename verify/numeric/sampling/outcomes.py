"""A finite probability space: one factor for each draw, and one for all other random variables."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verify.language.algebra import range_sum
from verify.language.binding import bind, opened
from verify.language.logic import Eq, forall_range
from verify.language.sorts import INTEGER
from verify.language.terms import Term, number
from verify.language.unfolding import core
from verify.numeric.sampling.sources import Source
from verify.numeric.trusted.arithmetic import Array, Unevaluable
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.problems import Problem
from verify.numeric.trusted.tables import Table

MOST_OUTCOMES = 4096
USUAL_OUTCOMES = 27
_LAWS = frozenset({"uniform", "distributed", "forall_range"})


class Draws(NamedTuple):
    """A random index, or a family of them, with the law that a hypothesis gives it."""

    name: Term
    ends: tuple[Term, ...]
    """The range of a family."""
    among: Term
    chances: Term | None
    written: Term

    def requirements(self) -> list[Term]:
        """What makes the law a law."""
        chances = self.chances
        if chances is None:
            return [self.among >= 1]
        return [
            forall_range(1, self.among, bind("i", INTEGER, lambda i: chances(i) >= 0)),
            Eq(range_sum(1, self.among, bind("i", INTEGER, chances)), 1),
        ]

    def outcome_count(self) -> Term:
        return self.among ** (self.ends[1] - self.ends[0] + 1) if self.ends else self.among


def find_draws(assumptions: Sequence[Term], problem: Problem) -> list[Draws]:
    found: dict[Term, Draws] = {}
    for written in assumptions:
        if not any(part.op in ("uniform", "distributed") for part in written.subterms()):
            continue
        law, index = core(written, _LAWS), None
        ends = law.args[:2] if law.op == "forall_range" else ()
        if ends:
            index, law = opened(law.args[2])
        if law.op not in ("uniform", "distributed"):
            continue
        name, *rest = law.args
        if index is not None:
            name = name.args[0] if name.op == "apply" and name.args[1] is index else index
        if name.op == "variable" and name is not index and all(index not in t.free for t in rest):
            among, *chances = map(problem.expanded, rest)
            found.setdefault(name, Draws(name, ends, among, next(iter(chances), None), written))
    return list(found.values())


class Space:
    """The outcomes, numbered so that each factor is one digit."""

    def __init__(
        self,
        draws: Sequence[Draws],
        has_others: bool,
        tied: bool,
        evaluator: Evaluator,
        source: Source,
    ) -> None:
        """With `tied`, the members of a family all take the same value."""
        self._evaluator, self._source = evaluator, source
        self._factors: list[tuple[Term | None, int]] = []
        places: dict[Term, list[int]] = {}
        for draw in draws:
            low, high = map(evaluator.size, draw.ends or (1, 1))
            count, first = max(high - low + 1, 1), len(self._factors)
            places[draw.name] = [first] * count if tied else list(range(first, first + count))
            among = max(evaluator.size(draw.among), 1)
            self._factors += [(draw.chances, among)] * (1 if tied else count)
        free = source.layout.outcomes
        self._free = (min(free, 2) if draws else free) if has_others else 1
        lengths = [length for _, length in self._factors] + [self._free]
        if np.prod(lengths, dtype=float) > MOST_OUTCOMES:
            raise Unevaluable("there are too many outcomes")
        self._digits = np.indices(lengths).reshape(len(lengths), -1)
        self.count = self._digits.shape[1]
        self.tables = {}
        for draw in draws:
            drawn = evaluator.arithmetic.numbers(self._digits[places[draw.name]] + 1)
            data = drawn[..., None, None, None]
            starts = (evaluator.size(draw.ends[0]), 0) if draw.ends else (0,)
            self.tables[draw.name] = Table(data if draw.ends else data[0], starts)

    def chances(self) -> Table:
        evaluator = self._evaluator
        arithmetic = evaluator.arithmetic
        weights = (
            self._source.fractions("chances", (self._free, 1, 1)) if self._free > 1 else [[[[1]]]]
        )
        weights = arithmetic.numbers(np.where(np.equal(weights, 0), 1, weights))
        product: Array = (weights / weights.sum(axis=0))[self._digits[-1]]
        for (chances, length), digits in zip(self._factors, self._digits, strict=False):
            if chances is None:
                product = product / length
            else:
                law = [evaluator(evaluable(chances(number(i + 1)))) for i in range(length)]
                product = product * np.stack(np.broadcast_arrays(*law))[digits]
        return Table(product, (0,))
