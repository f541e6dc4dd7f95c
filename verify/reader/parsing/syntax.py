"""Syntax trees. A product is a flat row of factors, since only the declarations can tell whether
`a(b + c)` is a call, and so how far an operator such as log reaches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from verify.reader.parsing.vocabulary import ORDERING
from verify.reader.tokens import Token


@dataclass(frozen=True)
class Node:
    at: Token

    def walk(self) -> Iterator[Node]:
        pending: list[object] = [self]
        while pending:
            part = pending.pop()
            if isinstance(part, Node):
                yield part
                pending += reversed(vars(part).values())
            elif type(part) is tuple:
                pending += reversed(part)


@dataclass(frozen=True)
class Number(Node):
    value: Fraction


@dataclass(frozen=True)
class Name(Node):
    text: str


@dataclass(frozen=True)
class Operator(Node):
    name: str


@dataclass(frozen=True)
class Mark(Node):
    """A sign between factors, or one such as ⊤, ∞ and …"""

    text: str


@dataclass(frozen=True)
class Scripted(Node):
    base: Node
    sub: Node | None = None
    sup: Node | None = None
    primes: int = 0


@dataclass(frozen=True)
class Bracketed(Node):
    brackets: str
    """Both, as in `[)`, `{}` or `‖‖`."""
    items: tuple[Node, ...]


@dataclass(frozen=True)
class Quotient(Node):
    top: Node
    bottom: Node


@dataclass(frozen=True)
class Root(Node):
    body: Node
    degree: Node | None


@dataclass(frozen=True)
class Grid(Node):
    rows: tuple[tuple[Node, ...], ...]


@dataclass(frozen=True)
class Product(Node):
    factors: tuple[Node, ...]


@dataclass(frozen=True)
class Negated(Node):
    body: Node


@dataclass(frozen=True)
class Sum(Node):
    terms: tuple[Node, ...]


@dataclass(frozen=True)
class Listing(Node):
    items: tuple[Node, ...]


@dataclass(frozen=True)
class Chain(Node):
    sides: tuple[Node, ...]
    signs: tuple[Token, ...]

    @property
    def relations(self) -> str:
        return "".join(sign.text for sign in self.signs)

    def links(self) -> Iterator[Chain]:
        for number, sign in enumerate(self.signs):
            yield Chain(sign, self.sides[number : number + 2], (sign,))


@dataclass(frozen=True)
class Omitted(Node):
    """The first side of a formula that starts with its relation."""


@dataclass(frozen=True)
class Broken(Node):
    """What could not be parsed, with the names that are in it."""

    cause: str
    names: tuple[Name, ...] = ()
    is_beyond: bool = False
    """It is good notation, for something that no statement can say."""


def scripted(node: Node) -> Scripted:
    return node if isinstance(node, Scripted) else Scripted(node.at, node)


def items_of(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Listing) else (node,)


def factors_of(node: Node) -> tuple[Node, ...]:
    return node.factors if isinstance(node, Product) else (node,)


def is_mark(node: Node | None, text: str) -> bool:
    return isinstance(node, Mark) and node.text == text


def spelling(node: Node | None) -> str | None:
    """A script as it would stand in a name, if it is simple enough for that."""
    match node:
        case Number(value=value):
            return str(value)
        case Name(text=text) | Mark(text=text) | Operator(name=text):
            word = text.removeprefix(r"\mathrm{")
            return (
                text.lstrip("\\")
                if isinstance(node, Operator)
                else word[:-1]
                if word != text
                else text
            )
        case Product(factors=parts) | Bracketed(brackets="()", items=parts) | Listing(items=parts):
            spelled = [spelling(part) for part in parts]
            inside = ("" if isinstance(node, Product) else ",").join(filter(None, spelled))
            return (
                None
                if None in spelled
                else f"({inside})"
                if isinstance(node, Bracketed)
                else inside
            )
    return None


def name_of(node: Node) -> str | None:
    """What this would be called if it were declared: `x`, `w^{*}`, `x_{0}`."""
    whole = scripted(node)
    if not isinstance(whole.base, Name):
        return None
    name = whole.base.text + "'" * whole.primes
    for mark, script in (("_", whole.sub), ("^", whole.sup)):
        if script is not None:
            if (
                (spelled := spelling(script)) is None
                or spelled in ("⊤", "-⊤")
                or (mark, spelled) == ("^", "T")
            ):
                return None
            name += f"{mark}{{{spelled}}}"
    return name


def names_in(node: Node) -> set[str]:
    """Every name that it may mean: for `x_1^2` also `x_{1}` and `x`."""
    found = set()
    for part in node.walk():
        found.add(name_of(part))
        if isinstance(part, Scripted):
            found.add(name_of(Scripted(part.at, part.base, part.sub, None, part.primes)))
            found.add(name_of(Scripted(part.at, part.base, None, part.sup, part.primes)))
    return {name for name in found if name}


def is_range(node: Node) -> bool:
    """`i = 1, …, n`"""
    if not isinstance(node, Chain) or node.relations != "=":
        return False
    return any(is_mark(item, "…") for item in items_of(node.sides[1]))


def bounded_by(node: Node) -> tuple[Node, ...]:
    """The names that `a, b > 0`, `0 < p < 1` or `x ∈ ℝ` introduces or confines."""
    side = node
    if isinstance(node, Chain):
        if node.relations in ("∈", ":→", "≠") or is_range(node):
            side = node.sides[0]
        elif ORDERING.issuperset(node.relations):
            is_first = len(node.sides) == 2 and not isinstance(node.sides[0], Number | Negated)
            side = node.sides[0 if is_first else 1]
    items = items_of(side)
    return items if all(name_of(item) or is_mark(item, "…") for item in items) else ()
