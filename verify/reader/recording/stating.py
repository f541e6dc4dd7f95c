"""The clauses that are taken as given: Let, Assume, where, for all and if."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from verify.language.terms import Term
from verify.reader.document import Context, Item, Problem
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Node,
    bounded_by,
    is_a_shape,
    is_range,
    name_of,
    scripted,
)
from verify.reader.parsing.units import (
    bound_letters,
    free_indices,
    index_letters,
    mentions_of,
    quantities_of,
)
from verify.reader.recording import cases
from verify.reader.recording.conditions import Assumed, Conditions
from verify.reader.recording.linking import record_link
from verify.reader.recording.record import Record, Unsettled, context_of
from verify.reader.resolving.givens import Givens
from verify.reader.resolving.qualifiers import Qualifiers
from verify.reader.resolving.scope import Scope
from verify.reader.roles import cues
from verify.reader.roles.clauses import CONTEXT, Clause, asserts
from verify.reader.roles.descriptions import changes_of_logic, content_of
from verify.reader.roles.extraction import notes_of_chain, notes_of_descriptions
from verify.reader.roles.notes import Note, Reach, Remark, head_of

_CONDITIONS = ("for", "for all", "if")


def record_givens(record: Record, clauses: Sequence[Clause]) -> list[Clause]:
    """Returns the clauses that are left."""
    record.scope = cases.freed(record, record.scope, cues.FREEING, record.scope.unused)
    is_asserting = any(asserts(clause) for clause in clauses if not clause.in_context)
    lasting: list[Clause] = []
    qualifying: list[Clause] = []
    universal: list[Clause] = []
    conditions: list[Clause] = []
    of_conditions: list[Clause] = []
    prose: list[Clause] = []
    for previous, clause in zip([None, *clauses], clauses, strict=False):
        has_range = any(is_range(formula.node) for formula in clause.wording.formulas)
        if clause.kind in CONTEXT or (clause.kind == "where" and clause is not clauses[0]):
            lasting.append(clause)
        elif clause.in_context:
            qualifying.append(clause)
        elif previous and _quantifies(clause, previous, clauses):
            if previous.kind == "if":
                of_conditions.append(clause)
            else:
                record.remark(_names(previous), clause.wording.at(0))
            universal += [clause] * (not has_range and _is_used_by_a_claim(clause, clauses))
        elif clause.kind == "for all" and is_asserting and not has_range:
            universal.append(clause)
        else:
            (conditions if clause.kind in _CONDITIONS else prose).append(clause)
    for clause in (clause for clause in prose if clause.may_be_a_condition):
        record.remark(_names(clause), clause.wording.at(0))
    for previous, clause in pairwise(clauses):  # "A if B for all i" can be read in two ways
        if _may_quantify(clause, previous) and not _quantifies(clause, previous, clauses):
            record.remark(_names(previous) - _bound_by(clause), clause.wording.at(0))
    earlier = before_the_sentence = record.scope
    with cases.starting(record, lasting):
        assumed = _Stating(record, lasting, qualifying).into_scope()
    is_about_its_claim = is_asserting and all(clause.kind == "where" for clause in lasting)
    earlier = earlier if is_about_its_claim else record.scope
    assumed |= _Stating(record, universal).into_scope()
    record.local = cases.freed(record, record.scope.copy(), cues.FREEING_FOR_A_SENTENCE, set())
    cases.wane_restrictions(record, earlier)
    cases.wane_mentions(record, before_the_sentence)
    if record.mood.has(cues.GENERALISING):
        record.local.wane(earlier.given, "in the general case too")
        record.ledger.general_sentences.add(record.place().sentence)
    if record.mood.has(cues.LEAVING_AN_EXAMPLE):
        used = [name for name in record.local.valued_names() if name not in record.local.unused]
        record.local.wane_names(used, "beyond its example")
    cases.generalise(record, universal)
    _bind_shared_indices(record.local, conditions, prose)
    reach: Reach = "passage" if is_asserting else "sentence"
    before, is_a_theorem = record.local, record.regions.innermost == "theorem"
    local = _Stating(record, conditions, of_conditions).locally("region" if is_a_theorem else reach)
    record.local.earlier_cases |= cases.overridden(before, conditions)
    claims = (f.node for clause in filter(asserts, prose) for f in clause.wording.formulas)
    signs = (sign for node in claims if isinstance(node, Chain) for sign in node.signs)
    cases.take_as_another_case(record, set[Term]().union(*local.values()))
    record.conditions = Conditions(signs, assumed, local)
    return prose


def _names(clause: Clause) -> frozenset[str]:
    return frozenset().union(*(mentions_of(formula.node) for formula in clause.wording.formulas))


def _is_used_by_a_claim(quantifier: Clause, clauses: Sequence[Clause]) -> bool:
    nodes = (f.node for clause in filter(asserts, clauses) for f in clause.wording.formulas)
    return any(_bound_by(quantifier) & (mentions_of(n) - bound_letters(n)) for n in nodes)


def _bound_by(quantifier: Clause) -> set[str]:
    return set(Qualifiers(tuple(formula.node for formula in quantifier.wording.formulas)).names)


def _may_quantify(clause: Clause, condition: Clause) -> bool:
    is_in_place = clause.kind == "for all" and condition.kind in ("if", "reason")
    return is_in_place and bool(_bound_by(clause) & _names(condition))


def _quantifies(clause: Clause, condition: Clause, clauses: Sequence[Clause]) -> bool:
    """As in "if Ax = 0 for all x, then A = 0"."""
    if not _may_quantify(clause, condition):
        return False
    is_last = not any(map(asserts, clauses[clauses.index(clause) :]))
    return not (is_last and _is_used_by_a_claim(clause, clauses))


def _introduces(note: Note) -> bool:
    """Not as `rank(A) = 0` does, which only looks like the definition of a function."""
    if note.head and isinstance(note.node, Chain):
        return not note.head.parameters or bool(mentions_of(note.node.sides[1]))
    return note.describes_a_function


def _is_confined(node: Node) -> bool:
    return isinstance(node, Chain) and node.relations != ":→" and not is_a_shape(node)


def _may_hold_everywhere(chain: Chain, notes: list[Note]) -> bool:
    """As "Assume f(x) = x²" may."""
    head = head_of(chain.link(0))
    is_assumed = bool(notes) and notes[0].role == "hypothesis" and not notes[0].qualifiers
    if head is None or not is_assumed or head.is_at_a_point:
        return False
    return not mentions_of(chain.sides[1]).isdisjoint(head.parameters)


def _redefines_notation(chain: Chain) -> bool:
    """As "Define ⟨x, y⟩ = xᵀAy" does."""
    left = scripted(chain.sides[0]).base
    is_notation = isinstance(left, Bracketed) and left.brackets in ("⟨⟩", "‖‖")
    is_of_names = is_notation and all(map(name_of, left.children))
    return is_of_names and chain.relations[0] in "=≔" and bool(mentions_of(chain.sides[1]))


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

    def into_scope(self) -> Assumed:
        return self._read(self._record.scope, "region", is_local=False) if self._clauses else {}

    def locally(self, reach: Reach) -> Assumed:
        return self._read(self._record.local, reach, is_local=True) if self._clauses else {}

    def _read(self, scope: Scope, reach: Reach, is_local: bool) -> Assumed:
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
        for clause in self._clauses:
            content = content_of(clause.wording)
            if givens.is_refused or changes_of_logic(clause.wording, content):
                continue
            for node, word in content.titles:
                names = frozenset().union(*map(mentions_of, bounded_by(node)))
                if names and not (_is_confined(node) and record.mood.has(cues.SAYING_ONLY_A_SIGN)):
                    record.remark(names, word)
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
                is_defining = bool(notes) and _introduces(notes[0])
                if _may_hold_everywhere(chain, notes):
                    record.remark(mentions_of(chain), chain.at)
                if _redefines_notation(chain) and clause.kind == "let":
                    record.remark(None, chain.at)
                if chain.at not in givens.done and not is_defining and not is_a_shape(chain):
                    cause = f"what {chain.at.position} assumes is not read with certainty"
                    remark = Remark(
                        quantities_of(chain) or None, record.place(), cause, reach != "region"
                    )
                    record.ledger.add_remark(remark)
                is_firm = chain.at in givens.done
                for note in notes:
                    is_odd = content.unknown and not is_firm and note.role == "hypothesis"
                    guess = f"what {note.position} assumes holds as it stands" if is_odd else None
                    self._enter(replace(note, guess=note.guess or guess), is_firm, is_local)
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
        unread = (f.node.at for clause in self._clauses for f in clause.wording.formulas)
        return {at: set[Term]() for at in unread} | givens.done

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
            record.enter(replace(note, standing="local" if is_local else "firm", guess=None))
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
