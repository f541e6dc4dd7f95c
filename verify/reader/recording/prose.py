"""The clauses that narrate, give a reason or conclude, and the formulas in them."""

from dataclasses import replace
from itertools import takewhile

from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import (
    Broken,
    Chain,
    Node,
    Omitted,
    Opaque,
    bounded_by,
    items_of,
    name_of,
)
from verify.reader.parsing.units import (
    free_indices,
    gives_a_derivative,
    is_between_values,
    is_derivation,
    mentions_of,
)
from verify.reader.parsing.vocabulary import CLAIMING, ORDERING
from verify.reader.recording.linking import record_link
from verify.reader.recording.record import Record, context_of
from verify.reader.resolving.givens import not_understood, problem
from verify.reader.resolving.properties import PROPERTIES
from verify.reader.roles import cues, descriptors
from verify.reader.roles.clauses import Clause, is_a_step, is_claim
from verify.reader.roles.descriptions import Content, content_of
from verify.reader.roles.extraction import notes_of_descriptions
from verify.reader.roles.links import Casting, Voice
from verify.reader.roles.notes import Note
from verify.reader.roles.sentences import Wording
from verify.reader.tokens import Unreadable

NOT_CONCLUDED = "what this concludes is not understood"


def _is_a_result(premise: Formula) -> bool:
    """Of the left of ⇒: it is a derivative's formula, or a step that "so" goes on from."""
    link = premise.node
    assert isinstance(link, Chain)
    if bounded_by(link) or not all(map(mentions_of, link.sides)):
        return False
    words = Wording(premise.asides.get(link.signs[0], []))
    return gives_a_derivative(link) or words.find(cues.GOING_FROM_A_RESULT) is not None


def _is_worked_out(node: Node) -> bool:
    """It is about a derivative, or is a chain of more than names and numbers."""
    sides = node.children
    return any(map(is_derivation, sides)) or (len(sides) > 2 and not is_between_values(node))


def _valued(node: Node) -> str | None:
    """The x of x = 1."""
    is_a_value = (
        isinstance(node, Chain) and node.relations == "=" and not mentions_of(node.sides[1])
    )
    return name_of(node.children[0]) if is_a_value else None


