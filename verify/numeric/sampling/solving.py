"""Move a variable's drawn value to one that meets the hypotheses that are affine in it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from verify.language.binding import abstract, opened
from verify.language.logic import Eq
from verify.language.terms import Term
from verify.numeric.sampling.matrices import Structure, drawn_matrices
from verify.numeric.sampling.planning import prescribed_length
from verify.numeric.sampling.sources import Source
from verify.numeric.trusted.arithmetic import Arithmetic, Array, Unevaluable, padded, transposed
from verify.numeric.trusted.duals import Dual, Value, plain, split
from verify.numeric.trusted.evaluation import Frame
from verify.numeric.trusted.exact import EXACT, each, is_rational
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.recurrences import literal
from verify.numeric.trusted.tables import Table, spine

_DEPENDENT = 1e-27
"""A squared length this small, relative to the longest row's, is rounding."""
_MOST_UNKNOWNS = 160
_EQUAL, _CLOSED, _OPEN = range(3)
_KINDS = {"eq": _EQUAL, "le": _CLOSED, "lt": _OPEN}


class _System(NamedTuple):
    """offsets + slopes · x is 0, at least 0 or above 0, as `kinds` says for each row."""

    slopes: Array
    offsets: Array
    kinds: Array


class _Linearised(Evaluator):
    """Evaluates with one variable at 0, moving along each of its entries in turn."""

    def __init__(self, parent: Evaluator, name: Term, table: Table) -> None:
        super().__init__(parent.arithmetic, parent.values, {})
        self.root, self._parent, self._name = Frame((), 1), parent, name
        shape = table.data.shape[:-1]
        self._count = prod(shape)
        if self._count > _MOST_UNKNOWNS:
            raise Unevaluable(f"{name} has too many entries to solve for")
        units = self.arithmetic.identity(self._count).reshape(*shape, self._count)
        self._units = Table(units, table.starts)

    def value(self, term: Term, frame: Frame) -> Value:
        if term.loose or self._name in term.free:
            return super().value(term, frame)
        return self._parent(term)

    def read(self, name: Term, indices: Sequence[Array]) -> Value:
        if name is not self._name:
            return self._parent.read(name, indices)
        if any(index.shape[-1] > 1 for index in indices):
            raise Unevaluable(f"cannot solve for {name} at an index that varies")
        units = self._units.at(indices)
        units = padded(units, max(units.ndim, 4)).swapaxes(-1, -4)
        return Dual(0, self.arithmetic.numbers(np.zeros(units.shape[-3:])), units)

    def rows(self, formula: Term, frame: Frame, active: Array, batch: int) -> Iterator[_System]:
        if formula.op in ("forall_range", "forall"):
            if formula.op == "forall":
                inner = self.over_outcomes(frame)[0]
            else:
                inner, in_range = self.over_range(formula, frame)
                active = active & in_range
            yield from self.rows(formula.args[-1].args[0], inner, active, batch)
            return
        left, right = (self.value(side, frame) for side in formula.args)
        offset, slope = split(right + -left, 0)
        if slope is not None:
            zero = self.arithmetic.fraction(0)
            parts = [np.where(active, plain(part), zero) for part in (slope, offset)]
            *outer, _, rows, cols, _ = np.broadcast_shapes(*(p.shape for p in parts), (1, 1, 1, 1))

            def by_row(part: Array, width: int) -> Array:
                full = np.empty((*outer, rows, cols, width, batch), part.dtype)
                full.swapaxes(-2, -3).swapaxes(-3, -4)[...] = part
                return full.reshape(-1, width, batch)

            slopes, offsets = by_row(parts[0], self._count), by_row(parts[1], 1)
            yield _System(slopes, offsets, np.full((len(slopes), 1, 1), _KINDS[formula.op]))


