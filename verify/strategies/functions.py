"""The function families of the numeric check, as callables with known constants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from numpy.typing import ArrayLike

from verify.language.algebra import inner
from verify.language.analysis import gradient
from verify.language.binding import abstract
from verify.language.logic import FALSE, And, symmetric
from verify.language.sorts import REAL, Sort, matrix_sort
from verify.language.terms import Term, variable
from verify.numeric.sampling.floats import Floats
from verify.numeric.trusted.arithmetic import NO, Array, truth
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.families import FUNCTIONS, Member, with_ridge
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.tables import Table
from verify.strategies.numbers import check_count, check_positive, entries, magnitudes, require
from verify.strategies.spectra import positive_semidefinite_matrices, symmetric_matrices

_PARAMETER_BOUND = 2
_FLATTEST = 2.0**-6
"""A flatter member is not scaled up in full, since its rounding errors would be too."""


class _TieBreaking(Floats):
    """Where the pieces of a maximum tie, it follows the first, whose slope is a subgradient."""

    def compare(self, relation: str, left: Array, right: Array, summands: Sequence[Array]) -> Array:
        if relation == "lt":
            return truth(left <= right, left > right)
        return super().compare(relation, left, right, summands)


@dataclass(frozen=True, repr=False)
class _Template:
    """scale · member(u) + ridge · ‖u‖²/2 + ⟨tilt, u⟩ + height, where u = w − centre."""

    family: str
    member: Member
    parameters: tuple[Term, ...]
    """The member's own."""
    point: Term
    value: Term
    slope: Term

    def __repr__(self) -> str:
        return self.family

    def evaluated(self, term: Term, values: Mapping[str, ArrayLike]) -> Array:
        tables = {
            name: Table(np.array(values[name.label], float).reshape(_rows(name), -1, 1))
            for name in term.free
        }
        with np.errstate(all="ignore"):
            return np.asarray(Evaluator(_TieBreaking(), tables, {})(evaluable(term))[:, 0, 0])


def _rows(name: Term) -> int:
    assert isinstance(name.sort.rows, int)
    return name.sort.rows


@cache
def _template(family: str, dimension: int) -> _Template:
    space, own = matrix_sort(dimension), dict[Term, None]()

    def parameter(name: str, sort: Sort) -> Term:
        own[symbol := variable(name, sort)] = None
        return symbol

    point = variable("w", space)
    u = point - variable("centre", space)
    member = FUNCTIONS[family](u, parameter)
    scaled = replace(member, value=variable("scale", REAL) * member.value)
    value = with_ridge(lambda *_: scaled)(u, variable).value
    value += inner(variable("tilt", space), u) + variable("height", REAL)
    slope = gradient(abstract(point, value), point)
    return _Template(family, member, tuple(own), point, value, slope)


@dataclass(frozen=True, eq=False)
class Function:
    """A real function of a vector. The constants are valid, but need not be the best."""

    family: str
    dimension: int
    convex: bool
    """Whether it is known to be."""
    strong_convexity: float
    """0 if none is known."""
    smoothness: float | None
    """A Lipschitz constant of the gradient, if one is known."""
    minimiser: Array | None
    """A global one, if one is known."""
    parameters: Mapping[str, ArrayLike]

    def __call__(self, point: ArrayLike) -> float:
        template = _template(self.family, self.dimension)
        return float(self._at(template.value, self._checked(point)).item())

    def gradient(self, point: ArrayLike) -> Array:
        """At a kink, a subgradient."""
        at = self._checked(point)
        offset = at - np.asarray(self.parameters["centre"])
        if offset @ offset == 0:
            # A norm has no slope at the centre, but every family has 0 as a subgradient there.
            return np.array(self.parameters["tilt"], float)
        return self._at(_template(self.family, self.dimension).slope, at)

    def _checked(self, point: ArrayLike) -> Array:
        at = np.asarray(point, float)
        if at.shape != (self.dimension,):
            raise ValueError(f"a point must have shape ({self.dimension},), not {at.shape}")
        return at

    def _at(self, term: Term, point: Array) -> Array:
        template = _template(self.family, self.dimension)
        return template.evaluated(term, {**self.parameters, template.point.label: point})


