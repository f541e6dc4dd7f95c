"""Further notation of lecture notes, each defined by the operations of `algebra`."""

from collections.abc import Callable, Sequence

from verify.language.algebra import (
    add,
    basis,
    demand,
    exp,
    of_one_shape,
    of_scalars,
    over_basis,
    over_ranges,
    range_max,
    range_product,
    same_shape,
    square,
)
from verify.language.logic import infix, positive_definite, positive_semidefinite
from verify.language.operands import as_alike, as_term
from verify.language.sorts import FORMULA, REAL, Sort, function_sort, matrix_sort
from verify.language.terms import Operand, Operation, Term, as_size


def _hadamard_sort(left: Term, right: Term) -> Sort:
    same_shape("multiply entry by entry", left, right)
    return matrix_sort(*left.shape)


def _mapped_sort(function: Term, matrix: Term) -> Sort:
    fits = function.sort == function_sort(REAL, REAL) and matrix.sort.is_value
    demand(fits, "apply this to each entry", function, matrix)
    return matrix_sort(*matrix.shape)


def _loewner_sort(left: Term, right: Term) -> Sort:
    same_shape("order these", left, right)
    square("order matrices that are not square", left)
    return FORMULA


def _literal_sort(rows: Term, cols: Term, *entries: Term) -> Sort:
    demand(all(entry.sort.is_scalar for entry in entries), "take these as entries", *entries)
    demand(rows.op == cols.op == "number" and len(entries) == rows.label * cols.label, "fill", rows)
    return matrix_sort(as_size(rows), as_size(cols))


def _column_norm(A: Term) -> Term:
    def column_sum(f: Term) -> Term:
        return over_basis(A.sort.rows, lambda e: abs(e.T * A * f))

    return over_basis(A.sort.cols, column_sum, range_max, "j")


def entrywise(function: Callable[..., Term], *matrices: Term) -> Term:
    """A function of numbers, applied to each entry of some matrices of one shape."""
    same_shape("combine entry by entry", *matrices)

    def at(e: Term, f: Term) -> Term:
        return function(*(e.T * A * f for A in matrices)) * (e * f.T)

    rows, cols = matrices[0].shape
    return over_basis(rows, lambda e: over_basis(cols, lambda f: at(e, f)))


def _literal(rows: Term, cols: Term, *entries: Term) -> Term:
    places = [(i + 1, j + 1) for i in range(rows.label) for j in range(cols.label)]
    pairs = zip(entries, places, strict=True)
    return add(*(entry * (basis(rows, i) * basis(cols, j).T) for entry, (i, j) in pairs))


tanh = Operation(
    "tanh",
    of_scalars("take tanh"),
    "tanh({0})",
    r"\tanh({0})",
    meaning=lambda x: (exp(x) - exp(-x)) / (exp(x) + exp(-x)),
    requires=lambda x: [],
)
norm_1 = Operation(
    "norm_1", of_one_shape("take the norm"), "‖{0}‖₁", r"\lVert {0} \rVert_1", meaning=_column_norm
)
norm_inf = Operation(
    "norm_inf",
    of_one_shape("take the norm"),
    "‖{0}‖∞",
    r"\lVert {0} \rVert_\infty",
    meaning=lambda A: _column_norm(A.T),
)
hadamard = Operation(
    "hadamard",
    _hadamard_sort,
    "{0:product} ⊙ {1:product}",
    r"{0:product} \odot {1:product}",
    "fraction",
    meaning=lambda A, B: entrywise(lambda a, b: a * b, A, B),
)
mapped = Operation("mapped", _mapped_sort, meaning=entrywise)
diagonal_of = Operation(
    "diagonal_of",
    lambda A: matrix_sort(square("take the diagonal", A).rows),
    "diag({0})",
    r"\operatorname{{diag}}({0})",
    meaning=lambda A: over_basis(A.sort.rows, lambda e: (e.T * A * e) * e),
)
literal = Operation("literal", _literal_sort, meaning=_literal)
_precedes = {
    "⪯": infix("preceq", _loewner_sort, "⪯", r"\preceq", lambda A, B: positive_semidefinite(B - A)),
    "≺": infix("prec", _loewner_sort, "≺", r"\prec", lambda A, B: positive_definite(B - A)),
    "⪰": infix("succeq", _loewner_sort, "⪰", r"\succeq", lambda A, B: positive_semidefinite(A - B)),
    "≻": infix("succ", _loewner_sort, "≻", r"\succ", lambda A, B: positive_definite(A - B)),
}


def loewner(left: Operand, sign: str, right: Operand) -> Term:
    """`loewner(A, "⪰", B)` says that A − B is positive semidefinite. Also ≻, ⪯ and ≺."""
    first, second = as_alike(left, right)
    demand(sign in _precedes, f"order by {sign!r}, which is none of ⪯ ≺ ⪰ ≻", second)
    return _precedes[sign](first, second)


def Matrix(rows: Sequence[Sequence[Operand]]) -> Term:
    """A matrix from its rows of numbers."""
    entries = [as_term(entry) for row in rows for entry in row]
    demand(
        len({len(row) for row in rows}) == 1, "make a matrix of rows of unequal length", *entries
    )
    return literal(len(rows), len(rows[0]), *entries)


def Product(factor: Operand, *ranges: tuple[Operand, Operand, Operand]) -> Term:
    """`Product(x[i], (i, 1, n))`, of numbers. An empty product is 1."""
    return over_ranges(range_product, factor, *ranges)


def Maximum(term: Operand, *ranges: tuple[Operand, Operand, Operand]) -> Term:
    """`Maximum(x[i], (i, 1, n))`. The range must not be empty."""
    return over_ranges(range_max, term, *ranges)
