"""The values of variables."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from verify.language.sorts import NATURAL, OUTCOME, REAL, Sort, function_sort
from verify.language.terms import Term, variable
from verify.numeric.trusted.arithmetic import Array

CHANCES = variable("#chances", function_sort(OUTCOME, REAL))
"""The probability of each outcome. Outcomes are numbered from 0."""
HORIZON = variable("#horizon", NATURAL)
"""An index beyond which no table changes any more."""


class Table(NamedTuple):
    """A matrix for each tuple of integers or outcomes; with no index, just a matrix.

    An index beyond either end reads the entry at that end, so a table is a total function.
    """

    data: Array
    starts: tuple[int, ...] = ()

    def at(self, indices: Sequence[Array]) -> Array:
        data = self.data
        if not indices:
            return data
        if len(indices) == 1 and indices[0].shape == (1, 1, 1):
            return np.asarray(data[min(max(indices[0].item() - self.starts[0], 0), len(data) - 1)])
        places = [
            np.minimum(np.maximum(index - start, 0), length - 1)
            for index, start, length in zip(indices, self.starts, data.shape, strict=False)
        ]
        if all(place.shape[-1] == 1 for place in places):
            return np.asarray(data[tuple(place[..., 0, 0, 0] for place in places)])
        return np.asarray(data[(*places, *np.indices(data.shape[-3:], sparse=True))])


Valuation: TypeAlias = dict[Term, Table]


def signature(sort: Sort) -> tuple[list[Sort], Sort]:
    """A curried function's arguments and final result."""
    arguments = []
    while sort.is_function:
        arguments.append(sort.argument)
        sort = sort.result
    return arguments, sort


def is_discrete(sort: Sort) -> bool:
    return sort.is_integer or sort == OUTCOME


def is_tabular(sort: Sort) -> bool:
    arguments, result = signature(sort)
    return all(map(is_discrete, arguments)) and (result.is_value or result == OUTCOME)


def spine(term: Term) -> tuple[Term, list[Term]]:
    """The function and the arguments of a curried application."""
    arguments: list[Term] = []
    while term.op == "apply":
        term, last = term.args
        arguments.insert(0, last)
    return term, arguments
