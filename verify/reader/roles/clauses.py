"""A sentence's clauses: which set context, which qualify, and which conclude."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeGuard

from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import (
    Chain,
    Node,
    Number,
    bounded_by,
    factors_of,
    is_a_shape,
    is_range,
    items_of,
    name_of,
    names_in,
    scripted,
)
from verify.reader.parsing.units import bound_letters, free_indices, is_derivation
from verify.reader.parsing.vocabulary import CLAIMING, ORDERING
from verify.reader.roles import cues, descriptors
from verify.reader.roles.cues import Kind
from verify.reader.roles.descriptions import subject_of
from verify.reader.roles.notes import head_of
from verify.reader.roles.sentences import Part, Wording

CONTEXT: tuple[Kind, ...] = ("let", "assume")
_SUBORDINATE: tuple[Kind, ...] = ("where", "for all", "for", "if", "reason")


@dataclass
class Clause:
    kind: Kind
    in_context: bool
    """It is, or it qualifies, a Let or an Assume."""
    parts: list[Part] = field(default_factory=list)
    may_be_a_step: bool = False
    """Its relations are taken as given, but the author may mean that they follow."""
    may_be_a_condition: bool = False
    """Its relations are taken as claims, but may go on with the condition before them."""

    @property
    def wording(self) -> Wording:
        return Wording(self.parts)


def clauses(sentence: Wording) -> list[Clause]:
    return _Splitter(sentence).split()


def is_claim(formula: Formula) -> bool:
    """In any sentence: a display, or an inline chain of two links or more that is no range."""
    node = formula.node
    if formula.displayed or not isinstance(node, Chain):
        return formula.displayed
    is_range = ORDERING.issuperset(node.relations) and bounded_by(node)
    return not is_range and sum(sign in CLAIMING or sign == "≈" for sign in node.relations) > 1


def asserts(clause: Clause) -> bool:
    formulas = clause.wording.formulas
    if clause.kind == "conclusion":
        return bool(formulas)
    return clause.kind == "narration" and any(map(is_claim, formulas))


def is_a_step(node: Node) -> TypeGuard[Chain]:
    """A relation that neither defines nor bounds a name."""
    if not isinstance(node, Chain) or not CLAIMING.issuperset(node.relations):
        return False
    return not bounded_by(node) and not name_of(node.sides[0]) and not head_of(node.link(0))


def _is_a_result(formula: Formula) -> bool:
    node = formula.node
    return is_a_step(node) and (formula.displayed or is_derivation(node.sides[0]))


class _Splitter:
    def __init__(self, sentence: Wording) -> None:
        self._sentence = sentence
        self._main: Kind = "narration"
        self._clauses = [Clause("narration", False)]

    def split(self) -> list[Clause]:
        sentence = self._sentence
        index = self._after_opening()
        while index < len(sentence.parts):
            if cue := self._cue(index):
                negations = self._negations() if cue[0] in CONTEXT else []
                may_follow = self._may_follow(index, cue[1])
                self._begin(cue[0])
                self._clauses[-1].parts += negations
                self._clauses[-1].may_be_a_step = may_follow
                index = cue[1]
                continue
            part = sentence.parts[index]
            if isinstance(part, Formula):
                self._place(part, index)
            elif part.text in (",", ":", ";") and self._ends_subordinate(index):
                self._resume()
            self._clauses[-1].parts.append(part)
            index += 1
        return [clause for clause in self._clauses if clause.parts]

    def _after_opening(self) -> int:
        start, _ = self._sentence.match(cues.LEAD_IN, 0) or (0, [])
        if self._sentence.is_a_conclusion:
            self._begin("conclusion")
        for kind, pattern in cues.OPENINGS.items():
            if found := self._sentence.match(pattern, start):
                self._begin(kind)
                self._clauses[-1].may_be_a_step = kind == "if" and is_a_step(
                    self._sentence.formulas[0].node
                )
                return found[0]
        return start

    def _may_follow(self, start: int, end: int) -> bool:
        """As what comes after ", so that" may, or after a definition's "with"."""
        keys = self._sentence.keys
        return keys[start - 1 : end] == [",", "so", "that"] or (
            keys[start:end] == ["with"] and ("define" in keys[:start] or self._has_a_function())
        )

    def _has_a_function(self) -> bool:
        nodes = (formula.node for formula in self._clauses[-1].wording.formulas)
        heads = (head_of(node.link(0)) for node in nodes if isinstance(node, Chain))
        return any(head and head.parameters for head in heads)

    def _negations(self) -> list[Part]:
        """Those in the phrase that leads up to a cue. They belong to it: "we cannot assume"."""
        if self._clauses[-1].kind not in ("narration", "conclusion", "reason"):
            return []
        phrase = takewhile(
            lambda part: not isinstance(part, Formula) and part.text not in (",", ":", ";"),
            reversed(self._clauses[-1].parts),
        )
        return [
            part
            for part in phrase
            if not isinstance(part, Formula)
            and part.text.lower() in descriptors.CHANGES_THE_LOGIC | descriptors.UNSETTLING
        ]

    def _begin(self, kind: Kind) -> None:
        if kind not in _SUBORDINATE:
            self._main = kind
        self._clauses.append(Clause(kind, self._main in CONTEXT))

    def _resume(self) -> None:
        self._begin(self._main)

    def _cue(self, index: int) -> tuple[Kind, int] | None:
        current = self._clauses[-1]
        table = dict(cues.CLAUSES)
        if current.in_context or (current.kind in ("if", "for", "for all") and current.parts):
            table["conclusion"] = cues.CONCLUDING
        elif current.kind == "conclusion" and self._sentence.keys[index - 1] in (",", "and"):
            table["conclusion"] = cues.CONCLUDING_FURTHER
        elif current.kind == "narration" and self._follows_a_display(index):
            table["conclusion"] = cues.CONCLUDING_FURTHER + r"(?= § (?:is|are) )"
        if current.in_context:
            is_confined = current.wording.find(descriptors.ENDS_IN_AN_OPTIMUM) is not None
            if current.kind in CONTEXT and not is_confined:
                table["assume"] += f"|{cues.SUCH_THAT}"
            table = self._ends_of_a_let(index) | {
                k: v for k, v in table.items() if k != "conclusion"
            }
        else:
            table["reason"] = cues.REASON
            if index and self._sentence.keys[index - 1] in ("§", ",") and self._has_claim():
                table["where"] += "|with(?= §)"
        if current.kind == "assume" and not current.parts:  # as in "Suppose we have"
            table.pop("conclusion", None)
        for kind, pattern in table.items():
            if found := self._sentence.match(pattern, index):
                return kind, found[0]
        if current.kind == "reason" and (found := self._sentence.match(cues.CONCLUDING, index)):
            return self._main, found[0]
        return None

    def _follows_a_display(self, index: int) -> bool:
        before = Wording(self._sentence.parts[max(index - 2, 0) : index]).formulas
        return any(formula.displayed for formula in before)

    def _ends_of_a_let(self, index: int) -> dict[Kind, str]:
        """What follows these words is said of the context, and is no part of it."""
        before, formulas = self._sentence.keys[index - 1], self._clauses[-1].wording.formulas
        if before not in (",", ";", "and") or self._main != "let":
            return {"conclusion": cues.CONCLUDING}
        defines = any(isinstance(f.node, Chain) and f.node.relations[0] in "=≔" for f in formulas)
        consequence = "|so that" if defines and before == "," else ""
        concluding = f"{cues.CONCLUDING}|{cues.OBSERVING}{consequence}"
        is_unfinished = before != "and" and self._sentence.find("let|define") is None
        new_subject = f"|(?={cues.NEW_SUBJECT} )" if is_unfinished or before == ";" else ""
        return {"conclusion": concluding, "narration": cues.COMMENTING + new_subject}

    def _has_claim(self) -> bool:
        mains = [c for c in self._clauses if c.kind in ("narration", "conclusion")]
        return any(isinstance(f.node, Chain) for c in mains for f in c.wording.formulas)

    def _ends_subordinate(self, index: int) -> bool:
        current, sentence = self._clauses[-1], self._sentence
        if current.kind not in _SUBORDINATE or sentence.keys[index + 1 : index + 2] == ["and"]:
            return False
        if sentence.match(cues.CONCLUDING, index + 1) and current.kind != "where":
            return False
        if sentence.match(r"such that|s\.t\.", index + 1):
            return False
        following = sentence.parts[index + 1] if index + 1 < len(sentence.parts) else None
        if not isinstance(following, Formula) or following.displayed:
            return True
        if current.kind == "where" or sentence.find("then", index) is not None:
            return False
        if sentence.match(f"§ {cues.AFTER_A_CIRCUMSTANCE}", index + 1):
            return False
        is_listed = sentence.keys[index] == "," and current.kind != "reason"
        if is_listed and len(self._clauses) > 1 and asserts(self._clauses[-2]):
            current.may_be_a_step |= current.kind != "if" and is_a_step(following.node)
            return False
        is_last = not Wording(sentence.parts[index + 2 :]).formulas
        is_bound = isinstance(following.node, Chain) and bool(bounded_by(following.node))
        is_trailing = any(clause.wording.formulas for clause in self._clauses[:-1])
        return not is_bound or (is_last and not is_trailing)

    def _place(self, formula: Formula, index: int) -> None:
        """Start a new clause if the formula does not belong to the current one."""
        current = self._clauses[-1]
        if formula.is_afterthought and not current.in_context and current.kind not in _SUBORDINATE:
            self._begin("for")
        elif self._leaves_a_quantifier(formula, index):
            self._return_from_a_quantifier(formula)
        elif self._leaves_a_where(formula, index) or (
            current.kind == "reason" and self._follows_its_reason(formula, index)
        ):
            self._resume()
        elif formula.displayed and current.kind in _SUBORDINATE:
            # In "the loss when y = 1 is …", the display is no part of the condition.
            is_late = len(self._clauses) > 2 or bool(self._clauses[0].parts)
            is_predicate = (
                current.kind == "if" and is_late and self._sentence.keys[index - 1] in ("is", ":")
            )
            is_given = (
                current.kind in ("where", "if")
                and (self._is_introduced(index) or self._is_amid_an_if(index))
                and not (is_predicate and len(current.parts) > 1)
                and not self._ends_a_narrating_if(index)
            )
            if not is_given:
                self._resume()
        elif formula.displayed and current.kind in CONTEXT and not self._is_given(formula, index):
            self._begin("conclusion")
        elif formula.displayed and current.kind == "let" and is_a_step(formula.node):
            current.may_be_a_step = self._sentence.find("consider|define") is not None
            is_a_chain = len(formula.node.signs) > 1 and "=" in formula.node.relations
            if current.may_be_a_step and is_a_chain:
                self._begin("conclusion")

    def _leaves_a_quantifier(self, formula: Formula, index: int) -> bool:
        """As B does in "A for all i, and B". One that confines i stays."""
        current, node, sentence = self._clauses[-1], formula.node, self._sentence
        is_trailing = len(self._clauses) > 1 and bool(self._clauses[-2].wording.formulas)
        is_open = current.kind in ("for", "for all") and bool(current.wording.formulas)
        if not (is_trailing and is_open and sentence.follows(cues.A_FURTHER_ITEM, index)):
            return False
        if not isinstance(node, Chain):
            return not current.in_context and bool(sentence.match("is|are", index + 1))
        has_its_own = sentence.match("for", index + 1) is not None
        is_set_off = sentence.follows(cues.SET_OFF, index) and not current.in_context
        nodes = [each.node for each in current.wording.formulas]
        is_a_power = isinstance(scripted(node.sides[0]).sup, Number)
        if (bounded_by(node) or is_range(node)) and not is_a_power:
            is_complete = is_set_off and not isinstance(nodes[-1], Chain) and not is_a_shape(node)
            is_over_an_index = not isinstance(nodes[-1], Chain) or is_range(nodes[-1])
            return is_complete or (has_its_own and is_over_an_index and bool(free_indices(node)))
        subjects = (bounded_by(each) or items_of(subject_of(each)) for each in nodes)
        bound = {name for items in subjects for item in items for name in names_in(item)}
        return has_its_own or is_set_off or bound.isdisjoint(names_in(node) - bound_letters(node))

    def _return_from_a_quantifier(self, formula: Formula) -> None:
        """To the clause that it qualifies."""
        owner, last = self._clauses[-2].kind, self._clauses[-1].wording.formulas[-1].node
        if owner in ("where", "if", "reason") and not _is_a_result(formula):
            self._begin(owner)
            return
        self._resume()
        is_confined = isinstance(last, Chain) and not (is_a_shape(last) or is_range(last))
        self._clauses[-1].may_be_a_condition = is_confined and self._main not in CONTEXT

    def _leaves_a_where(self, formula: Formula, index: int) -> bool:
        """As in "A, where r = …, and hence B". What else follows ", and" may be a step too."""
        current = self._clauses[-1]
        if current.kind != "where" or current.in_context or not current.wording.formulas:
            return False
        if not self._sentence.follows(cues.SET_OFF, index):
            return False
        current.may_be_a_step = not isinstance(formula.node, Chain) or is_a_step(formula.node)
        return _is_a_result(formula) or self._sentence.follows(cues.GOING_ON, index)

    def _is_amid_an_if(self, index: int) -> bool:
        """As in "When we reach … we stop"."""
        keys = self._sentence.keys
        is_first = keys[0] in ("if", "when") and not {"§", ","} & set(keys[:index])
        return is_first and not self._is_a_last_word(index)

    def _is_a_last_word(self, index: int) -> bool:
        """No main clause can follow this part."""
        is_last = set(self._sentence.keys[index:]) <= {"§", ","}
        adds = self._sentence.match(cues.ADDING_TO_A_RESULT, index + 1) is not None
        return is_last or (adds and self._sentence.find(cues.MAIN_CLAUSE, index) is None)

    def _ends_a_narrating_if(self, index: int) -> bool:
        """As in "If we expand this we can see that …", which has no other conclusion."""
        keys = self._sentence.keys
        is_a_result = keys[0] in ("if", "when", "with") and self._is_a_last_word(index)
        if is_a_result and self._sentence.follows(cues.GIVING_A_RESULT, index):
            return True
        is_last = not Wording(self._sentence.parts[index + 1 :]).formulas
        return keys[0] in ("if", "when") and not {"we", "you"}.isdisjoint(keys[2:index]) and is_last

    def _follows_its_reason(self, formula: Formula, index: int) -> bool:
        """As in "Hence by symmetry a = b", where no comma ends the reason."""
        keys, reason = self._sentence.keys, self._clauses[-1].wording
        is_alone = self._sentence.formulas == [formula] and index == len(keys) - 1
        is_named = bool(reason.parts) and keys[index - len(reason.parts) - 1] in ("by", "as")
        is_a_chain = isinstance(formula.node, Chain) and len(formula.node.signs) > 1
        is_asserted = self._main == "conclusion" or is_a_chain
        return is_alone and is_named and is_asserted and keys[index - 1] != "that"

    def _is_introduced(self, index: int) -> bool:
        keys, parts = self._sentence.keys, self._sentence.parts
        before = index - 1 - (keys[index - 1] == ":")
        earlier = parts[index - 2]
        if keys[index - 1] == "," and isinstance(earlier, Formula) and earlier.displayed:
            return True
        return self._sentence.match(cues.BEFORE_A_GIVEN_DISPLAY, max(before, 0)) is not None

    def _is_given(self, display: Formula, index: int) -> bool:
        """Whether a display belongs to its Let, rather than follows one that lacks a full stop."""
        wording = self._clauses[-1].wording
        if self._is_introduced(index) or wording.find(cues.ANNOUNCES_A_DISPLAY) is not None:
            return True
        if not wording.formulas:
            return "," not in wording.keys
        left = display.node.sides[0] if isinstance(display.node, Chain) else display.node
        subjects = {name_of(formula.node) for formula in wording.formulas} - {None}
        return name_of(factors_of(left)[0]) in subjects and wording.keys[-1] not in ("§", ",")
