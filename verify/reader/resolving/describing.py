"""What the words of a Let or an Assume do to the scope: "be a symmetric n × n matrix"."""

from collections.abc import Iterator, Sequence
from functools import partial

from verify.language.logic import Eq
from verify.language.operands import as_term
from verify.language.sorts import INTEGER, NATURAL, REAL, Sort, matrix_sort
from verify.language.terms import variable
from verify.reader.parsing.keys import shown
from verify.reader.parsing.syntax import (
    Chain,
    Node,
    Number,
    Scripted,
    bounded_by,
    items_of,
    name_of,
    scripted,
)
from verify.reader.parsing.vocabulary import ORDERING
from verify.reader.resolving import properties, randomness
from verify.reader.resolving.context import Said, Setting
from verify.reader.resolving.declarations import Subject, confine, declare, for_each, indexing_of
from verify.reader.resolving.expressions import Resolver, shapes_checked
from verify.reader.resolving.qualifiers import quantified
from verify.reader.resolving.scope import Scope
from verify.reader.resolving.spaces import Space, shape_of, space_of
from verify.reader.roles.descriptions import Description, Trait, subject_of
from verify.reader.tokens import Unreadable

_NUMBERS = {
    "positive integer": Space(NATURAL, lambda n: [n >= 1]),
    "natural": Space(NATURAL),
    "integer": Space(INTEGER),
    "number": Space(REAL),
}


def describe(setting: Setting, description: Description, is_let: bool) -> Iterator[Said]:
    scope, traits = setting.scope, {trait.name: trait for trait in description.traits}
    at = description.traits[0].at
    meant = _meant(scope, description)
    nodes = [part for node in meant for part in _described_in(node, description, setting)]
    named = [node for node in nodes if bounded_by(node)]
    with shapes_checked(at):
        subjects = [subject for node in named for subject in setting.subjects(node)]
        if "iid" in traits or traits.keys() >= {"uniform", "independent"}:
            subjects = randomness.as_one_family(subjects)
        declared = _declare(setting, subjects, traits, is_let)
        yield from setting.introduced(declared)
        before = len(scope.hypotheses)
        for chain in meant if declared else ():  # "Let n ≥ 1 be an integer" keeps its bound
            if isinstance(chain, Chain) and chain.relations[0] not in "=≔:":
                setting.assume(chain)
        for subject in subjects:
            if "square" in traits:
                _make_square(setting, subject)
            if traits.keys() & {"centred", "mean", "variance"}:
                randomness.take_as_random(scope, subject.name, at)
        is_drawn = "uniform" in traits and len(subjects) == 1 and subjects[0].is_indexed
        if traits.keys() & {"iid", "independent"} and not is_drawn:
            if len(named) != len(nodes):
                raise Unreadable(at, "independence is read only of names")
            is_iid = "iid" in traits and "uniform" not in traits
            randomness.assume_independent(scope, subjects, is_iid, at)
        for trait in (trait for trait in traits.values() if trait.name in properties.PROPERTIES):
            _declare_constant(scope, trait, subjects)
            for subject in subjects:
                if subject.is_indexed:
                    said = partial(properties.said_of, Resolver(scope), trait=trait)
                    scope.assume(for_each(scope, subject, said))
            singles = [s.node for s in subjects if not s.is_indexed]
            for node in singles + [i for n in nodes if n not in named for i in items_of(n)]:
                build = partial(properties.property_of, subject=node, trait=trait)
                scope.assume(quantified(scope, build, node, setting.qualifiers))
        yield from setting.assumed(before)


def _described_in(node: Node, description: Description, setting: Setting) -> list[Node]:
    """Both names of "Let a < b be integers"."""
    if isinstance(node, Chain) and description.is_plural and ORDERING.issuperset(node.relations):
        new = [side for side in node.sides if name_of(side) in setting.declared]
        return new if len(new) > 1 else [subject_of(node)]
    return [subject_of(node)]


def _make_square(setting: Setting, subject: Subject) -> None:
    scope, sort = setting.scope, _sort_of(setting.scope, subject)
    if sort is None or sort.rows == sort.cols or sort.is_function:
        return
    scope.assume(equal_sizes := Eq(as_term(sort.rows), as_term(sort.cols)))
    if subject.name in setting.declared and not subject.is_indexed:
        declare(scope, subject, Space(matrix_sort(sort.rows, sort.rows)))
        scope.wane([equal_sizes], f"since {shown(subject.name)} was square")


