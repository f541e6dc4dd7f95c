"""Try to have the kernel prove a mutant, by means that are the same for every theorem.

Nothing here is trusted: an attempt counts only if the kernel certifies the mutant's statement.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import lru_cache
from unittest.mock import patch

from benchmarks.mutants import Mutant
from verify import Proof, ProofError, Statement, StatementError, Term, Theorem
from verify.kernel import rules
from verify.kernel.errors import Refusal
from verify.kernel.facts import Fact
from verify.language.binding import body_at, opened, replace
from verify.language.definedness import conditions
from verify.language.logic import FALSE, And, Implies, between
from verify.language.sorts import FORMULA, NATURAL
from verify.language.statements import declarations, undeclared
from verify.language.terms import number
from verify.language.unfolding import conjuncts, exposed
from verify.proof.checker import Checker
from verify.proof.citations import Step
from verify.proof.errors import caller

_FAILURES = (ProofError, StatementError, Refusal)


class _Adapting(Checker):
    """Takes steps that were written for another statement."""

    def __init__(self, statement: Statement, replaced: Mapping[Term, Term]) -> None:
        super().__init__(statement)
        self.replaced = replaced

    def written(self, term: Term) -> Term:
        return replace(undeclared(term), self.replaced)

    def known(self, formula: Term) -> Step:
        """A hypothesis that is gone may still follow from those that are left."""
        wanted = self.written(formula if formula.sort == FORMULA else And(*declarations([formula])))
        if self.scope.knowledge.lookup(wanted) is None:
            self.scope.learn(self.prove(wanted, caller()))
        return super().known(formula)


def _start(statement: Statement, replaced: Mapping[Term, Term] | None = None) -> Proof:
    proof = Proof(statement)
    proof._state = _Adapting(statement, replaced or {})
    return proof


@lru_cache(1)
def _steps_taken(original: Theorem) -> Checker | None:
    """The state at the end of a theorem's proof, which all changes of its claim can share."""
    with suppress(*_FAILURES):
        original.steps(proof := _start(original.statement))
        return proof._checker
    return None


def _own_proof(original: Theorem, mutant: Mutant) -> Proof | None:
    proof = _start(mutant.statement)
    if mutant.statement.given != original.statement.given:
        original.steps(proof)
    elif (shared := _steps_taken(original)) is not None:
        proof._state.scope = copy(shared.scope)
        proof._state.scope.facts = list(shared.scope.facts)
    else:
        return None
    return proof


def _from_original(original: Theorem, mutant: Mutant) -> Proof:
    """Works if the hypotheses became stronger or the claim weaker."""
    proof = _start(mutant.statement)
    checker, whole = proof._checker, original.fact
    premises = [checker.prove(formula, caller()) for formula in original.statement.assumptions]
    checker.scope.learn(rules.modus_ponens(whole, rules.conjoin(premises)))
    before, after = (conjuncts(each.statement.claim) for each in (original, mutant))
    for old, new in zip(before, after, strict=False):
        if old is not new and exposed(old).op in ("exists", "forall"):
            checker.scope.learn(_weakened(checker, checker.known(old).fact, new))
    return proof


def _weakened(checker: Checker, known: Fact, goal: Term) -> Fact:
    """A formula from one with the same quantifiers, by keeping each witness."""
    old, new, outer = exposed(known.formula), exposed(goal), checker.scope
    checker.scope = outer.inner()
    try:
        if old.op != new.op or new.op not in ("exists", "forall"):
            checker.scope.learn(known)
            return checker.prove(goal, caller())
        name, body = opened(new.args[0], outer.knowledge.variables)
        checker.scope = outer.inner([name])
        if new.op == "forall":
            shown = rules.generalise(name, _weakened(checker, rules.specialise(known, name), body))
        else:
            chosen = checker.scope.assume(body_at(old.args[0], name))
            exhibited = rules.exhibit(new, name, _weakened(checker, chosen, body))
            shown = rules.choose(known, name, exhibited)
        return rules.restate(shown, goal)
    finally:
        checker.scope = outer


def _in_one_step(original: Theorem, mutant: Mutant) -> Proof:
    """The search may find another instance of the original, such as the one at m/2."""
    proof = _start(mutant.statement)
    for part in sorted(conjuncts(mutant.statement.claim), key=_is_in(original)):
        proof.have(part, by=original)
    return proof


def _is_in(original: Theorem) -> Callable[[Term], bool]:
    """A key that puts the changed part first, since that is the one that may fail."""
    return set(conjuncts(original.statement.claim)).__contains__


def _changed_proof(original: Theorem, mutant: Mutant) -> Proof | None:
    if not mutant.replaced:
        return None
    original.steps(proof := _start(mutant.statement, mutant.replaced))
    return proof


def _at_the_ends(formula: Term) -> Iterator[Term]:
    """What a hypothesis about many indices says of the first and the last."""
    if formula.op == "forall_range":
        low, high, body = formula.args
        yield from (Implies(between(low, end, high), body_at(body, end)) for end in (low, high))
    elif formula.op == "forall" and formula.args[0].sort.argument == NATURAL:
        yield from (body_at(formula.args[0], number(index)) for index in (0, 1))


def _contradiction(original: Theorem, mutant: Mutant) -> Proof | None:
    changed = [a for a in mutant.statement.assumptions if a not in original.statement.assumptions]
    if not changed:
        return None
    proof = _start(mutant.statement)
    for assumption in changed:
        for instance in _at_the_ends(assumption):
            with suppress(*_FAILURES):
                proof.have(instance, by=assumption)
    checker = proof._checker
    absurd = checker.prove(FALSE, caller())
    claim = mutant.statement.claim
    for formula in (*conditions(claim), claim):
        checker.scope.learn(checker.prover.arithmetic.from_all(formula, [absurd]) or absurd)
    return proof


_ATTEMPTS: dict[str, Callable[[Theorem, Mutant], Proof | None]] = {
    "the original": _from_original,
    "a contradiction in the hypotheses": _contradiction,
    "the theorem's own proof": _own_proof,
    "one step": _in_one_step,
    "the proof with the same change": _changed_proof,
}


def _certify(checker: Checker) -> None:
    claim, place = checker.statement.claim, caller()
    holds = checker.with_definedness(checker.prove(claim, place), conditions(claim), place)
    rules.certify(checker.statement, checker.scope.exported(holds))


def proved_by(original: Theorem, mutant: Mutant) -> str | None:
    """The first attempt after which the kernel certified the mutant's statement."""
    # A step that fails would search for a counterexample, only to word its message.
    with patch("verify.numeric.find_counterexample", return_value=None):
        for name, attempt in _ATTEMPTS.items():
            with suppress(*_FAILURES):
                if (proof := attempt(original, mutant)) is not None:
                    _certify(proof._checker)
                    return name
    return None
