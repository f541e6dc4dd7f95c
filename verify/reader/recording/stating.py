"""The clauses that are taken as given: Let, Assume, where, for all and if."""

from collections.abc import Sequence
from dataclasses import replace

from verify.reader.document import Context, Item, Problem
from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import Chain, Node, is_range, name_of, scripted
from verify.reader.parsing.units import free_indices, index_letters, mentions_of, quantities_of
from verify.reader.recording.prose import asserts, record_link
from verify.reader.recording.record import Record, Unsettled, context_of
from verify.reader.resolving.givens import Givens
from verify.reader.resolving.scope import Scope
from verify.reader.roles import cues
from verify.reader.roles.clauses import CONTEXT, Clause
from verify.reader.roles.descriptions import changes_of_logic, content_of
from verify.reader.roles.extraction import notes_of_chain, notes_of_descriptions
from verify.reader.roles.notes import Note, Reach, Remark

_OPPOSITE = {"le": "ge", "ge": "le"}
_CONDITIONS = ("for", "for all", "if")


def record_givens(record: Record, clauses: Sequence[Clause]) -> list[Clause]:
    """Returns the clauses that are left."""
    _free_names(record)
    is_asserting = any(asserts(clause) for clause in clauses if not clause.in_context)
    lasting: list[Clause] = []
    qualifying: list[Clause] = []
    universal: list[Clause] = []
    conditions: list[Clause] = []
    prose: list[Clause] = []
    for clause in clauses:
        has_range = any(is_range(formula.node) for formula in clause.wording.formulas)
        if clause.kind in CONTEXT or (clause.kind == "where" and clause is not clauses[0]):
            lasting.append(clause)
        elif clause.in_context:
            qualifying.append(clause)
        elif clause.kind == "for all" and is_asserting and not has_range:
            universal.append(clause)
        else:
            (conditions if clause.kind in _CONDITIONS else prose).append(clause)
    _record_case(record, lasting, qualifying)
    _Stating(record, universal).into_scope()
    record.local = record.scope.copy()
    _bind_shared_indices(record.local, conditions, prose)
    reach: Reach = "passage" if is_asserting else "sentence"
    _Stating(record, conditions).locally(
        "region" if record.regions.innermost == "theorem" else reach
    )
    return prose


def _free_names(record: Record) -> None:
    found = (part for pattern in cues.FREEING for part in record.mood.sentence.matches(pattern))
    for formula in (part for part in found if isinstance(part, Formula)):
        scope, name = record.scope, name_of(formula.node)
        if name and name not in scope.unused and (facts := scope.facts_of(name)):
            record.scope = scope.without(facts)
            record.remark(frozenset([name]), formula.node.at)


def _record_case(record: Record, lasting: list[Clause], qualifying: list[Clause]) -> None:
    """An assumption after a claim may start another case, and surely does after "instead"."""
    is_assuming, mood = any(clause.kind == "assume" for clause in lasting), record.mood
    if (is_assuming and mood.has(cues.SUPPOSING_ANEW)) or mood.has(cues.DROPPING):
        record.scope = record.scope.without(record.scope.latest_case & record.scope.earlier_cases)
    before = set(record.scope.given)
    _Stating(record, lasting, qualifying).into_scope()
    if is_assuming:
        scope = record.scope
        scope.latest_case = set(scope.given) - before
        scope.earlier_cases -= scope.latest_case
        # After the case x ≥ 0, the case x ≤ 0 is not about 0 alone.
        opposites = {(_OPPOSITE.get(formula.op), formula.args) for formula in scope.latest_case}
        if not mood.has(cues.ADDING):
            record.scope = scope.without(
                {f for f in scope.earlier_cases if (f.op, f.args) in opposites}
            )


def _is_a_shape(chain: Chain) -> bool:
    space = scripted(chain.sides[-1])
    return chain.relations == "∈" and name_of(space.base) == r"\mathbb{R}" and space.sub is None


def _bind_shared_indices(scope: Scope, conditions: list[Clause], prose: list[Clause]) -> None:
    """In "if x_t > 0, then x_{t+1} > 0", the condition is about one t."""

    def indices(clauses: list[Clause]) -> set[str]:
        return {i for c in clauses for f in c.wording.formulas for i in free_indices(f.node)}

    for letter in sorted(indices([c for c in conditions if c.kind == "if"]) & indices(prose)):
        scope.declare_index(letter)


