"""A claim is read firmly if nothing else bears on it, and otherwise by guessing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from verify.language.sorts import REAL
from verify.reader.document import Claim, Guess, Problem, Readings
from verify.reader.guessing.conventions import late_starts
from verify.reader.guessing.decimals import with_rounding
from verify.reader.guessing.readings import Guesser
from verify.reader.guessing.sums import with_long_sums
from verify.reader.naming import doubts_from_nouns, guesses_from_nouns
from verify.reader.parsing.keys import family_of
from verify.reader.parsing.syntax import Bracketed, Broken, Chain, Node, Opaque, scripted
from verify.reader.parsing.units import is_transpose, mentions_of, quantities_of
from verify.reader.resolving.claims import Due
from verify.reader.resolving.scope import Scope
from verify.reader.roles.bearing import bearing_on, doubts_about
from verify.reader.roles.ledger import Ledger
from verify.reader.roles.notes import Note
from verify.reader.tokens import IllFormed, ReadingError, Unreadable

_ANOTHER_CASE = Guess(
    "the last assumption replaces those before it", "Start each case with a heading."
)


class Claims:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._guesser = ledger, Guesser(ledger)

    def read(self, due: Due) -> Claim | Problem:
        """The fullest reading, with the others to fall back on."""
        for part in due.node.walk():
            if isinstance(part, Broken):
                return due.problem(Unreadable(part.at, part.cause))
        notes = [*self._bearing(due), *late_starts(due.node, self._ledger, due.place)]
        names = quantities_of(due.node).union(*(note.quantities for note in notes))
        doubts = doubts_about(self._ledger, names, due.place)
        due = replace(
            due,
            doubts=(*due.doubts, *doubts, *doubts_from_nouns(due, self._ledger.nouns)),
            guesses=tuple(guesses_from_nouns(due, self._ledger.nouns)),
        )
        unshaped = _unshaped(due, notes)
        firm = None if unshaped else _firm(due)
        if firm is None:
            due, notes = _without(due, notes, unshaped | _single_members(due) | _starts(due, notes))
        loose = [note for note in notes if note.standing != "firm"]
        if firm is not None and not loose:
            first = _with_others(due, [firm], _other_case(due, firm))
        else:
            last = [replace(firm, assumes_less=True)] if isinstance(firm, Claim) else []
            first = _with_others(due, self._guesser.readings(due, loose), last)
        if isinstance(first, Claim) and isinstance(firm, Claim) and (loose or firm.guesses):
            return replace(first, unguessed=_without_waning(firm))
        return first

    def is_readable(self, note: Note, scope: Scope) -> bool:
        if any(isinstance(part, Broken | Opaque) for part in note.node.walk()):
            return False
        due = Due(note.node.at, note.node, scope, note.place)
        others = [n for n in self._bearing(due) if n.standing != "firm" and n.node is not note.node]
        return self._guesser.can_read(note, due, others)

    def _bearing(self, due: Due) -> list[Note]:
        nodes = [due.node, self._guesser.respelled(due.node, due.scope)]
        nodes += [due.trait.argument] if due.trait and due.trait.argument else []
        return bearing_on(self._ledger, nodes, due.place, due.scope.symbols, due.ended_theorem)


def _firm(due: Due) -> Claim | Problem | None:
    if with_long_sums(due.node, due.scope.symbols) is not due.node:
        return None
    try:
        return due.claim_in(due.scope)
    except IllFormed as error:
        return due.problem(error)
    except ReadingError:
        return None


def _without_waning(firm: Claim) -> Claim:
    dropped = {formula for guess in firm.guesses if guess.is_for_proofs for formula in guess.about}
    given = tuple(formula for formula in firm.given if formula not in dropped)
    return replace(firm, given=given, guesses=tuple(g for g in firm.guesses if not g.is_for_proofs))


def _other_case(due: Due, firm: Claim | Problem) -> Iterator[Claim]:
    """Assumptions that conflict may be cases, if claims stand between them."""
    if isinstance(firm, Claim) and not due.scope.earlier_cases.isdisjoint(firm.given):
        given = tuple(formula for formula in firm.given if formula not in due.scope.earlier_cases)
        yield replace(firm, given=given, guesses=(*firm.guesses, _ANOTHER_CASE), is_a_case=True)


def _is_about_vectors(part: Node) -> bool:
    is_measure = isinstance(part, Bracketed) and part.brackets in ("‖‖", "⟨⟩")
    return is_measure or is_transpose(scripted(part).sup)


def _unshaped(due: Due, notes: list[Note]) -> set[str]:
    """The names that only `v ≠ 0` has declared, where they may well be vectors."""
    if not any(map(_is_about_vectors, due.node.walk())):
        return set()
    firm = [note for note in notes if note.standing == "firm"]
    nonzero = [note for note in firm if isinstance(note.node, Chain) and note.node.relations == "≠"]
    names = {key for note in nonzero for key in note.subjects & due.scope.symbols.keys()}
    numbers = {key for key in names if due.scope.symbols[key].term.sort == REAL}
    return numbers.difference(*(note.subjects for note in firm if note not in nonzero))


def _single_members(due: Due) -> set[str]:
    """After "Let γ_i > 0" with no family declared, γ_i is one name, but may be meant as each."""
    found = (re.fullmatch(r"(.*_)\{[ijkt]\}", key) for key in due.scope.symbols)
    return {member[0] for member in found if member and member[1] in mentions_of(due.node)}


def _starts(due: Due, notes: list[Note]) -> set[str]:
    """After "with x_0 = 0", x_0 is one name, but is meant to start a recurrence that is no Let."""
    loose = {note.head.unit.key for note in notes if note.head and note.standing != "firm"}
    return {key for key in due.scope.symbols if family_of(key) in loose - due.scope.symbols.keys()}


def _without(due: Due, notes: list[Note], keys: set[str]) -> tuple[Due, list[Note]]:
    """With those names undeclared, so that what was said of them is read again."""
    scope = due.scope.copy()
    for key in keys:
        scope.forget(key, due.at)
    names = keys | {key.rpartition("{")[0] for key in keys}
    return replace(due, scope=scope), [
        replace(note, standing="stated") if note.standing == "firm" and note.names & names else note
        for note in notes
    ]


def _with_others(due: Due, *groups: Iterable[Claim | Problem]) -> Claim | Problem:
    readings: Iterator[Claim | Problem] = (
        reading
        for item in chain(*groups)
        for reading in (with_rounding(item, due) if isinstance(item, Claim) else [item])
    )
    first = next(readings)

    def distinct() -> Iterator[Claim]:
        seen = {(first.claim, first.given)} if isinstance(first, Claim) else set()
        for other in chain([first], readings):
            for item in (other, *other.others):
                if isinstance(item, Claim) and (item.claim, item.given) not in seen:
                    seen.add((item.claim, item.given))
                    yield item

    return replace(first, others=Readings(distinct()))
