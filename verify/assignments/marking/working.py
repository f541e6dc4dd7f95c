"""An answer to a derivation, read and not yet judged."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from verify.assignments.answers import Answer
from verify.assignments.marking.proving import Rules
from verify.assignments.marking.questions import after_answer, claim_in, claims_after, items_of
from verify.assignments.marking.steps import Judge, Step
from verify.kernel.normal import canonical
from verify.reader import Claim, Context, Problem

MOST_STEPS = 200
_MOST_ASIDES = 20
_NOT_ASSERTING = re.compile(r"\b(assum(e|ing)|suppos\w+|if|not|false|wrong)\b", re.IGNORECASE)
_ARROW = re.compile(r"\\(?:iff|implies|(?:Long)?(?:[lL]eft)?[rR]ightarrow)(?![a-zA-Z])")


@dataclass(frozen=True)
class Working:
    answer: Answer
    context: str
    rules: Rules
    due: Sequence[Claim | Problem]
    asides: Sequence[Context]
    """The formulas that are no claims."""

    @classmethod
    def of(cls, answer: Answer, context: str, rules: Rules) -> "Working":
        items = [i for i in items_of(answer.text, context) if i.position.line >= answer.first_line]
        due = [item for item in items if not isinstance(item, Context)]
        asides = [item for item in items if isinstance(item, Context)]
        return cls(answer, context, rules, due, asides)

    @cached_property
    def steps(self) -> list[Step]:
        judge = Judge(self.rules)
        for item in self.due[:MOST_STEPS]:
            judge.add(item, self.answer.text.place(item.position.line))
        return judge.steps

    @property
    def unchecked(self) -> list[Context]:
        return [aside for aside in self.asides if aside.role not in ("declaration", "definition")]

    @cached_property
    def in_passing(self) -> list[Claim | Problem]:
        """The formulas that hold no step, each read as if it were claimed."""
        text, found = self.answer.text, list[Claim | Problem]()
        steps = {item.position for item in self.due}
        asides = {aside.position for aside in self.unchecked[:_MOST_ASIDES]}
        for formula in text.formulas():
            places = {token.position for token in formula.tokens}
            if places & asides and not places & steps:
                parts = (f"$${part}$$" for part in _ARROW.split(formula.written))
                items = (i for part in parts for i in claims_after(text, self.context, part))
                found += (replace(item, position=formula.tokens[0].position) for item in items)
        return found

    def with_passing_steps(self) -> "Working | None":
        """None unless all are asserted and true, since a false one may be a second guess."""
        if _NOT_ASSERTING.search(self.answer.prose):
            return None
        due = sorted([*self.due, *self.in_passing], key=lambda item: item.position.order)
        fuller = replace(self, due=due)
        added = (s for i, s in zip(due, fuller.steps, strict=False) if i not in self.due)
        return fuller if self.in_passing and all(step.is_true for step in added) else None

    def redefines(self, words: str) -> bool:
        """Whether a claim of the sheet means something else at the end of the answer."""
        if not any(aside.role == "definition" for aside in self.asides):
            return False
        own = after_answer(self.answer.text, self.context, words)
        sides = list(map(canonical, claim_in(self.context, words).claim.args))
        return own is not None and list(map(canonical, own.claim.args)) != sides
