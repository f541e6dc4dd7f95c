"""Matrices of blocks with symbolic sizes. No term is one, so they are multiplied out on the way."""

from functools import reduce
from itertools import groupby
from typing import TYPE_CHECKING

from verify.language.algebra import frobenius_norm, plus, sqrt
from verify.language.logic import And, Eq
from verify.language.sorts import StatementError
from verify.language.terms import Term, number
from verify.reader.parsing.syntax import (
    Bracketed,
    Grid,
    Negated,
    Node,
    Sum,
    factors_of,
    is_mark,
    name_of,
    product_of,
    scripted,
    spelling,
)
from verify.reader.parsing.units import is_leibniz, operator_of
from verify.reader.resolving.scope import Blocks, Scope
from verify.reader.resolving.sizes import alike, is_open, times
from verify.reader.tokens import IllFormed, Unreadable

if TYPE_CHECKING:
    from verify.reader.resolving.expressions import Resolver

_ZERO = number(0)
_BEYOND = "blocks are read only in sums, products, transposes and norms, and if they line up"


def has_blocks(scope: Scope, node: Node) -> bool:
    return any(isinstance(part, Grid) or name_of(part) in scope.blocks for part in node.walk())


def blocks_in(resolver: "Resolver", node: Node) -> Blocks:
    """Blocks that do not line up may still fit as wholes, so that is never ill-formed."""
    try:
        return _blocks(resolver, node)
    except (StatementError, IllFormed, ValueError) as error:
        raise Unreadable(node.at, _BEYOND) from error


def equated(left: Blocks, right: Blocks, at: Node) -> Term:
    left, right = (_zeros(b) if a == ((_ZERO,),) else a for a, b in ((left, right), (right, left)))
    try:
        return And(*(Eq(*alike(a, b)) for row in _paired(left, right) for a, b in row))
    except (StatementError, ValueError) as error:
        raise Unreadable(at.at, _BEYOND) from error


def _zeros(like: Blocks) -> Blocks:
    return tuple(tuple(_ZERO for _ in row) for row in like)


def _paired(left: Blocks, right: Blocks) -> list[list[tuple[Term, Term]]]:
    return [list(zip(*rows, strict=True)) for rows in zip(left, right, strict=True)]


def _blocks(resolver: "Resolver", node: Node) -> Blocks:
    def is_partitioned(part: Node) -> bool:
        return has_blocks(resolver.scope, part)

    if not is_partitioned(node):
        return ((resolver.term(node),),)
    if isinstance(node, Sum):
        return reduce(_added, (_blocks(resolver, term) for term in node.terms))
    if isinstance(node, Negated):
        return tuple(
            tuple(b if b is _ZERO else -b for b in row) for row in _blocks(resolver, node.body)
        )
    factors = [factor for factor in factors_of(node) if not is_mark(factor, "·")]
    if any(operator_of(f) or is_leibniz(scripted(f)) for f in factors):
        raise Unreadable(node.at, _BEYOND)
    parts: list[Blocks] = []
    for has_them, run in groupby(factors, is_partitioned):
        if has_them:
            parts += [_factor(resolver, factor) for factor in run]
        else:
            parts.append(_blocks(resolver, product_of(node.at, list(run))))
    return reduce(_multiplied, parts)


def _factor(resolver: "Resolver", node: Node) -> Blocks:
    if (name := name_of(node)) in resolver.scope.blocks:
        return resolver.scope.blocks[name]
    whole = scripted(node)
    base, power = whole.base, spelling(whole.sup)
    inside = base.items[0] if isinstance(base, Bracketed) and len(base.items) == 1 else None
    brackets = base.brackets if isinstance(base, Bracketed) else None
    if inside and brackets == "‖‖" and (whole.sup is None or power == "2"):
        square = _squared_norm(_blocks(resolver, inside), whole.sub)
        return ((square if whole.sup else sqrt(square),),)
    if whole.sub or whole.primes or (whole.sup and power not in ("⊤", "T")):
        raise Unreadable(node.at, _BEYOND)
    if whole.sup:
        rows = zip(*_factor(resolver, base), strict=True)
        return tuple(tuple(b if b.sort.is_scalar else b.T for b in row) for row in rows)
    if isinstance(base, Grid):
        return _lined_up(tuple(tuple(map(resolver.term, row)) for row in base.rows))
    if inside is None or brackets not in ("()", "[]", "{}"):
        raise Unreadable(node.at, _BEYOND)
    return _blocks(resolver, inside)


def _sizes(blocks: tuple[Term, ...], axis: int) -> set[object]:
    return {b.shape[axis] for b in blocks if b is not _ZERO and not is_open(b.shape[axis])}


def _lined_up(blocks: Blocks) -> Blocks:
    columns = zip(*blocks, strict=True)
    sizes = [*(_sizes(row, 0) for row in blocks), *(_sizes(column, 1) for column in columns)]
    if any(len(found) > 1 for found in sizes):
        raise StatementError(_BEYOND)
    return blocks


def _total(terms: list[Term]) -> Term:
    others = [term for term in terms if term is not _ZERO]
    return reduce(lambda a, b: plus(*alike(a, b)), others) if others else _ZERO


def _added(left: Blocks, right: Blocks) -> Blocks:
    return tuple(tuple(_total(list(pair)) for pair in row) for row in _paired(left, right))


def _times(left: Term, right: Term) -> Term:
    return _ZERO if left is _ZERO or right is _ZERO else times(left, right)


def _multiplied(left: Blocks, right: Blocks) -> Blocks:
    for one, other in ((left, right), (right, left)):
        if len(one) == len(one[0]) == 1 and one[0][0].sort.is_scalar:
            return tuple(tuple(_times(one[0][0], block) for block in row) for row in other)
    for column, row in zip(zip(*left, strict=True), right, strict=True):
        if len(_sizes(column, 1) | _sizes(row, 0)) > 1:
            raise StatementError(_BEYOND)
    columns = list(zip(*right, strict=True))
    return tuple(tuple(_total(list(map(_times, row, col))) for col in columns) for row in left)


def _squared_norm(blocks: Blocks, kind: Node | None) -> Term:
    every = tuple(block for row in blocks for block in row)
    is_a_vector = len(blocks[0]) == 1 and _sizes(every, 1) == {1}
    if spelling(kind) != "F" and not (is_a_vector and (kind is None or spelling(kind) == "2")):
        raise StatementError(_BEYOND)
    return _total([frobenius_norm(block) ** 2 for block in every if block is not _ZERO])
