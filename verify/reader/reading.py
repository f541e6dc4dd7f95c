"""A document, sentence by sentence. Claims wait for the end, since later lines may bear on them."""

from collections.abc import Iterable, Iterator

from verify.reader.claims import Claims
from verify.reader.document import Context, Item
from verify.reader.parsing.syntax import scripted
from verify.reader.parsing.units import operator_of
from verify.reader.recording.parts import Parts
from verify.reader.recording.prose import NOT_CONCLUDED, Prose
from verify.reader.recording.record import Entry, Record, Unsettled, context_of
from verify.reader.recording.stating import record_givens
from verify.reader.resolving.claims import Due
from verify.reader.resolving.givens import problem
from verify.reader.resolving.scope import Doubt
from verify.reader.roles import cues
from verify.reader.roles.clauses import clauses
from verify.reader.roles.cutting import pieces_of
from verify.reader.roles.extraction import note_nouns
from verify.reader.roles.notes import Remark
from verify.reader.roles.regions import contrary_suppositions, opened_by, part_started_by
from verify.reader.roles.sentences import Wording
from verify.reader.scanning.pieces import (
    ITEM,
    RULE,
    Block,
    Boundary,
    Heading,
    Omission,
    PartEdge,
    TitledCase,
    limits_a_block,
)
from verify.reader.tokens import Unreadable


class Reading:
    def __init__(self) -> None:
        self._record = Record()
        self._parts = Parts(self._record)

    def read(self, sentences: Iterable[Wording | Boundary]) -> None:
        record = self._record
        whole = [p for s in sentences for p in (pieces_of(s) if isinstance(s, Wording) else [s])]
        contrary, regions = contrary_suppositions(whole), record.regions
        for number, sentence in enumerate(whole):
            if not isinstance(sentence, Wording):
                self._cross(sentence)
                continue
            if block := opened_by(sentence):
                record.scope = regions.enter(block, record.scope, is_marked=False)
                if block.kind == "theorem":
                    self._parts.start_a_theorem(sentence)
                if not sentence.formulas and limits_a_block(" ".join(sentence.keys)):
                    record.remark(None, sentence.at(-1))
            if part := part_started_by(sentence):
                self._parts.start(part)
            if number in contrary:
                regions.suppose_the_contrary(record.scope.copy())
            self._sentence(sentence)
            if sentence.find(cues.ENDS_A_PROOF) is not None:
                self._parts.end_a_proof()
            if number not in contrary and sentence.find(cues.CONTRADICTION) is not None:
                record.scope = regions.end_contradiction(record.scope)

    def _cross(self, boundary: Boundary) -> None:
        record = self._record
        if isinstance(boundary, Omission):
            record.sentences.append([problem(boundary.at, Unreadable(boundary.at, boundary.cause))])
            cause = f"a part of the file at {boundary.at.position} could not be read"
            record.scope.doubts.append(Doubt(cause, None))
        elif isinstance(boundary, TitledCase):
            record.remark(None, boundary.at)
        elif boundary is ITEM:
            self._parts.start_an_item()
        elif boundary is RULE:
            self._parts.turn()
        elif isinstance(boundary, PartEdge):
            (self._parts.end if boundary.is_an_end else self._parts.start)(boundary.name)
        elif isinstance(boundary, Heading | Block):
            if isinstance(boundary, Heading):
                self._parts.start_a_section()
            record.go_on_with(record.regions.enter(boundary, record.scope))
        else:
            record.go_on_with(record.regions.end_block(record.scope))

    def _sentence(self, sentence: Wording) -> None:
        record = self._record
        if sentence.find(cues.TURNING) is not None:
            self._parts.turn()
        if sentence.find(cues.INDUCTIVE_STEP) is not None:
            self._parts.end_a_base_case()
        record.begin(sentence)
        note_nouns(sentence, record.ledger)
        if sentence.find(cues.NOT_ASSERTED) is not None:
            cause = f"{sentence.at(0).position} may say that this is not meant to hold"
            record.ledger.add_remark(Remark(None, record.place(), cause, is_near_only=True))
        if (index := sentence.find(f"{cues.CHANGES_NOTATION}|{cues.ADDS_A_CONDITION}")) is not None:
            record.remark(None, sentence.at(index))
        for node in (f.node for f in sentence.formulas if operator_of(f.node) == r"\log"):
            if scripted(node).sub or record.mood.has(cues.OF_A_BASE):
                record.remark(None, node.at)
        for sign in (sign for formula in sentence.formulas for sign in formula.unread):
            record.unchecked(sign, "it stands in a remark")
        if not sentence.formulas and not record.mood.has(f"{cues.STATING_A_GIVEN}|{cues.DROPPING}"):
            index = sentence.find(cues.SAYS_A_PROPERTY)
            if index is not None or record.restriction():
                record.remark(None, sentence.at(index or 0))
            if index is not None and sentence.match(cues.OPENINGS["conclusion"], 0):
                record.unchecked(sentence.at(0), NOT_CONCLUDED)
            return
        before = set(record.scope.given)
        for clause in record_givens(record, clauses(sentence)):
            Prose(record, clause).record()
        if record.mood.has(cues.EXEMPLIFYING):
            self._parts.of_an_example |= set(record.scope.given) - before
        if any(not isinstance(entry, Context) for entry in record.sentences[-1]):
            self._parts.end_an_example()
            record.scope.unused.clear()
            record.scope.earlier_cases |= record.scope.latest_case

    def keep_context(self) -> None:
        """What was read so far holds throughout what follows, and its claims are not the user's."""
        record = self._record
        record.regions.keep_all()
        record.go_on_with(record.scope)
        for entries in record.sentences:
            entries[:] = [entry for entry in entries if not isinstance(entry, Due)]

    def items(self) -> Iterator[Item]:
        claims = Claims(self._record.ledger)

        def settled(entry: Entry) -> Item:
            if isinstance(entry, Unsettled):
                may_be = not entry.problem.is_past_a_limit
                is_readable = may_be and claims.is_readable(entry.note, entry.scope)
                return context_of(entry.note) if is_readable else entry.problem
            return claims.read(entry) if isinstance(entry, Due) else entry

        for entries in self._record.sentences:
            yield from sorted(map(settled, entries), key=lambda item: item.position.order)
