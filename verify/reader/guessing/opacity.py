"""Which factor to give up on, so that the step around it can still be checked."""

from collections.abc import Mapping

from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Name,
    Negated,
    Node,
    Opaque,
    Operator,
    Product,
    Sum,
    base_after,
    factors_of,
    product_of,
    scripted,
)
from verify.reader.parsing.units import is_leibniz, letters_bound_by, operator_of
from verify.reader.parsing.writing import written
from verify.reader.tokens import Token


def factor_at(node: Node, at: Token) -> Node | None:
    """The smallest factor that holds a token, with all that it reaches if it is an operator."""
    if isinstance(node, Opaque) or not _holds(node, at):
        return None
    if isinstance(node, Chain | Sum | Negated):
        return _within(node, at)
    factors = factors_of(node)
    place = next((n for n, factor in enumerate(factors) if _holds(factor, at)), None)
    if place is None or isinstance((whole := scripted(factors[place])).base, Opaque):
        return None
    is_open = is_leibniz(whole) and len(factors_of(whole.base.children[0])) == 1  # d/dx
    is_a_word = isinstance(whole.base, Name | Operator)
    if whole.at is not at and not is_a_word and (inner := _within(whole.base, at)):
        return inner
    following = base_after(factors, place)
    is_called = isinstance(following, Bracketed) and following.brackets in ("()", "[]")
    if is_a_word and is_called and not letters_bound_by(whole):
        return product_of(whole.at, factors[place : place + 2])
    return (
        product_of(whole.at, factors[place:]) if operator_of(whole) or is_open else factors[place]
    )


def _holds(node: Node, at: Token) -> bool:
    return any(part.at is at for part in node.walk())


def _within(node: Node, at: Token) -> Node | None:
    return next(filter(None, (factor_at(part, at) for part in node.children)), None)


def with_opaque(node: Node, causes: Mapping[str, str]) -> Node:
    """`causes` has the text of each factor, or run of factors, that is to be opaque."""
    if not causes or isinstance(node, Opaque):
        return node
    node = node.mapped(lambda part: with_opaque(part, causes))
    factors = factors_of(node)
    for start in range(len(factors)):
        for end in range(len(factors), start + isinstance(node, Product), -1):
            run = product_of(factors[start].at, factors[start:end])
            if (text := written(run)) in causes:
                opaque = Opaque(run.at, text, causes[text], (run,))
                rest = product_of(node.at, (*factors[:start], opaque, *factors[end:]))
                return with_opaque(rest, causes)
    return node
