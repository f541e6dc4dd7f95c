"""A chain of equations and inequalities, as on a blackboard."""

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.language.operands import as_like
from verify.language.sorts import StatementError
from verify.language.terms import Operand, Term, node
from verify.proof.checker import Checker, Citations
from verify.proof.citations import Citable, Step
from verify.proof.derivation import Line, Links, Reason
from verify.proof.errors import ProofError, caller


class Chain(Citable):
    """Each link is checked as it is written. As a whole it relates its first term to its last."""

    def __init__(self, checker: Checker, start: Term) -> None:
        self._checker, self._place = checker, caller()
        self._start = self._end = start
        self._links: list[Fact] = []
        self._lines: list[Line] = []
        self._step: Step | None = None

    def eq(self, term: Operand, by: Citations = ()) -> "Chain":
        return self._link("eq", term, by)

    def le(self, term: Operand, by: Citations = ()) -> "Chain":
        return self._link("le", term, by)

    def lt(self, term: Operand, by: Citations = ()) -> "Chain":
        return self._link("lt", term, by)

    def ge(self, term: Operand, by: Citations = ()) -> "Chain":
        return self._link("ge", term, by)

    def gt(self, term: Operand, by: Citations = ()) -> "Chain":
        return self._link("gt", term, by)

    @property
    def fact(self) -> Fact:
        return self.finish().fact

    @property
    def reason(self) -> Reason:
        return self.finish().reason

    def _link(self, relation: str, term: Operand, by: Citations) -> "Chain":
        checker, place = self._checker, caller()
        cited = checker.cite(by)
        if self._step is not None:
            raise StatementError("this chain has ended, as another step came after it")
        if {"l", "g"} <= {op[0] for op in [relation, *(link.formula.op for link in self._links)]}:
            raise StatementError("a chain cannot run both up and down")
        end = checker.written(as_like(term, self._end.sort))
        formula = node(relation, (self._end, end))
        checker.require_defined(formula, place, cited)
        self._links.append(checker.prove(formula, place, cited))
        self._lines.append(checker.line(self._links[-1]))
        self._end = end
        return self

    def finish(self) -> Step:
        if self._step is None:
            checker = self._checker
            number, self._step = checker.record(self._whole())
            checker.scope.entries.append(Links(number, tuple(self._lines)))
        return self._step

    def _whole(self) -> Fact:
        if not self._links:
            raise ProofError(self._place, "this chain has no links: add .eq(…), .le(…) or another")
        relations = {link.formula.op for link in self._links}
        relation = next(op for op in ("lt", "gt", "le", "ge", "eq") if op in relations)
        whole = node(relation, (self._start, self._end))
        if relation == "eq":
            return rules.algebra(whole, [(1, link) for link in self._links])
        fact = self._checker.prover.arithmetic.from_all(whole, self._links)
        return fact or self._checker.prove(whole, self._place)
