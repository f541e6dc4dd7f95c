"""Which columns give a target with nonnegative weights, by the first phase of the simplex method.

Floats do here: the answer only chooses the facts for which exact multipliers are then sought.
"""

import numpy as np
from numpy.typing import NDArray

_TINY = 1e-9
MOST_PIVOTS = 400


def support(columns: NDArray[np.float64], target: NDArray[np.float64]) -> list[int] | None:
    height, width = columns.shape
    signs = np.where(target < 0, -1.0, 1.0)[:, None]
    table = np.hstack([columns, target[:, None]]) * signs
    table = np.vstack([table, table.sum(axis=0)])
    basis = [-1] * height
    for _ in range(MOST_PIVOTS):
        if table[-1, -1] < _TINY:
            return sorted(
                basis[row] for row in range(height) if basis[row] >= 0 and table[row, -1] > _TINY
            )
        improving = np.flatnonzero(table[-1, :width] > _TINY)
        if not improving.size:
            return None
        column = int(improving[0])
        rows = np.flatnonzero(table[:-1, column] > _TINY)
        if not rows.size:
            return None
        row = min(rows, key=lambda r: (round(table[r, -1] / table[r, column], 12), basis[r]))
        table[row] /= table[row, column]
        table -= np.outer(table[:, column] - (np.arange(height + 1) == row), table[row])
        basis[row] = column
    return None
