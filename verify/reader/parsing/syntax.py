"""Syntax trees. A product is a flat row of factors, since only the declarations can tell whether
`a(b + c)` is a call, and so how far an operator such as log reaches."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self, TypeGuard

from verify.reader.parsing.vocabulary import ORDERING
from verify.reader.tokens import Token

remembered = lru_cache(1 << 15)
"""Guessing asks the same of a formula for each claim near it."""


@dataclass(frozen=True, eq=False)
class Node:
    at: Token

    def walk(self) -> tuple[Node, ...]:
        return _walk(self)

    @property
    def children(self) -> tuple[Node, ...]:
        return _children(self)

    def mapped(self, change: Callable[[Node], Node]) -> Self:
        """With each direct part changed. It is this very node if none did."""

        def changed(part: Any) -> Any:
            if type(part) is tuple:
                parts = tuple(map(changed, part))
                return (
                    part if all(new is old for new, old in zip(parts, part, strict=True)) else parts
                )
            return change(part) if isinstance(part, Node) else part

        new = {key: changed(part) for key, part in vars(self).items()}
        return (
            self if all(new[k] is part for k, part in vars(self).items()) else replace(self, **new)
        )


@dataclass(frozen=True, eq=False)
class Number(Node):
    value: Fraction
    places: int = 0
    """How many digits follow the point."""


@dataclass(frozen=True, eq=False)
class Name(Node):
    text: str


@dataclass(frozen=True, eq=False)
class Operator(Node):
    name: str


@dataclass(frozen=True, eq=False)
class Mark(Node):
    """A sign between factors, or one such as ⊤, ∞ and …"""

    text: str


@dataclass(frozen=True, eq=False)
class Scripted(Node):
    base: Node
    sub: Node | None = None
    sup: Node | None = None
    primes: int = 0


@dataclass(frozen=True, eq=False)
class Bracketed(Node):
    brackets: str
    """Both, as in `[)`, `{}` or `‖‖`."""
    items: tuple[Node, ...]
    given: int = 0
    """How many of the items stand after a bar, as x does in p(y | x)."""


@dataclass(frozen=True, eq=False)
class Opaque(Node):
    """A factor with no known meaning. It may depend on anything that its parts name."""

    text: str
    cause: str
    parts: tuple[Node, ...]
    is_a_command: bool = False
    """An unknown one, which may be anything but a factor."""

    @property
    def key(self) -> str:
        """What a scope keeps it under, which no name can be."""
        return f"?{self.text}?"


@dataclass(frozen=True, eq=False)
class Quotient(Node):
    top: Node
    bottom: Node


@dataclass(frozen=True, eq=False)
class Root(Node):
    body: Node
    degree: Node | None


@dataclass(frozen=True, eq=False)
class Grid(Node):
    rows: tuple[tuple[Node, ...], ...]


@dataclass(frozen=True, eq=False)
class Product(Node):
    factors: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Negated(Node):
    body: Node


@dataclass(frozen=True, eq=False)
class Sum(Node):
    terms: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Listing(Node):
    items: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Chain(Node):
    sides: tuple[Node, ...]
    signs: tuple[Token, ...]

    @property
    def relations(self) -> str:
        return "".join(sign.text for sign in self.signs)

    def link(self, number: int) -> Chain:
        sign = self.signs[number]
        return (
            self if len(self.signs) == 1 else Chain(sign, self.sides[number : number + 2], (sign,))
        )

    def links(self) -> Iterator[Chain]:
        return map(self.link, range(len(self.signs)))


@dataclass(frozen=True, eq=False)
class Omitted(Node):
    """The first side of a formula that starts with its relation."""


@dataclass(frozen=True, eq=False)
class Broken(Node):
    """What could not be parsed, with the names that are in it."""

    cause: str
    names: tuple[Name, ...] = ()
    is_beyond: bool = False
    """It is good notation, for something that no statement can say."""


@remembered
def _children(node: Node) -> tuple[Node, ...]:
    def within(part: object) -> Iterator[Node]:
        if isinstance(part, Node):
            yield part
        elif type(part) is tuple:
            for each in part:
                yield from within(each)

    return tuple(within(tuple(vars(node).values())))


@remembered
def _walk(node: Node) -> tuple[Node, ...]:
    return (node, *(part for child in node.children for part in _walk(child)))


@remembered
def scripted(node: Node) -> Scripted:
    return node if isinstance(node, Scripted) else Scripted(node.at, node)


def items_of(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Listing) else (node,)


def factors_of(node: Node) -> tuple[Node, ...]:
    return node.factors if isinstance(node, Product) else (node,)


def product_of(at: Token, factors: Sequence[Node]) -> Node:
    return factors[0] if len(factors) == 1 else Product(at, tuple(factors))


def in_brackets(node: Node) -> Bracketed:
    return Bracketed(node.at, "()", (node,))


def is_round(node: Node | None) -> TypeGuard[Bracketed]:
    return isinstance(node, Bracketed) and node.brackets == "()"


def base_after(factors: Sequence[Node], place: int) -> Node | None:
    """The next factor, without its scripts."""
    return scripted(factors[place + 1]).base if place + 1 < len(factors) else None


def is_mark(node: Node | None, text: str) -> bool:
    return isinstance(node, Mark) and node.text == text


def spelling(node: Node | None) -> str | None:
    """A script as it would stand in a name, if it is simple enough for that."""
    match node:
        case Number(value=value):
            return str(value)
        case Operator(name=text):
            return text.lstrip("\\")
        case Name(text=text) | Mark(text=text):
            return text.removeprefix(r"\mathrm{")[:-1] if text.startswith(r"\mathrm{") else text
        case Product(factors=parts) | Bracketed(brackets="()", items=parts) | Listing(items=parts):
            spelled = [spelling(part) for part in parts]
            if None not in spelled:
                inside = ("" if isinstance(node, Product) else ",").join(filter(None, spelled))
                return f"({inside})" if isinstance(node, Bracketed) else inside
    return None


def spells_a_transpose(sup: Node | None) -> bool:
    return spelling(sup) in ("⊤", "T")


@remembered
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


def is_a_shape(chain: Chain) -> bool:
    """`x ∈ ℝᵈ`"""
    space = scripted(chain.sides[-1])
    return chain.relations == "∈" and name_of(space.base) == r"\mathbb{R}" and space.sub is None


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
