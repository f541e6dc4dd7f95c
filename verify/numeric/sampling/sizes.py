"""The values that the dimensions and other integer variables may take together."""

from collections.abc import Callable, Sequence, Sized
from functools import cached_property
from itertools import combinations_with_replacement, islice
from math import prod

import numpy as np

from verify.language.sorts import DIMENSION, Sort
from verify.language.terms import Term
from verify.numeric.sampling.floats import Floats
from verify.numeric.trusted.arithmetic import NO, Array, Unevaluable
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.tables import Table

Sizes = tuple[int, ...]

_MENUS = {
    "dimension": (3, 3, 4, 3, 1, 3, 4, 2, 3, 5, 3, 4, 2, 3, 1, 4, 3, 6, 3, 4, 2, 5, 3, 3),
    "natural": (1, 0, 2, 3, 1, 2, 4, 0, 1, 5, 2, 3, 1, 7, 2, 3, 0, 4, 1, 2, 10, 3, 6, 24),
    "integer": (1, 2, 3, 0, 1, 2, 4, -1, 1, 3, 2, 5, -2, 0, 1, 2, 3, 6, -3, 4),
}
_SIMPLEST_FIRST = {
    "dimension": (1, 2, 3, 4, 5, 6, 7, 8),
    "natural": (0, 1, 2, 3, 4, 5, 6, 7, 10, 24),
    "integer": (1, 0, 2, -1, 3, -2, 4, -3, 5, 6, 7),
}
_LARGEST_GRID = 20_000
_MOST_SEARCHES = 200
_LARGEST_LITERAL = {"dimension": 32, "natural": 200, "integer": 200}


def menu(sort: Sort) -> Sizes:
    """Values for a variable of this sort, each as often as it should be drawn."""
    return _MENUS[sort.kind]


def is_about_sizes(formula: Term) -> bool:
    has_matrix = any(
        part.op in ("forall", "exists") or (part.sort.is_value and not part.sort.is_scalar)
        for part in formula.subterms()
    )
    return (
        bool(formula.free) and all(name.sort.is_integer for name in formula.free) and not has_matrix
    )


class Admissible:
    def __init__(
        self,
        names: Sequence[Term],
        conditions: Sequence[Term],
        searched: Sequence[Term],
        search: Callable[[Sizes], Sized],
    ) -> None:
        """Each condition in turn narrows the choice, unless it would leave nothing.

        So do the `searched` conditions, whose solutions at given sizes `search` finds.
        """
        self.names, self._conditions, self._search = names, conditions, search
        self._is_searched = bool(searched)
        mentioned = frozenset().union(*(c.free for c in (*conditions, *searched)))
        self._tied = [k for k, name in enumerate(names) if name in mentioned]
        self._nearest: dict[Sizes, Sizes] = {}
        self._smallest: dict[tuple[int, Sizes | None], list[Sizes]] = {}

    def _values(self, name: Term) -> list[int]:
        values = set(_SIMPLEST_FIRST[name.sort.kind])
        lowest = min(values) if name.sort.is_natural else -_LARGEST_LITERAL["integer"]
        for part in (p for c in self._conditions if name in c.free for p in c.subterms()):
            if part.op == "number" and abs(part.label) <= _LARGEST_LITERAL[name.sort.kind]:
                steps = (-1, *_SIMPLEST_FIRST[name.sort.kind]) if part.label > 3 else (-1, 0, 1)
                near = [sign * int(part.label) + step for sign in (1, -1) for step in (0, *steps)]
                values.update(value for value in near if value >= lowest)
        return sorted(values)

    @cached_property
    def _grid(self) -> Array:
        names = [self.names[k] for k in self._tied]
        axes = [self._values(name) for name in names]
        if prod(map(len, axes)) <= _LARGEST_GRID:
            grid = np.array(np.meshgrid(*axes, indexing="ij")).reshape(len(axes), -1)
        else:
            rng = np.random.default_rng(0)
            grid = np.array([rng.choice(menu(name.sort), _LARGEST_GRID) for name in names])
        for condition in self._conditions:
            values = {n: Table(row[None, None] * 1.0) for n, row in zip(names, grid, strict=True)}
            try:
                holds = Evaluator(Floats(), values, {})(condition).ravel() != NO
            except Unevaluable:
                continue
            grid = grid[:, holds] if holds.any() and not holds.all() else grid
        return grid

    def nearest(self, wanted: Sizes) -> Sizes:
        if not self._tied:
            return wanted
        if wanted not in self._nearest:
            target, lowest = np.array([wanted[k] for k in self._tied]), self._grid.min(axis=1)
            # Given t ≥ 40, the menu starts afresh at 40.
            firsts = np.array([self.names[k].sort == DIMENSION for k in self._tied])
            target = np.where(target < lowest, lowest + np.abs(target) - firsts, target)
            changes = self._grid - target[:, None]
            # Growing is preferred to shrinking, since small sizes test less.
            costs = np.where(changes > 0, changes, -2.5 * changes).sum(axis=0)
            ranked = costs.argsort(kind="stable")[:_MOST_SEARCHES] if self._is_searched else []
            place = next(filter(self._has_solutions, map(int, ranked)), int(costs.argmin()))
            self._nearest[wanted] = self._placed(place, wanted)
        return self._nearest[wanted]

    def _placed(self, place: int, others: Sizes) -> Sizes:
        tied = dict(zip(self._tied, self._grid[:, place].tolist(), strict=True))
        return tuple(tied.get(k, size) for k, size in enumerate(others))

    def _has_solutions(self, place: int) -> bool:
        return len(self._search(self._placed(place, (1,) * len(self.names)))) > 0

    def smallest(self, count: int, limit: Sizes | None = None) -> list[Sizes]:
        """The first few, from the simplest, that are nowhere larger than `limit`."""
        if (count, limit) not in self._smallest:
            self._smallest[count, limit] = self._first_few(count, limit)
        return self._smallest[count, limit]

    def _first_few(self, count: int, limit: Sizes | None) -> list[Sizes]:
        orders = [_SIMPLEST_FIRST[name.sort.kind] for name in self.names]
        raises = (
            raised
            for total in range(8)
            for raised in combinations_with_replacement(range(len(orders)), total)
        )
        found: dict[Sizes, None] = {}
        for raised in islice(raises, 20 * count):
            sizes = self.nearest(tuple(order[raised.count(k)] for k, order in enumerate(orders)))
            if all(abs(a) <= max(abs(b), 1) for a, b in zip(sizes, limit or sizes, strict=True)):
                found[sizes] = None
            if len(found) == count:
                break
        return sorted(found, key=lambda sizes: sum(map(abs, sizes)))
