"""The shape of a use, and how unnatural it is. Subclasses say what sizes the names have."""

import re
from collections.abc import Hashable
from typing import TypeAlias

from verify.reader.guessing.uses import Use
from verify.reader.parsing.vocabulary import GIVE_NUMBERS, KEEP_SHAPE

Size: TypeAlias = Hashable
Shape: TypeAlias = tuple[Size, Size] | None
"""None fits any, as 0 does."""
ROWS = "#rows"
"""A pseudo-name, which is a number if gradients are columns."""
_NUMBER = (1, 1)
_MAY_KEEP_SHAPE = re.compile(rf"\\mathrm\{{(?![A-Z]+\}}|{'|'.join(GIVE_NUMBERS)})")


class Misfit(Exception):
    pass


class Fit:
    def __init__(self) -> None:
        self.cost = 0.0

    def of_name(self, key: str) -> tuple[Size, Size]:
        raise NotImplementedError

    def size(self, written: int | str | None) -> Size:
        """A size by its name, or a new one that is not 1."""
        raise NotImplementedError

    def unite(self, one: Size, other: Size) -> None:
        """Raises `Misfit` if they cannot be equal."""
        raise NotImplementedError

    def prefer(self, one: Size, written: str | None, family: str | None = None) -> None:
        """A hint that a size, or a family's count, is the one written."""

    def __call__(self, use: Use) -> Shape:
        shape: Shape = getattr(self, use[0])(*use[1:])
        return shape

    def shape(self, rows: int | str, cols: int | str) -> Shape:
        return self.size(rows), self.size(cols)

    def name(self, key: str) -> Shape:
        return self.of_name(key)

    def anything(self, *uses: Use) -> Shape:
        for use in uses:
            self(use)
        return None

    def after(self, first: Use, use: Use) -> Shape:
        self(first)
        return self(use)

    def _joined(self, one: Shape, other: Shape) -> Shape:
        if one is not None and other is not None:
            self.unite(one[0], other[0])
            self.unite(one[1], other[1])
        return one or other

    def same(self, *uses: Use) -> Shape:
        shape = None
        for use in uses:
            shape = self._joined(shape, self(use))
        return shape

    def ordered(self, left: Use, right: Use) -> Shape:
        self.cost += 5 * (self.same(left, right) not in (None, _NUMBER))
        return _NUMBER

    def definite(self, left: Use, right: Use) -> Shape:
        shape = self.same(left, right)
        self.cost += 4 * (shape is not None and 1 in shape)
        return _NUMBER

    def number(self, use: Use) -> Shape:
        return self._joined(_NUMBER, self(use))

    def no_number(self, use: Use) -> Shape:
        shape = self(use)
        self.cost += 15 * (shape == _NUMBER)
        return shape

    def entrywise(self, use: Use) -> Shape:
        shape = self(use) or _NUMBER
        self.cost += 4 * (shape != _NUMBER)
        return shape

    def identity(self, written: str | None) -> Shape:
        size = self.size(written)
        return size, size

    def column(self, written: str | None) -> Shape:
        return self.size(written), 1

    def member(self, use: Use, family: str, count: str | None) -> Shape:
        self.prefer(None, count, family)
        return self(use)

    def entry(self, use: Use, *counts: str | None) -> Shape:
        shape = self(use)
        if shape is not None:
            sizes = [size for size in shape if size != 1]
            if len(sizes) != len(counts):
                raise Misfit
            for size, count in zip(sizes, counts, strict=True):
                self.prefer(size, count)
        return _NUMBER

    def entry_of(self, part: Use, whole: Use) -> Shape:
        self.cost += 6 * (self(part) == _NUMBER == self(whole))
        return None

    def call(self, use: Use, key: str, *arguments: Use) -> Shape:
        shapes = [
            self._joined(self(argument), self.of_name(f"{key}#{slot}"))
            for slot, argument in enumerate(arguments)
        ]
        value = self(use)
        if len(shapes) == 1 and key.lower().startswith(tuple(KEEP_SHAPE)):
            return self._joined(value, shapes[0])
        # If pinv(A) were taken for a number, it would commute with anything.
        may_keep_shape = len(shapes) == 1 and shapes[0] != _NUMBER and _MAY_KEEP_SHAPE.match(key)
        self.cost += 3.5 * bool(may_keep_shape and value == _NUMBER)
        return value

    def transpose(self, use: Use) -> Shape:
        shape = self(use)
        self.cost += (12 if use[0] in ("name", "member", "call") else 3) * (shape == _NUMBER)
        return shape and shape[::-1]

    def across(self, use: Use) -> Shape:
        """A derivative by a row."""
        shape = self(use)
        return shape[::-1] if shape and shape[1] == 1 else shape

    def power(self, use: Use) -> Shape:
        if shape := self(use):
            self.unite(*shape)
        return shape

    def inverse(self, use: Use) -> Shape:
        shape = self.power(use)
        self.cost += shape == _NUMBER
        return shape

    def trace(self, use: Use) -> Shape:
        self.cost += 1.5 * (self.power(use) == _NUMBER)
        return _NUMBER

    def determinant(self, use: Use) -> Shape:
        self.cost += 6 * (self.power(use) == _NUMBER)
        return _NUMBER

    def diagonal(self, use: Use) -> Shape:
        shape = self(use)
        if shape is None or shape[1] == 1:
            self.cost += 4 * (shape == _NUMBER)
            return shape and (shape[0], shape[0])
        self.unite(*shape)
        return shape[0], 1

    def norm(self, use: Use, kind: str | None) -> Shape:
        if shape := self(use):
            is_matrix, wants_matrix = 1 not in shape, kind in ("F", "op")
            self.cost += (
                4 if shape == _NUMBER else (1 + 2 * wants_matrix) * (is_matrix != wants_matrix)
            )
        return _NUMBER

    def bars(self, use: Use) -> Shape:
        self.cost += 2 * (self.power(use) not in (None, _NUMBER))
        return _NUMBER

    def inner(self, left: Use, right: Use) -> Shape:
        if shape := self.same(left, right):
            self.cost += 8 if shape == _NUMBER else 1.5 * (1 not in shape)
        return _NUMBER

    def covariance(self, left: Use, right: Use) -> Shape:
        one, other = self(left), self(right)
        if one is None or other is None:
            return None
        self.unite(one[1], 1)
        self.unite(other[1], 1)
        return one[0], other[0]

    def gradient(self, use: Use, variable: Use | None, order: int, is_nabla: bool) -> Shape:
        value, call = self(use), use[0] == "call"
        by = self(variable) if variable else self.of_name(f"{use[2]}#0") if call else None
        if by is None:
            return None
        self.cost += 3 * (is_nabla and by == _NUMBER)
        if value not in (None, _NUMBER):
            self.cost += 3
            if by == _NUMBER:
                return value
            return (value[0], by[0]) if value and value[1] == by[1] == 1 else None
        if order > 1:
            self.unite(by[1], 1)
            return by[0], by[0]
        return by if by == _NUMBER or self.of_name(ROWS) == _NUMBER else by[::-1]

    def dot(self, left: Use, right: Use) -> Shape:
        one, other = self(left), self(right)
        if one and other and one[1] == other[1] == 1 and 1 not in (one[0], other[0]):
            self.unite(one[0], other[0])
            return _NUMBER
        return self._multiplied([one, other], [False, False])

    def product(self, *uses: Use) -> Shape:
        return self._multiplied([self(use) for use in uses], [use[0] == "name" for use in uses])

    def _multiplied(self, shapes: list[Shape], are_names: list[bool]) -> Shape:
        """A factor that does not fit waits, since it may start a number, as xᵀ does in A xᵀx."""
        if None in shapes:
            return None
        waiting: list[tuple[Size, Size]] = []
        for shape, is_name in zip(filter(None, shapes), are_names, strict=True):
            if shape == _NUMBER:
                # Nobody writes Xw or xᵀy for a number w or y.
                self.cost += 3 * bool(is_name and waiting and waiting[-1][1] != 1)
            elif waiting and (waiting[-1][1] == 1) == (shape[0] == 1):
                rows, inner = waiting.pop()
                self.unite(inner, shape[0])
                waiting += [] if rows == shape[1] == 1 else [(rows, shape[1])]
            else:
                waiting.append(shape)
        if len(waiting) > 1:
            raise Misfit
        return waiting[0] if waiting else _NUMBER
