"""A sum whose index appears past a plus sign."""

from collections.abc import Collection

from verify.reader.parsing.syntax import (
    Negated,
    Node,
    Product,
    Sum,
    factors_of,
    in_brackets,
    product_of,
)
from verify.reader.parsing.units import (
    bound_letters,
    free_letters,
    letters_bound_by,
    summed_letters,
)


def with_long_sums(node: Node, declared: Collection[str]) -> Node:
    """A sum takes in the later terms that have its index, unless that letter means more."""
    if not bound_letters(node):
        return node
    return _extended(node, free_letters(node, reach_on=True).union(declared))


def _extended(node: Node, taken: frozenset[str]) -> Node:
    def inside(part: Node) -> Node:
        nonlocal taken
        taken |= letters_bound_by(part) if isinstance(node, Product) else frozenset()
        return _extended(part, taken)

    terms = node.terms if isinstance(node, Sum) else ()
    for start, term in enumerate(terms):
        letters = summed_letters(term) - taken
        ends = [n for n in range(start + 1, len(terms)) if free_letters(terms[n]) & letters]
        if ends:
            longer = _taking_in(term, terms[start + 1 : ends[-1] + 1])
            rest = (*terms[:start], longer, *terms[ends[-1] + 1 :])
            return _extended(longer if len(rest) == 1 else Sum(node.at, rest), taken)
    return node.mapped(inside)


def _taking_in(term: Node, later: tuple[Node, ...]) -> Node:
    if isinstance(term, Negated):
        return Negated(term.at, _taking_in(term.body, later))
    factors, letters = factors_of(term), free_letters(later[-1])
    end = next(n for n, factor in enumerate(factors, 1) if letters_bound_by(factor) & letters)
    body = Sum(term.at, (product_of(term.at, factors[end:]), *later))
    return Product(term.at, (*factors[:end], in_brackets(body)))
