"""Sets that a name may be declared in: ℝⁿ, ℕ, an interval, a few numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from verify.language.binding import substitute
from verify.language.logic import (
    Eq,
    Ne,
    Or,
    between,
    for_all,
    positive_definite,
    positive_semidefinite,
    symmetric,
)
from verify.language.sorts import DIMENSION, INTEGER, NATURAL, REAL, Sort, matrix_sort
from verify.language.terms import Term, as_size, number, variable
from verify.reader.limits import LARGEST_SIZE
from verify.reader.parsing.keys import shown
from verify.reader.parsing.syntax import (
    Bracketed,
    Mark,
    Negated,
    Node,
    Number,
    factors_of,
    is_mark,
    name_of,
    scripted,
    spelling,
)
from verify.reader.resolving.expressions import Resolver
from verify.reader.resolving.ranges import set_range
from verify.reader.resolving.scope import Scope, Symbol
from verify.reader.resolving.sizes import local
from verify.reader.tokens import PastLimit, Unreadable

_SIGNS = {"+": "≥", "≥0": "≥", "++": ">", ">0": ">"}
_CONES = {None: symmetric, "+": positive_semidefinite, "++": positive_definite}


@dataclass(frozen=True)
class Space:
    sort: Sort
    conditions: Callable[[Term], list[Term]] = lambda _: []


def size_of(scope: Scope, node: Node) -> Term:
    """A letter in a shape ranges over the positive integers, whatever number it was before."""
    if isinstance(node, Number) and node.value.denominator == 1 and node.value >= 1:
        if node.value > LARGEST_SIZE:
            raise PastLimit(node.at, f"a size may be {LARGEST_SIZE:,} at most: use a letter")
        return number(node.value)
    name = name_of(node)
    if name is None or scripted(node).sup is not None:
        raise Unreadable(node.at, "a size must be one letter or a positive integer")
    size = variable(scope.label(name), DIMENSION)
    old = scope.symbols[name].term if scope.is_declared(name) else None
    if old is None:
        scope.declare(name, Symbol(size), node.at)
    elif old.op == "named" and old.sort == DIMENSION and old.args[0].op == "number":
        return size_of(scope, Number(node.at, Fraction(old.args[0].label)))
    elif old.op == "variable" and old.sort.is_scalar:
        scope.rewrite(lambda term: substitute(term, {old: size}))
    else:
        raise Unreadable(node.at, f"{shown(name)} cannot be a size: it has another meaning")
    return size


def shape_of(scope: Scope, node: Node) -> Sort:
    """`d` or `n × d`"""
    factors = factors_of(node)
    if len(factors) == 3 and isinstance(factors[1], Mark) and factors[1].text in "×*":
        return matrix_sort(*(as_size(size_of(scope, size)) for size in factors[::2]))
    return matrix_sort(as_size(size_of(scope, node)))


def space_of(resolver: Resolver, node: Node) -> Space:
    if isinstance(node, Bracketed):
        return _written_out(resolver, node)
    whole = scripted(node)
    is_an_orthant = name_of(whole.base) == r"\mathbb{R}" and spelling(whole.sub) in _SIGNS
    if (
        whole.sup
        and not isinstance(whole.sup, Mark)
        and (is_an_orthant or isinstance(whole.base, Bracketed))
    ):
        entries = space_of(resolver, replace(whole, sup=None) if is_an_orthant else whole.base)
        return _vectors_of(entries, size_of(resolver.scope, whole.sup), node)
    letter = re.fullmatch(r"\\math(?:bb|bf)\{([RNZS])\}|(R)", name_of(whole.base) or "")
    sub, sup = spelling(whole.sub), spelling(whole.sup)
    kind = letter and (letter[1] or letter[2])
    if kind == "S" and whole.sup is not None and sub in _CONES:
        size = as_size(size_of(resolver.scope, whole.sup))
        return Space(matrix_sort(size, size), lambda A: [_CONES[sub](A)])
    if kind == "R" and whole.sub is None and sup != "+":
        return Space(REAL if whole.sup is None else shape_of(resolver.scope, whole.sup))
    if kind == "R" and (sign := _SIGNS.get(sub or "++")) and (whole.sup is None or sub is None):
        return Space(REAL, lambda x: [x >= 0 if sign == "≥" else x > 0])
    if kind == "Z" and whole.sub is None and whole.sup is None:
        return Space(INTEGER)
    if kind == "Z" and sup == "*":
        return Space(INTEGER, lambda k: [Ne(k, 0)])
    if kind in ("N", "Z") and (mark := sub or sup) in (None, "0", "≥0", "+", ">0", "++", "*"):
        return Space(NATURAL, lambda n: [] if mark in (None, "0", "≥0") else [n >= 1])
    raise Unreadable(node.at, "this set is not read: use ℝ, ℝ^d, ℝ^{n×d}, ℕ, ℤ or an interval")


def _vectors_of(entries: Space, size: Term, node: Node) -> Space:
    """[0, 1]ⁿ"""
    if entries.sort != REAL:
        raise Unreadable(node.at, "a vector of integers is not read")
    index = local("i", INTEGER)

    def conditions(x: Term) -> list[Term]:
        if x.sort.is_scalar:
            return entries.conditions(x)
        return [for_all((index, 1, size), fact) for fact in entries.conditions(x[index])]

    return Space(matrix_sort(as_size(size)), conditions)


def _written_out(resolver: Resolver, node: Bracketed) -> Space:
    if ends := set_range(node):
        if ends[1] is None:
            low = resolver.index(ends[0])
            return Space(NATURAL if low.sort.is_natural else INTEGER, lambda i: [i >= low])
        if name_of(ends[1]) and name_of(ends[1]) not in resolver.scope.symbols:
            size_of(resolver.scope, ends[1])
        low, high = resolver.index(ends[0]), resolver.index(ends[1])
        return Space(INTEGER, lambda i: [between(low, i, high)])
    if node.brackets == "{}":
        members = [resolver.number(item, "a set") for item in node.items]
        return Space(REAL, lambda x: [Or(*(Eq(x, member) for member in members))])
    if len(node.items) != 2 or node.brackets[0] not in "([":
        raise Unreadable(node.at, "an interval needs two ends")
    lower, upper = (
        None
        if is_mark(end.body if isinstance(end, Negated) else end, "∞")
        else resolver.number(end, "an interval")
        for end in node.items
    )

    def conditions(x: Term) -> list[Term]:
        found = [] if lower is None else [x >= lower if node.brackets[0] == "[" else x > lower]
        return found + (
            [] if upper is None else [x <= upper if node.brackets[1] == "]" else x < upper]
        )

    return Space(REAL, conditions)