def solved(
    evaluator: Evaluator,
    name: Term,
    drawn: Table,
    formulas: Sequence[Term],
    symmetric: bool,
    source: Source,
) -> Table:
    """Rows for which there is no solution come out wrong, and are rejected later."""
    arithmetic, shape = evaluator.arithmetic, drawn.data.shape
    if not symmetric and (assigned := _assigned(evaluator, name, drawn, formulas)) is not None:
        return assigned
    linearised, always = _Linearised(evaluator, name, drawn), np.ones((1, 1, 1), bool)

    def system_of(affine: Sequence[Term]) -> _System | None:
        systems = [
            system
            for formula in affine
            for system in linearised.rows(formula, linearised.root, always, source.rows)
        ]
        if not systems:
            return None
        slopes, offsets, kinds = _joined(systems)
        if symmetric:
            square = slopes.reshape(-1, *shape)
            slopes = ((square + transposed(square)) / 2).reshape(slopes.shape)
        return _System(slopes, offsets, kinds)

    lengths = {f: found for f in formulas if (found := _length_in(f, name)) is not None}
    system = system_of([formula for formula in formulas if formula not in lengths])
    x = drawn.data.reshape(-1, source.rows)
    vector, length = next(iter(lengths.values()), (None, None))
    if system is not None and (system.kinds != _EQUAL).any():
        x = _within_bounds(system, x, name, source, arithmetic)
    elif vector is not None and length is not None and (origin := system_of([Eq(vector, 0)])):
        unit = drawn_matrices(
            vector, (len(origin.slopes), 1), Structure.ORTHONORMAL, True, source, arithmetic
        )
        x = _stretched(origin, system, x, unit, evaluator(length)[0, 0], arithmetic)
    elif system is not None:
        x = _projected(system, x, arithmetic)
    return Table(_rational(x).reshape(shape), drawn.starts)


def _joined(systems: Sequence[_System]) -> _System:
    if len(systems) == 1:
        return systems[0]
    return _System(*map(np.concatenate, zip(*systems, strict=True)))


def _length_in(formula: Term, name: Term) -> tuple[Term, Term] | None:
    found = prescribed_length(formula)
    return found if found is not None and name in found[0].free else None


def _stretched(
    origin: _System,
    equations: _System | None,
    x: Array,
    unit: Array,
    length: Array,
    arithmetic: Arithmetic,
) -> Array:
    """A solution of the equations at which the vector that `origin` sets to 0 has this length.

    The vector starts as `unit`, so that it can stay rational.
    """
    x = _projected(origin._replace(offsets=origin.offsets + unit), x, arithmetic)
    if equations is not None:
        x = _projected(equations, x, arithmetic)
    centre = _projected(
        origin if equations is None else _joined([origin, equations]), x, arithmetic
    )
    vector = origin.offsets + arithmetic.matmul(origin.slopes, x[:, None])
    size = arithmetic.elementary("sqrt", (vector * vector).sum(axis=(0, 1)))
    stretch = length * _reciprocals(size, size.astype(float) > 0, arithmetic)
    return np.asarray(centre + (x - centre) * stretch)


def _assigned(
    evaluator: Evaluator, name: Term, drawn: Table, formulas: Sequence[Term]
) -> Table | None:
    """The short way, if each formula says what one member is, as w₀ = v does."""
    members = [_member_and_value(formula, name) for formula in formulas]
    data = drawn.data.copy()
    for member in members:
        if member is None or not 0 <= (place := member[0] - drawn.starts[0]) < len(data):
            return None
        value = member[1]
        if value.sort.is_function:
            data[place] = plain(evaluator.body(value, evaluator.over_outcomes(evaluator.root)[0]))
        else:
            data[place] = evaluator(value)
    return Table(_rational(data), drawn.starts)


@lru_cache(1024)
def _member_and_value(formula: Term, name: Term) -> tuple[int, Term] | None:
    """For a random member, the value is a function of the outcome."""
    outcome, equation = opened(formula.args[0]) if formula.op == "forall" else (None, formula)
    for member, value in (equation.args, equation.args[::-1]) if equation.op == "eq" else ():
        head, indices = spine(member)
        index = literal(indices[0]) if head is name and indices else None
        if index is not None and name not in value.free and indices[1:] in ([], [outcome]):
            return index, abstract(indices[1], value) if indices[1:] else value
    return None


