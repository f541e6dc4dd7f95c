"""The bookkeeping behind a `Proof`: have each step proved, and record it with its reasons."""

from collections.abc import Sequence
from itertools import count
from typing import TypeAlias

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.definedness import conditions
from verify.language.logic import TRUE, And, as_formulas
from verify.language.sorts import FORMULA, StatementError
from verify.language.statements import Statement, check_names, declarations, undeclared
from verify.language.terms import Operand, Term, in_order
from verify.language.unfolding import conjuncts, exposed
from verify.proof.citations import Citable, Step
from verify.proof.derivation import Derivation, Line, Reason, ancestors, reasons
from verify.proof.diagnosis import failure
from verify.proof.errors import Place, ProofError
from verify.proof.scopes import Scope
from verify.search.knowledge import Rule
from verify.search.prover import Prover

Citation: TypeAlias = Citable | Term
Citations: TypeAlias = Citation | Sequence[Citation]


class Checker:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.prover = Prover()
        self.scope = Scope().inner(statement.variables)
        self.labels: dict[Fact, Reason] = {}
        self._numbers, self._marks = count(1), count(1)
        for hypothesis in statement.given:
            for condition in conditions(hypothesis):
                if condition not in statement.given:
                    self.suppose(condition, "defined")
            self.suppose(hypothesis)

    def written(self, term: Term) -> Term:
        """A term as the kernel sees it. What was declared of its symbols must be known here."""
        for declaration in declarations([term]):
            if self.scope.knowledge.lookup(declaration) is None and not all(
                self.scope.knowledge.lookup(part) for part in conjuncts(declaration)
            ):
                raise StatementError(f"the statement does not assume that {declaration}")
        plain = undeclared(term)
        check_names([*self.statement.given, self.statement.claim, plain])
        return plain

    def formulas(self, formulas: Operand | Sequence[Operand]) -> list[Term]:
        return [self.written(formula) for formula in as_formulas(formulas)]

    def suppose(self, formula: Term, mark: str = "") -> Step:
        return self.labelled(
            self.scope.assume(formula), Reason("hypothesis", mark or f"H{next(self._marks)}")
        )

    def labelled(self, fact: Fact, reason: Reason) -> Step:
        self.labels[fact] = reason
        return Step(fact, reason)

    def known(self, formula: Term) -> Step:
        """A symbol stands for what was declared of it, such as a sequence's recurrence."""
        wanted = formula if formula.sort == FORMULA else And(*declarations([formula]))
        fact = self.scope.knowledge.lookup(self.written(wanted))
        if fact is None:
            raise StatementError(f"{wanted} is neither a hypothesis nor an earlier step")
        return Step(fact, reasons(fact, self.labels)[0])

    def cite(self, by: Citations) -> list[Rule]:
        found: list[Rule] = []
        for cited in by if isinstance(by, list | tuple) else [by]:
            source = self.known(cited) if isinstance(cited, Term) else cited
            if not isinstance(source, Citable):
                raise StatementError(f"cannot cite {cited!r}: it is no theorem, foundation or step")
            allowed = {canonical(assumption) for assumption in self.scope.assumptions}
            for hypothesis in in_order(source.fact.hypotheses):
                if canonical(hypothesis) not in allowed:
                    raise StatementError(
                        f"({source.reason.label}) assumes {hypothesis}, which does not hold here"
                    )
            if source.reason.kind == "lemma":
                self.labels[source.fact] = source.reason
            found += source.rules()
        return found

    def prove(
        self,
        formula: Term,
        place: Place,
        cited: Sequence[Rule] = (),
        witnesses: Sequence[Term] = (),
        what: str = "this step",
    ) -> Fact:
        knowledge = self.scope.knowledge.extended([], formula.free)
        fact = self.prover.prove(formula, knowledge, cited, witnesses)
        if fact is None:
            raise failure(
                place, what, formula, self.scope.assumptions, self.prover.obstacles, cited
            )
        return fact

    def require_defined(self, term: Term, place: Place, cited: Sequence[Rule] = ()) -> None:
        for condition in conditions(term):
            if self.scope.knowledge.lookup(condition) is None:
                what = f"{term} needs a condition to be defined, and that"
                knowledge = self.scope.knowledge.extended([], condition.free)
                plainly = self.prover.prove(condition, knowledge)
                self.scope.learn(plainly or self.prove(condition, place, cited, what=what))

    def line(self, fact: Fact, number: int = 0) -> Line:
        return Line(number, fact.formula, reasons(fact, self.labels))

    def record(self, fact: Fact) -> tuple[int, Step]:
        """Number a fact, and make it the latest step."""
        number = next(self._numbers)
        fact = rules.conjunct(rules.conjoin([fact]), 0)  # its own node, should it repeat another
        self.scope.learn(fact)
        self.scope.last = self.labelled(fact, Reason("step", str(number)))
        return number, self.scope.last

    def conclude(self, claim: Term, place: Place, what: str) -> Fact:
        """The claim, from the steps of this scope, which must lead to it."""
        last = self.scope.last
        if last is None:
            raise ProofError(place, f"the proof of {what} has no steps", f"    {claim}")
        holds = self.prove(claim, place, what=f"the proof ends at {last.fact.formula}, but {what}")
        if last.fact not in ancestors(holds) and not self._restates(last.fact, claim):
            message = f"the proof ends at {last.fact.formula}, which does not lead to {what}"
            raise ProofError(place, message, f"    {claim}")
        return holds

    def with_definedness(self, holds: Fact, owed: Sequence[Term], place: Place) -> Fact:
        what = f"{holds.formula} needs a condition to be defined, and that"
        return rules.conjoin([*(self.prove(c, place, what=what) for c in owed), holds])

    def _restates(self, last: Fact, claim: Term) -> bool:
        """Whether a step gives part of a claim, though the search happened to do without it."""

        def sides(formula: Term) -> set[Term]:
            return set(map(canonical, exposed(formula).args))

        for part in conjuncts(claim):
            if canonical(part) is TRUE:
                if any(sides(part) == sides(own) for own in conjuncts(last.formula)):
                    return True
            elif (shown := self.prover.arithmetic.from_all(part, [last])) and shown.premises:
                return True
        return False

    def derivation(self, place: Place) -> Derivation:
        claim = self.statement.claim
        holds = self.conclude(claim, place, "the claim")
        fact = self.scope.exported(self.with_definedness(holds, conditions(claim), place))
        certified = rules.certify(self.statement, fact)
        return Derivation(tuple(self.scope.entries), self.line(holds), certified, fact.hypotheses)
