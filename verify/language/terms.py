"""The one class of terms: an interned SymPy expression that checks shapes and evaluates nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, Union
from weakref import WeakValueDictionary
from zlib import crc32

import sympy

from verify import language
from verify.language.sorts import (
    DIMENSION,
    INTEGER,
    NATURAL,
    REAL,
    Size,
    Sort,
    StatementError,
    function_sort,
)
from verify.typeset.latex import latex

Operand: TypeAlias = Union["Term", int, float, Fraction, sympy.Basic]
"""What may be written where a term is due."""


@dataclass(frozen=True)
class Operation:
    """All that the language knows of one kind of node."""

    name: str
    sort: Callable[..., Sort]
    """The result's sort, from the arguments. Raises `StatementError` if they do not fit."""
    text: str = ""
    tex: str = ""
    """Templates: `{0:atom}` is the first argument, bracketed if it binds less than an atom."""
    level: str = "atom"
    meaning: Callable[..., Term] | None = None
    """For a definition, what it stands for. This must commute with substitution."""
    requires: Callable[..., Sequence[Term]] | None = None
    """When it is defined, given that its arguments are. A definition defaults to its meaning's."""

    def __post_init__(self) -> None:
        if OPERATIONS.setdefault(self.name, self) is not self:
            raise ValueError(f"the operation {self.name} exists already")

    def __call__(self, *operands: Operand) -> Term:
        return node(self.name, tuple(map(language.as_term, operands)))


OPERATIONS: dict[str, Operation] = {}
_INTERNED: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


# To a type checker SymPy is untyped, and a subclass of it would pass for anything.
if TYPE_CHECKING:
    _Expr = object
else:
    _Expr = sympy.Expr


class Term(_Expr):
    """A value, function or formula. Equal terms are the same object.

    A bound variable is a de Bruijn index, and code opens a binder before it looks inside.
    """

    __slots__ = ("__weakref__", "args", "digest", "free", "label", "loose", "op", "sort")

    op: str
    args: tuple[Term, ...]
    label: Any
    """A number's value, a name, a bound variable's index, or a binder's hint for printing."""
    sort: Sort
    free: frozenset[Term]
    """The free variables, with the dimensions in their shapes."""
    loose: int
    """How many enclosing binders this term refers to."""
    digest: int
    """A hash that is the same in every process, to sort by."""

    _op_priority = 1000.0
    _iterable = False
    __array_ufunc__ = None
    __hash__ = object.__hash__
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return _intern, (self.op, self.args, self.label, self.sort)

    @property
    def shape(self) -> tuple[Size, Size]:
        return self.sort.rows, self.sort.cols

    def with_args(self, *args: Term) -> Term:
        if args == self.args:
            return self
        if self.op == "lambda":
            return binder(self.label, self.sort.argument, args[0])
        return node(self.op, args, self.label)

    def subterms(self) -> Iterator[Term]:
        """Each distinct subterm once, outermost first. Those under a binder may be loose."""
        seen, pending = {self}, [self]
        for term in pending:
            yield term
            for arg in term.args:
                if arg not in seen:
                    seen.add(arg)
                    pending.append(arg)

    # SymPy's protocol

    @property
    def func(self) -> Callable[..., Term]:
        return self.with_args

    @property
    def free_symbols(self) -> set[Term]:
        return set(self.free)

    def _hashable_content(self) -> tuple[int]:
        return (self.digest,)

    def subs(self, *change: Any) -> Term:
        """Replace variables, all at once: `subs(old, new)`, or a dictionary or list of pairs."""
        pairs = dict([change]) if len(change) == 2 else dict(*change)
        values = {language.as_variable(old): language.as_term(new) for old, new in pairs.items()}
        return language.substitute(self, values)

    def xreplace(self, rule: Mapping[Any, Any]) -> Term:
        pairs = {language.as_term(old): language.as_term(new) for old, new in rule.items()}
        return language.replace(self, pairs)

    def diff(self, variable: Operand) -> Term:
        """The gradient with respect to a variable, unevaluated."""
        point = language.as_variable(variable)
        return language.grad(language.abstract(point, self))(variable)

    def __str__(self) -> str:
        return language.text(self)

    __repr__ = __str__

    def _sympystr(self, printer: object) -> str:
        return str(self)

    def _latex(self, printer: object) -> str:
        return language.tex(self)

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {latex(language.typeset(self))}$"

    def _pretty(self, printer: Any) -> Any:
        return printer.emptyPrinter(str(self))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    # Python's operators

    def __add__(self, other: Operand) -> Term:
        return language.plus(self, other)

    def __radd__(self, other: Operand) -> Term:
        return language.plus(other, self)

    def __sub__(self, other: Operand) -> Term:
        return language.plus(self, -language.as_term(other))

    def __rsub__(self, other: Operand) -> Term:
        return language.plus(other, -self)

    def __neg__(self) -> Term:
        return node("neg", (self,))

    def __pos__(self) -> Term:
        return self

    def __mul__(self, other: Operand) -> Term:
        return node("mul", (self, language.as_term(other)))

    def __rmul__(self, other: Operand) -> Term:
        return node("mul", (language.as_term(other), self))

    __matmul__ = __mul__
    __rmatmul__ = __rmul__

    def __truediv__(self, other: Operand) -> Term:
        return node("quotient", (self, language.as_term(other)))

    def __rtruediv__(self, other: Operand) -> Term:
        return node("quotient", (language.as_term(other), self))

    def __pow__(self, other: Operand) -> Term:
        return language.raised(self, other)

    def __rpow__(self, other: Operand) -> Term:
        return language.raised(other, self)

    def __abs__(self) -> Term:
        return node("abs", (self,))

    @property
    def T(self) -> Term:
        return node("transpose", (self,))

    def inv(self) -> Term:
        return node("inverse", (self,))

    def __le__(self, other: Operand) -> Term:
        return node("le", (self, language.as_term(other)))

    def __lt__(self, other: Operand) -> Term:
        return node("lt", (self, language.as_term(other)))

    def __ge__(self, other: Operand) -> Term:
        return node("ge", (self, language.as_term(other)))

    def __gt__(self, other: Operand) -> Term:
        return node("gt", (self, language.as_term(other)))

    def __and__(self, other: Operand) -> Term:
        return language.And(*(self.args if self.op == "and" else [self]), other)

    def __or__(self, other: Operand) -> Term:
        return node("or", (self, language.as_term(other)))

    def __invert__(self) -> Term:
        return node("not", (self,))

    def __rshift__(self, other: Operand) -> Term:
        return node("implies", (self, language.as_term(other)))

    def __call__(self, *points: Operand) -> Term:
        result = self
        for point in points:
            result = node("apply", (result, language.as_like(point, _argument_of(result))))
        return result

    def __getitem__(self, index: Operand | tuple[Operand, Operand]) -> Term:
        return language.indexed(self, index)

    def contains(self, point: Operand) -> Term:
        """The formula that a point lies in this set."""
        return node("member", (language.as_like(point, _argument_of(self)), self))

    def __iter__(self) -> NoReturn:
        raise StatementError(f"{self} is one term, not a list")

    def __bool__(self) -> NoReturn:
        raise StatementError(
            f"{self} has no truth value in Python. Write a < b < c as (a < b) & (b < c), and use "
            "&, |, ~, Max, Min and W.contains(w) for and, or, not, max, min and in"
        )


