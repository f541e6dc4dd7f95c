"""What may follow `by=`: a theorem, a foundation or an earlier step, at chosen values or any."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from verify.kernel import rules
from verify.kernel.axioms import Axiom
from verify.kernel.facts import Fact
from verify.language.names import keyword_name
from verify.language.operands import as_like
from verify.language.probability import is_random, over_outcomes
from verify.language.sorts import StatementError
from verify.language.statements import undeclared
from verify.language.terms import Operand, Term
from verify.language.unfolding import exposed
from verify.proof.derivation import Reason
from verify.search.knowledge import Rule, lemma_rule
from verify.search.matching import Matcher


class Citable(ABC):
    @property
    @abstractmethod
    def fact(self) -> Fact: ...

    @property
    @abstractmethod
    def reason(self) -> Reason: ...

    def rules(self) -> list[Rule]:
        if self.reason.kind in ("lemma", "foundation"):
            return [lemma_rule(self.fact, self.reason.label)]
        name = f"({self.reason.label})"
        return [Rule(part, name=name) for part in conjuncts_of(self.fact)]

    def at(self, **values: Operand) -> Citable:
        r"""This fact with some variables set: `lemma.at(v=u, w_hat=0)`. `\lambda` is `lam`."""
        return _Instance(self, values)


def keyword_of(variable: Term) -> str:
    """What a citation calls one of a rule's variables."""
    return keyword_name(variable.label.partition("#")[0])


def conjuncts_of(fact: Fact) -> Iterator[Fact]:
    head = exposed(fact.formula)
    if head.op != "and":
        yield fact
        return
    for position in range(len(head.args)):
        yield from conjuncts_of(rules.conjunct(fact, position))


@dataclass(frozen=True, eq=False)
class Step(Citable):
    """Something that a proof has shown or assumed."""

    _fact: Fact
    _reason: Reason

    @property
    def fact(self) -> Fact:
        return self._fact

    @property
    def reason(self) -> Reason:
        return self._reason

    def __repr__(self) -> str:
        return f"({self.reason.label}) {self.fact.formula}"


@dataclass(frozen=True, eq=False)
class Foundation(Citable):
    """A textbook fact that the kernel takes without proof."""

    _axiom: Axiom

    @property
    def fact(self) -> Fact:
        return self._axiom.fact

    @property
    def reason(self) -> Reason:
        return Reason("foundation", self._axiom.name)

    def __repr__(self) -> str:
        return f"{self._axiom.title}: {self.fact.formula}"


@dataclass(frozen=True, eq=False)
class _Instance(Citable):
    general: Citable
    values: Mapping[str, Operand]

    @property
    def fact(self) -> Fact:
        return self.general.fact

    @property
    def reason(self) -> Reason:
        return self.general.reason

    def rules(self) -> list[Rule]:
        found, offered = [], set[str]()
        for rule in [r for whole in self.general.rules() for r in (whole, *whole.inner)]:
            names = {keyword_of(v): v for v in reversed(rule.variables)}
            offered.update(names)
            if self.values.keys() <= names.keys():
                preset = {
                    names[key]: _value(value, names[key]) for key, value in self.values.items()
                }
                found.append(_with_values(rule, preset))
        if not found:
            raise StatementError(
                f"{self.reason.label} has no variables {', '.join(self.values)}: "
                f"it has {', '.join(sorted(offered)) or 'none'}"
            )
        return found


def _value(value: Operand, name: Term) -> Term:
    term = undeclared(as_like(value, name.sort))
    return over_outcomes(term) if is_random(name.sort) and not term.sort.is_function else term


def _with_values(rule: Rule, preset: Mapping[Term, Term]) -> Rule:
    matcher, values = Matcher(frozenset(rule.variables)), dict(rule.preset)
    for name, value in preset.items():
        fitting = next(matcher.match(name, value, values), None)
        if fitting is None:
            raise StatementError(
                f"in {rule.name}, {name} is {name.sort}, but {value} is {value.sort}"
            )
        values = fitting
    return replace(rule, preset=values)
