"""The object with which an author writes a proof."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.language.binding import abstract, body_at, substitute
from verify.language.definedness import conditions
from verify.language.logic import And, Implies, exists, forall
from verify.language.operands import as_like, as_term, as_variable
from verify.language.sorts import DIMENSION, NATURAL, StatementError
from verify.language.statements import Statement
from verify.language.terms import Operand, Term, number
from verify.language.unfolding import exposed
from verify.proof.chains import Chain
from verify.proof.checker import Checker, Citations
from verify.proof.citations import Step, conjuncts_of
from verify.proof.derivation import Block, Derivation, Line, Reason
from verify.proof.diagnosis import unusable
from verify.proof.errors import Place, ProofError, caller

Formulas = Operand | Sequence[Operand]


def _several(terms: Operand | Sequence[Operand]) -> list[Operand]:
    return list(terms) if isinstance(terms, list | tuple) else [terms]


class Proof:
    """Every step may use the hypotheses and the steps before it. Lemmas are cited with `by=`."""

    def __init__(self, statement: Statement) -> None:
        self._state = Checker(statement)
        self._chain: Chain | None = None

    @property
    def _checker(self) -> Checker:
        """The state, once a chain that was being written has ended."""
        chain, self._chain = self._chain, None
        if chain is not None:
            chain.finish()
        return self._state

    @property
    def last(self) -> Step:
        """The latest step, or what the latest `with` block showed."""
        if (step := self._checker.scope.last) is None:
            raise StatementError("no step has been taken here yet")
        return step

    def fact(self, formula: Operand) -> Step:
        """A hypothesis or earlier step, to cite at chosen values: `proof.fact(convex(f)).at(…)`."""
        return self._state.known(as_term(formula))

    def have(
        self, formula: Formulas, by: Citations = (), witness: Operand | Sequence[Operand] = ()
    ) -> Step:
        """Show a formula, or a list of them. For `exists(…)`, give the `witness`."""
        checker, place = self._checker, caller()
        goal, cited = And(*checker.formulas(formula)), checker.cite(by)
        witnesses, body = [], goal
        for value in _several(witness):
            if exposed(body).op != "exists":
                raise StatementError(
                    f"{body} does not say that something exists: it needs no witness"
                )
            (function,) = exposed(body).args
            witnesses.append(checker.written(as_like(value, function.sort.argument)))
            checker.require_defined(witnesses[-1], place, cited)
            body = body_at(function, witnesses[-1])
        checker.require_defined(goal, place, cited)
        fact = checker.prove(goal, place, cited, witnesses)
        line = checker.line(fact)
        step_number, step = checker.record(fact)
        checker.scope.entries.append(replace(line, number=step_number))
        return step

    def chain(self, start: Operand) -> Chain:
        """Begin a chain: `proof.chain(a).eq(b).le(c, by=lemma)`."""
        checker = self._checker
        self._chain = Chain(checker, checker.written(as_term(start)))
        return self._chain

    def obtain(
        self, variables: Operand | Sequence[Operand], such_that: Formulas = (), by: Citations = ()
    ) -> Step:
        """Name things that exist. Without `such_that`, take what the cited fact says of them."""
        checker, place = self._checker, caller()
        names = self._arbitrary(variables, [checker.statement.claim])
        if wanted := checker.formulas(such_that):
            checker.require_defined(goal := exists(list(names), wanted), place)
            fact = checker.prove(goal, place, checker.cite(by))
        else:
            fact = self._cited_existence(by, place)
        line = checker.line(fact)
        for name in names:
            head = exposed(fact.formula)
            if head.op != "exists" or head.args[0].sort.argument != name.sort:
                raise StatementError(f"{name} is {name.sort}, which does not fit {fact.formula}")
            fact = checker.scope.choose(fact, name, body_at(head.args[0], name))
        step_number, step = checker.record(fact)
        checker.scope.entries.append(Line(step_number, fact.formula, line.reasons, tuple(names)))
        return step

    def _cited_existence(self, by: Citations, place: Place) -> Fact:
        checker = self._checker
        cited, notes = checker.cite(by), []
        for rule in cited:
            instance = checker.prover.instance(rule, checker.scope.knowledge)
            notes += unusable(checker.prover.obstacles, [rule])
            for part in conjuncts_of(instance) if instance else ():
                if exposed(part.formula).op == "exists":
                    return part
        raise ProofError(place, "nothing that is cited here says that something exists", *notes)

    def _arbitrary(
        self, variables: Operand | Sequence[Operand], also: Sequence[Term] = ()
    ) -> list[Term]:
        checker = self._checker
        names = [checker.written(as_variable(name)) for name in _several(variables)]
        for name in names:
            for formula in [*checker.scope.assumptions, *also]:
                if name in formula.free:
                    raise StatementError(f"{name} is taken, by {formula}: use another variable")
        return names

    def fix(
        self, variables: Operand | Sequence[Operand], given: Formulas = ()
    ) -> AbstractContextManager[Step]:
        """Let v be arbitrary, with `given`. The block's last step then holds for all such v."""
        return self._block(self._arbitrary(variables), given, caller())

    def assume(self, formula: Formulas) -> AbstractContextManager[Step]:
        """Suppose a formula, or one case. It then implies the block's last step."""
        return self._block([], formula, caller())

    @contextmanager
    def _block(self, names: list[Term], given: Formulas, place: Place) -> Iterator[Step]:
        checker = self._checker
        outer, hypothesis = checker.scope, And(*checker.formulas(given))
        checker.scope = inner = outer.inner(names)
        try:
            checker.require_defined(hypothesis, place)
            marked = bool(hypothesis.args)
            supposed = checker.suppose(hypothesis, "" if marked else "nothing")
            yield supposed
            if self._checker.scope.last is None:
                raise ProofError(place, "this block has no steps")
            fact = inner.exported(self.last.fact)
        finally:
            checker.scope, self._chain = outer, None
        if marked:
            fact = rules.discharge(hypothesis, fact)
        for name in reversed(names):
            fact = rules.generalise(name, fact)
        marks = ((supposed.reason.label, hypothesis),) if marked else ()
        line = Line(checker.record(fact)[0], fact.formula, ())
        outer.entries.append(Block(tuple(names), marks, tuple(inner.entries), line))

    def induction(
        self, variable: Operand, claim: Formulas = (), given: Formulas = ()
    ) -> AbstractContextManager[Step]:
        """Induct on a natural number, by default on the theorem's claim.

        The base case is found unaided, from the steps so far. The block shows the claim at t + 1,
        and gets the claim at t. `given`, and hypotheses that mention t, are part of both.
        """
        checker, t = self._checker, as_variable(variable)
        if t.sort != NATURAL:
            hint = (
                f": induct on a new natural k, with given=k <= {t}" if t.sort == DIMENSION else ""
            )
            raise StatementError(f"induction needs a natural number, but {t} is {t.sort}{hint}")
        goal = And(*checker.formulas(claim) or [checker.statement.claim])
        guards = [a for a in checker.scope.assumptions if t in a.free] + checker.formulas(given)
        return self._induction(t, goal, And(*guards), caller())

    @contextmanager
    def _induction(self, t: Term, claim: Term, guard: Term, place: Place) -> Iterator[Step]:
        checker = self._checker
        outer, owed = checker.scope, rules.obligation(claim)
        whole = Implies(guard, owed) if guard.args else owed

        def at(formula: Term, value: Term) -> Term:
            return substitute(formula, {t: value})

        def closed(fact: Fact, value: Term) -> Fact:
            needed = [at(condition, value) for condition in conditions(claim)]
            fact = checker.scope.exported(checker.with_definedness(fact, needed, place))
            return rules.discharge(at(guard, value), fact) if guard.args else fact

        try:
            checker.scope = outer.free_of(t)
            checker.suppose(at(guard, number(0)), "base")
            holds = checker.prove(at(claim, number(0)), place, what=f"the base case {t} = 0")
            base, base_line = closed(holds, number(0)), checker.line(holds)

            checker.scope = inner = outer.free_of(t)
            supposed = checker.suppose(at(guard, t + 1), "" if guard.args else "nothing")
            hypothesis = checker.suppose(whole, "IH")
            if guard.args and (met := checker.prover.prove(guard, inner.knowledge)) is not None:
                hypothesis = checker.labelled(
                    rules.modus_ponens(hypothesis.fact, met), hypothesis.reason
                )
                inner.learn(hypothesis.fact)
            yield hypothesis
            holds = self._checker.conclude(at(claim, t + 1), place, f"the claim at {t + 1}")
            inner.entries.append(checker.line(holds))
            step = rules.generalise(t, rules.discharge(whole, closed(holds, t + 1)))
        finally:
            checker.scope, self._chain = outer, None
        fact = rules.induction(forall(abstract(t, whole)), base, step)
        step_number, shown = checker.record(fact)
        outer.learn(rules.specialise(shown.fact, t))
        visible = forall(abstract(t, Implies(guard, claim) if guard.args else claim))
        marks = [("IH", claim)] + (
            [(supposed.reason.label, at(guard, t + 1))] if guard.args else []
        )
        line = Line(step_number, visible, (Reason("method", "induction"),))
        outer.entries.append(Block((t,), tuple(marks), tuple(inner.entries), line, base_line))

    def _finished(self, place: Place) -> Derivation:
        return self._checker.derivation(place)
