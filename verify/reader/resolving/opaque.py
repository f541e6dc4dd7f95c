"""A factor with no known meaning is an unknown function of all that it names."""

from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

from verify.language.probability import OMEGA
from verify.language.sorts import function_sort, matrix_sort
from verify.language.terms import Term, variable
from verify.reader.parsing.syntax import Name, Opaque, Scripted, scripted
from verify.reader.parsing.units import bound_letters, index_letters, mentions_of, unit_of
from verify.reader.resolving.scope import has_random_members
from verify.reader.resolving.sizes import is_open
from verify.reader.resolving.symbols import looked_up
from verify.reader.tokens import ReadingError, Undeclared, Unreadable

if TYPE_CHECKING:
    from verify.reader.resolving.expressions import Resolver


def unknown_value(resolver: "Resolver", node: Opaque) -> Term:
    """The scope has a variable under the factor's text, for its name and its shape."""
    symbol = resolver.scope.symbols.get(node.key)
    if symbol is None:
        raise Unreadable(node.at, node.cause)
    points = list(dict.fromkeys(_points(resolver, node)))
    sorts = [p.sort if p is OMEGA else matrix_sort(*p.shape) for p in points]
    sort = reduce(lambda result, s: function_sort(s, result), reversed(sorts), symbol.term.sort)
    return variable(symbol.term.label, sort)(*points)


def _points(resolver: "Resolver", node: Opaque) -> Iterator[Term]:
    inner = bound_letters(node)
    for part in node.walk():
        if not isinstance(part, Name | Scripted):
            continue
        if isinstance(part, Scripted):
            index = unit_of(part).index if isinstance(part.base, Name) else None
            if index is not None and mentions_of(index) & inner:
                continue
        elif part.text in inner:
            continue
        if (term := _value(resolver, part)) is not None:
            yield term
    if any(map(has_random_members, resolver.scope.terms_of(mentions_of(node)))):
        yield OMEGA


def _value(resolver: "Resolver", part: Name | Scripted) -> Term | None:
    whole = scripted(part)
    if not isinstance(whole.base, Name):
        return None
    try:
        term = looked_up(resolver, whole)[0].term
    except Undeclared as error:
        if error.name in index_letters(whole):
            raise  # the caller binds it
        return None
    except ReadingError:
        return None
    return term if term.sort.is_value and term.free and not any(map(is_open, term.free)) else None