class _Stating:
    """Reads clauses firmly if that can be done, and notes them in any case."""

    def __init__(
        self, record: Record, clauses: list[Clause], qualifying: Sequence[Clause] = ()
    ) -> None:
        self._record, self._clauses, self._qualifying = record, clauses, qualifying
        self._is_explicit = any(clause.kind in CONTEXT for clause in clauses)
        self._items: list[Item] = []

    def into_scope(self) -> None:
        if self._clauses:
            self._read(self._record.scope, "region", is_local=False)

    def locally(self, reach: Reach) -> None:
        if self._clauses:
            self._read(self._record.local, reach, is_local=True)

    def _read(self, scope: Scope, reach: Reach, is_local: bool) -> None:
        record = self._record
        caster = replace(record.caster, is_known=scope.knows)
        formulas = record.mood.sentence.formulas
        givens = Givens(scope.copy(), frozenset().union(*(index_letters(f.node) for f in formulas)))
        self._items = givens.take(self._clauses, self._qualifying)
        record.local = givens.setting.scope
        record.scope = record.scope if is_local else record.local
        for failure, nodes in givens.unread:
            self._note_unread(failure, nodes, reach)
        bound = [f.node for clause in self._qualifying for f in clause.wording.formulas]
        bound += givens.setting.qualifiers.nodes
        is_conditional = any(clause.kind == "if" for clause in self._qualifying)
        for clause in self._clauses:
            content = content_of(clause.wording)
            if is_conditional or changes_of_logic(clause.wording, content):
                continue
            model = Note(
                "hypothesis",
                Node(clause.wording.at(0)),
                record.place(),
                "cued" if is_local else "stated",
                reach,
                qualifiers=tuple(bound),
                is_let=clause.kind in ("let", "for all"),
                is_added=record.mood.has(cues.ADDING),
                is_pointwise=clause.kind == "if" or record.mood.says(cues.INDUCTION),
            )
            for chain in (formula.node for formula in content.formulas):
                if not isinstance(chain, Chain) or chain in bound:
                    continue
                notes = notes_of_chain(chain, model, caster)
                is_defining = bool(notes) and (notes[0].head or chain.relations == ":→")
                if chain.at not in givens.done and not is_defining and not _is_a_shape(chain):
                    cause = f"what {chain.at.position} assumes is not read with certainty"
                    remark = Remark(
                        quantities_of(chain) or None, record.place(), cause, reach != "region"
                    )
                    record.ledger.add_remark(remark)
                for note in notes:
                    self._enter(note, chain.at in givens.done, is_local)
                # In `Define L = a = b`, the second link is a claim.
                for number in range(1, len(chain.signs)) if notes and notes[0].head else ():
                    casting = record.caster.cast(chain, number, record.place())
                    record_link(record, chain, number, casting, replace(model, reach="region"))
            for description in content.descriptions:
                for note in notes_of_descriptions([description], bool(content.unknown), model):
                    self._enter(note, description.traits[0].at in givens.done, is_local)
        for item in self._items:
            if isinstance(item, Context) or self._is_explicit:
                record.report(item)

    def _note_unread(self, failure: Problem, nodes: Sequence[Node], reach: Reach) -> None:
        record = self._record
        if nodes and self._is_explicit:
            record.report(failure)
        names = frozenset().union(*map(mentions_of, nodes)) or None
        cause = f"what {failure.position} assumes could not be read"
        record.ledger.add_remark(Remark(names, record.place(), cause, reach != "region"))

    def _enter(self, note: Note, is_firm: bool, is_local: bool) -> None:
        """A note that is not firm takes the place of its problem."""
        record = self._record
        if is_firm:
            record.enter(replace(note, standing="local" if is_local else "firm"))
            return
        places = {note.position, *(trait.at.position for trait in note.traits)}
        failed = [i for i in self._items if isinstance(i, Problem) and i.position in places]
        self._items = [item for item in self._items if item not in failed]
        if self._is_explicit or not record.is_a_citation(note):
            record.enter(note)
        if not self._is_explicit:
            record.report(context_of(note))
        elif failed:
            record.report(Unsettled(failed[0], note, record.local.copy()))
