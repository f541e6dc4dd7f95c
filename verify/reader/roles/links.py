"""The role of each link of a formula that is not in a Let or an Assume."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from verify.reader.document import Role
from verify.reader.parsing.keys import family_of, is_decorated, letter_of
from verify.reader.parsing.syntax import (
    Bracketed,
    Broken,
    Chain,
    Node,
    Opaque,
    Sum,
    bounded_by,
    factors_of,
    is_range,
    name_of,
    scripted,
    spelling,
)
from verify.reader.parsing.units import (
    bound_letters,
    is_between_values,
    is_derivation,
    is_derivative,
    key_of,
    mentions_of,
    occurrences,
    quantities_of,
)
from verify.reader.parsing.vocabulary import CLAIMING, INDEX_LETTERS
from verify.reader.parsing.writing import written
from verify.reader.roles import cues
from verify.reader.roles.beyond import beyond_in
from verify.reader.roles.ledger import Ledger
from verify.reader.roles.moods import Mood
from verify.reader.roles.notes import Head, Note, Place, head_of

Voice: TypeAlias = Literal["asserted", "cued", "passing"]
"""A display or a conclusion is asserted, and a reason or the left of ⇒ is cued."""
IN_PASSING = "said in passing, so neither assumed nor checked"
_A_CONDITION = "the words around it may call it a condition: use Assume"
_EIGENVALUES = (r"\lambda_{max}", r"\lambda_{min}")
_BUILT_IN = ("e", "E", "I", "d", "0", "1", r"\pi")


@dataclass(frozen=True)
class Casting:
    role: Role | None = None
    """None for a claim."""
    otherwise: Role | None = None
    """For a claim that may not be asserted: its role if it does not hold."""
    lasts_as: Role | None = None
    """For a claim that later lines go on from, as a second formula for a name."""
    reason: str = ""
    """Why it is unchecked, or the doubt about a claim."""
    solves: str | None = None
    """The unknown that its left side stands for."""
    may_be_a_condition: bool = False
    """Then the doubt is about the later claims on its names too."""
    is_local: bool = False
    """It holds for its own sentence only."""


def as_equation(link: Chain) -> Chain:
    """`:=` after something that is no name only asserts."""
    return (
        replace(link, signs=(link.signs[0].spelled("="),)) if link.relations in ("≔", "≟") else link
    )


def is_unread(part: Node) -> bool:
    is_given_an_event = (
        isinstance(part, Bracketed) and part.given and isinstance(part.items[-1], Chain)
    )
    return bool(is_given_an_event) or isinstance(part, Broken | Opaque)


def _is_zero(side: Node) -> bool:
    return written(side) in ("0", r"\mathbf{0}")


def _moves(link: Chain) -> bool:
    name, body = link.sides
    return isinstance(body, Sum) and written(body.terms[0]) == written(name)


@dataclass(frozen=True)
class Caster:
    ledger: Ledger
    mood: Mood
    is_known: Callable[[str], bool]
    """Whether a Let or a Define has firmly declared a name."""

    def is_firm(self, node: Node) -> bool:
        keys = set(map(key_of, occurrences(node))) - INDEX_LETTERS - bound_letters(node)
        return all(
            self.is_known(key) or letter_of(key) in _BUILT_IN or key in _EIGENVALUES for key in keys
        )

    def is_fixed(self, key: str, place: Place) -> bool:
        """By a Let, a definition, a hypothesis or an equation."""

        def fixes(note: Note) -> bool:
            if key in note.subjects and not note.is_loose and not note.traits:
                return True
            return note.is_a_relation and note.standing != "passing" and note.reach == "region"

        return self.is_known(key) or any(map(fixes, self.ledger.active(key, place)))

    def cast(self, chain: Chain, number: int, place: Place, voice: Voice = "asserted") -> Casting:
        link = chain.link(number)
        is_denied = self.mood.has(cues.WARNING if voice == "asserted" else cues.NOT_ASSERTED)
        if (
            is_denied
            and link.relations in CLAIMING
            and not (voice == "asserted" and self.is_firm(link))
        ):
            return Casting("unchecked", reason="the words around it say that it may not hold")
        if link.relations == "≟":
            return Casting("equation")
        if link.relations == "←":
            return Casting("update")
        if link.relations == "∈" and bounded_by(link):
            return Casting("declaration")
        if reason := beyond_in(link, self.is_known):
            return Casting("unchecked", reason=reason)
        if link.relations == "≠" and self.mood.has(cues.IN_GENERAL):
            return Casting("unchecked", reason="it says only that some case differs")
        if is_range(link):
            return Casting("unchecked", reason="a range makes no claim")
        is_claimed = link.relations == "=" and self.mood.has(cues.CLAIMING) and self.is_firm(link)
        head = head_of(link) if number == 0 and not is_claimed else None
        if head and self._is_an_operator(head):
            head = None
        if head and self._may_be_a_derivative(link, place):
            return Casting("unchecked", reason="a derivative is read as in f'(x), or with d/dx")
        if head and (found := self._of_name(link, head, place, voice == "asserted")):
            return found
        if bounded_by(chain) and not self.is_firm(chain) and not self._relations(chain, place):
            return Casting("hypothesis")
        if voice == "passing" and len(chain.signs) == 2 and bounded_by(chain):
            return Casting("hypothesis", is_local=True)  # one of several ranges
        if voice != "asserted" and (len(chain.signs) == 1 or self.is_firm(chain)):
            return self._in_passing(link, voice)
        if self.mood.is_wishing and not self.mood.is_insistent and not self.mood.has_a_display:
            return Casting("equation")
        if voice != "asserted" and is_between_values(link):
            return Casting("hypothesis")
        return self._of_equation(chain, number, place)

    def _is_an_operator(self, head: Head) -> bool:
        """As in λ_max(A) = 1 and E(X) = 0."""
        key, names = head.unit.key, head.parameters
        is_a_mean = key == "E" and all(self.is_known(name) and name.isupper() for name in names)
        return bool(names) and not self.is_known(key) and (is_a_mean or key in _EIGENVALUES)

    def _may_be_a_derivative(self, link: Chain, place: Place) -> bool:
        """As y′, f_x and f^{(2)} may be, of what is defined."""
        left = scripted(factors_of(link.sides[0])[0])
        letter = name_of(left.base) or ""
        for note in (n for n in self.ledger.active(letter, place) if letter in n.subjects):
            if note.head and note.head.parameters:
                has_an_order = spelling(left.sup) in ("(2)", "(3)", "(4)")
                variables = set(spelling(left.sub) or "?")
                return bool(left.primes) or has_an_order or variables <= set(note.head.parameters)
            if note.head:
                return bool(left.primes) and letter == "y" and "x" in note.names
        return False

    def _in_passing(self, link: Chain, voice: Voice) -> Casting:
        mood = self.mood
        is_held = link.relations == "=" or mood.has(cues.HOLDING)
        is_held = is_held and not mood.is_wishing and not mood.has(cues.IMAGINING)
        if voice == "passing" and not is_held and not bounded_by(link):
            return Casting("unchecked", reason=IN_PASSING)
        is_derived = voice == "passing" and mood.has(cues.DERIVING)
        is_stated = is_derived or (mood.has(cues.STATING) and not self.is_firm(link))
        is_a_step = is_derivation(link.sides[0]) or mood.sentence.keys == ["§"]
        is_stated |= voice == "passing" and is_held and is_a_step and not mood.is_solving
        if is_stated and not bounded_by(link):
            return Casting(otherwise="hypothesis", lasts_as="hypothesis")
        return Casting("hypothesis")

    def _of_name(self, link: Chain, head: Head, place: Place, is_asserted: bool) -> Casting | None:
        """None if `name = …` is a link like any other."""
        key, body = head.unit.key, link.sides[1]
        is_raised = isinstance(scripted(link.sides[0]).sup, Sum)
        if is_raised and self.is_known(letter_of(key)) and not any(map(is_derivative, body.walk())):
            return None  # a power
        if head.is_repeated and not head.is_recurrence:
            if self._is_a_step(link, head):
                return Casting("update")
            is_likely = _moves(link) and len(body.children) == 2 and not head.parameters
            return Casting(reason=r"this may be an update: write \leftarrow") if is_likely else None
        if link.relations == "≔":
            return Casting(head.role)
        earlier = [n for n in self.ledger.active(key, place) if n.head and n.head.unit.key == key]
        if earlier:
            return self._second_formula(link, head, earlier[0], place, is_asserted)
        if head.is_recurrence:
            return Casting("update")
        updates = [n for n in self.ledger.active(family_of(key) or "", place) if n.role == "update"]
        if updates:
            return self._of_member(key, link, is_asserted, updates[0])
        names = mentions_of(body)
        if names and not self.is_known(key) and not any(map(self.ledger.has_seen, names)):
            return Casting("definition")
        if self.is_fixed(key, place):
            return self._of_fixed_name(link, head, place, is_asserted)
        is_described = any(key in note.subjects for note in self.ledger.active(key, place))
        if head.is_at_a_point and (is_described or not names):
            return None
        if not (is_asserted or names or self.mood.says(cues.CHOOSING) or key.endswith("{0}")):
            return Casting("unchecked", reason=IN_PASSING)
        if is_asserted and (unknown := self._solved_for(link, key, place)):
            return Casting(otherwise="definition", lasts_as="definition", solves=unknown)
        is_plain = not is_decorated(key) and not head.parameters and head.unit.index is None
        return Casting("equation" if is_plain and self.mood.is_solving else "definition")

    def _solved_for(self, link: Chain, key: str, place: Place) -> str | None:
        """The w of an equation in force, whose solution is written as ŵ or w*."""
        plain = re.sub(r"\\hat\{(\\?\w+)\}|\^\{\*\}", r"\1", key)
        is_in_force = any(note.role == "equation" for note in self.ledger.active(plain, place))
        is_new = plain != key and name_of(link.sides[0]) == key and plain not in mentions_of(link)
        return plain if is_new and is_in_force and "_" not in plain else None

    def _is_a_step(self, link: Chain, head: Head) -> bool:
        """w := w − …, or w = w − … in an algorithm."""
        body, moves = link.sides[1], _moves(link)
        is_cued = self.mood.says(cues.UPDATING) or any(map(is_derivative, body.walk()))
        is_said = isinstance(body, Sum) and self.mood.has(cues.UPDATING) and self.mood.has_a_display
        return link.relations == "≔" or ((is_said or (moves and is_cued)) and not head.parameters)

    def _of_member(self, key: str, link: Chain, is_asserted: bool, update: Note) -> Casting | None:
        """x_0 = … or x_2 = …, of a sequence that has a recurrence."""
        if self.is_firm(link):
            return None
        if key.endswith(("{0}", "{(0)}")):
            return Casting("definition")
        if is_asserted and not update.is_loose:
            return Casting(reason="this may give a start value: use Let")
        return Casting(otherwise="definition", lasts_as=None if is_asserted else "definition")

    def _second_formula(
        self, link: Chain, head: Head, first: Note, place: Place, is_asserted: bool
    ) -> Casting | None:
        key, body = head.unit.key, link.sides[1]
        if not first.is_loose or first.head is None:
            return None
        if head.is_at_a_point and head.parameters != first.head.parameters:
            return Casting(head.role) if first.head.is_at_a_point else None
        is_listed = first.place.sentence == place.sentence and len(key) == 1
        are_values = not mentions_of(body) and mentions_of(first.node) <= first.subjects
        if are_values or (is_listed and not self.is_firm(body)):
            return Casting(head.role)
        return Casting(
            otherwise=head.role if head.is_recurrence or not is_asserted else None,
            lasts_as=head.role,
            reason=f"this may define the name anew, after {first.position}",
        )

    def _of_fixed_name(
        self, link: Chain, head: Head, place: Place, is_asserted: bool
    ) -> Casting | None:
        key = head.unit.key
        if head.parameters:
            if self.is_known(key) and not head.is_at_a_point:
                return Casting(lasts_as="definition", reason="this may be a definition: use Define")
            return None
        if is_decorated(key) and not self.is_known(key):  # the solution of an equation
            return Casting(otherwise=None if is_asserted else "definition", lasts_as="definition")
        is_named = self.ledger.nouns.get(key) or self.mood.has(cues.GIVING_A_VALUE)
        if is_asserted and is_named and not self._relations(link, place):
            return Casting(reason="this may be a definition: use Define")
        return None

    def _relations(self, node: Node, place: Place) -> list[Note]:
        """The equations and hypotheses in force that share a name with it."""
        notes = (note for name in quantities_of(node) for note in self.ledger.active(name, place))
        return [note for note in notes if note.is_a_relation]

    def _of_equation(self, chain: Chain, number: int, place: Place) -> Casting:
        """Whether an asserted link is being solved."""
        mood, link, is_last = self.mood, chain.link(number), number == len(chain.signs) - 1
        if mood.is_insistent:  # but "for all" may be said of another formula alone
            is_cued = mood.is_wishing or mood.has(f"{cues.NAMING_A_CONDITION}|for some")
            is_open = is_cued and mood.has(cues.A_FURTHER_STEP) and not mood.has(cues.CLAIMING)
            return Casting(reason=_A_CONDITION, may_be_a_condition=True) if is_open else Casting()
        ends = [link.sides[0]] * (number == 0) + [link.sides[1]] * is_last
        ends = ends if link.relations == "=" else []
        has_zero = any(map(_is_zero, ends))
        derivations = list(filter(is_derivation, chain.sides))
        if has_zero and derivations and self._is_at_a_free_point(derivations[0], place):
            return Casting("equation")
        relations = self._relations(link, place)
        equations = [note for note in relations if note.role == "equation"]
        # Two sides set to zero in one breath are a system, and neither follows from the other.
        solved = [n for n in equations if not has_zero or n.place.sentence != place.sentence]
        if len(chain.signs) == 1 and any(quantities_of(link) <= n.quantities for n in solved):
            return Casting()  # a row of the solution
        is_cued = (has_zero and mood.is_solving) or (is_last and mood.is_wishing)
        if is_cued and not equations:
            return Casting("equation")
        has_constant = any(not mentions_of(side) for side in ends) and not self.is_firm(link)
        has_constant &= not any(note.standing == "firm" for note in relations)
        has_constant &= has_zero or not derivations
        is_alone = len(chain.signs) == 1 and not relations and not derivations
        if has_constant or (mood.is_solving and (has_zero or is_alone)):
            return Casting(otherwise="equation", lasts_as="equation")
        is_whole = len(chain.signs) == 1 or (is_last and has_zero)
        if is_whole and mood.has(cues.NAMING_A_CONDITION) and not derivations:
            if self.is_firm(link):
                return Casting(reason=_A_CONDITION, may_be_a_condition=True)
            return Casting(otherwise="equation", lasts_as="equation")
        return Casting()

    def _is_at_a_free_point(self, derivation: Node, place: Place) -> bool:
        *before, last = map(scripted, factors_of(derivation))
        is_a_call = isinstance(last.base, Bracketed) and before and not is_derivative(before[-1])
        points = last.base.children if is_a_call else ()

        def is_free(point: Node) -> bool:
            keys = mentions_of(point)
            notes = [note for key in keys for note in self.ledger.active(key, place)]
            is_pinned = any(
                (note.head or note.is_a_property) and note.subjects & keys for note in notes
            )
            return bool(name_of(point)) and not is_pinned and not self._relations(point, place)

        return all(map(is_free, points))
