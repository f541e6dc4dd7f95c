"""Declaring random variables and draws."""

from collections.abc import Sequence
from itertools import combinations

from verify.language.declarations import (
    random_family,
    random_index,
    random_indices,
    random_variable,
)
from verify.language.logic import Ne, for_all
from verify.language.probability import are_independent, iid, independent
from verify.language.sorts import INTEGER, Sort
from verify.language.terms import number
from verify.reader.parsing.keys import shown
from verify.reader.parsing.syntax import Number
from verify.reader.resolving.declarations import (
    Subject,
    declare_indexed,
    indexing_of,
    shape_argument,
)
from verify.reader.resolving.expressions import Resolver
from verify.reader.resolving.ranges import set_range
from verify.reader.resolving.scope import Doubt, Scope, Symbol
from verify.reader.resolving.sizes import local
from verify.reader.resolving.spaces import size_of
from verify.reader.roles.descriptions import Trait
from verify.reader.tokens import Token, Unreadable


def as_one_family(subjects: Sequence[Subject]) -> list[Subject]:
    """`I_1, I_2` are the members of one family, as `I_1, …, I_k` are."""
    ways = [indexing_of(subject.node) for subject in subjects if not subject.is_indexed]
    indices = [way[1].value for way in ways if way and isinstance(way[1], Number)]
    names = {way[0] for way in ways if way}
    if len(subjects) < 2 or len(names) != 1 or indices != list(range(1, len(subjects) + 1)):
        return list(subjects)
    return [Subject(subjects[0].at, names.pop(), subjects[0].node, number(len(subjects)))]


def declare_draws(scope: Scope, subject: Subject, uniform: Trait, is_independent: bool) -> None:
    ends = set_range(uniform.argument) if uniform.argument else None
    if not ends or not isinstance(ends[0], Number) or ends[0].value != 1 or ends[1] is None:
        raise Unreadable(uniform.at, r"a uniform draw is read from \{1, \dots, n\} only")
    among, label = size_of(scope, ends[1]), scope.label(subject.name)
    if not subject.is_indexed:
        scope.declare(subject.name, Symbol(random_index(label, among)), subject.at)
    elif is_independent and subject.count is not None:
        declare_indexed(scope, subject, Symbol(random_indices(label, subject.count, among)))
    else:
        raise Unreadable(
            uniform.at, "several draws are read only if they are finitely many and independent"
        )


def declare_random(scope: Scope, subject: Subject, sort: Sort) -> None:
    label, shape = scope.label(subject.name), shape_argument(sort)
    if subject.is_endless:
        raise Unreadable(subject.at, "a random sequence is not read")
    if subject.count is None:
        scope.declare(subject.name, Symbol(random_variable(label, shape)), subject.at)
    else:
        declare_indexed(scope, subject, Symbol(random_family(label, subject.count, shape)))


def is_random(scope: Scope, subject: Subject) -> bool:
    return subject.name in scope.symbols and scope.symbols[subject.name].is_random


def take_as_random(scope: Scope, name: str, at: Token) -> None:
    """Nobody assumes the mean of a constant. What is proved holds for a constant too."""
    term = scope.symbols[name].term if scope.is_declared(name) else None
    if term is not None and term.op == "variable" and term.sort.kind == "real":
        scope.refine(name, random_variable(term.label, shape_argument(term.sort)))
        cause = f"{shown(name)} is taken for random at {at.position}: say so with Let"
        scope.doubts.append(Doubt(cause, frozenset([name])))


def assume_independent(scope: Scope, subjects: Sequence[Subject], is_iid: bool, at: Token) -> None:
    if not all(is_random(scope, subject) for subject in subjects):
        raise Unreadable(at, "independence is read only of random variables")
    first = subjects[0]
    if len(subjects) == 1 and first.count is not None:
        members = scope.symbols[first.name].term
        if is_iid:
            scope.assume(iid(members, first.count))
            return
        i, j = local("i", INTEGER), local("j", INTEGER)
        pairs = are_independent(members[i], members[j])
        scope.assume(independent(members, members.args[1]))
        scope.assume(for_all([(i, 1, first.count), (j, 1, first.count)], pairs, Ne(i, j)))
        return
    if len(subjects) < 2 or any(subject.is_indexed for subject in subjects):
        raise Unreadable(at, "independence is read of one family, or of several single variables")
    for pair in combinations(subjects, 2):
        scope.assume(are_independent(*(Resolver(scope).term(subject.node) for subject in pair)))
    if is_iid or len(subjects) > 2:
        cause = f"of what {at.position} assumes, only independence in pairs is used"
        scope.doubts.append(Doubt(cause, frozenset(subject.name for subject in subjects)))
