"""Matrices, built from a spectrum and orthogonal factors. They shrink to diagonal ones."""

from collections.abc import Hashable, Sequence

import numpy as np
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from verify.language.sorts import REAL
from verify.language.terms import variable
from verify.numeric.sampling.floats import Floats
from verify.numeric.sampling.matrices import Structure, drawn_matrices
from verify.numeric.sampling.sources import Form, Layout, Shape, Source, Style
from verify.numeric.trusted.arithmetic import Array
from verify.strategies.numbers import check_count, check_positive, entries, magnitudes, require

_USUAL_DECADES = 3
_WORST_CONDITION = 1e14
"""Beyond it, rounding in the largest values swamps the smallest."""


class _Drawn(Source):
    """Numbers that Hypothesis draws one by one, so that it can shrink them."""

    def __init__(self, draw: st.DrawFn) -> None:
        super().__init__(Layout((), Style.TYPICAL, Form.SPECTRUM), rows=1)
        self._draw = draw

    def numbers(self, key: Hashable, shape: Shape) -> Array:
        return self._draw(entries((*shape, 1), 2))


@st.composite
def _orthogonal(draw: st.DrawFn, size: int) -> Array:
    # Each factor has two reflections, and every orthogonal matrix is a product of `size` of them.
    product, name = np.eye(size), variable("Q", REAL)
    for _ in range(draw(st.integers(1, (size + 1) // 2))):
        with np.errstate(divide="ignore"):
            factor = drawn_matrices(
                name, (size, size), Structure.ORTHONORMAL, True, _Drawn(draw), Floats()
            )
        product = product @ factor[..., 0]
    return product


@st.composite
def _between(draw: st.DrawFn, count: int, least: float, greatest: float) -> Array:
    """Falling values, with both ends among them."""
    depths = sorted(draw(st.floats(0, 1)) for _ in range(count - 2))
    inside = [max(greatest * (least / greatest) ** depth, least) for depth in depths]
    return np.array([greatest, *inside, least][:count], float)


@st.composite
def _spectrum(draw: st.DrawFn, size: int, rank: int | None, condition: float | None) -> Array:
    if rank is None:
        rank = size if condition is not None else size - draw(st.just(0) | st.integers(0, size))
    if condition is None:
        condition = 10 ** draw(st.floats(0, _USUAL_DECADES))
    least = draw(magnitudes()) / np.sqrt(condition)
    return np.pad(draw(_between(rank, least, least * condition)), (0, size - rank))


def _spectra(size: int, rank: int | None, condition: float | None) -> st.SearchStrategy[Array]:
    if rank is not None:
        check_count("rank", rank, least=0)
        require(rank <= size, f"rank={rank} is more than this shape allows, which is {size}")
    if condition is not None:
        check_positive("condition", condition)
        limits = f"condition={condition} must be from 1 to {_WORST_CONDITION:g}"
        require(1 <= condition <= _WORST_CONDITION, limits)
        count = size if rank is None else rank
        fits = count >= 2 or (count == 1 and condition == 1)
        require(fits, f"a matrix of rank {count} cannot have condition={condition}")
    return _spectrum(size, rank, condition)


def _given(name: str, values: Sequence[float], size: int, *others: object) -> Array:
    is_alone = all(other is None for other in others)
    require(is_alone, f"{name} fixes the rank and the condition number: leave them out")
    try:
        spectrum = np.array(values, float)
    except (TypeError, ValueError):
        raise InvalidArgument(f"{name}={values!r} must be a list of numbers") from None
    fits = spectrum.shape == (size,) and bool(np.isfinite(spectrum).all())
    require(fits, f"{name}={values!r} must be a list of {size} finite numbers")
    return spectrum


def _symmetric(size: int, spectra: st.SearchStrategy[Array]) -> st.SearchStrategy[Array]:
    def assembled(spectrum: Array, basis: Array) -> Array:
        matrix = (basis * spectrum) @ basis.T
        return np.asarray((matrix + matrix.T) / 2)

    return st.builds(assembled, spectra, _orthogonal(size))


def orthogonal_matrices(size: int) -> st.SearchStrategy[Array]:
    """Rotations and reflections. They shrink to the identity."""
    check_count("size", size)
    return _orthogonal(size)


def matrices(
    rows: int,
    cols: int,
    *,
    rank: int | None = None,
    condition: float | None = None,
    singular_values: Sequence[float] | None = None,
) -> st.SearchStrategy[Array]:
    """`condition` is the ratio of the largest singular value to the smallest that is not 0."""
    check_count("rows", rows)
    check_count("cols", cols)
    size = min(rows, cols)
    if singular_values is None:
        spectra = _spectra(size, rank, condition)
    else:
        spectrum = _given("singular_values", singular_values, size, rank, condition)
        require(spectrum.min() >= 0, f"singular_values={singular_values!r} cannot be negative")
        spectra = st.just(spectrum)

    def assembled(spectrum: Array, left: Array, right: Array) -> Array:
        return np.asarray((left[:, :size] * spectrum) @ right[:, :size].T)

    return st.builds(assembled, spectra, _orthogonal(rows), _orthogonal(cols))


def symmetric_matrices(
    size: int,
    *,
    rank: int | None = None,
    condition: float | None = None,
    eigenvalues: Sequence[float] | None = None,
) -> st.SearchStrategy[Array]:
    """Exactly symmetric, with eigenvalues of either sign."""
    check_count("size", size)
    if eigenvalues is not None:
        return _symmetric(size, st.just(_given("eigenvalues", eigenvalues, size, rank, condition)))
    signs = st.lists(st.sampled_from([1, -1]), min_size=size, max_size=size)
    return _symmetric(size, st.builds(np.multiply, _spectra(size, rank, condition), signs))


def positive_semidefinite_matrices(
    size: int, *, rank: int | None = None, condition: float | None = None
) -> st.SearchStrategy[Array]:
    check_count("size", size)
    return _symmetric(size, _spectra(size, rank, condition))


def positive_definite_matrices(
    size: int, *, condition: float | None = None, extremes: tuple[float, float] | None = None
) -> st.SearchStrategy[Array]:
    """`extremes` are the least and the greatest eigenvalue."""
    check_count("size", size)
    if extremes is None:
        return _symmetric(size, _spectra(size, size, condition))
    least, greatest = map(float, _given("extremes", extremes, 2, condition))
    require(0 < least <= greatest, f"extremes={extremes!r} must have 0 < least ≤ greatest")
    require(size > 1 or least == greatest, f"one eigenvalue cannot be both of {extremes!r}")
    too_far = f"extremes={extremes!r} may differ by a factor of {_WORST_CONDITION:g} at most"
    require(greatest <= _WORST_CONDITION * least, too_far)
    return _symmetric(size, _between(size, least, greatest))
