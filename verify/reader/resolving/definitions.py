"""Definitions of names, functions, families and sequences. None becomes a plain equation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from verify.language.binding import abstract, body_at, substitute
from verify.language.logic import And, between, for_all, named, restricted
from verify.language.operands import essence
from verify.language.probability import OMEGA
from verify.language.sorts import INTEGER, NATURAL, REAL, Sort, matrix_sort
from verify.language.terms import Term, number, variable
from verify.reader.parsing.keys import shown, stem
from verify.reader.parsing.syntax import (
    Chain,
    Name,
    Negated,
    Node,
    Number,
    Scripted,
    Sum,
    factors_of,
    is_round,
    name_of,
    names_in,
    scripted,
)
from verify.reader.parsing.units import mentions_of
from verify.reader.resolving import declarations
from verify.reader.resolving.blocks import blocks_in
from verify.reader.resolving.calls import on_domain
from verify.reader.resolving.declarations import Subject, indexing_of
from verify.reader.resolving.derivatives import spelled_out
from verify.reader.resolving.expressions import Resolver, shapes_checked
from verify.reader.resolving.qualifiers import Qualifiers
from verify.reader.resolving.ranges import inferred_range, tidied
from verify.reader.resolving.relations import finished, related
from verify.reader.resolving.scope import Scope, Symbol
from verify.reader.resolving.sizes import fitted, local
from verify.reader.resolving.symbols import indexings
from verify.reader.resolving.trials import Shapes, Trial, forced
from verify.reader.tokens import Partitioned, Unreadable


@dataclass(frozen=True)
class Definition:
    name: str
    head: Node
    body: Node
    parameters: tuple[str, ...] = ()
    index: str | None = None
    is_recurrence: bool = False

    @property
    def binds(self) -> list[str]:
        return [*([self.index] if self.index else []), *self.parameters]


def _stepped(index: Node) -> tuple[str, int] | None:
    """The letter and the offset of `t`, `t + 1` or `t − 1`."""
    match index:
        case Name(text=letter):
            return letter, 0
        case Sum(terms=(Name(text=letter), Number(value=step))) if step.denominator == 1:
            return letter, int(step)
        case Sum(terms=(Name(text=letter), Negated(body=Number(value=step)))) if (
            step.denominator == 1
        ):
            return letter, -int(step)
    return None


def _indices_in(node: Node) -> list[tuple[str, tuple[str, int]]]:
    ways = (way for part in node.walk() if isinstance(part, Scripted) for way in indexings(part))
    return [(name, step) for name, index, _ in ways if (step := _stepped(index))]


def definition_in(scope: Scope, left: Node, body: Node) -> Definition | None:
    """What `left = body` would define, if its left side is a name, perhaps with parameters."""
    head, *rest = factors_of(left)
    parameters: tuple[str | None, ...] = ()
    if len(rest) == 1 and is_round(rest[0]):
        parameters = tuple(name_of(item) for item in rest[0].items)
    names = tuple(filter(None, parameters))
    if (rest and not parameters) or len(set(names)) != len(parameters):
        return None
    way = indexing_of(head)
    if way and (step := _stepped(way[1])):
        (family, _), (letter, offset) = way, step
        declared = scope.symbols[letter].term.sort if scope.is_declared(letter) else NATURAL
        is_index = declared.kind in ("natural", "integer") and letter in names_in(body)
        refers_back = any(name == family for name, _ in _indices_in(body))
        is_power = family.endswith("^") and stem(family) in scope.symbols and not refers_back
        if (offset or is_index) and not is_power:
            return Definition(family, head, body, names, letter, bool(offset) or refers_back)
    name = name_of(head)
    exponent = scripted(head).sup
    is_power = isinstance(exponent, Number) and exponent.value > 1
    if name is None or (is_power and name_of(scripted(head).base) in scope.symbols):
        return None
    if (way and way[0] in scope.symbols) or (scripted(head).primes and names):
        return None
    return Definition(name, head, body, names)


def define(scope: Scope, definition: Definition, qualifiers: Qualifiers) -> Term:
    """Returns the abbreviation, or the recurrence."""
    own, at = qualifiers.about(definition.binds), definition.head.at
    with shapes_checked(at):
        if definition.is_recurrence:
            return _recur(scope, definition, own)
        used = names_in if definition.name in scope.symbols else mentions_of
        if definition.name in used(definition.body) and definition.name not in definition.binds:
            raise Unreadable(at, f"{shown(definition.name)} is on both sides of its definition")
        if definition.index:
            symbol = _indexed(scope, definition, definition.index, own)
            declarations.declare_indexed(
                scope, Subject(at, definition.name, definition.head), symbol
            )
        elif definition.parameters:
            symbol = _function(scope, definition, own)
            scope.declare(definition.name, symbol, at)
        else:
            try:
                symbol = _value(scope, definition)
            except Partitioned:
                return _partitioned(scope, definition)
            scope.declare(definition.name, symbol, at)
    return symbol.term


def _partitioned(scope: Scope, definition: Definition) -> Term:
    rows, name = blocks_in(Resolver(scope), definition.body), definition.name
    scope.forget(name, definition.head.at)
    scope.blocks[name] = rows
    return variable(scope.label(name), REAL)  # only to be listed


def _value(scope: Scope, definition: Definition) -> Symbol:
    resolver = Resolver(scope)
    value, old = resolver.term(definition.body), scope.symbols.get(definition.name)
    if old and old.term.sort.is_value:
        value = fitted(value, old.term.sort)
    if value is number(0):
        return Symbol(value)  # so that it takes the shape of what stands beside it
    return Symbol(
        named(scope.label(definition.name), finished(resolver, value, definition.head.at))
    )


def _with_parameters(
    resolver: Resolver, definition: Definition, values: Sequence[Term]
) -> Resolver:
    return resolver.within(dict(zip(definition.parameters, values, strict=True)))


def _body(resolver: Resolver, definition: Definition, sorts: Shapes) -> Trial:
    variables = [local(*pair) for pair in zip(definition.parameters, sorts, strict=True)]
    inner = _with_parameters(resolver, definition, variables)
    value = finished(inner, inner.term(definition.body), definition.head.at)
    for name, parameter in zip(definition.parameters, variables, strict=True):
        # After "Define r = Xw − y", the w in "Define L(w) = ‖r‖²" is the parameter.
        has_parts = any(key.startswith(name + "_") for key in mentions_of(definition.body))
        is_firm = resolver.scope.choices is None and definition.index is None
        if has_parts and is_firm and parameter not in value.free:
            raise Unreadable(definition.head.at, f"declare {shown(name)} as a vector")
        outer = resolver.scope.symbols[name].term if name in resolver.scope.symbols else None
        if outer is not None and not outer.sort.is_integer:
            resolver.scope.refuse_recurrences_in({outer}, value.free, definition.head.at)
        if outer is not None and outer.op == "variable" and outer in value.free:
            if outer.sort != parameter.sort:
                cause = f"{outer} is both the parameter and part of an earlier definition"
                raise Unreadable(definition.head.at, f"{cause}: rename the parameter")
            if parameter in value.free:
                what = f"the {outer} of earlier definitions is the parameter {outer}"
                resolver.guess(definition.head.at, what, "Write those definitions as functions.")
            value = substitute(spelled_out(value, outer), {outer: parameter})
    return value, variables


def _shapes(resolver: Resolver, definition: Definition, qualifiers: Qualifiers) -> Shapes:
    scope = resolver.scope
    announced = scope.symbols.get(definition.name)

    def expected(name: str) -> Sort | None:
        sort = qualifiers.stated_sort(scope, name)
        if not sort and announced and announced.term.sort.is_function and not announced.parameters:
            sort = announced.term.sort.argument
        if not sort and scope.is_declared(name) and scope.symbols[name].term.sort.is_value:
            sort = scope.symbols[name].term.sort
        return sort and matrix_sort(sort.rows, sort.cols)

    sorts = [expected(name) for name in definition.parameters]
    return forced(scope, lambda s: _body(resolver, definition, s), sorts, definition.head.at)


def _curried(term: Term, variables: Sequence[Term]) -> Term:
    def bound(body: Term, name: Term) -> Term:
        return abstract(name, body, name.label.partition("#")[0])

    return reduce(bound, reversed(variables), term)


def _function(scope: Scope, definition: Definition, qualifiers: Qualifiers) -> Symbol:
    label = scope.label(definition.name)
    parameters, old = definition.parameters, scope.symbols.get(definition.name)
    for name in parameters:
        qualifiers.stated_sort(scope, name)
    resolver = Resolver(scope.copy())
    sorts = _shapes(resolver, definition, qualifiers)
    value, variables = _body(resolver, definition, sorts)
    tests = qualifiers.conditions(_with_parameters(resolver, definition, variables))
    if old and not old.parameters and old.term.op == "restricted" and len(variables) == 1:
        tests = tests or [body_at(old.term.args[1].args[0], variables[0])]
    _offer(scope, definition, variables, tests)
    function = _curried(value, variables)
    test = _curried(And(*tests), variables) if tests else None
    if len(parameters) > 1:
        return Symbol(function, parameters, test)
    if test is not None:
        return Symbol(on_domain(named(label, function), test), parameters)

    def reshaped(sort: Sort) -> Term:
        return named(label, _curried(*_body(resolver, definition, (sort,))))

    return Symbol(named(label, function), parameters, reshaped=reshaped)


def _offer(
    scope: Scope, definition: Definition, variables: Sequence[Term], tests: list[Term]
) -> None:
    """Later formulas may use an undeclared parameter, for any point of the domain."""
    points = {}
    for name, parameter in zip(definition.parameters, variables, strict=True):
        if not scope.is_declared(name) and name not in scope.lost:
            points[parameter] = variable(scope.label(name), parameter.sort)
            scope.declare(name, Symbol(points[parameter], is_provisional=True), definition.head.at)
    for test in tests:
        if all(parameter in points for parameter in variables if parameter in test.free):
            scope.assume(substitute(test, points))


def _indexed(scope: Scope, definition: Definition, letter: str, qualifiers: Qualifiers) -> Symbol:
    index, at = local(letter, INTEGER), definition.head.at
    qualifiers.stated_sort(scope, letter)
    resolver = Resolver(scope, {letter: index})
    sorts = _shapes(resolver, definition, qualifiers) if definition.parameters else ()
    value, variables = _body(resolver, definition, sorts)
    points = _with_parameters(resolver, definition, variables)
    if qualifiers.about(definition.parameters).conditions(points):
        raise Unreadable(at, "a family of functions is read with no domain")
    tests = [t for node in qualifiers.about([letter]).nodes for t in _index_tests(resolver, node)]
    if not tests:
        ends = inferred_range(value, index, definition.head)
        tests = [index >= 0 if ends is None else between(ends[0], index, ends[1])]
    _offer(scope, definition, variables, [])
    members = named(scope.label(definition.name), _curried(value, [index, *variables]))
    return Symbol(restricted(members, _curried(And(*tests), [index])), definition.parameters)


def _index_tests(resolver: Resolver, node: Node) -> list[Term]:
    is_natural = isinstance(node, Chain) and name_of(node.sides[-1]) == r"\mathbb{N}"
    return [] if is_natural else Qualifiers((node,)).conditions(resolver)


def _recur(scope: Scope, definition: Definition, qualifiers: Qualifiers) -> Term:
    name, letter, at = definition.name, definition.index or "t", definition.head.at
    if definition.parameters:
        raise Unreadable(at, "a recurrence of functions is not read")
    offsets = [
        k
        for part in (definition.head, definition.body)
        for _, (t, k) in _indices_in(part)
        if t == letter
    ]
    t = variable(letter, NATURAL)
    start = declarations.starts_late(scope, name) - min(0, *offsets)
    tests = [
        c for node in qualifiers.nodes for c in _index_tests(Resolver(scope, {letter: t}), node)
    ]
    for test in tests:
        if test.op != "ge" or test.args[0] is not t or test.args[1].op != "number":
            raise Unreadable(at, f"a recurrence is read for all {letter} from some number on")
        start = max(start, test.args[1].label)

    def equation(within: Scope) -> Term:
        index = local(letter, NATURAL)
        link = Chain(at, (definition.head, definition.body), (at.spelled("="),))
        formula = related(Resolver(within, {letter: index}), link)
        if OMEGA in formula.free and OMEGA not in formula.args[0].free:
            raise Unreadable(at, "the terms of this recurrence are random, but the sequence is not")
        shifted = tidied(substitute(formula, {index: index + start})) if start else formula
        return for_all(index, shifted)

    def trial(sorts: Shapes) -> Trial:
        tried = scope.copy()
        declarations.open_sequence(tried, name, sorts[0], at)
        return equation(tried), [variable("x", sorts[0])]

    if name not in scope.symbols or essence(scope.symbols[name].term).op == "named":
        declarations.open_sequence(scope, name, forced(scope, trial, [None], at)[0], at)
    recurrence = equation(scope)
    scope.hypotheses = [hypothesis for hypothesis in scope.hypotheses if hypothesis.defines != name]
    scope.assume(recurrence, defines=name)
    return recurrence
