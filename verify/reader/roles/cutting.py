"""A sentence as pieces, where a condition in one is not said of the claims in another."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import Chain, bounded_by, is_range
from verify.reader.roles import cues
from verify.reader.roles.clauses import Clause, asserts, clauses, is_a_step
from verify.reader.roles.sentences import Wording
from verify.reader.tokens import Token

_JOINING = (",", ";", "and", "but", "while", "whereas", "always")


def pieces_of(sentence: Wording) -> list[Wording]:
    if sentence.find(f"{cues.CONDITION}|where|{cues.AFTERWORD}") is None:
        return [sentence]
    cutter = _Cutter(sentence)
    spans = list(pairwise([0, *cutter.cuts(), len(sentence.parts)]))
    return [sentence] if len(spans) < 2 else [cutter.piece(*span, spans) for span in spans]


class _Cutter:
    def __init__(self, whole: Wording) -> None:
        self._whole, self._keys = whole, whole.keys
        self._formulas = [n for n, key in enumerate(self._keys) if key == "§"]
        self._conditions = [n for n in whole.places(cues.CONDITION) if not self._is_a_range(n + 1)]

    def cuts(self) -> Iterator[int]:
        start = 0
        for joint in self._whole.places(cues.JOINT):
            is_new = self._count(self._formulas, start, joint) and joint + 1 < len(self._keys)
            if is_new and self._starts_a_piece(start, joint):
                yield (start := joint)

    def piece(self, start: int, end: int, spans: list[tuple[int, int]]) -> Wording:
        first = self._after_joint(start) if start else 0
        parts = list(self._whole.parts[first:end])
        is_aside = self._whole.match(f"{cues.AFTERWORD}|{cues.OTHER_CASE}", first) is not None
        is_aside |= self._is_a_new_clause(first) or self._is_a_new_clause(first - 1)
        is_concluded = self._first_claim and self._first_claim[1].kind == "conclusion"
        if start and not is_aside and (is_concluded or self._is_the_next_case(0, first)):
            parts[: self._keys[first] in cues.STEP_WORDS] = [self._whole.at(first).spelled("hence")]
        return Wording(parts, self._condition_beside(start, end, spans), bool(start) and is_aside)

    def _starts_a_piece(self, start: int, joint: int) -> bool:
        whole, first = self._whole, self._after_joint(joint)
        has_asserted = start > 0 or bool(self._first_claim and self._first_claim[0] < joint)
        if whole.match(cues.AFTERWORD, joint) or whole.match(cues.AFTERWORD, first):
            return has_asserted or self._first_claim is None
        if not has_asserted or not self._count(self._formulas, first):
            return False
        if self._is_a_new_clause(joint) or self._is_a_new_clause(first):
            return True
        if whole.match(cues.OTHER_CASE, first):
            return self._count(self._conditions, start, joint) > 0
        if self._is_the_next_case(start, first):
            return True
        clause = self._clause_at(joint)
        if clause.in_context or not self._count(self._conditions, first):
            return False
        if self._keys[first] in cues.STEP_WORDS or whole.match(cues.NEW_STEP, first):
            return asserts(clause) or self._count(self._formulas, first) > 1
        return asserts(clause) and self._keys[joint:first] not in ([","], ["and"], [])

    def _is_a_new_clause(self, index: int) -> bool:
        """As "which is zero if" is. It follows a formula, and has no relation before its "if"."""
        found = self._whole.match(cues.NEW_CLAUSE, max(index, 0))
        inside = Wording(self._whole.parts[index : found[0]]).formulas if found else []
        return bool(found) and not any(isinstance(formula.node, Chain) for formula in inside)

    def _is_the_next_case(self, start: int, index: int) -> bool:
        """As B is in "A if x > 0, and B if x < 0", by the same word."""
        part, keys = self._whole.parts[index], self._keys
        if not isinstance(part, Formula) or not self._first_claim:
            return False
        pattern = f"{cues.CONDITION}|where"
        earlier = self._whole.find(pattern, max(start, self._first_claim[0]))
        found = self._whole.match(cues.UP_TO_A_CASE, index + 1)
        if earlier is None or earlier > index or not found:
            return False
        one, other = (keys[n : n + 2] for n in (earlier, found[0] - 1))
        if one[0] == "where":
            return other[0] == "where" and (part.displayed or is_a_step(part.node))
        if one[0] == "for":
            return one == other and not bounded_by(part.node)
        return other[0] in (one[0], "otherwise")

    def _condition_beside(self, start: int, end: int, spans: list[tuple[int, int]]) -> Token | None:
        """One in another piece, which the author may mean for this one too."""
        passing = (n for n in self._conditions if not self._whole.match(cues.LASTING, n))
        for index in (n for n in passing if not start <= n < end):
            first = self._after_joint(spans[bisect_left(spans, (index + 1,)) - 1][0])
            opens = index <= first + (self._keys[first] in cues.STEP_WORDS)
            opens |= self._keys[index] == "implies"
            if index < start or not (opens or self._whole.match(cues.SAYING_MORE, first)):
                return self._whole.at(index)
        return None

    def _after_joint(self, index: int) -> int:
        while index + 1 < len(self._keys) and self._keys[index] in _JOINING:
            index += 1
        return index

    def _is_a_range(self, index: int) -> bool:
        return any(is_range(f.node) for f in Wording(self._whole.parts[index : index + 1]).formulas)

    def _count(self, places: list[int], start: int, end: int | None = None) -> int:
        return bisect_left(places, end or len(self._keys)) - bisect_left(places, start)

    @cached_property
    def _clauses(self) -> dict[int, Clause]:
        """That of each formula, by its place."""
        places = {id(part): n for n, part in enumerate(self._whole.parts)}
        found = clauses(self._whole)
        return {places[id(f)]: clause for clause in found for f in clause.wording.formulas}

    def _clause_at(self, joint: int) -> Clause:
        return self._clauses[self._formulas[bisect_left(self._formulas, joint) - 1]]

    @cached_property
    def _first_claim(self) -> tuple[int, Clause] | None:
        return next(((n, clause) for n, clause in self._clauses.items() if asserts(clause)), None)
