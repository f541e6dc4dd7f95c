"""Raw random numbers. They are recorded, so that any row can be built again exactly."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

import numpy as np

from verify.numeric.trusted.arithmetic import Array

Shape: TypeAlias = tuple[int, ...]
Record: TypeAlias = dict[Hashable, Array]
"""Arrays whose last axis is the batch. A mixture of two rows is again a valid row."""


class Style(StrEnum):
    TINY = "numbers from −1 to 2"
    SMALL = "small integers and halves"
    TYPICAL = "numbers of moderate size"
    WIDE = "numbers of many sizes"
    FLAT = "one small number throughout each matrix"
    HUGE = "large numbers"

    @property
    def is_simple(self) -> bool:
        """Whether a tie in floats is likely to be a true one."""
        return self in (Style.TINY, Style.SMALL, Style.FLAT)


class Form(StrEnum):
    ENTRIES = "entry by entry"
    SPECTRUM = "from a spectrum"
    DIAGONAL = "diagonal"


@dataclass(frozen=True)
class Layout:
    """What the rows of one batch share."""

    sizes: tuple[int, ...]
    style: Style
    form: Form
    decades: int = 0
    """The logarithm of the condition number of XᵀX, or of a symmetric matrix."""
    seed: int = 0
    outcomes: int = 2
    """How many values the random variables without a given law take together."""
    tied: bool = False
    """Whether draws that need not be independent all take the same value."""


_NUMBERS = {
    Style.TINY: np.array([0, 0, 1, 1, 1, -1, -1, 2.0]),
    Style.SMALL: np.array([0, 0, 1, 1, -1, -1, 2, -2, 3, -3, 4, 0.5, -0.5]),
}
_SIMPLE_FRACTIONS = np.array([0, 1, 1, 0.5, 0.5, 0.5, 0.25, 0.75])
_SIMPLE_SPECTRUM = np.array([1, 1, 1, 2, 2, 3, 4, 0.5])
_TYPICAL_SCALES = np.array([0.25, 1, 1, 1, 3])


class Source:
    def __init__(self, layout: Layout, rows: int, record: Record | None = None) -> None:
        self.layout, self.rows = layout, rows
        self.record: Record = {} if record is None else record
        self.condition_numbers = np.ones(rows)
        self._rng = np.random.default_rng(layout.seed)

    def selected(self, rows: Array | list[int]) -> "Source":
        record = {key: values[..., rows] for key, values in self.record.items()}
        return Source(self.layout, len(rows), record)

    def _recorded(self, key: Hashable, shape: Shape, draw: Callable[[Shape], Array]) -> Array:
        if key not in self.record:
            # Short mantissas keep the fractions short when a row is built exactly.
            self.record[key] = draw((*shape, self.rows)).astype(np.float32).astype(float)
        return self.record[key]

    def _among(self, values: Array, shape: Shape) -> Array:
        places: Array = self._rng.random(shape) * len(values)
        return np.asarray(values[places.astype(np.intp)])

    def numbers(self, key: Hashable, shape: Shape) -> Array:
        return self._recorded(key, shape, self._numbers)

    def _numbers(self, shape: Shape) -> Array:
        style, rng = self.layout.style, self._rng
        if style is Style.FLAT:
            return np.ones(shape) * self._among(_NUMBERS[Style.TINY], shape[-1:])
        if style.is_simple:
            return self._among(_NUMBERS[style], shape)
        values = rng.standard_normal(shape)
        if style is Style.HUGE:
            return np.asarray(np.round(values * np.exp2(rng.uniform(2, 6, self.rows) ** 2)))
        if style is Style.TYPICAL:
            return np.asarray(values * self._among(_TYPICAL_SCALES, shape[-1:]))
        scales = np.exp2(rng.uniform(-7, 5, self.rows)) * (rng.random(self.rows) > 0.04)
        return np.asarray(values * scales * (np.abs(values) > 0.08))

    def fractions(self, key: Hashable, shape: Shape) -> Array:
        """Numbers from 0 to 1, often at an end or very near one."""
        return self._recorded(key, shape, self._fractions)

    def _fractions(self, shape: Shape) -> Array:
        if self.layout.style.is_simple:
            return self._among(_SIMPLE_FRACTIONS, shape)
        values, kind = self._rng.random((2, *shape))
        from_end = np.exp2(-24 * values) * (kind > 0.12)
        near_ends = np.where(kind % 0.06 < 0.03, from_end, 1 - from_end)
        return np.asarray(np.where(kind > 0.3, values, near_ends))

    def spectrum(self, key: Hashable, shape: Shape, squared: bool, full_rank: bool) -> Array:
        """Columns of singular values, whose squares if `squared` span the layout's decades."""

        def draw(shape: Shape) -> Array:
            if self.layout.style.is_simple:
                values = self._among(_SIMPLE_SPECTRUM, shape)
            else:
                # Clipping repeats the extreme values.
                depths = np.clip(self._rng.uniform(-0.2, 1.2, shape), 0, 1)
                depths[..., -1, :, :], depths[..., 0, :, :] = 1, 0
                decades = self.layout.decades or self._rng.uniform(0, 1.5, self.rows)
                scales = np.exp2(self._rng.uniform(-1.5, 2.5, self.rows))
                values = scales * 10 ** (-depths * decades / (1 + squared))
                values = np.roll(values, self._rng.integers(shape[-3]), axis=-3)
            return values if full_rank else values * (self._rng.random(shape) > 0.1)

        values = self._recorded(key, shape, draw)
        ratios = values.max(axis=-3) / np.where(values > 0, values, np.inf).min(axis=-3)
        worst = ratios.reshape(-1, self.rows).max(axis=0) ** (1 + squared)
        self.condition_numbers = np.maximum(self.condition_numbers, worst)
        return values
