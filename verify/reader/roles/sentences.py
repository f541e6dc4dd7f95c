"""Sentences of words and parsed formulas. One may run on across a display."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TypeAlias, TypeGuard

from verify.reader.limits import MOST_PIECES_IN_A_SENTENCE
from verify.reader.parsing.increments import with_increments
from verify.reader.parsing.layout import Formula, laid_out
from verify.reader.parsing.syntax import Chain
from verify.reader.roles.cues import (
    AFTERWORD,
    CONCLUDING,
    NEW_CLAUSE,
    OPENS_A_CASE,
    STARTS_A_SENTENCE,
    SUPPOSING,
    THE_NEXT_CASE,
    THE_OTHER_CASE,
)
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
_BARE_SIGN = re.compile(r"(?:\$|\\\)) *([=<>≤≥≠+]) *")


@dataclass(frozen=True)
class Wording:
    """Words and formulas, for the patterns of `cues` to match."""

    parts: Sequence[Part]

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

    def follows(self, pattern: str, index: int, longest: int = 4) -> bool:
        """Whether the pattern ends just before this part."""
        found = (self.match(pattern, start) for start in range(max(index - longest, 0), index))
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
        if isinstance(piece, Maths) and not any(isinstance(part, Formula) for part in parts):
            is_a_list = after_paragraph and bool(parts)
        is_listed = (after_display and _is_a_display(piece)) or (after_paragraph and is_a_list)
        if _announces_a_claim(parts) and isinstance(piece, Token | Maths):
            parts[-1] = Wording(parts).at(-1).spelled(":")
        elif is_listed and _is_also_supposed(parts, run, number):
            is_ended = _is_word(parts[-1], ".", ",", ";")
            parts[len(parts) - is_ended :] = [Wording(parts).at(-1).spelled("and")]
        elif parts and _starts_anew(parts[-1], piece, after_paragraph, after_display):
            yield from _sentences_in(parts)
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
        yield from _sentences_in(parts)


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


def _sentences_in(parts: list[Part]) -> Iterator[Wording | Omission]:
    """A further case, as after "otherwise", is a sentence of its own."""
    starts = sorted({0, *_starts_of_cases(Wording(parts))})
    for start, end in pairwise([*starts, len(parts)]):
        yield from map(_sentence, _without_afterword(parts[start:end]))


def _starts_of_cases(whole: Wording) -> Iterator[int]:
    yield from whole.places(THE_OTHER_CASE)
    if len(whole.parts) > MOST_PIECES_IN_A_SENTENCE or not whole.match(OPENS_A_CASE, 0):
        return
    start = 0
    for joint in whole.places(THE_NEXT_CASE):
        end = whole.find(OPENS_A_CASE, joint) or joint
        if all(_is_asserting(Wording(p)) for p in (whole.parts[start:end], whole.parts[end:])):
            yield (start := end)


def _without_afterword(parts: list[Part]) -> list[list[Part]]:
    """A remark such as "which is zero if x = 0" is a sentence of its own."""
    whole = Wording(parts)
    first = next((n for n, part in enumerate(parts) if isinstance(part, Formula)), len(parts))
    start = whole.find(f"{AFTERWORD}|(?:(?<=§ )|(?<=§ , )){NEW_CLAUSE}", first)
    if start is None:
        return [parts]
    head, rest = Wording(parts[:start]), Wording(parts[start:])
    if found := rest.match(NEW_CLAUSE, 0):
        inside = Wording(rest.parts[: found[0]]).formulas
        is_apart = _is_asserting(head) and not any(isinstance(f.node, Chain) for f in inside)
    else:
        is_apart = _is_asserting(head) or not _is_asserting(rest)
    return [parts[:start], parts[start:]] if is_apart else [parts]


def _is_asserting(wording: Wording) -> bool:
    return wording.find(CONCLUDING) is not None or any(f.displayed for f in wording.formulas)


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
