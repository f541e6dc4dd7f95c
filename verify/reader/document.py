"""What the reader hands back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from verify.language.terms import Term

Role: TypeAlias = Literal["declaration", "definition", "update", "hypothesis", "unchecked"]


@dataclass(frozen=True)
class Position:
    """Counted from 1. In a notebook, the line counts within the cell."""

    line: int
    column: int
    cell: int | None = None
    file: str | None = None
    """Set if it is not the document itself, but one that the document includes."""

    def __str__(self) -> str:
        cell = "" if self.cell is None else f"cell {self.cell}, "
        return f"{cell}line {self.line}" + ("" if self.file is None else f" of {self.file}")


@dataclass(frozen=True)
class Context:
    """A formula or description that is no claim."""

    position: Position
    source: str
    """The line as it was written."""
    role: Role
    reading: str


@dataclass(frozen=True)
class Claim:
    position: Position
    source: str
    claim: Term
    given: tuple[Term, ...]
    section: tuple[int, ...] = ()
    """The headings that it stands under, outermost first, each by its number in the document."""
    doubts: tuple[str, ...] = ()
    """Why the author may have assumed more than `given`. A failure is then not certain."""


@dataclass(frozen=True)
class Problem:
    """A claim or a piece of context from which no term could be built."""

    position: Position
    source: str
    kind: Literal["unreadable", "ill-formed"]
    cause: str
    place: Position
    """Where the cause is."""
    place_source: str
    doubts: tuple[str, ...] = ()


Item: TypeAlias = Context | Claim | Problem


@dataclass(frozen=True)
class Document:
    items: tuple[Item, ...]
    files: tuple[Path, ...] = ()
    """The files that it includes, or takes macros from."""

    @property
    def claims(self) -> list[Claim]:
        return [item for item in self.items if isinstance(item, Claim)]
