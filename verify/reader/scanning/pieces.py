"""What a scanner finds. A word or a punctuation mark of the prose is a plain `Token`."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from verify.reader.tokens import Token

_ABBREVIATION = r"(?i:i\.i\.d\b\.?|(?:i\.e|e\.g|w\.r\.t|s\.t|cf|eq|resp)\.)"
WORD = rf"{_ABBREVIATION}|\d+\.\d+|[^\W_]+(?:['’][st])?|[.,;:!?∎□■]"


@dataclass(frozen=True)
class Maths:
    at: Token
    tokens: list[Token]
    displayed: bool
    closed: bool = True


@dataclass(frozen=True)
class Heading:
    level: int


@dataclass(frozen=True)
class TitledCase:
    """A title that has a relation or names a case, as "Case x > 0" does."""

    at: Token


@dataclass(frozen=True)
class Omission:
    """A part of the document that could not be scanned."""

    at: Token
    cause: str


BlockKind: TypeAlias = Literal["theorem", "proof", "definition", "assumption", "other"]


@dataclass(frozen=True)
class Block:
    """The start of an environment."""

    kind: BlockKind
    label: str | None = None
    """A theorem's own, or that of the theorem which a proof names."""


@dataclass(frozen=True)
class PartEdge:
    """Where a problem, an example or a slide starts. What the last one assumed may be over."""

    name: str
    is_an_end: bool = False


ITEM, RULE = PartEdge("item"), PartEdge("rule")


class BlockEnd:
    pass


@dataclass(frozen=True)
class ParagraphEnd:
    starts_an_item: bool = False
    """Of a numbered list, or of any list in LaTeX."""


Boundary: TypeAlias = Heading | TitledCase | Block | BlockEnd | PartEdge | Omission
Piece: TypeAlias = Token | Maths | Boundary | ParagraphEnd
_BLOCKS: dict[BlockKind, str] = {
    "proof": r"proof|^pf$",
    "theorem": r"theorem|thm|lemma|proposition|corollary|claim|\b(?:lem|prop|prp|cor|fact)\b",
    "assumption": r"assum|hypothes",
    "definition": r"definition|\bdef(?:n|i)?\b",
}
_A_CASE = re.compile(
    r"\bcase\b(?! stud)|^\W*(?:when|if|for) \w ?[<>=]"
    r"|(?:symmetric|orthogonal|invertible|diagonal|convex|positive|negative|definite) \$",
    re.IGNORECASE,
)
_A_CONDITION = re.compile(
    r"\b(?:symmetric|orthogonal|invertible|diagonal|definite|psd|small|kkt|normal equations)\b"
    r"|\bconditions?\b(?! number)",
    re.IGNORECASE,
)


def block_kind(name: str) -> BlockKind:
    return next((k for k, names in _BLOCKS.items() if re.search(names, name.lower())), "other")


def names_a_case(title: str) -> bool:
    has_a_relation = re.search(r"(?:\$|\\\()[^$]{0,500}(?:[<>=]|\\[gl]eq?\b|\\neq?\b)", title)
    return bool(has_a_relation or _A_CASE.search(title))


def limits_a_block(title: str) -> bool:
    """Over a section, "Symmetric matrices" is a topic. Over a lemma, it may be its hypothesis."""
    return names_a_case(title) or _A_CONDITION.search(title) is not None


def words_of(text: str, at: Token) -> list[Token]:
    return [at.spelled(word) for word in re.findall(WORD, text)]