class Prose:
    def __init__(self, record: Record, clause: Clause) -> None:
        self._record, self._clause, self._wording = record, clause, clause.wording
        self._is_reason = clause.kind in ("reason", "where")
        self._is_defining = record.regions.innermost == "definition" or record.mood.is_defining

    def record(self) -> None:
        content = content_of(self._wording)
        is_conclusion = self._clause.kind == "conclusion"
        if not is_conclusion:
            self._describe(content)
        for index, part in enumerate(self._wording.parts):
            if isinstance(part, Formula):
                self._formula(part, index)
        if is_conclusion and self._record.mood.sentence.find(cues.BEYOND) is None:
            self._claim_properties(content)

    def _model(self) -> Note:
        node, place = Node(self._wording.at(0)), self._record.place()
        return Note("hypothesis", node, place, "cued", "reason" if self._is_reason else "region")

    def _model_of(self, formula: Formula, casting: Casting) -> Note:
        model = replace(self._model(), looks_back=self._record.mood.looks_back)
        if casting.role != "hypothesis" or self._is_reason or not self._limits_a_claim(formula):
            return model
        guess = f"what {formula.node.at.position} gives as a condition is assumed"
        return replace(model, reach="reason", guess=guess)

    def _describe(self, content: Content) -> None:
        record, wording = self._record, self._wording
        is_negated = any(
            word.text.lower() in descriptors.CHANGES_THE_LOGIC for word in content.unknown
        )
        is_goal = not self._is_reason and (record.mood.is_insistent or record.mood.is_wishing)
        descriptions = [] if is_negated or self._is_defining else content.descriptions
        for note in notes_of_descriptions(descriptions, bool(content.unknown), self._model()):
            if not (is_goal and note.is_a_property):
                record.enter(note)
                record.report(context_of(note))
        inline = (formula.node for formula in wording.formulas if not is_claim(formula))
        names = frozenset().union(*map(mentions_of, inline))
        is_telling = is_negated or wording.find(rf"§ (?:{descriptors.VERB})") is not None
        is_telling |= any(word.text.lower() in descriptors.CONSTRAINING for word in content.unknown)
        sentence = record.mood.sentence
        is_about_its_own = sentence.is_an_afterword and sentence.match(cues.SAYING_MORE, 0)
        if names and content.unknown and is_telling and not is_about_its_own:
            record.remark(names, content.unknown[0])

    def _formula(self, formula: Formula, index: int) -> None:
        record, node, keys = self._record, formula.node, self._wording.keys
        last = record.last_display
        if not isinstance(node, Chain):
            if formula.displayed:
                self._report_a_hidden_relation(node)
            record.last_display = node if formula.displayed else last
            return
        if isinstance(node.sides[0], Omitted) and last is not None:
            first = last.sides[-1] if isinstance(last, Chain) else last
            node = replace(node, sides=(first, *node.sides[1:]))
        if node.relations == ":→":
            record.enter(note := replace(self._model(), role="declaration", node=node))
            record.report(context_of(note))
            return
        if keys[:index] == ["implies"] and isinstance(last, Chain):
            self._assume_premise(last)
        voice = self._voice(formula, index)
        record.last_display = node if voice == "asserted" else last
        limit = None
        for number, sign in enumerate(node.signs):
            casting = record.caster.cast(node, number, record.place(), voice)
            casting = self._by_connectives(casting, formula, index, number == len(node.signs) - 1)
            limit = limit or record.limit_in(Wording(formula.asides.get(sign, [])))
            if (doubt := limit or formula.doubts.get(sign)) and casting.role is None:
                casting = replace(casting, reason=casting.reason or doubt)
            record_link(record, node, number, casting, self._model_of(formula, casting))
        if keys[index + 1 : index + 2] == ["implies"]:
            self._assume_premise(node)

    def _report_a_hidden_relation(self, display: Node) -> None:
        """A display with no relation of its own may have one that could not be read."""
        commands = [p for p in display.walk() if isinstance(p, Opaque) and p.is_a_command]
        hiding = [part for part in commands if not CLAIMING.isdisjoint(part.text)]
        if isinstance(display, Broken) and not display.is_beyond:
            self._record.report(problem(display.at, Unreadable(display.at, display.cause)))
        elif hiding and hiding[0] is display:
            self._record.report(problem(display.at, Unreadable(display.at, hiding[0].cause)))
        elif commands:
            self._record.unchecked(commands[0].at, commands[0].cause)

    def _voice(self, formula: Formula, index: int) -> Voice:
        is_chosen = self._is_about_a_name(formula) and self._wording.follows(cues.LOCATING, index)
        is_chosen |= self._limits_a_claim(formula)
        is_a_conclusion = self._clause.kind == "conclusion" and not is_chosen
        is_a_chain = is_claim(formula) and not self._is_a_circumstance(formula)
        is_stated = is_a_conclusion or self._is_a_theorem() or is_a_chain
        if formula.displayed or (is_stated and not self._is_reason):
            return "asserted"
        is_a_premise = self._wording.keys[index + 1 : index + 2] == ["implies"]
        return "cued" if self._is_reason or is_a_premise or is_chosen else "passing"

    def _is_a_circumstance(self, formula: Formula) -> bool:
        """Not a display, a chain of steps or a derivative's formula, which are checked anywhere."""
        is_checked = formula.displayed or _is_worked_out(formula.node)
        return not is_checked and self._record.mood.is_a_circumstance(formula)

    def _limits_a_claim(self, formula: Formula) -> bool:
        """A circumstance of a conclusion, or one that trails a display, counts as a reason."""
        if not self._is_a_circumstance(formula):
            return False
        before = takewhile(lambda other: other is not formula, self._record.mood.sentence.formulas)
        return self._clause.kind == "conclusion" or any(map(is_claim, before))

    def _is_a_theorem(self) -> bool:
        """A formula that is all that one says, but for its conditions, and is in no list."""
        mood = self._record.mood
        is_alone = [key for key in self._wording.keys if key not in ",:"] == ["§"]
        lead_in = mood.lead_in or Wording([])
        is_listed = lead_in.find(cues.OPENS_A_LIST) is not None
        return is_alone and self._record.regions.innermost == "theorem" and not is_listed

    def _is_about_a_name(self, formula: Formula) -> bool:
        node = formula.node
        is_single = isinstance(node, Chain) and len(node.signs) == 1 and not formula.displayed
        return is_single and name_of(node.children[0]) is not None

    def _by_connectives(
        self, casting: Casting, formula: Formula, index: int, is_last: bool
    ) -> Casting:
        """What "subject to", ⇒, ⇔, "not" or "there exists" makes of a link."""
        record, keys = self._record, self._wording.keys
        before, following = "".join(keys[:index][-1:]), "".join(keys[index + 1 : index + 2])
        is_single = isinstance(formula.node, Chain) and len(formula.node.signs) == 1
        is_checked = casting.role is None and is_last
        is_first_conclusion = self._clause.kind == "conclusion" and index == 0
        if (
            casting.role == "declaration"
            and is_first_conclusion
            and record.caster.is_firm(formula.node.children[0])
        ):
            return Casting("unchecked", reason="that a value lies in a set is not checked")
        if casting.role in ("declaration", "unchecked"):
            return casting
        if record.regions.innermost == "assumption" and casting.role in (None, "equation"):
            return Casting("hypothesis")
        if is_checked and self._is_about_a_name(formula) and before in ("is", "are"):
            casting = replace(casting, reason="this may give a value that solves something")
        if record.mood.is_a_constraint(formula) or (self._is_defining and is_checked):
            return Casting("hypothesis", is_local=True)
        sign = next((key for key in keys[index:] if key not in ("§", ",", "and")), None)
        if sign == "implies" and before != "implies" and (not is_single or following != sign):
            if bounded_by(formula.node):
                return Casting("hypothesis", is_local=True)
            if is_single and casting.role is None:  # a claim, or the first of several premises
                has_a_constant = not all(map(mentions_of, formula.node.children))
                if self._clause.kind == "conclusion" or not has_a_constant:
                    return Casting(reason="this may be a premise of ⇒", may_be_a_condition=True)
                return Casting(otherwise="hypothesis", lasts_as="hypothesis", is_local=True)
        if casting.role is None and (doubt := self._doubt_about(formula, index)):
            casting = replace(casting, reason=doubt, may_be_a_condition=True)
        if following == "iff" and (casting.role == "equation" or is_checked):
            is_solved = casting.role or casting.otherwise or not is_single
            return Casting("equation") if is_solved else _BEYOND
        if before == "iff" and record.ledger.has_an_equation_at(record.place()):
            return casting
        is_negated = not is_claim(formula) and not descriptors.CHANGES_THE_LOGIC.isdisjoint(
            keys[: index + 4]
        )
        if (is_negated or record.mood.is_beyond(formula)) and (is_single or casting.role):
            record.remark(mentions_of(formula.node), formula.node.at)
            return _BEYOND
        if following == "implies" and before != "implies" and is_single and not casting.lasts_as:
            is_asserted = self._clause.kind == "conclusion" and not record.mood.is_insistent
            if casting.role is None and _is_a_result(formula):
                return Casting(reason="this may be the condition of what follows")
            if casting.role is None and (is_asserted or not record.caster.is_firm(formula.node)):
                return Casting(otherwise="hypothesis", is_local=True)
            return (
                Casting("hypothesis", is_local=True)
                if casting.role in (None, "hypothesis")
                else casting
            )
        return casting

    def _doubt_about(self, formula: Formula, index: int) -> str | None:
        """Why a claim may be no claim, from what stands beside it."""
        node, following = formula.node, self._wording.keys[index + 1 : index + 2]
        assert isinstance(node, Chain)
        if self._record.mood.follows_an_existence(formula):
            return "this may hold only for the value that is said to exist"
        if self._may_be_given(formula) and not self._record.mood.is_solving:
            return "the words before it may give it as a condition: use Assume"
        if following == ["implies"]:
            is_a_range = len(node.signs) > 1 and ORDERING.issuperset(node.relations)
            return "this may be the condition of ⇒" if is_a_range else None
        if (
            following
            and not formula.displayed
            and self._wording.match(cues.QUALIFYING_A_CLAIM, index + 1)
        ):
            return f'"{following[0]}" may say that this does not always hold'
        is_between_terms = node.relations == "≠" and all(map(mentions_of, node.sides))
        if (
            is_between_terms
            and self._clause.kind == "narration"
            and not self._record.mood.is_insistent
        ):
            return "this may say only that the sides differ in some case"
        others = (f.node for f in self._wording.formulas if f is not formula)
        if _valued(node) and _valued(node) in map(_valued, others):
            return "this may be one of several solutions"
        return None

    def _may_be_given(self, formula: Formula) -> bool:
        """A display after "setting", or what stands just before "we get"."""
        mood, node = self._record.mood, formula.node
        is_fronted = mood.precedes_its_main_clause(formula)
        is_short = not (formula.displayed and is_a_step(node))
        is_cued = mood.is_a_circumstance(formula) and (is_fronted or is_short)
        return (is_cued or (is_fronted and is_short)) and not _is_worked_out(node)

    def _assume_premise(self, chain: Chain) -> None:
        """The left of ⇒ holds for its right. Of a longer chain, the links are claims anyway."""
        record = self._record
        if len(chain.signs) == 1 and chain.relations in CLAIMING:
            record.local = record.local.copy()
            for letter in free_indices(chain):
                record.local.declare_index(letter)
            record.enter(replace(self._model(), node=chain, reach="sentence", is_pointwise=True))

    def _claim_properties(self, content: Content) -> None:
        record = self._record
        formulas, wording = self._wording.formulas, self._wording
        is_in_words = formulas and not any(isinstance(f.node, Chain) for f in formulas)
        is_said = wording.find(descriptors.SAYING_OF_A_FORMULA) is not None
        said = (trait.name for description in content.descriptions for trait in description.traits)
        if is_in_words and is_said and PROPERTIES.isdisjoint(said):
            record.unchecked(formulas[0].node.at, NOT_CONCLUDED)
        index = wording.find(descriptors.MAY_BE_LOCAL)
        may_be_local = None if index is None else wording.at(index + 1)
        for description in content.descriptions:
            traits = [trait for trait in description.traits if trait.name in PROPERTIES]
            subjects = [s for s in description.subjects if not isinstance(s, Chain)]
            if isinstance(last := description.subjects[-1], Chain):
                subjects.append(last.sides[0])
            if traits and content.unknown:
                error = not_understood(content.unknown[0])
                record.report(problem(record.mood.sentence.at(0), error))
                return
            for subject in (item for node in subjects for item in items_of(node)):
                for trait in traits:
                    record.claim_property(subject, trait, description.odd_word or may_be_local)


_BEYOND = Casting("unchecked", reason="a claim with not, or, iff or there exists is not checked")
