"""Matrices with a structure or a spectrum. Reflections keep the entries rational."""

from enum import Enum, auto

import numpy as np

from verify.language.terms import Term
from verify.numeric.sampling.sources import Form, Shape, Source
from verify.numeric.trusted.arithmetic import Arithmetic, Array, transposed


class Structure(Enum):
    """If several apply, the last wins."""

    ANY = auto()
    SYMMETRIC = auto()
    POSITIVE = auto()
    ORTHONORMAL = auto()


def drawn_matrices(
    name: Term,
    shape: Shape,
    structure: Structure,
    full_rank: bool,
    source: Source,
    arithmetic: Arithmetic,
) -> Array:
    """Values for a table of this shape, whose last two axes are rows and columns."""
    *indices, rows, cols = shape
    form, rank = source.layout.form, min(rows, cols)

    def numbers(role: str, *sizes: int) -> Array:
        return source.numbers((name, role), (*indices, *sizes))

    def mirror(role: str, size: int) -> Array:
        return arithmetic.numbers(numbers(role, size, 1))

    def reflected(matrices: Array, normal: Array) -> Array:
        across = transposed(normal)
        doubled = normal * (arithmetic.inverse(arithmetic.matmul(across, normal)) * 2)
        return np.asarray(matrices - doubled * arithmetic.matmul(across, matrices))

    by_entries = form is Form.ENTRIES or (rank == 1 and structure is Structure.ANY)
    if by_entries and structure in (Structure.ANY, Structure.SYMMETRIC):
        entries = numbers("entries", rows, cols)
        if structure is Structure.SYMMETRIC:
            entries = np.where(np.tri(rows, dtype=bool)[..., None], entries, transposed(entries))
        return arithmetic.numbers(entries)
    diagonal = np.ones((rank, 1, 1))
    if structure is not Structure.ORTHONORMAL:
        squared = structure is Structure.ANY
        diagonal = source.spectrum((name, "spectrum"), (*indices, rank, 1), squared, full_rank)
    if structure is not Structure.POSITIVE:
        diagonal = np.where(numbers("signs", rank, 1) < -0.5, -diagonal, diagonal)
    padding = np.eye(rows, rank)[..., None]
    matrices = arithmetic.numbers(
        np.einsum("ikb,...kb,jk->...ijb", padding, diagonal[..., 0, :], np.eye(cols, rank))
    )
    if form is Form.DIAGONAL:
        return matrices
    left = mirror("left", rows)
    right = (
        left if structure in (Structure.SYMMETRIC, Structure.POSITIVE) else mirror("right", cols)
    )
    return transposed(reflected(transposed(reflected(matrices, left)), right))
