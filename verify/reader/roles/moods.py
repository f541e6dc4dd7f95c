"""What the words around a formula say of it."""

from dataclasses import dataclass
from functools import cached_property

from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import factors_of
from verify.reader.parsing.units import operator_of
from verify.reader.roles import cues
from verify.reader.roles.clauses import asserts, clauses, is_a_step
from verify.reader.roles.sentences import Wording


@dataclass(frozen=True)
class Mood:
    sentence: Wording
    lead_in: Wording | None
    """The sentence before, if it had no display of its own to be about."""

    def has(self, pattern: str) -> bool:
        return self.sentence.find(pattern) is not None

    def says(self, pattern: str) -> bool:
        return self.has(pattern) or (
            self.lead_in is not None and self.lead_in.find(pattern) is not None
        )

    @cached_property
    def is_solving(self) -> bool:
        return self.says(cues.SOLVING)

    @cached_property
    def is_wishing(self) -> bool:
        return self.has(cues.WISHING)

    @property
    def has_a_display(self) -> bool:
        return any(formula.displayed for formula in self.sentence.formulas)

    @cached_property
    def looks_back(self) -> bool:
        """As "Here we used x > 0" does."""
        return self.has(cues.LOOKING_BACK) and not any(map(asserts, clauses(self.sentence)))

    @cached_property
    def is_insistent(self) -> bool:
        return self.has(cues.INSISTING)

    @cached_property
    def is_defining(self) -> bool:
        """As "f is convex if …" is."""
        sentence, start = self.sentence, self.sentence.find(cues.DEFINING_A_PROPERTY)
        if start is None or sentence.keys[0] == "if" or self.has(cues.CONCLUDING):
            return False
        return not any(formula.displayed for formula in Wording(sentence.parts[:start]).formulas)

    def is_a_constraint(self, formula: Formula) -> bool:
        """It follows "subject to", or the objective of an optimisation problem."""
        index = self._index(formula)
        start = self.sentence.find(cues.SUBJECT_TO)
        return (start is not None and start < index) or index > self._objective

    def is_a_circumstance(self, formula: Formula) -> bool:
        """As a = 1 is in "Hence, setting a = 1, we get …", and in "…, given b > 0 and a = 1"."""
        sentence, index = self.sentence, self._index(formula)
        is_listed = self.precedes_its_main_clause(formula)
        joints = ("and", ",") if is_listed else () if is_a_step(formula.node) else ("and",)
        while index > 1 and sentence.keys[index - 2] == "§" and sentence.keys[index - 1] in joints:
            index -= 2
        return sentence.follows(cues.BEFORE_A_CIRCUMSTANCE, index)

    def precedes_its_main_clause(self, formula: Formula) -> bool:
        return self.sentence.match(cues.AFTER_A_CIRCUMSTANCE, self._index(formula) + 1) is not None

    def follows_an_existence(self, formula: Formula) -> bool:
        """Or stands just before "for some"."""
        start = self.sentence.find(cues.EXISTING)
        return start is not None and start <= self._index(formula) + 2

    def is_beyond(self, formula: Formula) -> bool:
        """It follows "there exists", or stands beside "or" or "iff"."""
        index = self._index(formula)
        start = self.sentence.find(cues.JOINING, max(index - 5, 0))
        return self.follows_an_existence(formula) or (start is not None and start <= index + 2)

    @cached_property
    def _objective(self) -> int:
        firsts = {
            self._index(f): operator_of(factors_of(f.node)[0]) for f in self.sentence.formulas
        }
        return next(
            (n for n, name in firsts.items() if name in (r"\min", r"\max")),
            len(self.sentence.parts),
        )

    @cached_property
    def _indices(self) -> dict[int, int]:
        return {id(part): index for index, part in enumerate(self.sentence.parts)}

    def _index(self, formula: Formula) -> int:
        return self._indices[id(formula)]
