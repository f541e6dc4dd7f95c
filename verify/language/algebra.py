"""Operations on numbers and matrices.

Each has a value everywhere (a singular matrix has the inverse 0, a basis vector whose index is out
of range is 0), and `requires` says where a reader would call it defined.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from verify import language
from verify.language.binding import bind
from verify.language.operands import as_alike, as_term
from verify.language.sorts import (
    INTEGER,
    NATURAL,
    REAL,
    Size,
    Sort,
    StatementError,
    matrix_sort,
)
from verify.language.terms import Operand, Operation, Term, as_size, node, number


def demand(holds: bool, action: str, *terms: Term) -> None:
    if not holds:
        sorts = ", and ".join(f"{term} is {term.sort}" for term in terms)
        raise StatementError(f"cannot {action}: {sorts}")


def counted(count: int, action: str, terms: Sequence[Term]) -> None:
    if len(terms) != count:
        due = "one argument is" if count == 1 else f"{count} arguments are"
        raise StatementError(f"cannot {action}: {due} due, but there are {len(terms)}")


def _combined(rows: Size, cols: Size, *terms: Term) -> Sort:
    """The sort of a sum or product: naturals and integers are closed under both."""
    if all(term.sort.is_integer for term in terms):
        return NATURAL if all(term.sort.is_natural for term in terms) else INTEGER
    return matrix_sort(rows, cols)


def same_shape(action: str, first: Term, *others: Term) -> None:
    demand(first.sort.is_value, action, first)
    for other in others:
        demand(other.sort.is_value and other.shape == first.shape, action, first, other)


def square(action: str, matrix: Term) -> Sort:
    demand(matrix.sort.is_value and matrix.sort.rows == matrix.sort.cols, action, matrix)
    return matrix_sort(*matrix.shape)


def _add_sort(*terms: Term) -> Sort:
    same_shape("add", *terms)
    return _combined(*terms[0].shape, *terms)


def _neg_sort(term: Term) -> Sort:
    same_shape("negate", term)
    return INTEGER if term.sort.is_integer else term.sort


def _mul_sort(left: Term, right: Term) -> Sort:
    demand(left.sort.is_value and right.sort.is_value, "multiply", left, right)
    if left.sort.is_scalar or right.sort.is_scalar:
        return _combined(*(right if left.sort.is_scalar else left).shape, left, right)
    demand(left.sort.cols == right.sort.rows, "multiply", left, right)
    return matrix_sort(left.sort.rows, right.sort.cols)


def _quotient_sort(top: Term, bottom: Term) -> Sort:
    demand(top.sort.is_value and bottom.sort.is_scalar, "divide", top, bottom)
    return matrix_sort(*top.shape)


def _power_sort(base: Term, exponent: Term) -> Sort:
    demand(exponent.sort.is_integer, "take this power", base, exponent)
    sort = square("take a power", base)
    return _combined(1, 1, base) if base.sort.is_integer and exponent.sort.is_natural else sort


def _transpose_sort(matrix: Term) -> Sort:
    same_shape("transpose", matrix)
    return matrix_sort(matrix.sort.cols, matrix.sort.rows)


def _basis_sort(size: Term, index: Term) -> Sort:
    demand(index.sort.is_integer, "use this as an index", index)
    return matrix_sort(as_size(size))


def _sum_sort(low: Term, high: Term, summand: Term) -> Sort:
    demand(low.sort.is_integer and high.sort.is_integer, "sum between these", low, high)
    over_integers = summand.sort.is_function and summand.sort.argument == INTEGER
    demand(over_integers and summand.sort.result.is_value, "sum", summand)
    return matrix_sort(summand.sort.result.rows, summand.sort.result.cols)


def _fold_sort(low: Term, high: Term, term: Term) -> Sort:
    demand(_sum_sort(low, high, term).is_scalar, "take this of anything but numbers", term)
    return REAL


def of_scalars(action: str, count: int = 1) -> Callable[..., Sort]:
    def sort(*terms: Term) -> Sort:
        counted(count, action, terms)
        demand(all(term.sort.is_scalar for term in terms), action, *terms)
        return REAL

    return sort


def _of_square(action: str) -> Callable[[Term], Sort]:
    def sort(matrix: Term) -> Sort:
        square(action, matrix)
        return REAL

    return sort


def of_one_shape(action: str, count: int = 1) -> Callable[..., Sort]:
    def sort(*terms: Term) -> Sort:
        counted(count, action, terms)
        same_shape(action, *terms)
        return REAL

    return sort


def _diag_sort(entries: Term) -> Sort:
    demand(entries.sort.is_value and entries.sort.cols == 1, "make a diagonal matrix", entries)
    return matrix_sort(entries.sort.rows, entries.sort.rows)


def _entry_sort(matrix: Term, row: Term, col: Term | None = None) -> Sort:
    indices = [row] if col is None else [row, col]
    fits = matrix.sort.is_value and (col is not None or matrix.sort.cols == 1)
    demand(fits and all(i.sort.is_integer for i in indices), "take this entry", matrix, *indices)
    return REAL


def _entry(matrix: Term, row: Term, col: Term | None = None) -> Term:
    picked = basis(matrix.sort.rows, row).T * matrix
    return picked if col is None else picked * basis(matrix.sort.cols, col)


def _power_requires(base: Term, exponent: Term) -> list[Term]:
    if exponent.sort.is_natural:
        return []
    return [language.Implies(exponent < 0, language.nonsingular(base))]


def _requires_symmetry(matrix: Term) -> list[Term]:
    return [language.symmetric(matrix)]


add = Operation("add", _add_sort, level="sum")
neg = Operation("neg", _neg_sort, "−{0:product}", "-{0:product}", "sum")
mul = Operation("mul", _mul_sort, level="product")
power = Operation("power", _power_sort, level="power", requires=_power_requires)
transpose = Operation("transpose", _transpose_sort, level="power")
inverse = Operation(
    "inverse",
    lambda matrix: square("invert", matrix),
    level="power",
    requires=lambda matrix: [language.nonsingular(matrix)],
)
identity = Operation("identity", lambda size: matrix_sort(as_size(size), as_size(size)), "I", "I")
zero = Operation("zero", lambda rows, cols: matrix_sort(as_size(rows), as_size(cols)), "0", "0")
basis = Operation(
    "basis",
    _basis_sort,
    "e{1:sub}",
    "e{1:sub}",
    requires=lambda size, index: [language.between(1, index, size)],
)
range_sum = Operation("sum", _sum_sort, level="operator")
range_product = Operation("product", _fold_sort, level="operator")
range_max = Operation("range_max", _fold_sort, level="operator")
pi = node(Operation("pi", lambda: REAL, "π", r"\pi").name, ())
trace = Operation("trace", _of_square("take the trace"), "tr({0})", r"\operatorname{{tr}}({0})")
det = Operation("det", _of_square("take the determinant"), "det({0})", r"\det({0})")
op_norm = Operation(
    "op_norm", of_one_shape("take the norm"), "‖{0}‖ₒₚ", r"\lVert {0} \rVert_{{\mathrm{{op}}}}"
)
lambda_min = Operation(
    "lambda_min",
    _of_square("take an eigenvalue"),
    "λmin({0})",
    r"\lambda_{{\min}}({0})",
    requires=_requires_symmetry,
)
lambda_max = Operation(
    "lambda_max",
    _of_square("take an eigenvalue"),
    "λmax({0})",
    r"\lambda_{{\max}}({0})",
    requires=_requires_symmetry,
)
maximum = Operation("max", of_scalars("take a maximum", 2), "max({0}, {1})", r"\max({0}, {1})")


@dataclass(frozen=True)
class Elementary:
    """A primitive function of one number. NumPy, Arb and SymPy know it by the same name."""

    operation: Operation
    smooth_where: Callable[[Term], list[Term]]
    """Strict inequalities, so that they hold nearby if they hold at the point."""
    derivative: Callable[[Term], Term]
    """For the kernel."""
    slope: Callable[[Any, Any], Any]
    """For the numeric side, from `(call, x)`, where `call(name, x)` evaluates a primitive. It is
    written apart from `derivative` so that each checks the other."""


exp = Operation("exp", of_scalars("take exp"), "exp({0})", r"\exp({0})")
log = Operation("log", of_scalars("take log"), "log({0})", r"\log({0})", requires=lambda x: [x > 0])
sqrt = Operation(
    "sqrt",
    of_scalars("take a root"),
    "√{0:atom}",
    r"\sqrt{{{0}}}",
    "power",
    requires=lambda x: [x >= 0],
)
ELEMENTARY = {
    "exp": Elementary(exp, lambda x: [], exp, lambda call, x: call("exp", x)),
    "log": Elementary(log, lambda x: [x > 0], inverse, lambda call, x: call("inverse", x)),
    "sqrt": Elementary(
        sqrt,
        lambda x: [x > 0],
        lambda x: inverse(sqrt(x) * 2),
        lambda call, x: call("inverse", call("sqrt", x) + call("sqrt", x)),
    ),
}

# Definitions

quotient = Operation(
    "quotient",
    _quotient_sort,
    "{0:product}/{1:power}",
    r"\frac{{{0}}}{{{1}}}",
    "fraction",
    meaning=lambda top, bottom: inverse(bottom) * top,
)
real_power = Operation(
    "real_power",
    of_scalars("take a real power", 2),
    level="power",
    meaning=lambda base, exponent: exp(exponent * log(base)),
)
minimum = Operation(
    "min",
    of_scalars("take a minimum", 2),
    "min({0}, {1})",
    r"\min({0}, {1})",
    meaning=lambda a, b: -maximum(-a, -b),
)
Abs = Operation(
    "abs",
    of_scalars("take the absolute value"),
    "|{0}|",
    r"\lvert {0} \rvert",
    meaning=lambda x: maximum(x, -x),
)
inner = Operation(
    "inner",
    of_one_shape("take an inner product", 2),
    "⟨{0}, {1}⟩",
    r"\langle {0}, {1} \rangle",
    meaning=lambda u, v: trace(u.T * v),
)
frobenius_norm = Operation(
    "norm",
    of_one_shape("take the norm"),
    meaning=lambda v: sqrt(inner(v, v)),
    requires=lambda v: [],
)
entry = Operation("entry", _entry_sort, meaning=_entry)
diag = Operation(
    "diag",
    _diag_sort,
    "diag({0})",
    r"\operatorname{{diag}}({0})",
    meaning=lambda x: over_basis(x.sort.rows, lambda e: (e.T * x) * e * e.T),
)
ones = Operation(
    "ones",
    lambda size: matrix_sort(as_size(size)),
    "𝟏",
    r"\mathbf{{1}}",
    meaning=lambda size: over_basis(size, lambda e: e),
)


def over_basis(
    size: Size, summand: Callable[[Term], Term], fold: Operation = range_sum, hint: str = "i"
) -> Term:
    """The sum, or another fold, of `summand` over the basis vectors of a size."""
    if size == 1:
        return summand(number(1))
    return fold(1, size, bind(hint, INTEGER, lambda i: summand(basis(size, i))))


def plus(left: Operand, right: Operand) -> Term:
    first, second = as_alike(left, right)
    return add(*(first.args if first.op == "add" else [first]), second)


def raised(base: Operand, exponent: Operand) -> Term:
    exponent = as_term(exponent)
    if exponent is number(-1):
        return inverse(base)
    if exponent.op == "number" and 2 * exponent.label == 1:
        return sqrt(base)
    return power(base, exponent) if exponent.sort.is_integer else real_power(base, exponent)


def norm(vector: Operand) -> Term:
    """The Euclidean norm of a vector."""
    term = as_term(vector)
    if 1 not in term.shape:
        raise StatementError(f"{term} is {term.sort}: say op_norm or frobenius_norm")
    return frobenius_norm(term)


def Max(first: Operand, *others: Operand) -> Term:
    return reduce(maximum, others, as_term(first))


def Min(first: Operand, *others: Operand) -> Term:
    return reduce(minimum, others, as_term(first))


def over_ranges(fold: Operation, body: Operand, *ranges: tuple[Operand, Operand, Operand]) -> Term:
    term = as_term(body)
    for index, low, high in ranges:
        term = fold(low, high, language.over_index(index, term))
    return term


def Sum(summand: Operand, *ranges: tuple[Operand, Operand, Operand]) -> Term:
    """`Sum(x[i], (i, 1, n))`, both ends included. An empty sum is 0."""
    return over_ranges(range_sum, summand, *ranges)
