"""Indices and their ranges: stated, inferred from use, or shown by dots."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING

from verify.language.algebra import add, identity, range_sum
from verify.language.binding import abstract, substitute
from verify.language.definedness import conditions
from verify.language.sorts import INTEGER, StatementError
from verify.language.terms import Term, number
from verify.reader.parsing.keys import shown
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Name,
    Negated,
    Node,
    Number,
    Scripted,
    is_mark,
    is_range,
    items_of,
    names_in,
    product_of,
)
from verify.reader.parsing.units import free_letters, letters_bound_by
from verify.reader.parsing.writing import with_replaced
from verify.reader.resolving.sizes import local
from verify.reader.tokens import ReadingError, Unreadable

if TYPE_CHECKING:
    from verify.reader.resolving.expressions import Resolver
    from verify.reader.resolving.products import Factors


def listed_range(items: Sequence[Node]) -> tuple[Node, Node | None] | None:
    """The ends of `1, 2, …, n` or of `0, 1, …`."""
    dots = [place for place, item in enumerate(items) if is_mark(item, "…")]
    if len(dots) != 1 or dots[0] == 0 or len(items) > dots[0] + 2:
        return None
    values = [item.value for item in items[: dots[0]] if isinstance(item, Number)]
    if dots[0] > 1 and (
        len(values) != dots[0] or values != [values[0] + k for k in range(dots[0])]
    ):
        return None
    return items[0], None if dots[0] == len(items) - 1 else items[-1]


def set_range(node: Node) -> tuple[Node, Node | None] | None:
    """The ends of `{1, …, n}` or `[n]`."""
    if isinstance(node, Bracketed) and node.brackets == "[]" and len(node.items) == 1:
        return Number(node.at, Fraction(1)), node.items[0]
    return (
        listed_range(node.items) if isinstance(node, Bracketed) and node.brackets == "{}" else None
    )


def stated_range(node: Node) -> tuple[Node, Node, Node | None] | None:
    """The indices and the ends of `i = 1, …, n`, `i ∈ [n]` or `1 ≤ i ≤ n`."""
    if not isinstance(node, Chain):
        return None
    if node.relations == "≤≤":
        return node.sides[1], node.sides[0], node.sides[2]
    ends = listed_range(items_of(node.sides[1])) if is_range(node) else None
    ends = set_range(node.sides[1]) if node.relations == "∈" else ends
    return None if ends is None else (node.sides[0], *ends)


def inferred_range(term: Term, index: Term, at: Node) -> tuple[Term, Term] | None:
    """The range of the families and vectors that the index picks from."""
    needed = (part for condition in conditions(term) for part in condition.subterms())
    ends = {(p.args[0], p.args[2]) for p in needed if p.op == "between" and p.args[1] is index}
    if len(ends) > 1:
        raise Unreadable(at.at, f"{index} picks from things of different lengths: give its range")
    return ends.pop() if ends else None


def over_range(
    factors: "Factors", node: Scripted, fold: Callable[[Term, Term, Term], Term]
) -> Term:
    """A sum, product or maximum of the factors that it reaches."""
    indices, low, high = _limits(node)
    names = {index.text: local(index.text, INTEGER) for index in indices}
    body = factors if fold is range_sum else _before_the_next_fold(factors, set(names))
    term = body.within(names).product()
    if fold is not range_sum:
        factors.resolver.as_number(term, node, node.at.text)
    for name, index in reversed(names.items()):
        inferred = None if low and high else inferred_range(term, index, node)
        if high is not None:
            ends = (factors.resolver.index(low) if low else number(1), factors.resolver.index(high))
        elif inferred is None or low is not None:
            raise Unreadable(node.at, f"nothing shows the range of {shown(name)}: give both ends")
        else:
            ends = inferred
        term = fold(*ends, abstract(index, term, name))
    return term


def _before_the_next_fold(factors: "Factors", letters: set[str]) -> "Factors":
    """Πᵢ xᵢ Πᵢ yᵢ is two products, since the second is free of the first one's index."""
    nodes = list(factors.nodes)
    for place, node in enumerate(nodes[1:], 1):
        rest = product_of(node.at, nodes[place:])
        if letters_bound_by(node) and letters.isdisjoint(free_letters(rest)):
            return factors.split_off(place)
    return factors


