"""The document model, from which every format is written. A `str` is always plain text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from verify.typeset.nodes import Row

Tone: TypeAlias = Literal["good", "bad", "doubtful", "neutral"]


@dataclass(frozen=True)
class Maths:
    formula: Row


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Link:
    """To an anchor of this document. Where there is room, its `gloss` follows in brackets."""

    anchor: str
    text: str
    gloss: str = ""


@dataclass(frozen=True)
class Mark:
    """A verdict or a score."""

    tone: Tone
    text: str


Inline: TypeAlias = str | Maths | Strong | Code | Link | Mark
Text: TypeAlias = Sequence[Inline]


@dataclass(frozen=True)
class Heading:
    level: int
    """1, 2 or 3."""
    text: str
    number: str = ""
    anchor: str = ""
    """Letters, digits and hyphens. A heading with an anchor is listed in the contents."""


@dataclass(frozen=True)
class Paragraph:
    text: Text
    is_aside: bool = False
    leads: bool = False
    """Whether it introduces what follows, and so stays on its page."""
    anchor: str = ""


@dataclass(frozen=True)
class Line:
    formula: Row
    note: Text = ()
    """At the right margin: a reason, or a mark."""


@dataclass(frozen=True)
class Step:
    """Displayed lines. With a `start`, they continue it, and are aligned after it."""

    lines: Sequence[Line]
    label: str = ""
    start: Row = ()
    depth: int = 0
    anchor: str = ""


@dataclass(frozen=True)
class Steps:
    steps: Sequence[Step]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Text]]
    shares: Sequence[float]
    """The relative widths of the columns."""


@dataclass(frozen=True)
class Box:
    tone: Tone
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Listing:
    text: str


@dataclass(frozen=True)
class Runnable:
    """Python that a notebook gets as a cell, with what it prints. Other formats leave it out."""

    code: str
    output: str = ""


class Image(Protocol):
    def rendered(self, format: Literal["svg", "pdf", "png"]) -> bytes: ...


@dataclass(frozen=True)
class Picture:
    name: str
    """For its files: letters, digits and hyphens."""
    panels: Sequence[Image]
    caption: Text
    description: str
    """For those who cannot see it."""
    code: str = ""
    """Python that draws it again, in a notebook."""


@dataclass(frozen=True)
class Contents:
    pass


Block: TypeAlias = (
    Heading | Paragraph | Steps | Table | Box | Listing | Runnable | Picture | Contents
)


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]

    @property
    def contents(self) -> list[Heading]:
        return [block for block in self.blocks if isinstance(block, Heading) and block.anchor]


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Box):
            yield from walk(block.blocks)


def anchors(blocks: Sequence[Block]) -> Iterator[str]:
    for block in walk(blocks):
        places = block.steps if isinstance(block, Steps) else [block]
        yield from filter(None, (getattr(place, "anchor", "") for place in places))


def listed(parts: Sequence[Text], last: str = "", between: str = ", ") -> list[Inline]:
    """With `last`, such as " and ", in place of the last separator."""
    text: list[Inline] = []
    for number, part in enumerate(parts):
        text += [last if last and number == len(parts) - 1 else between] * bool(number)
        text += part
    return text