def _rational(values: Array) -> Array:
    """Values that depend on an irrational number, rounded to fractions."""
    if values.dtype != object:
        return values

    def nearby(number: object) -> object:
        if is_rational(number):
            return number
        estimate = float(np.nan_to_num(np.array(number).astype(float)))
        fraction = Fraction(estimate).limit_denominator(int(16 / min(abs(estimate) + 1e-30, 1)))
        return EXACT.fraction(fraction).item()

    return each(nearby, values)


def _reciprocals(values: Array, usable: Array, arithmetic: Arithmetic) -> Array:
    zero, one = arithmetic.numbers([0, 1])
    return np.asarray(np.where(usable, one / np.where(usable, values, one), zero))


def _projected(system: _System, start: Array, arithmetic: Arithmetic) -> Array:
    """The nearest solution of the equations, by Gram–Schmidt."""
    rows, x = system.slopes, start
    misses = system.offsets + arithmetic.matmul(rows, x[:, None])
    floor = _DEPENDENT * (rows.astype(float) ** 2).sum(axis=1).max(axis=0)
    while len(rows):
        row = rows[0]
        products = arithmetic.matmul(rows, row[:, None])
        weight = _reciprocals(products[0], products[0].astype(float) > floor, arithmetic)
        x = x - row * (misses[0] * weight)
        overlaps = products[1:] * weight
        rows, misses = rows[1:] - overlaps * row, misses[1:] - overlaps * misses[0]
    if x.dtype == object:
        return x
    return np.where(x**2 > _DEPENDENT * (start**2).max(axis=0), x, 0)


def _within_bounds(
    system: _System, x: Array, name: Term, source: Source, arithmetic: Arithmetic
) -> Array:
    """Place each entry between its own bounds, then scale all to meet what couples them."""
    slopes, offsets, kinds = system
    alone = (slopes.astype(float) != 0).sum(axis=1, keepdims=True) <= 1
    zero, one = arithmetic.numbers([0, 1])
    own = _System(np.where(alone, slopes, zero), offsets, kinds)
    x = _placed(own, x, source.fractions((name, "place"), x.shape[:1]), arithmetic)
    if len(x) == 1:
        return x
    fractions = source.fractions((name, "scale"), (1,))
    if alone.all():
        return x
    ray, unit = _System(arithmetic.matmul(slopes, x[:, None]), offsets, kinds), np.full((1, 1), one)
    return np.where(alone.all(axis=0), x, x * _placed(ray, unit, fractions, arithmetic))


def _placed(system: _System, free: Array, fractions: Array, arithmetic: Arithmetic) -> Array:
    """A point of the interval that the rows leave for each unknown, taken by itself."""
    slopes, offsets, kinds = system
    signs = slopes.astype(float)
    roots = -offsets * _reciprocals(slopes, signs != 0, arithmetic)
    estimates, fixes = roots.astype(float), (kinds == _EQUAL) & (signs != 0)
    unknowns, batch = np.arange(roots.shape[1])[:, None], np.arange(roots.shape[2])

    def tightest(side: int) -> tuple[Array, Array, Array]:
        """The bound on one side, whether there is one, and whether it is excluded."""
        heights = np.where((side * signs > 0) | fixes, side * estimates, -np.inf)
        highest = heights.max(axis=0)
        exists = highest > -np.inf
        excluded = ((heights == highest) & (kinds == _OPEN)).any(axis=0) & exists
        return roots[heights.argmax(axis=0), unknowns, batch], exists, excluded

    (low, has_low, open_low), (high, has_high, open_high) = tightest(1), tightest(-1)
    on_open_end = np.where(fractions == 0, open_low, (fractions == 1) & open_high)
    between = low + (high - low) * arithmetic.numbers(np.where(on_open_end, 0.5, fractions))
    distances = 2 * fractions * np.abs(free.astype(float))
    steps = arithmetic.numbers(np.where((distances == 0) & (open_low | open_high), 1, distances))
    one_sided = np.where(has_low, low + steps, np.where(has_high, high - steps, free))
    return np.where(has_low & has_high, between, one_sided)
