"""The theorems that `decide` may use. A proof is checked only once a verdict rests on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.language.logic import Implies, conjunction
from verify.language.operands import as_term
from verify.language.terms import Operand, Term, in_order
from verify.proof.citations import keyword_of
from verify.proof.derivation import ancestors
from verify.proof.errors import ProofError
from verify.proof.results import Theorem
from verify.search.knowledge import Rule, lemma_rule
from verify.search.matching import Matcher, Values, filled
from verify.search.prover import Attempt


@dataclass(frozen=True, eq=False)
class Lemma:
    theorem: Theorem
    outline: Rule
    """Its statement as a rule, merely assumed, for matching."""

    def proved_at(self, values: Values, attempt: Attempt) -> Fact | None:
        try:
            fact = self.theorem.check().fact
        except ProofError:
            return None
        rule = Rule(fact, self.outline.schematic, name=self.theorem.name, path=self.outline.path)
        return attempt.instance(rule, values)

    def applies_at(self, values: Values, attempt: Attempt) -> bool:
        premises = (filled(premise, values) for premise in self.outline.premises)
        return all(premise is not None and attempt.side(premise) for premise in premises)


class Library:
    def __init__(self, load: Callable[[], Sequence[Theorem]]) -> None:
        """`load` is called at first need, since most claims take algebra alone."""
        self._load = load
        self._lemmas: dict[str, list[Lemma]] = {}

    @cached_property
    def theorems(self) -> dict[str, Theorem]:
        return {theorem.name: theorem for theorem in self._load() if theorem.kind == "theorem"}

    @cached_property
    def lemmas(self) -> list[Lemma]:
        return [lemma for name in self.theorems for lemma in self._of(name)]

    def _of(self, name: str) -> list[Lemma]:
        """The whole theorem, then each rule that its conclusion holds."""
        if name not in self._lemmas:
            theorem = self.theorems[name]
            stated = theorem.statement
            formula = Implies(conjunction(*stated.assumptions), rules.obligation(stated.claim))
            whole = lemma_rule(rules.assume(formula))
            self._lemmas[name] = [Lemma(theorem, rule) for rule in (whole, *whole.inner)]
        return self._lemmas[name]

    def at(self, name: str, given: Mapping[str, Operand]) -> tuple[Lemma, Values] | None:
        """A theorem with its variables set by name, if they fit. Sizes follow from shapes."""
        if name not in self.theorems:
            return None
        lemma = self._of(name)[0]
        variables = lemma.outline.variables
        matcher, values = Matcher(frozenset(variables)), Values()
        for variable in variables:
            if (key := keyword_of(variable)) in given:
                found = next(matcher.match(variable, as_term(given[key]), values), None)
                if found is None:
                    return None
                values = found
        return (lemma, values) if all(variable in values for variable in variables) else None

    def cite(self, attempt: Attempt, name: str, **given: Operand) -> Fact | None:
        """A theorem's conclusion at values given by name, if its hypotheses can be shown."""
        if (found := self.at(name, given)) is None:
            return None
        lemma, values = found
        return lemma.proved_at(values, attempt) if lemma.applies_at(values, attempt) else None

    def names_in(self, fact: Fact) -> dict[Fact, str]:
        """The theorems that a fact rests on directly."""
        cited = {part for part in ancestors(fact) if part.rule == "theorem"}
        checked = (t for t in self.theorems.values() if t.is_checked) if cited else ()
        return {t.check().fact: t.name for t in checked if t.check().fact in cited}


@dataclass
class Promises:
    """Instances of lemmas that are assumed while searching, and proved only if they get used."""

    attempt: Attempt
    _owed: dict[Term, tuple[Lemma, Values]] = field(default_factory=dict)

    def add(self, lemma: Lemma, values: Values) -> None:
        conclusion = filled(lemma.outline.conclusion, values)
        if (
            conclusion is None
            or conclusion in self._owed
            or self.attempt.knowledge.lookup(conclusion)
        ):
            return
        if lemma.applies_at(values, self.attempt):
            self._owed[conclusion] = lemma, values

    def cite(self, library: Library, name: str, **given: Operand) -> None:
        if (found := library.at(name, given)) is not None:
            self.add(*found)

    @property
    def facts(self) -> list[Fact]:
        return [rules.assume(conclusion) for conclusion in self._owed]

    def kept(self, fact: Fact | None) -> Fact | None:
        for conclusion in in_order(fact.hypotheses & self._owed.keys()) if fact else ():
            lemma, values = self._owed[conclusion]
            proved = lemma.proved_at(values, self.attempt)
            if fact is None or proved is None:
                return None
            fact = rules.modus_ponens(rules.discharge(conclusion, fact), proved)
        return fact
