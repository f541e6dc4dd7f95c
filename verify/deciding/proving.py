"""Prove a statement unaided, and have the kernel certify it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from verify.deciding.explaining import cited_in, explained
from verify.deciding.library import Library
from verify.deciding.methods.choosing import Unaided
from verify.deciding.methods.inverses import as_claimed
from verify.deciding.verdicts import Verdict
from verify.kernel import rules
from verify.kernel.errors import Refusal, TooLarge
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.definedness import conditions
from verify.language.logic import FALSE
from verify.language.sorts import INTEGER, NATURAL
from verify.language.statements import Statement
from verify.language.terms import Term, in_order
from verify.language.unfolding import exposed
from verify.numeric.refuting import can_hold, is_about_numbers
from verify.numeric.trusted.components import bearing_on
from verify.proof.derivation import Derivation, Reason
from verify.search.knowledge import Knowledge, Rule
from verify.search.prover import Attempt, Prover

MOST_EARLIER = 12


@dataclass(frozen=True)
class Proved:
    derivation: Derivation
    provisos: tuple[Term, ...]
    facts: tuple[str, ...]
    hypotheses: tuple[Term, ...]
    """Those that the proof uses."""


class Setting:
    """Some hypotheses, and the search for what follows from them."""

    def __init__(self, given: Statement, library: Library, earlier: Sequence[Verdict] = ()) -> None:
        self._statement, self._library = given, library
        self._prover = Prover(methods=Unaided(library))
        self._labels: dict[Fact, Reason] = {}
        self._earlier = earlier[-MOST_EARLIER:]

    @cached_property
    def _knowledge(self) -> Knowledge:
        """Without what has no bearing on the claim. Everything bears on a contradiction."""
        stated = self._statement
        if stated.claim.free:
            stated = Statement(bearing_on(stated.claim, stated.given), stated.claim)
        marks = {hypothesis: f"H{k}" for k, hypothesis in enumerate(self._statement.given, 1)}
        facts = list(map(rules.assume, stated.assumptions))
        self._labels |= {f: Reason("hypothesis", marks.get(f.formula, "defined")) for f in facts}
        return Knowledge().extended(facts, self._statement.variables)

    def economise(self) -> "Setting":
        """For a second try, or for a guess at what was meant."""
        self._prover.allowance //= 2
        return self

    def is_contradictory(self) -> bool:
        """Most methods need a goal to work from, so the opposite of each bound is tried too."""
        prove, knowledge = self._prover.prove, self._knowledge
        opposites = (goal for given in self._statement.given for goal in _opposites(given))
        try:
            return prove(FALSE, knowledge) is not None or any(
                prove(FALSE, knowledge.extended([fact])) is not None
                for goal in opposites
                if (fact := prove(goal, knowledge)) is not None
            )
        except (TooLarge, RecursionError):
            return False

    def prove(self, plainly: bool = False, cited: Sequence[Rule] = ()) -> Proved | None:
        try:
            return self._prove(plainly, cited)
        except (Refusal, TooLarge, RecursionError):
            return None

    def _prove(self, plainly: bool, cited: Sequence[Rule]) -> Proved | None:
        claim, knowledge = self._statement.claim, self._knowledge
        prover = Prover() if plainly else self._prover
        defined, provisos = list[Fact](), list[Term]()
        for condition in conditions(claim):
            if (fact := self._condition(condition, knowledge, provisos)) is None:
                provisos.append(condition)
                self._labels[fact := rules.assume(condition)] = Reason("hypothesis", "proviso")
            defined.append(fact)
            knowledge = knowledge.extended([fact])
        holds = prover.prove(claim, knowledge, cited)
        if holds is None and not plainly and (before := self._from_earlier(knowledge)):
            self.economise()
            holds = prover.prove(claim, knowledge.extended(before))
        if holds is None:
            return None
        whole = rules.conjoin([*defined, holds])
        used = self._behind(whole.hypotheses.difference(provisos))
        certified = rules.certify(Statement((*used, *provisos), claim), whole)
        lemmas = {f: Reason("lemma", name) for f, name in self._library.names_in(holds).items()}
        lines, conclusion = explained(holds, self._labels | lemmas)
        derivation = Derivation(lines, conclusion, certified, whole.hypotheses)
        return Proved(derivation, tuple(provisos), cited_in(*lines, conclusion), used)

    def _condition(self, goal: Term, knowledge: Knowledge, provisos: list[Term]) -> Fact | None:
        """A case in which one about numbers fails is far cheaper than a search in vain."""
        attempt = Attempt(self._prover, knowledge)
        case = (~goal, *bearing_on(goal, (*self._statement.given, *provisos)))
        if is_about_numbers(case):
            if fact := self._prover.prove(goal, knowledge, plainly=True):
                return fact
            if can_hold(case):
                return None
        return self._prover.prove(goal, knowledge) or as_claimed(
            self._statement.claim, goal, attempt, self._library
        )

    def _behind(self, assumptions: frozenset[Term]) -> tuple[Term, ...]:
        """For each, the first hypothesis that says it, or that is defined only if it holds."""
        missing, used = set(map(canonical, assumptions)), []
        for hypothesis in self._statement.given:
            said = set(map(canonical, (hypothesis, *conditions(hypothesis))))
            if said & missing:
                missing -= said
                used.append(hypothesis)
        return tuple(used)

    def _from_earlier(self, knowledge: Knowledge) -> list[Fact]:
        """Earlier claims whose hypotheses are all among ours."""
        found = []
        for verdict in self._earlier:
            if (
                verdict.derivation is not None
                and verdict.statement.claim.free & self._statement.claim.free
            ):
                general = verdict.derivation.fact
                if usable := list(_uses(general, knowledge)):
                    found += usable
                    self._labels[general] = Reason(
                        "lemma", f"the earlier claim {verdict.statement.claim}"
                    )
        return found


def _uses(theorem: Fact, knowledge: Knowledge) -> Iterator[Fact]:
    """Its claim as it stands, and at every index that meets what it assumes of its own."""
    premises, claim = theorem.formula.args
    indices = [name for name in in_order(claim.free) if name.sort in (NATURAL, INTEGER)]
    for index in (None, *indices):
        own = [premise for premise in premises.args if index in premise.free]
        met = [rules.assume(p) if p in own else knowledge.lookup(p) for p in premises.args]
        if not all(met):
            continue
        fact = rules.modus_ponens(theorem, rules.conjoin(list(filter(None, met))))
        if index is None:
            yield fact
            continue
        for premise in own:
            fact = rules.discharge(premise, fact)
        if not any(index in hypothesis.free for hypothesis in fact.hypotheses):
            yield rules.generalise(index, fact)


def _opposites(formula: Term) -> list[Term]:
    """Inequalities of which each rules out this relation between scalars."""
    head = exposed(formula)
    if head.op not in ("eq", "le", "lt") or not head.args[0].sort.is_scalar:
        return []
    left, right = head.args
    if head.op == "eq":
        return [left < right, right < left]
    return [right < left if head.op == "le" else right <= left]
