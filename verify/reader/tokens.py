"""TeX's tokens, each with its place, and the errors that point at one."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from verify.reader.document import Position
from verify.reader.limits import MOST_TOKENS_IN_A_SIDE

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
FAULT = "\0fault "
"""Starts a token that stands for what could not be expanded. The cause follows."""


@dataclass(frozen=True, eq=False)
class Source:
    text: str
    cell: int | None = None
    file: str | None = None

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def tokens(self, start: int, end: int) -> list["Token"]:
        return [Token(m[0], self, m.start()) for m in _TOKEN.finditer(self.text, start, end)]


class Token(NamedTuple):
    """What a macro expands to has the place of the call."""

    text: str
    source: Source
    offset: int

    def spelled(self, text: str) -> "Token":
        return Token(text, self.source, self.offset)

    @property
    def position(self) -> Position:
        line = bisect_right(self.source.line_starts, self.offset)
        column = self.offset - self.source.line_starts[line - 1] + 1
        return Position(line, column, self.source.cell, self.source.file)

    @property
    def source_line(self) -> str:
        return self.source.lines[self.position.line - 1]


class ReadingError(Exception):
    kind: Literal["unreadable", "ill-formed"] = "unreadable"

    def __init__(self, at: Token, cause: str, doubt: str | None = None) -> None:
        """`doubt` says how the author may have meant it after all."""
        super().__init__(cause)
        self.at, self.cause, self.doubt = at, cause, doubt


class Unreadable(ReadingError):
    """Not understood, or beyond the language."""


class Undeclared(Unreadable):
    def __init__(self, at: Token, name: str, cause: str) -> None:
        super().__init__(at, cause)
        self.name = name


class PastLimit(Unreadable):
    """Too large by one of the stated limits. No guess can mend that."""


class Partitioned(Unreadable):
    """A matrix of blocks stands where one term is due."""


class IllFormed(ReadingError):
    """Understood, but the shapes do not fit."""

    kind = "ill-formed"


def joined(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens)


class Stream:
    """Tokens to take from the front, and to put back there."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._stack = list(reversed(tokens))
        self._unclosed: dict[int, Token] = {}
        """By identity. With these, a run of open braces is not searched once for each."""

    def __len__(self) -> int:
        return len(self._stack)

    def take(self) -> Token:
        return self._stack.pop()

    def push(self, tokens: Sequence[Token]) -> None:
        self._stack.extend(reversed(tokens))

    def ahead(self) -> Iterator[Token]:
        return reversed(self._stack)

    def peek(self) -> str:
        """The next token that is not a space, or "" at the end."""
        return next((t.text for t in reversed(self._stack) if not t.text.isspace()), "")

    def take_visible(self) -> Token:
        while (token := self.take()).text.isspace():
            pass
        return token

    def skip(self, text: str) -> bool:
        found = self.peek() == text
        if found:
            self.take_visible()
        return found

    def argument(self, of: Token) -> list[Token]:
        """One token, or a group without its braces."""
        if self.peek() in ("", "}"):
            raise Unreadable(of, f"{of.text} lacks an argument")
        first = self.take_visible()
        return self._until("}", first) if first.text == "{" else [first]

    def optional(self) -> list[Token] | None:
        return self._until("]", self.take_visible()) if self.peek() == "[" else None

    def enclosed(self, closing: str) -> list[Token]:
        """From the next token, which is a bracket, to its partner."""
        tokens = [self.take_visible()]
        depth = 1
        while depth:
            if not self:
                raise Unreadable(tokens[0], f"this {tokens[0].text} is never closed")
            tokens.append(self.take())
            depth += (tokens[-1].text == tokens[0].text) - (tokens[-1].text == closing)
        return tokens

    def _until(self, closing: str, opening: Token) -> list[Token]:
        braces: list[Token] = []
        ahead = islice(self.ahead(), None if closing == "}" else MOST_TOKENS_IN_A_SIDE)
        for count, token in enumerate(() if id(opening) in self._unclosed else ahead):
            if token.text == closing and not braces:
                return [self.take() for _ in range(count + 1)][:-1]
            if token.text == "{":
                braces.append(token)
            elif token.text == "}" and braces:
                braces.pop()
        if closing == "}":
            self._unclosed |= {id(brace): brace for brace in braces}
        raise Unreadable(opening, f"this {opening.text} is never closed")
