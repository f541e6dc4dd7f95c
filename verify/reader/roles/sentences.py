"""Sentences of words and parsed formulas. One may run on across a display."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import TypeAlias, TypeGuard

from verify.reader.limits import MOST_PIECES_IN_A_SENTENCE
from verify.reader.parsing.increments import with_increments
from verify.reader.parsing.layout import Formula, laid_out
from verify.reader.roles.cues import CONCLUDING, STARTS_A_SENTENCE, SUPPOSING
from verify.reader.scanning.pieces import (
    ITEM,
    BlockEnd,
    Boundary,
    Maths,
    Omission,
    ParagraphEnd,
    Piece,
)
from verify.reader.tokens import Token, joined

Part: TypeAlias = Token | Formula
_MOST_PIECES_AHEAD = 20
_LONGEST_CUE_BEFORE = 4
_OPENS_A_LIST = (":", "that", "Assume", "Suppose")
_BARE_SIGN = re.compile(r"(?:\$|\\\)) *([=<>≤≥≠+]) *")


@dataclass(frozen=True)
class Wording:
    """Words and formulas, for the patterns of `cues` to match."""

    parts: Sequence[Part]
    condition_beside: Token | None = None
    """For a piece of a sentence, a word of another piece that may limit it."""
    is_a_conclusion: bool = False
    """It goes on from a piece that starts with "Then"."""
    is_an_afterword: bool = False

    @cached_property
    def keys(self) -> list[str]:
        return ["§" if isinstance(part, Formula) else part.text.lower() for part in self.parts]

    @cached_property
    def _text(self) -> str:
        return "".join(key + " " for key in self.keys)

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(key) + 1 for key in self.keys), initial=0))

    @property
    def formulas(self) -> list[Formula]:
        return [part for part in self.parts if isinstance(part, Formula)]

    def at(self, index: int) -> Token:
        part = self.parts[index]
        return part.node.at if isinstance(part, Formula) else part

    def match(self, pattern: str, index: int) -> tuple[int, list[Part]] | None:
        """If the pattern matches from this part on: where it ends, and what its groups hold."""
        found = re.compile(f"(?:{pattern})(?:(?<= )|(?= )|^)").match(
            self._text, self._starts[index]
        )
        if found is None:
            return None
        groups = [found.start(number + 1) for number, text in enumerate(found.groups()) if text]
        return index + len(found[0].split()), [self.parts[self._starts.index(g)] for g in groups]

    def find(self, pattern: str, start: int = 0) -> int | None:
        found = re.compile(f"(?<![^ ])(?:{pattern})(?= )").search(self._text, self._starts[start])
        return None if found is None else bisect_left(self._starts, found.start())

    def follows(self, pattern: str, index: int) -> bool:
        """Whether the pattern ends just before this part."""
        starts = range(max(index - _LONGEST_CUE_BEFORE, 0), index)
        found = (self.match(pattern, start) for start in starts)
        return any(end == index for end, _ in filter(None, found))

    def places(self, pattern: str) -> Iterator[int]:
        """Where each match starts, or its one group if the pattern has that."""
        for found in re.finditer(f"(?<![^ ])(?:{pattern})(?= )", self._text):
            yield bisect_left(self._starts, found.start(found.lastindex or 0))

    def matches(self, pattern: str) -> Iterator[Part]:
        """What the one group of the pattern holds, wherever that matches."""
        return (self.parts[place] for place in self.places(pattern))


def sentences(pieces: Iterable[Piece]) -> Iterator[Wording | Boundary]:
    parts: list[Part] = []
    after_paragraph = after_display = after_item = is_a_list = False
    run = with_increments(_with_rests_joined(pieces))
    for number, piece in enumerate(run):
        if isinstance(piece, ParagraphEnd):
            after_paragraph, after_item = True, after_item or piece.starts_an_item
            continue
        is_a_list |= after_paragraph and bool(parts) and _is_word(parts[-1], *_OPENS_A_LIST)
        is_listed = _is_a_display(piece) or (after_paragraph and is_a_list)
        is_listed &= after_display or after_paragraph
        if _announces_a_claim(parts) and isinstance(piece, Token | Maths):
            parts[-1] = Wording(parts).at(-1).spelled(":")
        elif is_listed and _is_also_supposed(parts, run, number):
            is_ended = _is_word(parts[-1], ".", ",", ";")
            parts[len(parts) - is_ended :] = [Wording(parts).at(-1).spelled("and")]
        elif parts and _starts_anew(parts[-1], piece, after_paragraph, after_display):
            yield _sentence(parts)
            parts, is_a_list = [], False
        if after_item and not parts:
            yield ITEM
        after_paragraph = after_item = False
        after_display = _is_a_display(piece)
        if not isinstance(piece, Token | Maths):
            yield piece
        else:
            parts += laid_out(piece) if isinstance(piece, Maths) else [piece]
    if parts:
        yield _sentence(parts)


def _announces_a_claim(parts: list[Part]) -> bool:
    """As "Claim 2." does."""
    return 1 < len(parts) < 4 and _is_word(parts[0], "Claim") and _is_word(parts[-1], ".")


def _is_a_display(piece: Piece) -> TypeGuard[Maths]:
    return isinstance(piece, Maths) and piece.displayed


def _with_rests_joined(pieces: Iterable[Piece]) -> list[Piece]:
    """A display that starts with + is the rest of the one before it."""
    run: list[Piece] = []
    last: int | None = None
    for piece in pieces:
        if (
            _is_a_display(piece)
            and last is not None
            and joined(piece.tokens).lstrip(" &\n")[:1] == "+"
        ):
            start = run[last]
            assert isinstance(start, Maths)
            start.tokens.extend(piece.tokens)
            continue
        if run and (whole := _across_a_sign(run[-1], piece)):
            run[-1] = whole
            continue
        if not isinstance(piece, ParagraphEnd):
            last = len(run) if _is_a_display(piece) else None
        run.append(piece)
    return run


def _across_a_sign(first: Piece, second: Piece) -> Maths | None:
    """`$a$ = $b$` is one formula."""
    if not (isinstance(first, Maths) and isinstance(second, Maths)) or not first.tokens:
        return None
    source, last = second.at.source, first.tokens[-1]
    gap = _BARE_SIGN.fullmatch(source.text, last.offset + len(last.text), second.at.offset)
    if not gap or first.displayed or second.displayed or last.source is not source:
        return None
    sign = source.tokens(*gap.span(1))
    return replace(second, at=first.at, tokens=[*first.tokens, *sign, *second.tokens])


def _is_also_supposed(parts: list[Part], run: list[Piece], number: int) -> bool:
    """All the displays or listed formulas between "Suppose that" and "Then" are."""
    if not isinstance(run[number], Maths) or not parts:
        return False
    if _is_a_display(run[number]) and _is_word(parts[-1], "."):
        return False
    ahead = run[number : number + _MOST_PIECES_AHEAD]
    words = (p for p in ahead if not isinstance(p, Maths | ParagraphEnd | BlockEnd))
    word = next((p for p in words if not (isinstance(p, Token) and p.text in ".,;")), None)
    opening = Wording(parts)
    is_open = opening.match(SUPPOSING, 0) is not None and opening.find(CONCLUDING) is None
    return is_open and isinstance(word, Token) and word.text.lower() == "then"


def _sentence(parts: list[Part]) -> Wording | Omission:
    wording = Wording(parts[:-1] if _is_word(parts[-1], ".", "!") else parts)
    if len(parts) > MOST_PIECES_IN_A_SENTENCE and wording.formulas:
        cause = f"this sentence has more than {MOST_PIECES_IN_A_SENTENCE:,} words and formulas"
        return Omission(wording.at(0), cause)
    return wording


def _is_word(part: Part, *texts: str) -> bool:
    return isinstance(part, Token) and part.text in texts


def _starts_anew(last: Part, piece: Piece, after_paragraph: bool, after_display: bool) -> bool:
    if not isinstance(piece, Token | Maths) or _is_word(last, ".", "!", "?"):
        return True
    if isinstance(piece, Token):
        if after_display or _is_word(last, "i.i.d."):
            return piece.text[0].isupper()
        return piece.text in STARTS_A_SENTENCE or (
            after_paragraph and not _is_word(last, ",", "and")
        )
    if piece.displayed:
        return after_display and not _is_word(last, ",")
    # The items of a list may go on from its opening: "Assume that:".
    return after_paragraph and not _is_word(last, ":", ",", ";", "and", "that", "where")
