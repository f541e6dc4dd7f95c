"""A finite probability space: one factor for each draw, and one for all other random variables."""

from collections.abc import Mapping, Sequence, Set
from itertools import combinations
from math import inf
from typing import NamedTuple

import numpy as np

from verify.language.algebra import range_sum
from verify.language.binding import bind, opened
from verify.language.logic import Eq, forall_range, over_index
from verify.language.operands import as_term
from verify.language.sorts import INTEGER
from verify.language.terms import Term, number
from verify.language.unfolding import core
from verify.numeric.sampling.sources import Source
from verify.numeric.trusted.arithmetic import Array, Unevaluable
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.problems import Problem
from verify.numeric.trusted.tables import Table, signature, spine

MOST_OUTCOMES = 4096
USUAL_OUTCOMES = 27
_LAWS = frozenset({"uniform", "distributed", "uniform_subset"})


class Draws(NamedTuple):
    """A random index or subset, or a family of them, with the law that a hypothesis gives it."""

    name: Term
    ends: tuple[Term, ...]
    """The range of a family."""
    among: Term
    written: Term
    chances: Term | None = None
    size: Term | None = None
    """That of a subset."""
    has_strays: bool = False
    """Whether the family was declared with other members, which then take one fixed value."""

    def requirements(self) -> list[Term]:
        """What makes the law a law."""
        chances = self.chances
        if self.size is not None:
            return [self.size >= 0, self.size <= self.among]
        if chances is None:
            return [self.among >= 1]
        return [
            forall_range(1, self.among, bind("i", INTEGER, lambda i: chances(i) >= 0)),
            Eq(range_sum(1, self.among, bind("i", INTEGER, chances)), 1),
        ]

    def outcome_count(self) -> Term:
        return self.among ** (self.ends[1] - self.ends[0] + 1) if self.ends else self.among

    def support(self, evaluator: Evaluator) -> Array:
        """The values that one draw can take, as columns."""
        among = max(evaluator.size(self.among), 1)
        if self.size is None:
            return np.arange(1, among + 1)[:, None]
        size = min(max(evaluator.size(self.size), 0), among)
        subsets = combinations(range(among), size)
        return np.array([[int(place in subset) for place in range(among)] for subset in subsets])


def find_draws(
    assumptions: Sequence[Term], problem: Problem, ranges: Mapping[Term, tuple[Term, Term]]
) -> list[Draws]:
    found: dict[Term, Draws] = {}
    for written in assumptions:
        if not any(part.op in _LAWS for part in written.subterms()):
            continue
        law, index = core(written, _LAWS | {"forall_range"}), None
        ends = law.args[:2] if law.op == "forall_range" else ()
        if ends:
            index, law = opened(law.args[2])
        if law.op not in _LAWS:
            continue
        name, *rest = law.args
        if index is not None:
            name = name.args[0] if name.op == "apply" and name.args[1] is index else index
        if name.op == "variable" and name is not index and all(index not in t.free for t in rest):
            count, *chances = map(problem.expanded, rest)
            if law.op == "uniform_subset":
                among = as_term(signature(name.sort)[1].rows)
                draws = Draws(name, ends, among, written, size=count)
            else:
                draws = Draws(name, ends, count, written, next(iter(chances), None))
            found.setdefault(name, draws._replace(has_strays=ranges.get(name, ends) != ends))
    return list(found.values())


class Dependence(NamedTuple):
    """That a random variable, or each member of a family, depends only on the first few draws."""

    draws: Term
    how_many: Term
    """As a function of the member's index if it is a family."""
    ends: tuple[Term, ...]
    """The members that it is said of, if not all."""
    written: Term

    def imposed(self, table: Table, evaluator: Evaluator) -> Table:
        """Outcomes that agree on those draws all get the value of the first of them."""
        drawn, (first, _) = evaluator.values[self.draws]
        history = evaluator.arithmetic.integers(drawn[max(1 - first, 0) :, :, 0, 0, 0])

        def merged(values: Array, count: Term) -> Array:
            known = history[: max(evaluator.size(evaluable(count)), 0)]
            return np.asarray(values[(known[:, None] == known[..., None]).all(axis=0).argmax(1)])

        if not self.how_many.sort.is_function:
            return Table(merged(table.data, self.how_many), table.starts)
        low, high = map(evaluator.size, self.ends) if self.ends else (-inf, inf)
        members = [
            merged(values, self.how_many(index)) if low <= index <= high else values
            for index, values in enumerate(table.data, table.starts[0])
        ]
        return Table(np.stack(members), table.starts)


def find_dependences(assumptions: Sequence[Term], drawn: Set[Term]) -> dict[Term, Dependence]:
    found: dict[Term, Dependence] = {}
    for written in assumptions:
        if not any(part.op == "determined" for part in written.subterms()):
            continue
        formula, indices = core(written, frozenset({"determined", "forall_range"})), []
        ends = formula.args[:2] if formula.op == "forall_range" else ()
        if formula.op in ("forall", "forall_range") and formula.args[-1].sort.argument.is_integer:
            index, formula = opened(formula.args[-1])
            indices.append(index)
        if formula.op != "determined":
            continue
        quantity, draws, count = formula.args
        name, arguments = spine(quantity)
        fits = name.op == "variable" and arguments == indices and draws in drawn
        if fits and all(other.sort.is_integer for term in (count, *ends) for other in term.free):
            count = over_index(indices[0], count) if indices else count
            found.setdefault(name, Dependence(draws, count, ends, written))
    return found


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
        supports = {draw.name: draw.support(evaluator) for draw in draws}
        for draw in draws:
            low, high = map(evaluator.size, draw.ends or (1, 1))
            count, first = max(high - low + 1, 1), len(self._factors)
            places[draw.name] = [first] * count if tied else list(range(first, first + count))
            self._factors += [(draw.chances, len(supports[draw.name]))] * (1 if tied else count)
        free = source.layout.outcomes
        self._free = (min(free, 2) if draws else free) if has_others else 1
        lengths = [length for _, length in self._factors] + [self._free]
        if np.prod(lengths, dtype=float) > MOST_OUTCOMES:
            raise Unevaluable("there are too many outcomes")
        self._digits = np.indices(lengths).reshape(len(lengths), -1)
        self.count = self._digits.shape[1]
        self.tables = {}
        for draw in draws:
            drawn = supports[draw.name][self._digits[places[draw.name]]]
            if draw.has_strays:
                fixed = np.broadcast_to(supports[draw.name][0], drawn[:1].shape)
                drawn = np.concatenate([fixed, drawn, fixed])
            data = evaluator.arithmetic.numbers(drawn[..., None, None])
            starts = (evaluator.size(draw.ends[0]) - draw.has_strays, 0) if draw.ends else (0,)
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
