"""The parts of a typeset formula."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Role: TypeAlias = Literal["ordinary", "sign", "binary", "relation", "punctuation", "large"]


@dataclass(frozen=True)
class Symbol:
    """A letter, a number, or a character that `symbols` lists."""

    text: str
    role: Role = "ordinary"


@dataclass(frozen=True)
class Word:
    """Any characters at all, set upright and as they are."""

    text: str
    role: Literal["prose", "name", "operator"] = "prose"


@dataclass(frozen=True)
class Space:
    is_wide: bool = False


@dataclass(frozen=True)
class Bracket:
    """One without its partner, which may be on another line."""

    text: str
    opens: bool
    is_tall: bool = False


@dataclass(frozen=True)
class Fenced:
    opening: str
    body: "Row"
    closing: str


@dataclass(frozen=True)
class Styled:
    """In a font, under an accent or a root, or with no style just a group."""

    style: str
    body: "Row"


@dataclass(frozen=True)
class Scripts:
    base: "Node"
    below: "Row" = ()
    above: "Row" = ()


@dataclass(frozen=True)
class Fraction:
    top: "Row"
    bottom: "Row"


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple["Row", ...], ...]


Node: TypeAlias = Symbol | Word | Space | Bracket | Fenced | Styled | Scripts | Fraction | Grid
Row: TypeAlias = tuple[Node, ...]
PRIME = Symbol("′")


def nucleus(node: Node) -> Node:
    return nucleus(node.base) if isinstance(node, Scripts) else node


def role(node: Node) -> str:
    inner = nucleus(node)
    return inner.role if isinstance(inner, Symbol | Word) else "ordinary"


def is_tall(row: Row) -> bool:
    """Whether brackets around it must grow."""
    return any(
        isinstance(node, Fraction | Grid)
        or role(node) == "large"
        or (isinstance(node, Fenced | Styled) and is_tall(node.body))
        or (isinstance(node, Bracket) and node.is_tall)
        for node in map(nucleus, row)
    )


def continues(row: Row) -> bool:
    """Whether it starts with a sign that joins it to what came before."""
    return bool(row) and role(row[0]) in ("binary", "relation")


def primes_of(above: Row) -> tuple[int, Row]:
    """How many primes a superscript starts with, and the rest of it."""
    count = next((k for k, node in enumerate(above) if node != PRIME), len(above))
    return count, above[count:]
