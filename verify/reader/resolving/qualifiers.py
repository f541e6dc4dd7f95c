"""The "for …" and "for all …" of a definition or a hypothesis, which bind their names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from verify.language.logic import for_all
from verify.language.sorts import INTEGER, NATURAL, REAL, Sort, matrix_sort
from verify.language.terms import Term
from verify.reader.parsing.syntax import Chain, Node, bounded_by, is_range, name_of, names_in
from verify.reader.parsing.units import index_letters
from verify.reader.resolving.expressions import Resolver
from verify.reader.resolving.ranges import inferred_range, stated_range
from verify.reader.resolving.relations import facts, with_free_indices
from verify.reader.resolving.scope import Scope
from verify.reader.resolving.sizes import local
from verify.reader.resolving.spaces import size_of, space_of
from verify.reader.resolving.trials import Shapes, Trial, forced


@dataclass(frozen=True)
class Qualifiers:
    nodes: tuple[Node, ...] = ()

    @property
    def names(self) -> list[str]:
        bound = (name_of(item) for node in self.nodes for item in bounded_by(node))
        return list(dict.fromkeys(filter(None, bound)))

    def about(self, names: Sequence[str] | set[str]) -> "Qualifiers":
        """Those that bind one of the names, or bind none and mention one."""

        def is_about(node: Node) -> bool:
            return not (set(Qualifiers((node,)).names) or names_in(node)).isdisjoint(names)

        return Qualifiers(tuple(filter(is_about, self.nodes)))

    def stated_sort(self, scope: Scope, name: str) -> Sort | None:
        for node in self.nodes:
            if isinstance(node, Chain) and name in Qualifiers((node,)).names:
                if is_range(node):
                    end = (stated_range(node) or (None, None, None))[2]
                    if end is not None and name_of(end) and name_of(end) not in scope.symbols:
                        size_of(scope, end)
                    return INTEGER
                if node.relations == "∈":
                    return space_of(Resolver(scope), node.sides[1]).sort
        return None

    def conditions(self, resolver: Resolver) -> list[Term]:
        return [c for node in self.nodes if isinstance(node, Chain) for c in facts(resolver, node)]


def quantified(
    scope: Scope, build: Callable[[Resolver], Term], node: Node, qualifiers: Qualifiers
) -> Term:
    """A hypothesis, for all values of its qualifiers' names and of its free indices."""
    own = qualifiers.about(names_in(node))
    expected = [_expected_sort(scope, own, name, node) for name in own.names]

    def trial(sorts: Shapes) -> Trial:
        names = {name: local(name, sort) for name, sort in zip(own.names, sorts, strict=True)}
        resolver = Resolver(scope, names)
        formula, indices = with_free_indices(resolver, build, node, is_bound=True)
        for index, ends in indices:
            formula = for_all(index if ends is None else (index, *ends), formula)
        return formula, list(names.values())

    sorts = (
        forced(scope, trial, expected, node.at)
        if None in expected
        else tuple(filter(None, expected))
    )
    formula, variables = trial(sorts)
    conditions = own.conditions(Resolver(scope, dict(zip(own.names, variables, strict=True))))
    bindings: list[Term | tuple[Term, Term, Term]] = []
    for name in variables:
        ranges = [c for c in conditions if c.op == "between" and c.args[1] is name]
        conditions = [condition for condition in conditions if condition not in ranges[:1]]
        ends = (ranges[0].args[0], ranges[0].args[2]) if ranges else None
        ends = ends or (inferred_range(formula, name, node) if name.sort.is_integer else None)
        bindings.append(name if ends is None else (name, *ends))
    return for_all(list(bindings), formula, conditions)


def _expected_sort(scope: Scope, qualifiers: Qualifiers, name: str, node: Node) -> Sort | None:
    if stated := qualifiers.stated_sort(scope, name):
        return stated
    declared = scope.symbols[name].term.sort if scope.is_declared(name) else None
    if name in index_letters(node) or (declared and declared.is_integer):
        return NATURAL
    if declared and declared.is_value:
        return matrix_sort(declared.rows, declared.cols)
    is_ordered = any(
        isinstance(n, Chain) and n.relations != "≠" for n in qualifiers.about([name]).nodes
    )
    return REAL if is_ordered else None
