"""What a sentence says of earlier assumptions: that they are over, or may be."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from verify.kernel.normal import canonical
from verify.language import terms
from verify.language.terms import Term
from verify.reader.parsing.keys import shown
from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import (
    bounded_by,
    items_of,
    name_of,
)
from verify.reader.recording.record import Record
from verify.reader.resolving.scope import Doubt, Scope, quantities_in
from verify.reader.roles import cues
from verify.reader.roles.clauses import Clause

_OPPOSITE = {"le": "ge", "ge": "le"}


@contextmanager
def starting(record: Record, lasting: list[Clause]) -> Iterator[None]:
    """An assumption after a claim may start another case, and surely does after "instead"."""
    mood = record.mood
    is_assuming = any(clause.kind == "assume" or mood.has("the case") for clause in lasting)
    if (is_assuming and mood.has(cues.SUPPOSING_ANEW)) or mood.has(cues.DROPPING):
        record.scope = record.scope.without(record.scope.latest_case & record.scope.earlier_cases)
    before = set(record.scope.given)
    is_moving_on = bool(lasting) and mood.sentence.match(cues.MOVING_ON, 0) is not None
    unused = map(record.scope.facts_of, record.scope.unused if is_moving_on else ())
    used = before.difference(*unused)
    yield
    scope = record.scope
    new = set(scope.given) - before
    if is_assuming:
        scope.latest_case = new
        scope.earlier_cases -= new
    if mood.has(cues.ADDING):
        return
    if is_assuming:
        record.scope = _without_opposites(scope, new)
    if is_moving_on:
        subjects = list(map(quantities_in, new))
        replaced = (formula for formula in used if quantities_in(formula) in subjects)
        record.scope.wane(replaced, "beside what is said next")


def take_as_another_case(record: Record, conditions: set[Term]) -> None:
    """After "Suppose x ≥ 0", "if x ≤ 0" mostly is one, but may be meant to pin x."""
    if conditions and not record.mood.has(cues.ADDING):
        scope = _without_opposites(record.local, conditions)
        if len(scope.hypotheses) < len(record.local.hypotheses):
            scope.doubts.append(Doubt("the opposite case before it is not assumed", None))
            record.local = scope


def _without_opposites(scope: Scope, new: set[Term]) -> Scope:
    """After the case x ≥ 0, the case x ≤ 0 is not about 0 alone."""
    bounds = (formula for formula in new if formula.op in _OPPOSITE)
    opposites = {canonical(terms.node(_OPPOSITE[formula.op], formula.args)) for formula in bounds}
    earlier = (formula for formula in scope.earlier_cases if formula.op in _OPPOSITE)
    return scope.without({f for f in earlier if opposites and canonical(f) in opposites})


def overridden(scope: Scope, conditions: list[Clause]) -> set[Term]:
    """After a claim about x > 0, "for x < 0" is another case."""
    nodes = (formula.node for clause in conditions for formula in clause.wording.formulas)
    names = (name_of(item) for node in nodes for item in bounded_by(node))
    used = (name for name in names if name and name in scope.symbols and name not in scope.unused)
    return set[Term]().union(*map(scope.facts_of, used))


def freed(record: Record, scope: Scope, patterns: Sequence[str], kept: set[str]) -> Scope:
    """Without what was assumed of each name that one of the patterns finds."""
    found = (part for pattern in patterns for part in record.mood.sentence.matches(pattern))
    for formula in (part for part in found if isinstance(part, Formula)):
        name = name_of(formula.node)
        if name and name not in kept and (facts := scope.facts_of(name)):
            scope = scope.without(facts)
            record.remark(frozenset([name]), formula.node.at)
    return scope


def generalise(record: Record, universal: list[Clause]) -> None:
    """A claim "for all n" cannot rest on what was supposed of one n."""
    scope = record.local
    for node in (formula.node for clause in universal for formula in clause.wording.formulas):
        name = name_of(node) or ""
        named = set(map(name_of, items_of(node))).intersection(scope.valued_names())
        scope.wane_names(sorted(filter(None, named)), 'in spite of "for all"')
        if not any(term.sort.is_integer for term in scope.terms_of([name])):
            scope.wane(scope.facts_of(name), f'in spite of "for all {shown(name)}"')
        for index in (term for term in scope.terms_of([name]) if term.sort.is_integer):
            cases = scope.earlier_cases | scope.latest_case
            if supposed := {f for f in cases if index in f.free and index not in f.args}:
                scope = record.local = scope.without(supposed)
                cause = f"what is supposed of {name} may be meant for each {name}"
                scope.doubts.append(Doubt(cause, None))


def wane_mentions(record: Record, before: Scope) -> None:
    """As of "If we assume x > 0, …" and "Some authors assume x > 0"."""
    if record.mood.has(cues.ONLY_MENTIONING):
        scope, how = record.scope, "beyond its sentence"
        scope.wane(set(scope.given) - set(before.given), how)
        valued = set(scope.valued_names()).difference(before.valued_names())
        scope.wane_names(sorted(filter(before.is_declared, valued)), how)


def wane_restrictions(record: Record, earlier: Scope) -> None:
    """A claim "for all x > 0" may not be meant to confine an x that had been declared."""
    if record.scope is not earlier:
        names = set[Term]().union(*(symbol.term.free for symbol in earlier.symbols.values()))
        new = set(record.scope.given) - set(earlier.given)
        record.scope.wane(
            (formula for formula in new if formula.free <= names), "beyond its sentence"
        )
