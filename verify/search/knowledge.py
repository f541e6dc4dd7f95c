"""The facts in scope, sorted by how the search can use them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.binding import CACHE_SIZE, body_at
from verify.language.logic import TRUE
from verify.language.sorts import FORMULA, Size
from verify.language.terms import Term, in_order, variable
from verify.language.unfolding import conjuncts, exposed, unfold
from verify.search.equations import Span

RELATIONS = frozenset({"eq", "le", "lt", "ge", "gt", "ne", "between"})
# Operations that the normal form sees through. Any other makes a term worth matching on.
_TRANSPARENT = RELATIONS | {
    *("number", "variable", "add", "neg", "mul", "quotient", "transpose", "identity", "zero"),
    *("named", "restricted", "lambda", "and", "not", "implies"),
}
_LOOKED_INTO = frozenset(
    {"apply", "ge", "gt", "hessian", "real_power", "tanh", "variance", "covariance", "norm_1"}
)


@lru_cache(CACHE_SIZE)
def parts(term: Term) -> tuple[Term, ...]:
    """The subterms that stand on their own, looking through names and defined functions."""
    found: dict[Term, None] = {}
    if not term.loose:
        found[term] = None
        if term.op in _LOOKED_INTO and (simpler := unfold(term)) is not None:
            found.update(dict.fromkeys(parts(simpler)))
        if term.op == "entry" and len(term.args) == 3 and term.args[0].sort.cols == 1:
            found[term.with_args(*term.args[:2])] = None
        if term.op == "power" and term.args[1].op == "add":
            found.update(
                dict.fromkeys(
                    p for p in canonical(term).subterms() if p.op == "power" and not p.loose
                )
            )
    for arg in term.args[:1] if term.op == "restricted" else term.args:
        found.update(dict.fromkeys(parts(arg)))
    return tuple(found)


def is_rigid(term: Term) -> bool:
    is_small_power = term.op == "power" and term.args[1].op == "number"
    return term.op not in _TRANSPARENT and not is_small_power and not term.sort.is_function


def _is_general(formula: Term) -> bool:
    """A disjunction means an implication, but is of more use whole, to arithmetic."""
    return formula.op != "or" and exposed(formula).op in ("forall", "implies")


@dataclass(frozen=True, eq=False)
class Rule:
    """A fact of the form ∀… premises ⇒ conclusion, to be used at many values."""

    fact: Fact
    schematic: tuple[Term, ...] = ()
    """Free variables of the fact that may be replaced too, as a lemma's may."""
    preset: Mapping[Term, Term] = field(default_factory=dict)
    name: str = ""
    path: tuple[int, ...] = ()
    """Which part to take of each conjunction on the way to the conclusion."""

    @cached_property
    def _peeled(self) -> tuple[list[Term | int], Term]:
        steps: list[Term | int] = []
        formula, path = self.fact.formula, list(self.path)
        while path or _is_general(formula):
            head = exposed(formula)
            if head.op == "and":
                steps.append(position := path.pop(0))
                formula = head.args[position]
            elif head.op == "implies":
                steps.append(head.args[0])
                formula = head.args[1]
            else:
                function = head.args[0]
                steps.append(
                    name := variable(f"{function.label}#{len(steps)}", function.sort.argument)
                )
                formula = body_at(function, name)
        return steps, formula

    @property
    def steps(self) -> list[Term | int]:
        """In order: a quantifier's variable, a premise, or a position in a conjunction."""
        return self._peeled[0]

    @property
    def conclusion(self) -> Term:
        return self._peeled[1]

    @cached_property
    def variables(self) -> list[Term]:
        bound = [step for step in self.steps if isinstance(step, Term) and step.sort != FORMULA]
        return [*self.schematic, *bound]

    @cached_property
    def premises(self) -> list[Term]:
        formulas = [step for step in self.steps if isinstance(step, Term) and step.sort == FORMULA]
        return [part for formula in formulas for part in conjuncts(formula)]

    @cached_property
    def inner(self) -> list["Rule"]:
        """The rules that its conclusion holds, among other things."""
        found, head = [], exposed(self.conclusion)
        for position, part in enumerate(head.args if head.op == "and" else ()):
            rule = replace(self, path=(*self.path, position))
            if _is_general(part):
                found.append(rule)
            found += rule.inner
        return found

    @cached_property
    def claims(self) -> list[Term]:
        """The conclusion, and the parts that it is a conjunction of."""
        found = [self.conclusion]
        for formula in found:
            found += exposed(formula).args if exposed(formula).op == "and" else ()
        return [formula for formula in found if formula.op != "and"]

    @cached_property
    def patterns(self) -> list[Term]:
        """What to look for in a goal, the most telling first."""
        claims = conjuncts(self.conclusion)
        sides = [s for c in claims if c.op in RELATIONS for s in c.args if s.args]
        shaped = [c for c in claims if c.op not in RELATIONS or any(s.args for s in c.args)]
        found = dict.fromkeys([*shaped, *sides, *filter(is_rigid, parts(self.conclusion))])
        names = frozenset(self.variables)
        telling = [pattern for pattern in found if pattern.free & names or is_rigid(pattern)]
        return sorted(telling, key=lambda pattern: -len(pattern.free & names))