def _templates(dimension: int, convex: bool, smooth: bool) -> list[_Template]:
    """Simplest first. Each gets a ridge here, so those with one of their own are left out."""
    check_count("dimension", dimension)
    return [
        template
        for template in (_template(family, int(dimension)) for family in FUNCTIONS)
        if all(name.label != "ridge" for name in template.parameters)
        and not (convex and template.member.convex is FALSE)
        and not (smooth and template.member.smoothness is None)
    ]


def _parameter(name: Term, member: Member, convex: bool) -> st.SearchStrategy[ArrayLike]:
    rows = _rows(name)
    if rows == name.sort.cols and symmetric(name) in member.requires:
        return positive_semidefinite_matrices(rows) if convex else symmetric_matrices(rows)
    if name.sort.is_scalar and (name >= 0) in member.requires:
        return magnitudes()
    return entries((rows,), _PARAMETER_BOUND)


@st.composite
def _functions(
    draw: st.DrawFn,
    templates: list[_Template],
    convex: bool,
    has_minimiser: bool,
    ridges: st.SearchStrategy[float],
    smoothness: float | None,
) -> Function:
    template = draw(st.sampled_from(templates))
    member, dimension = template.member, _rows(template.point)
    values = {name.label: draw(_parameter(name, member, convex)) for name in template.parameters}

    def number(term: Term) -> float:
        return float(template.evaluated(term, values).item())

    assume(number(And(*member.requires)) != NO)
    is_convex = convex and number(member.convex) != NO
    assume(is_convex or not convex)
    ridge, scale = draw(ridges), 1.0
    if member.smoothness is not None:
        own = number(member.smoothness)
        if smoothness is not None:
            scale = (smoothness - ridge) / max(own, _FLATTEST)
        smoothness = own + ridge if smoothness is None else smoothness
    points = entries((dimension,), _PARAMETER_BOUND)
    centre, tilt = draw(points), np.zeros(dimension) if has_minimiser else draw(points)
    height = draw(entries((), _PARAMETER_BOUND))
    values |= {"scale": scale, "ridge": ridge, "centre": centre, "tilt": tilt, "height": height}
    return Function(
        family=template.family,
        dimension=dimension,
        convex=is_convex,
        strong_convexity=ridge if is_convex else 0.0,
        smoothness=smoothness,
        minimiser=centre if is_convex and not tilt.any() else None,
        parameters={name: np.asarray(value).tolist() for name, value in values.items()},
    )


def _ridges(most: float | None) -> st.SearchStrategy[float]:
    """Positive, and no more than a smoothness that was asked for."""
    return magnitudes() if most is None else st.floats(0, 10).map(lambda depth: most / 2**depth)


def convex_functions(dimension: int, *, has_minimiser: bool = False) -> st.SearchStrategy[Function]:
    """Convex functions, some with kinks."""
    templates = _templates(dimension, convex=True, smooth=False)
    return _functions(templates, True, has_minimiser, st.just(0.0) | _ridges(None), None)


def smooth_functions(
    dimension: int,
    *,
    smoothness: float | None = None,
    convex: bool = False,
    has_minimiser: bool = False,
) -> st.SearchStrategy[Function]:
    """Functions whose gradient is Lipschitz, with the constant `smoothness` if it is given."""
    if smoothness is not None:
        check_positive("smoothness", smoothness)
    require(convex or not has_minimiser, "has_minimiser=True needs convex=True")
    ridges = st.just(0.0) | _ridges(smoothness)
    return st.one_of(
        [
            _functions(_templates(dimension, known, True), known, has_minimiser, ridges, smoothness)
            for known in ([True] if convex else [True, False])
        ]
    )


def strongly_convex_functions(
    dimension: int, *, strong_convexity: float | None = None, smoothness: float | None = None
) -> st.SearchStrategy[Function]:
    """Each has its `minimiser`. Unless `smoothness` is given, some have kinks."""
    if smoothness is not None:
        check_positive("smoothness", smoothness)
    ridges = _ridges(smoothness)
    if strong_convexity is not None:
        check_positive("strong_convexity", strong_convexity)
        fits = smoothness is None or strong_convexity <= smoothness
        require(fits, f"strong_convexity={strong_convexity} cannot exceed smoothness={smoothness}")
        ridges = st.just(float(strong_convexity))
    templates = _templates(dimension, convex=True, smooth=smoothness is not None)
    return _functions(templates, True, True, ridges, smoothness)
