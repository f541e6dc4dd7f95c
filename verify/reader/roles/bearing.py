"""Which notes and remarks bear on one claim. A note that does so only by a guess says which."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from verify.reader.parsing.keys import family_of, in_bold, is_decorated, letter_of, without_bold
from verify.reader.parsing.syntax import Chain, Node, Quotient, is_mark, scripted
from verify.reader.parsing.units import (
    has_average,
    is_derivation,
    is_derivative,
    mentions_of,
    occurrences,
    operator_of,
)
from verify.reader.parsing.writing import written
from verify.reader.roles.descriptors import TRAITS_OF_ENTRIES
from verify.reader.roles.ledger import Ledger
from verify.reader.roles.notes import Note, Place, Remark

Found: TypeAlias = Iterator[tuple[Note, str | None]]
"""Notes, each with the guess that its use rests on, if any."""

_NOISE = {r"\epsilon", r"\varepsilon"}
_MOST_NOTES = 40
_MOST_FORMULAS = 2
_MOST_RELATIONS = 6
_MOST_SIBLINGS = 4
_PASSAGES_AHEAD = 4


def bearing_on(
    ledger: Ledger,
    nodes: Sequence[Node],
    place: Place,
    known: Collection[str],
    ended_theorem: tuple[int, ...] | None,
) -> list[Note]:
    """`nodes` starts with the claim, and `known` has the names that are firmly declared."""
    search = _Search(ledger, nodes[0], place, known, ended_theorem)
    found: dict[Note, str | None] = {}
    direct = set[str]().union(*map(mentions_of, nodes))
    wanted = sorted(direct)
    for name in wanted:
        for note, guess in search.about(name).items():
            is_loose = note.is_a_relation and note.is_loose
            is_apart = is_loose and 2 * len(note.quantities - direct) > len(note.quantities)
            if note in found or len(found) >= _MOST_NOTES or search.is_barred(note):
                continue
            if not is_apart or note.place.sentence == place.sentence:
                found[note] = guess or note.guess
                wanted += sorted(note.names.difference(wanted))
                direct |= set() if is_loose else note.names
    premises = [note for note in found if note.is_a_premise]
    are_cases = len({note.place.sentence for note in premises}) > 1
    if are_cases or place.sentence in ledger.general_sentences:
        for note in (note for note in premises if note.place.sentence != place.sentence):
            found[note] = found[note] or f"the case of {note.position} is meant here"
    return [_as_used(note, found[note], place) for note in sorted(found, key=lambda n: n.place)]


def _as_used(note: Note, guess: str | None, place: Place) -> Note:
    standing = note.standing
    if standing == "local":
        standing = "firm" if note.place.sentence == place.sentence else "cued"
    has_ended = not place.is_within(note.place.region)
    standing = "stated" if standing == "firm" and guess else standing
    return replace(note, guess=guess, standing=standing, has_ended=has_ended)


@dataclass(frozen=True)
class _Search:
    ledger: Ledger
    claim: Node
    place: Place
    known: Collection[str]
    ended_theorem: tuple[int, ...] | None

    def is_barred(self, note: Note) -> bool:
        """An equation for w would make any formula for the gradient at w come out as 0."""
        if note.role == "equation" and isinstance(self.claim, Chain):
            is_about_chance = has_average(self.claim) and not has_average(note.node)
            if is_about_chance or any(map(is_derivation, self.claim.sides)):
                return True
        is_a_value = note.head is not None and not note.head.parameters
        if is_a_value and _NOISE & set(map(letter_of, note.names - note.subjects)):
            # In a derivative by β, y = Xβ + ε is the model, and y is data.
            return bool(self._variables & note.names) and not has_average(self.claim)
        return note.is_unproved and written(note.node) == written(self.claim)

    def about(self, name: str) -> dict[Note, str | None]:
        notes = dict(self._in_force(name))
        notes |= dict(self._ahead(name, notes))
        owners = (
            n
            for n in notes
            if name in n.subjects and not (n.traits and (n.standing == "passing" or n.is_added))
        )
        if name not in self.known and all(note.is_bound and not note.is_let for note in owners):
            notes = dict(self._ended(name)) | notes
        elif loose := [n.place for n in notes if n.head and name in n.subjects and n.is_loose]:
            # A later formula for the name replaces the first, though its section may have ended.
            notes |= {n: guess for n, guess in self._ended(name) if n.head and n.place > max(loose)}
        if name.endswith(("_", "^()")) and name not in self.ledger.written and not self._has_dots:
            # z_1, z_2, … are then separate names, and a few of them show their shape.
            for note in [note for note in notes if note.head][_MOST_SIBLINGS:]:
                del notes[note]
        return dict(self._of_kin(name)) | notes

    def _in_force(self, name: str) -> Found:
        relations = 0
        for note in self.ledger.notes_on.before(name, self.place):
            theorem = self.ended_theorem
            if note.holds_at(self.place):
                guess = note.guess_at(self.place)
            elif theorem and note.place.is_within(theorem) and note.reach == "region":
                guess = f"what {note.position} says in its theorem still holds"
            else:
                continue
            is_relevant = name in note.quantities and not (note.head or note.traits)
            relations += note.is_loose and note.is_a_relation
            is_relevant = is_relevant and (relations <= _MOST_RELATIONS or not note.is_loose)
            if name in note.subjects or (is_relevant and not self._is_stale(note)):
                yield note, guess
            if note.declares(name):
                return

    def _is_stale(self, note: Note) -> bool:
        """Whether a Let has since declared one of its names anew."""
        return any(
            later.declares(name) and later.place.sentence > note.place.sentence
            for name in note.names
            for later in self.ledger.active(name, self.place)
        )

    def _ahead(self, name: str, earlier: Collection[Note]) -> Found:
        """Authors say what a name is after they have used it."""
        place = self.place
        is_defined = any(note.head and name in note.subjects for note in earlier)
        for note in self.ledger.notes_on.after(name, place):
            is_own = note.place.sentence == place.sentence
            is_near = note.place.passage <= place.passage + _PASSAGES_AHEAD
            if not is_near or note.place.region != place.region or (note.is_let and not is_own):
                return
            is_next = note.looks_back and note.place.sentence == place.sentence + 1
            reason = note.as_a_reason if is_next else note
            if (is_own or is_next) and reason.is_a_given_reason:
                yield reason, note.guess_as_a_reason
            if name not in note.subjects or not (is_own or (note.is_loose and note.is_lasting)):
                continue
            guess = f"what {note.position} says holds before it too"
            is_a_value = note.is_loose and note.names <= note.subjects
            if note.head and not is_defined and not is_a_value and self._stands_alone(name):
                is_defined = True
                yield note, guess if note.is_loose else None
            elif note.role == "declaration":
                yield (
                    note,
                    guess if note.is_a_property and not is_own else note.guess_at(note.place),
                )

    def _ended(self, name: str) -> Found:
        region, formulas = None, 0
        for note in self.ledger.notes_on.before(name, self.place):
            is_lasting = note.is_lasting and note.role != "equation"
            if (
                not is_lasting
                or name not in note.subjects
                or self.place.is_within(note.place.region)
            ):
                continue
            is_an_example = note.names <= note.subjects or (
                note.head and family_of(note.head.unit.key)
            )
            is_a_variable = name in self._variables and not is_decorated(name)
            if note.head and (is_an_example or is_a_variable):
                return
            region = region or note.place.region
            if note.head or (note.place.region == region and not formulas):
                yield note, f"{note.position} still holds, though its section has ended"
            formulas += bool(note.head)
            if formulas == _MOST_FORMULAS or note.is_let or (note.head and not note.is_loose):
                return

    def _of_kin(self, name: str) -> Found:
        """x_i may be an entry of a declared or defined x, or a row of X."""
        plain = name.removesuffix("_").removesuffix("^()")
        bare = without_bold(plain)
        for other in [bare + "_"] if plain == name else [plain, in_bold(plain)]:
            found = dict(self._in_force(other))
            found = found or ({} if other.isupper() else dict(self._ended(other)))
            yield from (
                (note, guess)
                for note, guess in found.items()
                if note.head and note.standing != "firm"
            )
        if "_" in name:
            for note in self.ledger.declarations.before(letter_of(name).lower(), self.place)[:4]:
                is_about_entries = any(trait.name in TRAITS_OF_ENTRIES for trait in note.traits)
                if note.holds_at(self.place) and (is_about_entries or not note.is_a_property):
                    yield note, note.guess_at(self.place)

    @cached_property
    def _variables(self) -> set[str]:
        """What the claim's derivatives are by, and the arguments of its functions of several."""
        signs = [scripted(part) for part in self.claim.walk() if is_derivative(part)]
        parts = [
            sign.base.bottom if isinstance(sign.base, Quotient) else sign.sub for sign in signs
        ]
        for _, before, brackets in occurrences(self.claim):
            if brackets and (len(brackets.items) > 1 or operator_of(before) == r"\nabla"):
                parts.append(brackets)
        keys = {key for part in filter(None, parts) for key in mentions_of(part)}
        return keys | {key.removesuffix("_") for key in keys}

    @cached_property
    def _has_dots(self) -> bool:
        return any(is_mark(part, "…") for part in self.claim.walk())

    def _stands_alone(self, name: str) -> bool:
        sides = self.claim.sides if isinstance(self.claim, Chain) else (self.claim,)
        return sum(name in mentions_of(side) for side in sides) == 1 and name not in self._variables


def doubts_about(ledger: Ledger, names: Collection[str], place: Place) -> tuple[str, ...]:
    """From the prose before a claim, and just after it, that was not understood."""
    found = []
    for name in [*sorted(names), None]:
        declared = (
            n.place.sentence for n in ledger.active(name or "", place) if n.declares(name or "")
        )
        since = next(declared, 0)
        for remark in ledger.remarks.around(name, place):
            distance = remark.place.passage - place.passage
            is_near = (
                remark.place.region == place.region and abs(distance) <= 2 - remark.is_near_only
            )
            is_before = (
                distance <= 0 and not remark.is_near_only and place.is_within(remark.place.region)
            )
            if (is_near or is_before) and remark.place.sentence >= since:
                found.append(remark.cause)
    return tuple(dict.fromkeys(found))


def unread_condition(ledger: Ledger, names: Collection[str], place: Place) -> Remark | None:
    for name in sorted(names):
        for remark in ledger.remarks.around(name, place):
            is_near = (
                remark.place.region == place.region and remark.place.passage <= place.passage + 1
            )
            if remark.is_a_condition and is_near:
                return remark
    return None