def _limits(node: Scripted) -> tuple[list[Name], Node | None, Node | None]:
    below, low, high = node.sub, None, node.sup
    if below is not None and (stated := stated_range(below)):
        below, low, high = stated
    elif below is not None:
        *others, last = items_of(below)
        if isinstance(last, Chain) and last.relations == "=":
            below, low = Bracketed(node.at, "()", (*others, last.sides[0])), last.sides[1]
    items = below.items if isinstance(below, Bracketed) else items_of(below) if below else ()
    indices = [item for item in items if isinstance(item, Name)]
    if not items or len(indices) != len(items):
        raise Unreadable(node.at, f"{node.at.text} is read over a range only, as in _{{i=1}}^n")
    if is_mark(high, "∞"):
        raise Unreadable(node.at, "an infinite series is beyond what can be checked")
    return indices, low, high


def without_dots(resolver: "Resolver", nodes: Sequence[Node]) -> list[tuple[Node, Term]]:
    """The terms of a sum, with one Σ for each run such as `a_1 + … + a_n`."""
    parts: list[tuple[Node, Term]] = []
    pending = iter(nodes)
    for node in pending:
        if not is_mark(node.body if isinstance(node, Negated) else node, "…"):
            parts.append((node, resolver.term(node)))
            continue
        last = next(pending, None)
        if last is not None and isinstance(last, Number) and not last.value and parts:  # + … + 0
            continue
        found = None if last is None else _pattern(resolver, [term for _, term in parts], last)
        if found is None:
            raise Unreadable(node.at, r"the pattern of these dots is not clear: write \sum")
        count, total = found
        parts[-count:] = [(node, total)]
    return parts


def _pattern(resolver: "Resolver", before: list[Term], last: Node) -> tuple[int, Term] | None:
    """How many of the terms before the dots the sum takes in, and the sum: as many as can be."""
    tidy = [tidied(term) for term in before]
    ends = (part for part in reversed(last.walk()) if names_in(part))
    found = list(dict.fromkeys(run for end in ends for run in _runs(resolver, tidy, last, end)))
    longest = [run for run in found if run[0] == max(count for count, _ in found)]
    if len(longest) > 1:
        first, second = (f"the dots mean {total}" for _, total in longest[:2])
        return longest[not resolver.either(last.at, first, second, r"Write \sum.")]
    return longest[0] if longest else None


def _runs(
    resolver: "Resolver", before: list[Term], last: Node, end: Node
) -> Iterator[tuple[int, Term]]:
    """Those that count up to `end`, a part of the last term."""
    index = local("i", INTEGER)
    with suppress(ReadingError, StatementError):
        high = resolver.index(end)
        general = resolver.within({"#i": index}).term(with_replaced(last, end, Name(end.at, "#i")))
        for count, low in product(range(1, min(len(before), 4) + 1), (0, 1)):
            values = (substitute(general, {index: number(low + k)}) for k in range(count))
            if index in general.free and list(map(tidied, values)) == before[-count:]:
                yield count, range_sum(low, high, abstract(index, general, "i"))


def tidied(term: Term) -> Term:
    """With the arithmetic of whole numbers done, so that w_{(t+1)−1} is w_t and β⁰ is 1."""
    if term.op in ("named", "restricted", "declared"):
        return term
    args = [tidied(arg) for arg in term.args]
    values = [arg.label if arg.op == "number" else None for arg in args]
    if term.op == "add" and term.sort.is_integer:
        parts = [part for arg in args for part in (arg.args if arg.op == "add" else [arg])]
        constant = sum(part.label for part in parts if part.op == "number")
        kept = [part for part in parts if part.op != "number"]
        kept += [number(constant)] if constant or not kept else []
        return add(*kept) if len(kept) > 1 else kept[0]
    if term.op == "neg" and values[0] is not None:
        return number(-values[0])
    if term.op == "mul" and None not in values:
        return number(args[0].label * args[1].label)
    if term.op == "mul" and any(arg is number(1) or arg.op == "identity" for arg in args):
        other = args[0] if args[1] is number(1) or args[1].op == "identity" else args[1]
        return other if other.shape == term.shape else term.with_args(*args)
    if term.op in ("power", "quotient") and values[1] == 1:
        return args[0]
    if term.op == "power" and (values[1] == 0 or values[0] == 1):
        return number(1) if term.sort.is_scalar else identity(term.sort.rows)
    if term.op == "power" and values[1] == 2 and values[0] is not None:
        return number(values[0] ** 2)
    return term.with_args(*args)
