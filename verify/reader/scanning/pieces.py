"""What a scanner finds. A word or a punctuation mark of the prose is a plain `Token`."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from verify.reader.tokens import Token

WORD = (
    r"(?i:i\.i\.d\b\.?|(?:i\.e|e\.g|w\.r\.t|s\.t|cf|eq|resp)\.)|\d+\.\d+|[^\W_]+(?:['’]s)?|[.,;:!?]"
)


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
class Omission:
    """A part of the document that could not be scanned."""

    at: Token
    cause: str


class ParagraphEnd:
    pass


Piece: TypeAlias = Token | Maths | Heading | Omission | ParagraphEnd


def words_of(text: str, at: Token) -> list[Token]:
    return [at.spelled(word) for word in re.findall(WORD, text)]