def _meant(scope: Scope, description: Description) -> list[Node]:
    """In "Let b ∈ ℝᵈ and A ∈ ℝᵈˣᵈ be symmetric", b is not meant."""
    *earlier, last = description.subjects

    def kind(node: Node) -> tuple[bool, ...] | None:
        first = items_of(subject_of(node))[0]
        sort = _sort_of(scope, Subject(first.at, name_of(first) or "", first))
        return sort and (sort.is_function, sort.rows == 1, sort.cols == 1, sort.rows == sort.cols)

    return [node for node in earlier if not isinstance(node, Chain) or kind(node) == kind(last)] + [
        last
    ]


def _space(scope: Scope, traits: dict[str, Trait]) -> Space | None:
    if "in" in traits and traits["in"].argument:
        return space_of(Resolver(scope), traits["in"].argument)
    if "matrix of shape" in traits and traits["matrix of shape"].argument:
        return Space(shape_of(scope, traits["matrix of shape"].argument))
    return next((space for name, space in _NUMBERS.items() if name in traits), None)


def _declare(
    setting: Setting, subjects: Sequence[Subject], traits: dict[str, Trait], is_let: bool
) -> list[Subject]:
    scope, space, found = setting.scope, _space(setting.scope, traits), []
    is_random = bool(traits.keys() & {"random", "random variable", "iid"})
    if not subjects and (space or is_random or "uniform" in traits):
        raise Unreadable(next(iter(traits.values())).at, "this is read only of a name")
    for subject in subjects:
        old = _sort_of(scope, subject)
        is_recent = subject.name in setting.declared
        is_a_known_number = old == REAL and not is_let and subject.name in scope.symbols
        if "uniform" in traits:
            is_independent = bool(traits.keys() & {"iid", "independent"})
            randomness.declare_draws(scope, subject, traits["uniform"], is_independent)
        elif is_random and (is_let or not randomness.is_random(scope, subject)):
            sort = space.sort if space else old if is_recent or not is_let else None
            if sort is None and "random" in traits:
                raise Unreadable(
                    traits["random"].at, r"say which space it is in, as in \mathbb{R}^d"
                )
            randomness.declare_random(scope, subject, sort or REAL)
            if space:
                confine(scope, subject, space)
        elif space and space.sort.is_integer and is_a_known_number:
            scope.refine(subject.name, variable(scope.label(subject.name), space.sort))
            confine(scope, subject, space)
        elif space and (old is None or not old.fits(space.sort) or (is_let and not is_recent)):
            declare(scope, subject, space)
        elif space:
            confine(scope, subject, space)
            continue
        elif sort := _implied_sort(scope, subject, traits, old):
            declare(scope, subject, Space(sort))
        else:
            continue
        found.append(subject)
    return found


def _sort_of(scope: Scope, subject: Subject) -> Sort | None:
    way = indexing_of(subject.node)
    if scope.is_declared(subject.name) and not subject.is_indexed:
        return scope.symbols[subject.name].term.sort
    return scope.symbols[way[0]].term[1].sort if way and way[0] in scope.symbols else None


def _implied_sort(
    scope: Scope, subject: Subject, traits: dict[str, Trait], old: Sort | None
) -> Sort | None:
    """A minimiser has the shape of its function's argument, and what is positive is a number."""
    whole = scripted(subject.node)
    if old is not None or (
        whole.sub and not isinstance(whole.sub, Number) and name_of(whole.base) in scope.symbols
    ):
        return None
    for name, trait in traits.items():
        if name in properties.OF_POINTS and trait.argument is not None:
            return properties.function_in(Resolver(scope), trait.argument).term.sort.argument
    return REAL if traits.keys() & properties.OF_NUMBERS.keys() else None


def _declare_constant(scope: Scope, trait: Trait, subjects: Sequence[Subject]) -> None:
    """The L of "L-smooth" is a positive number, if nothing else is said of it."""
    if trait.argument is None or trait.name in properties.OF_POINTS:
        return
    whole = scripted(trait.argument)
    node = Scripted(whole.at, whole.base, whole.sub) if isinstance(whole.sup, Number) else whole
    name = name_of(node)
    if name is None or name in scope.symbols or name_of(whole) in scope.symbols:
        return
    space = Space(REAL, lambda constant: [constant > 0])
    if trait.name in ("mean", "variance"):
        sort = _sort_of(scope, subjects[0]) if subjects else None
        if sort is None or name in ("I", r"\mathbf{I}", r"\mathbf{0}"):
            return
        space = Space(matrix_sort(sort.rows, sort.cols if trait.name == "mean" else sort.rows))
    declare(scope, Subject(node.at, name, node), space)
    if trait.name == "variance" and node is not whole and space.sort.is_scalar:
        scope.assume(sign := scope.symbols[name].term >= 0)
        scope.wane([sign], "as a standard deviation's")
