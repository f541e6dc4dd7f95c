"""What is assumed and known at one place in a proof."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.language.binding import abstract
from verify.language.logic import some
from verify.language.probability import OMEGA
from verify.language.terms import Term
from verify.proof.citations import Step
from verify.proof.derivation import Entry
from verify.search.knowledge import Knowledge


@dataclass
class Scope:
    assumptions: list[Term] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    knowledge: Knowledge = field(default_factory=Knowledge)
    entries: list[Entry] = field(default_factory=list)
    last: Step | None = None
    _witnesses: list[tuple[Fact, Term]] = field(default_factory=list)

    def inner(self, variables: Iterable[Term] = ()) -> "Scope":
        return Scope(
            list(self.assumptions), list(self.facts), self.knowledge.extended([], variables)
        )

    def free_of(self, name: Term) -> "Scope":
        """An inner scope without what assumes something of a variable."""
        kept = [f for f in self.facts if not any(name in h.free for h in f.hypotheses)]
        knowledge = Knowledge().extended(kept, self.knowledge.variables | {name})
        return Scope([a for a in self.assumptions if name not in a.free], kept, knowledge)

    def learn(self, *facts: Fact) -> None:
        """What was shown of an arbitrary outcome holds surely."""
        surely = [
            rules.generalise(OMEGA, fact)
            for fact in facts
            if OMEGA in fact.formula.free and not any(OMEGA in h.free for h in fact.hypotheses)
        ]
        self.facts += [*facts, *surely]
        self.knowledge = self.knowledge.extended([*facts, *surely])

    def assume(self, formula: Term) -> Fact:
        self.assumptions.append(formula)
        self.learn(fact := rules.assume(formula))
        return fact

    def choose(self, existence: Fact, witness: Term, holds: Term) -> Fact:
        self._witnesses.append((existence, witness))
        return self.assume(holds)

    def exported(self, fact: Fact) -> Fact:
        """A fact of this scope, freed of its witnesses: of one that it mentions, some exists."""
        for existence, witness in reversed(self._witnesses):
            if witness in fact.formula.free:
                fact = rules.exhibit(some(abstract(witness, fact.formula)), witness, fact)
            fact = rules.choose(existence, witness, fact)
        return fact
