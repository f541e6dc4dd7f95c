"""A sentence as pieces, where a condition in one is not said of the claims in another.

Each piece is read as a sentence. If a condition may be meant for it after all, it has a doubt.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import Chain, bounded_by, is_range, name_of
from verify.reader.roles import cues
from verify.reader.roles.clauses import Clause, asserts, clauses, is_a_step
from verify.reader.roles.sentences import Wording
from verify.reader.tokens import Token

_MOST_JOINTS = 40
"""Each costs a reading of the whole sentence."""


def pieces_of(sentence: Wording) -> list[Wording]:
    pieces = [sentence]
    if (
        sentence.find(f"{cues.CONDITION}|{cues.LASTING}|{cues.AFTERWORD}|{cues.CHOOSING_A_CASE}")
        is None
    ):
        return pieces
    while len(pieces) < _MOST_JOINTS:
        cuts = (joint.cut() for joint in islice(_joints(pieces[-1]), _MOST_JOINTS))
        if (found := next(filter(None, cuts), None)) is None:
            break
        pieces[-1:] = found
    return pieces


def _joints(sentence: Wording) -> Iterator["_Joint"]:
    """Those that follow a claim."""
    claims = _claims(sentence)
    first = sentence.parts.index(claims[0].wording.formulas[0]) if claims else len(sentence.parts)
    for start in (place for place in sentence.places(cues.JOINT) if place > first):
        end, _ = sentence.match(cues.JOINING_WORDS, start) or (start, [])
        if (rest := Wording(sentence.parts[end:])).formulas:
            head = replace(sentence, parts=sentence.parts[:start])
            yield _Joint(head, Wording(sentence.parts[start:end]), rest, claims[0])


def _claims(sentence: Wording) -> list[Clause]:
    return list(filter(asserts, clauses(sentence)))


def _is_a_bound(formula: Formula) -> bool:
    return isinstance(formula.node, Chain) and bool(bounded_by(formula.node))


def _condition_in(wording: Wording) -> int | None:
    """The first that holds for its sentence alone. A range of an index is none."""
    for place in wording.places(cues.CONDITION):
        if not any(is_range(f.node) for f in Wording(wording.parts[place : place + 2]).formulas):
            return place
    return None


@dataclass(frozen=True)
class _Joint:
    head: Wording
    words: Wording
    rest: Wording
    first_claim: Clause

    def cut(self) -> list[Wording] | None:
        goes_on = self.first_claim.kind == "conclusion"
        shares_a_where = self.rest.find(", where") is not None and self.head.find("where") is None
        if self._opens_a_case() and not shares_a_where:
            return [self.head, self._second(self.rest, goes_on)]
        if self._is_an_afterword():
            return self._without_the_afterword()
        if shares_a_where:
            return None
        if self._is_the_other_case():
            return [self.head, self._second(self.rest, False)]
        if self._is_the_next_case() and self.head.find(cues.A_REASON_AFTER_IT) is None:
            return [self._head_in_doubt(), self._second(self.rest, True)]
        if self._has_its_own_condition():
            return [self._head_in_doubt(), self._second(self.rest, goes_on)]
        return None

    def _opens_a_case(self) -> bool:
        """A, and if x > 0 then B."""
        if self.words.keys in ([], [","]) or not self.rest.match(cues.OPENS_A_CASE, 0):
            return False
        return self._is_a_step or self._has_a_claim or self.rest.keys[0] in ("now", "we")

    def _is_an_afterword(self) -> bool:
        """A, which is zero if x = 0."""
        whole = Wording([*self.words.parts[-1:], *self.rest.parts])
        starts = range(len(self.words.parts[-1:]) + 1)
        found = (whole.match(f"{cues.AFTERWORD}|{cues.NEW_CLAUSE}", start) for start in starts)
        inside = (Wording(whole.parts[:end]).formulas for end, _ in filter(None, found))
        return any(not any(isinstance(f.node, Chain) for f in formulas) for formulas in inside)

    def _is_the_other_case(self) -> bool:
        """If x > 0 then A, and otherwise B."""
        return bool(self.rest.match(cues.OTHER_CASE, 0)) and _condition_in(self.head) is not None

    def _is_the_next_case(self) -> bool:
        """A if x > 0 and B if x < 0, with the same word or the same name in both."""
        formula, found = self.rest.parts[0], self.rest.match(cues.UP_TO_A_CASE, 1)
        earlier = self.head.find(f"{cues.CONDITION}|{cues.LASTING}", self.head.keys.index("§"))
        if not isinstance(formula, Formula) or not found or earlier is None:
            return False
        one, other = self.head.keys[earlier:][:2], self.rest.keys[found[0] - 1 :][:2]
        if one[0] == "where":
            return other[0] == "where" and (formula.displayed or is_a_step(formula.node))
        bounds = (self.head.formulas[-1], *Wording(self.rest.parts[found[0] :]).formulas[:1])
        names = [tuple(map(name_of, bounded_by(f.node))) for f in filter(_is_a_bound, bounds)]
        if len(names) == 2 and names[0] == names[1] and not is_range(bounds[0].node):
            return not _is_a_bound(formula) or one[0] == other[0] != "for"
        if one[0] == "for":
            is_set_off = other[0] == "for" and self.words.match(cues.SET_OFF, 0) is not None
            return (one == other or is_set_off) and not _is_a_bound(formula)
        return other[0] in (one[0], "otherwise")

    def _has_its_own_condition(self) -> bool:
        """A, so B if x > 0."""
        if self.words.keys in ([], [","], ["and"]) or _condition_in(self.rest) is None:
            return False
        return self._is_a_step or (self._has_a_claim and asserts(clauses(self.head)[-1]))

    @property
    def _is_a_step(self) -> bool:
        return self.words.find(cues.GOING_ON) is not None

    @property
    def _may_be_a_condition(self) -> bool:
        """As B may be in "A for all x > 0 and B, for all y"."""
        is_joined = self.words.keys == ["and"] and self.rest.keys[:2] == ["§", ","]
        return is_joined and _is_a_bound(self.head.formulas[-1])

    @cached_property
    def _has_a_claim(self) -> bool:
        """Not the last of "when a > 0, b > 0"."""
        claims = _claims(replace(self.rest, is_a_conclusion=True))
        formulas = (formula for clause in claims for formula in clause.wording.formulas)
        is_announced = self.rest.find(cues.CONCLUDING) is not None
        return any(is_announced or f.displayed or not _is_a_bound(f) for f in formulas)

    def _without_the_afterword(self) -> list[Wording]:
        """What follows it, as ", for all x" may, belongs to the head."""
        end = self.rest.find(cues.BACK_TO_THE_CLAIM) or len(self.rest.parts)
        head = self.head if self.rest.match(cues.SAYING_MORE, 0) else self._head_in_doubt()
        afterword = self._second(Wording(self.rest.parts[:end]), False)
        return [
            replace(head, parts=[*head.parts, *self.rest.parts[end:]]),
            replace(afterword, is_an_afterword=True),
        ]

    def _head_in_doubt(self) -> Wording:
        if self._may_be_a_condition:
            return replace(self.head, condition_beside=self.words.at(0))
        place = _condition_in(self.rest)
        if place is None or self.rest.keys[place] == "implies":
            return self.head
        return replace(
            self.head, condition_beside=self.head.condition_beside or self.rest.at(place)
        )

    def _second(self, wording: Wording, is_a_conclusion: bool) -> Wording:
        return Wording(wording.parts, self._condition_of_the_head(), is_a_conclusion)

    def _condition_of_the_head(self) -> Token | None:
        if self._may_be_a_condition:
            return self.words.at(0)
        place = 0 if self.head.match(cues.OPENS_WITH_A_LIMIT, 0) else _condition_in(self.head)
        place = self.head.find(cues.CHOOSING_A_CASE) if place is None else place
        return self.head.condition_beside if place is None else self.head.at(place)
