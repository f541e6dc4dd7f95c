"""Introducing numbers, vectors, matrices, families and unknown functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from verify.language import binding
from verify.language.declarations import family, function, function_family, sequence
from verify.language.logic import And, Eq, for_all, named
from verify.language.operands import essence
from verify.language.sorts import INTEGER, NATURAL, REAL, Sort, matrix_sort
from verify.language.terms import Term, number, variable
from verify.language.unfolding import conjuncts
from verify.reader.parsing.keys import index_in, member_key, shown, stem
from verify.reader.parsing.syntax import (
    Name,
    Node,
    Number,
    Scripted,
    is_mark,
    name_of,
    scripted,
    spelling,
)
from verify.reader.resolving.expressions import Resolver
from verify.reader.resolving.ranges import listed_range
from verify.reader.resolving.scope import Scope, Symbol, is_dimension, mentions
from verify.reader.resolving.sizes import fitted, local
from verify.reader.resolving.spaces import Space, size_of
from verify.reader.resolving.symbols import indexings
from verify.reader.tokens import Token, Undeclared, Unreadable


@dataclass(frozen=True)
class Subject:
    """One name, or the members of a family or sequence."""

    at: Token
    name: str
    node: Node
    count: Term | None = None
    is_endless: bool = False

    @property
    def is_indexed(self) -> bool:
        return self.count is not None or self.is_endless


def subjects_of(scope: Scope, items: Sequence[Node]) -> list[Subject]:
    """`a, x_1, …, x_n, b` has three."""
    found: list[Subject] = []
    pending = list(items)
    while pending:
        item = pending.pop(0)
        if is_mark(item, "…"):
            found = _with_family(scope, found, item, pending.pop(0) if pending else None)
        elif name := name_of(item):
            found.append(Subject(item.at, name, item))
        else:
            raise Unreadable(item.at, "a name is due here")
    return found


def indexing_of(node: Node) -> tuple[str, Node] | None:
    """The family and the index, if a name with an index is all that there is."""
    ways = indexings(scripted(node))
    whole = [(name, i) for name, i, rest in ways if not (rest.sub or rest.sup or rest.primes)]
    return whole[0] if whole else None


def _with_family(
    scope: Scope, before: list[Subject], dots: Node, last: Node | None
) -> list[Subject]:
    ways = [indexing_of(subject.node) for subject in before]
    name = ways[-1][0] if ways and ways[-1] else ""
    indices: list[Node] = []
    while ways and (way := ways.pop()) and way[0] == name:
        indices.insert(0, way[1])
    end = None if last is None else indexing_of(last)
    is_alike = last is None or (end is not None and end[0] == name)
    ends = listed_range([*indices, dots, *([end[1]] if end else [])]) if is_alike else None
    start = ends[0].value if ends and isinstance(ends[0], Number) else None
    if start not in ((0, 1) if last is None else (1,)):
        raise Unreadable(dots.at, "a family is read as x_1, …, x_n, and a sequence as x_0, x_1, …")
    first = before[-len(indices)]
    count = None if end is None else size_of(scope, end[1])
    return [*before[: -len(indices)], Subject(first.at, name, first.node, count, end is None)]


def shape_argument(sort: Sort) -> tuple[Term | int, Term | int]:
    return sort.rows, sort.cols


def declare_indexed(scope: Scope, subject: Subject, symbol: Symbol) -> None:
    """Earlier names such as x_1 and x_i would hide the members."""
    for name in [*scope.symbols, *scope.lost]:
        index = index_in(name)
        is_member = name == member_key(subject.name, index) and (index.isdigit() or index in "ijkt")
        if is_member and (index != "0" or subject.is_endless):
            scope.forget(name, subject.at)
    scope.declare(subject.name, symbol, subject.at)


def for_each(scope: Scope, subject: Subject, fact: Callable[[Term], Term]) -> Term:
    """A fact about a subject, or about each of its members."""
    if not subject.is_indexed:
        return fact(Resolver(scope).term(subject.node))
    if subject.name not in scope.symbols:
        raise Undeclared(subject.at, subject.name, f"{shown(subject.name)} is not declared")
    first = indexing_of(subject.node)
    if subject.is_endless and first and spelling(first[1]) != "0":
        raise Unreadable(subject.at, "what holds of each member is read of x_0, x_1, … only")
    index = local("i", NATURAL if subject.is_endless else INTEGER)
    formula = fact(scope.symbols[subject.name].term[index])
    return for_all(index if subject.count is None else (index, 1, subject.count), formula)


def declare(scope: Scope, subject: Subject, space: Space) -> None:
    label, sort = scope.label(subject.name), space.sort
    if subject.is_indexed:
        if sort.is_integer:
            raise Unreadable(subject.at, "a family of integers is not read")
        shape = shape_argument(sort)
        members = (
            sequence(label, shape) if subject.count is None else family(label, subject.count, shape)
        )
        declare_indexed(scope, subject, Symbol(members))
    elif not _restarts_sequence(scope, subject, sort):
        old = scope.symbols.get(subject.name)
        if not (old and is_dimension(old.term) and sort.is_integer):
            scope.declare(subject.name, Symbol(variable(label, sort)), subject.at)
    confine(scope, subject, space)


def confine(scope: Scope, subject: Subject, space: Space) -> None:
    if space.conditions(variable("x", space.sort)):
        for part in conjuncts(for_each(scope, subject, lambda x: And(*space.conditions(x)))):
            scope.assume(part)


def _restarts_sequence(scope: Scope, subject: Subject, sort: Sort) -> bool:
    """`Let w_0 ∈ ℝᵈ` is about the sequence w, if there is one of that shape."""
    way = indexing_of(subject.node)
    if way is None or way[0] not in scope.symbols or not isinstance(way[1], Number):
        return False
    name, members = way[0], scope.symbols[way[0]].term
    is_sequence = any(hypothesis.defines == name for hypothesis in scope.hypotheses)
    if is_sequence and members.sort.result == sort:
        own = essence(members)
        scope.hypotheses = [
            h for h in scope.hypotheses if h.defines or not mentions(h.formula, own)
        ]
        return True
    if is_sequence or way[1].value:
        scope.forget(name, subject.at)
    return False


def declare_function(scope: Scope, subject: Subject, domain: Space, values: Space) -> None:
    if not values.sort.is_scalar or domain.sort.is_integer or values.sort.is_integer:
        raise Unreadable(subject.at, "an unknown function must take real arguments to real numbers")
    label, point = scope.label(subject.name), local("x", domain.sort)
    tests = domain.conditions(point)
    where: Term | tuple[Term | int, Term | int] = shape_argument(domain.sort)
    if tests:
        where = named(rf"\operatorname{{dom}}({label})", binding.abstract(point, And(*tests), "x"))
    if subject.count is None:
        scope.declare(subject.name, Symbol(function(label, where)), subject.at)
    else:
        declare_indexed(scope, subject, Symbol(function_family(label, subject.count, where)))
    if values.conditions(variable("y", REAL)):
        if subject.is_indexed:
            raise Unreadable(subject.at, "a family of functions must have ℝ as its range")
        value = scope.symbols[subject.name].term(point)
        scope.assume(for_all(point, And(*values.conditions(value)), tests))


def start_of(scope: Scope, name: str) -> Term | None:
    """The declared or defined w_0 of what is about to become the sequence w."""
    start = scope.symbols.get(member_key(name, 0))
    return start.term if start and start.term.sort.is_value else None


def open_sequence(scope: Scope, name: str, sort: Sort, at: Token) -> None:
    """What was known of the separate names w_0 and w_1 is now known of the members."""
    starts = {k: scope.symbols.pop(member_key(name, k), None) for k in range(4)}
    members = sequence(scope.label(name), shape_argument(matrix_sort(sort.rows, sort.cols)))
    scope.declare(name, Symbol(members), at)
    for k, start in starts.items():
        if start is None:
            continue
        old = start.term
        if old.op == "variable" and old.shape == members[k].shape and not old.sort.is_integer:
            scope.rewrite(partial(binding.substitute, values={old: members[k]}))
        else:
            value = old.args[0] if old.op == "named" else old
            scope.assume(Eq(members[k], fitted(value, members.sort.result)))


def open_sequences_in(scope: Scope, node: Node) -> None:
    """A formula that speaks of w_t makes a sequence of w, if w_0 is declared."""
    for part in node.walk():
        for name, index, _ in indexings(part) if isinstance(part, Scripted) else []:
            start = start_of(scope, name)
            is_general = any(
                isinstance(leaf, Name) and len(leaf.text) == 1 for leaf in index.walk()
            )
            is_taken = (
                name in scope.symbols or member_key(name, spelling(index) or "") in scope.symbols
            )
            if start is None or start is number(0) or is_taken or not is_general:
                continue
            plain = scope.symbols.get(stem(name))
            is_entry = plain is not None and start.sort.is_scalar and not plain.term.sort.is_scalar
            if not is_entry and name_of(index) != "T":
                open_sequence(scope, name, start.sort, part.at)


def starts_late(scope: Scope, name: str) -> bool:
    return start_of(scope, name) is None and member_key(name, 1) in scope.symbols