def _argument_of(function: Term) -> Sort:
    if not function.sort.is_function:
        raise StatementError(f"{function} is {function.sort}, not a function or a set")
    return function.sort.argument


def _intern(op: str, args: tuple[Term, ...], label: Any, sort: Sort) -> Term:
    key = (op, args, label) if op in OPERATIONS else (op, args, label, sort)
    term = _INTERNED.get(key)
    if term is not None:
        return term
    new: Term = sympy.Basic.__new__(Term, *args)
    new.op, new.args, new.label, new.sort = op, args, label, sort
    parts = args
    if op in ("variable", "bound", "lambda"):
        parts += tuple(size for size in sort.sizes() if isinstance(size, Term))
    free: frozenset[Term] = frozenset()
    loose = 0
    for part in parts:
        free = part.free if free <= part.free else free | part.free
        loose = max(loose, part.loose)
    new.free = free | {new} if op == "variable" else free
    new.loose = label + 1 if op == "bound" else max(loose - (op == "lambda"), 0)
    own = op if label is None else f"{op} {label} {sort.kind}"
    new.digest = hash((crc32(own.encode()), *[part.digest for part in parts]))
    _INTERNED[key] = new
    return new


def node(op: str, args: tuple[Term, ...], label: Any = None) -> Term:
    known = _INTERNED.get((op, args, label))  # its shapes were checked when it was made
    return _intern(op, args, label, OPERATIONS[op].sort(*args)) if known is None else known


def number(value: int | Fraction) -> Term:
    if value.denominator != 1:
        return _intern("number", (), value, REAL)
    whole = value.numerator
    return _intern("number", (), whole, DIMENSION if whole > 0 else INTEGER if whole else NATURAL)


def variable(name: str, sort: Sort) -> Term:
    return _intern("variable", (), name, sort)


def bound(index: int, sort: Sort) -> Term:
    return _intern("bound", (), index, sort)


def binder(hint: str, argument: Sort, body: Term) -> Term:
    return _intern("lambda", (body,), hint, function_sort(argument, body.sort))


def as_size(term: Term) -> Size:
    if term.sort != DIMENSION or term.op not in ("number", "variable"):
        raise StatementError(f"a size must be a dimension or a positive integer, but is {term}")
    size: Size = term.label if term.op == "number" else term
    return size


def in_order(terms: frozenset[Term] | set[Term]) -> list[Term]:
    """A set of terms in an order that is the same in every process."""
    return sorted(terms, key=lambda term: (str(term.label), term.digest))
