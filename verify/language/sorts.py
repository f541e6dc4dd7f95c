"""What kind of thing a term is: a number or matrix with its shape, a formula, or a function."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from verify.language.terms import Term

Size: TypeAlias = "int | Term"
"""A positive integer, or a variable of kind `dimension`."""

# Each kind of number is a subset of the next.
NUMBER_KINDS = ("dimension", "natural", "integer", "real")


class StatementError(TypeError):
    """A term or statement that cannot be built, such as a sum of two different shapes."""


class Sort(NamedTuple):
    """A number is a 1 × 1 matrix, and a vector is a column."""

    kind: str
    rows: Size = 1
    cols: Size = 1
    signature: tuple[Sort, ...] = ()

    @property
    def argument(self) -> Sort:
        return self.signature[0]

    @property
    def result(self) -> Sort:
        return self.signature[1]

    @property
    def is_value(self) -> bool:
        return self.kind in NUMBER_KINDS

    @property
    def is_scalar(self) -> bool:
        return self.rows == 1 and self.cols == 1 and self.kind in NUMBER_KINDS

    @property
    def is_integer(self) -> bool:
        return self.kind in ("dimension", "natural", "integer")

    @property
    def is_natural(self) -> bool:
        return self.kind in ("dimension", "natural")

    @property
    def is_function(self) -> bool:
        return self.kind == "function"

    def uncurried(self) -> tuple[list[Sort], Sort]:
        """All the arguments that it takes one after another, and what it then gives."""
        if not self.is_function:
            return [], self
        arguments, result = self.result.uncurried()
        return [self.argument, *arguments], result

    def fits(self, wanted: Sort) -> bool:
        """Whether a term of this sort may stand where `wanted` is due."""
        if self.is_function and wanted.is_function:
            return self.argument == wanted.argument and self.result.fits(wanted.result)
        if self.is_scalar and wanted.is_scalar:
            return NUMBER_KINDS.index(self.kind) <= NUMBER_KINDS.index(wanted.kind)
        return self == wanted

    def sizes(self) -> Iterator[Size]:
        yield self.rows
        yield self.cols
        for part in self.signature:
            yield from part.sizes()

    def resized(self, change: Callable[[Size], Size]) -> Sort:
        parts = tuple(part.resized(change) for part in self.signature)
        return Sort(self.kind, change(self.rows), change(self.cols), parts)

    def __str__(self) -> str:
        if self.is_function:
            if self.result == FORMULA:
                return f"a set whose members are each {self.argument}"
            return f"a function from {self.argument} to {self.result}"
        if self.is_value and not self.is_scalar:
            noun = "vector" if self.cols == 1 else "matrix"
            return f"a {noun} of shape {self.rows} × {self.cols}"
        return _DESCRIPTIONS[self.kind]


_DESCRIPTIONS = {
    "dimension": "a dimension",
    "natural": "a natural number",
    "integer": "an integer",
    "real": "a real number",
    "formula": "a formula",
    "outcome": "an outcome",
}

DIMENSION = Sort("dimension")
NATURAL = Sort("natural")
INTEGER = Sort("integer")
REAL = Sort("real")
FORMULA = Sort("formula")
OUTCOME = Sort("outcome")


def matrix_sort(rows: Size, cols: Size = 1) -> Sort:
    return Sort("real", rows, cols)


def function_sort(argument: Sort, result: Sort) -> Sort:
    return Sort("function", 1, 1, (argument, result))
