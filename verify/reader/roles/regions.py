"""Where a sentence stands: under which headings, and in which theorem or proof."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from verify.reader.limits import DEEPEST_ENVIRONMENT
from verify.reader.roles import cues
from verify.reader.roles.sentences import Wording
from verify.reader.scanning.loading import FileError
from verify.reader.scanning.pieces import ITEM, Block, BlockKind, Boundary, Heading, block_kind

State = TypeVar("State")
Kind = BlockKind | Literal["heading", "absurd"]
_LETTERED = "part"
_DEPTHS = {_LETTERED: 1, "case": 2, "example": 2}


@dataclass(frozen=True)
class _Open(Generic[State]):
    kind: Kind
    level: int
    """A heading's. It is 0 for an environment, and −1 for a theorem that has no marked end."""
    label: str | None
    region: tuple[int, ...]
    """What to return to."""
    state: State | None


class Regions(Generic[State]):
    """Each method takes the state of the reading, which it may keep, and returns the next one."""

    def __init__(self) -> None:
        self.region: tuple[int, ...] = ()
        self.ended_theorem: tuple[int, ...] | None = None
        """The last one of this section, whose proof may follow as plain text."""
        self._open: list[_Open[State]] = []
        self._count = 0
        self._theorems: dict[str | None, tuple[tuple[int, ...], State | None]] = {}

    def keep_all(self) -> None:
        """Nothing that is open now will end."""
        self._open = []

    def is_in(self, kind: Kind) -> bool:
        return any(entry.kind == kind for entry in self._open)

    @property
    def innermost(self) -> Kind | None:
        return next((e.kind for e in reversed(self._open) if e.kind != "other"), None)

    def enter(self, boundary: Heading | Block, state: State, is_marked: bool = True) -> State:
        if isinstance(boundary, Heading):
            if self._open and self._open[-1].level == 0 and self._open[-1].kind != "absurd":
                return state  # the title of a callout
            while self._open and not 0 < self._open[-1].level < boundary.level:
                state = self.leave(state)
            self.ended_theorem = None
            return self._push("heading", boundary.level, None, state, True)
        while self._open and self._open[-1].level < 0:
            self.leave(state)
        level = 0 if is_marked else -1
        if boundary.kind in ("other", "definition", "assumption"):
            self._open.append(_Open(boundary.kind, level, None, self.region, None))
            return state
        theorem = self._theorems.get(boundary.label) or self._theorems.get(None)
        is_own = boundary.label in self._theorems and boundary.label is not None
        goes_on = boundary.kind == "proof" and theorem and (is_own or self.ended_theorem)
        self._push(boundary.kind, level, boundary.label, state, is_marked)
        self.ended_theorem = None
        if theorem and goes_on:
            self.region = (*theorem[0], self._count)
            return theorem[1] if theorem[1] is not None and is_marked else state
        return state

    def _push(
        self, kind: Kind, level: int, label: str | None, state: State, restores: bool
    ) -> State:
        if len(self.region) >= DEEPEST_ENVIRONMENT:
            raise FileError(f"its theorems and proofs are nested over {DEEPEST_ENVIRONMENT} deep")
        self._count += 1
        self._open.append(_Open(kind, level, label, self.region, state if restores else None))
        self.region = (*self.region, self._count)
        return state

    def suppose_the_contrary(self, state: State) -> None:
        self._push("absurd", 0, None, state, True)

    def leave(self, state: State) -> State:
        entry = self._open.pop()
        if entry.kind == "theorem":
            kept = self.region, None if entry.state is None else state
            self._theorems[None] = self._theorems[entry.label] = kept
            self.ended_theorem = self.region
        elif entry.kind == "proof" and None in self._theorems:
            self.ended_theorem = self._theorems[None][0]
        self.region = entry.region
        return state if entry.state is None else entry.state

    def end_block(self, state: State) -> State:
        while self._open and (self._open[-1].level < 0 or self._open[-1].kind == "absurd"):
            state = self.leave(state)
        return self.leave(state) if self._open and self._open[-1].level == 0 else state

    def end_contradiction(self, state: State) -> State:
        return (
            self.leave(state)
            if self.innermost == "absurd" and self._open[-1].kind == "absurd"
            else state
        )


def opened_by(sentence: Wording) -> Block | None:
    """Plain text starts one with "Theorem 2.", "Lemma (Name)." or "Proof."."""
    if not sentence.match(cues.BLOCKS, 0) or not sentence.at(0).text[0].isupper():
        return None
    first = sentence.at(0)
    is_named = re.compile(r"\w+[*_} ]*\((?![\d.]+\))").match(first.source.text, first.offset)
    is_a_start = is_named or sentence.match(cues.STARTS_A_BLOCK, 0)
    return Block(block_kind(sentence.keys[0])) if is_a_start else None


def part_started_by(sentence: Wording) -> str | None:
    """As "Problem 2." and "(b)" start one."""
    if not sentence.parts:
        return None
    first = sentence.at(0)
    if sentence.match(cues.STARTS_A_PART, 0) and not first.text[0].islower():
        return sentence.keys[0] if first.text.isalpha() else "question"
    is_lettered = re.compile(r"(?:[a-h]|[iv]{1,3})\)").match(first.source.text, first.offset)
    return _LETTERED if is_lettered and sentence.keys[0] != "§" else None


def ends_with(part: str, other: str) -> bool:
    """A solution may lie inside a lettered part, or around one."""
    if "solution" in (part, other):
        return part == other
    return _DEPTHS.get(part, 0) >= _DEPTHS.get(other, 0)


def contrary_suppositions(sentences: Sequence[Wording | Boundary]) -> set[int]:
    """The numbers of the sentences whose assumption is made in order to contradict it."""
    found, last = set(), None
    for number, sentence in enumerate(sentences):
        if not isinstance(sentence, Wording):
            last = last if sentence is ITEM else None
            continue
        if sentence.find(cues.SUPPOSING) is not None:
            last = number
        if last is not None and sentence.find(cues.CONTRADICTION) is not None:
            found.add(last)
    return found
