"""Parts of a text that are no sections. What one assumes may end with it."""

from verify.language.terms import Term
from verify.reader.parsing.vocabulary import INDEX_LETTERS
from verify.reader.recording.record import Record
from verify.reader.resolving.scope import Doubt, Scope
from verify.reader.roles.regions import ends_with
from verify.reader.roles.sentences import Wording

_STANDING_ALONE = ("problem", "exercise", "example")
"""The values that one of these gives are seldom meant for the next."""


class Parts:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._before_theorem: set[Term] | None = None
        self._before_parts: dict[str, Scope] = {}
        """The scope when the last problem, example or lettered part started."""
        self._before_item: set[Term] | None = None
        self.of_an_example: set[Term] = set()
        """What "for example" has assumed, until a claim has used it."""

    def start_a_theorem(self, sentence: Wording) -> None:
        """What one that has no marked end assumes is over when the next one starts."""
        self.end("example")
        scope = self._record.scope
        if self._before_theorem is not None:
            over = (scope.earlier_cases | scope.latest_case).intersection(scope.given)
            if over := over - self._before_theorem:
                scope = self._record.scope = scope.without(over)
                cause = f"what is assumed before {sentence.at(0).position} may still hold"
                scope.doubts.append(Doubt(cause, None))
        self._before_theorem = set(scope.given)

    def start(self, name: str) -> None:
        self.end(name)
        self._before_parts[name] = self._record.scope.copy()

    def end(self, name: str) -> None:
        """The last one of its kind, and those that lie inside that."""
        for other in [other for other in self._before_parts if ends_with(other, name)]:
            before, scope = self._before_parts.pop(other), self._record.scope
            self._wane(set(scope.given) - set(before.given), other)
            renamed = [
                key
                for key, symbol in scope.symbols.items()
                if before.is_declared(key) and before.symbols[key].term.op == "variable"
                if symbol.term.op in ("named", "number")
            ]
            new = [key for key in scope.valued_names() if not before.is_declared(key)]
            self._wane_names([*renamed, *(new if other in _STANDING_ALONE else ())], other)

    def end_a_base_case(self) -> None:
        counters = INDEX_LETTERS.intersection(self._record.scope.valued_names())
        self._wane_names(sorted(counters), "base case")

    def turn(self) -> None:
        """After "conversely" or "in general"."""
        self._wane(set(self._record.scope.earlier_cases), "case")

    def start_an_item(self) -> None:
        """It may be a step of one argument, so only a case that the last one used is in doubt."""
        scope = self._record.scope
        if self._before_item is not None:
            self._wane(scope.earlier_cases - self._before_item, "item")
        self._before_item = set(scope.given)

    def start_a_section(self) -> None:
        self._before_parts, self._before_item = {}, None

    def end_a_proof(self) -> None:
        if self._before_theorem is not None:
            self._wane(set(self._record.scope.given) - self._before_theorem, "proof")

    def end_an_example(self) -> None:
        self._wane(self.of_an_example, "example")
        self.of_an_example = set()

    def _wane(self, formulas: set[Term], part: str) -> None:
        if formulas:  # in a copy, since earlier claims hold on to the scope
            self._record.scope = self._record.scope.copy()
            self._record.scope.wane(formulas, f"beyond its {part}")

    def _wane_names(self, names: list[str], part: str) -> None:
        if names:
            self._record.scope = self._record.scope.copy()
            self._record.scope.wane_names(names, f"beyond its {part}")