def lemma_rule(fact: Fact, name: str = "") -> Rule:
    return Rule(fact, tuple(in_order(fact.formula.free)), name=name)


def at_values(fact: Fact, **values: Term) -> Fact:
    """A fact without hypotheses, with its variables set by name."""
    return rules.instantiate(fact, {name: values[name.label] for name in fact.formula.free})


class Knowledge:
    """A set of facts. `extended` makes a larger one, and leaves this one as it is."""

    def __init__(self) -> None:
        self.known: dict[Term, Fact] = {}
        """By canonical formula."""
        self.written: list[Fact] = []
        """Each fact and each part of one, also where another says the same."""
        self.ground: dict[Term, Fact] = {}
        """Those that are no conjunction."""
        self._rules: dict[Term, list[Rule]] = {}
        self._spans: dict[tuple[Size, Size], Span] = {}
        self.variables: frozenset[Term] = frozenset()
        self.shown: dict[Term, Fact] = {}
        """Side conditions that were proved from this, by canonical formula."""
        self.failed: dict[tuple[Term, bool, bool], int] = {}
        """Side conditions that this did not give, with the least depth they were tried at."""

    def extended(self, facts: Iterable[Fact], variables: Iterable[Term] = ()) -> "Knowledge":
        larger = Knowledge()
        larger.shown, larger.written = dict(self.shown), list(self.written)
        larger.known, larger.ground = dict(self.known), dict(self.ground)
        larger._rules, larger.variables = dict(self._rules), self.variables.union(variables)
        for fact in facts:
            larger.variables = larger.variables.union(
                fact.formula.free, *(hypothesis.free for hypothesis in fact.hypotheses)
            )
            larger._add(fact)
        if list(larger.equations()) == list(self.equations()):
            larger._spans = self._spans
        return larger

    def _add(self, fact: Fact) -> None:
        key = canonical(fact.formula)
        if key is TRUE:
            return
        self.known[key] = fact
        self.written.append(fact)
        head = exposed(fact.formula)
        if head.op == "and":
            for position in range(len(head.args)):
                self._add(rules.conjunct(fact, position))
            return
        self.ground[key] = fact
        if head.op in ("forall", "implies"):
            rule = Rule(fact)
            self._rules[key] = [rule, *rule.inner]

    @property
    def rules(self) -> list[Rule]:
        return [rule for found in self._rules.values() for rule in found]

    def lookup(self, formula: Term) -> Fact | None:
        key = canonical(formula)
        if key is TRUE:
            return rules.trivial(formula)
        fact = self.known.get(key) or self.shown.get(key)
        return None if fact is None else rules.restate(fact, formula)

    def span(self, shape: tuple[Size, Size]) -> Span:
        """The consequences of the equations for one shape, shared by many small questions."""
        if shape not in self._spans:
            self._spans[shape] = Span(self.equations(), shape[0])
        return self._spans[shape]

    def facts(self) -> list[Fact]:
        return list(self.ground.values())

    def equations(self) -> Iterator[Fact]:
        return (f for key, f in self.ground.items() if key.op == "eq" == exposed(f.formula).op)
