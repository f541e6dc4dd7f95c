"""Which symbol a letter with its scripts is: `x_1` may be a name, a member or an entry."""

from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from verify.language.algebra import basis, exp, identity, ones, pi, zero
from verify.language.terms import Term
from verify.reader.parsing.keys import shown
from verify.reader.parsing.syntax import (
    Listing,
    Name,
    Node,
    Product,
    Scripted,
    is_mark,
    is_round,
    name_of,
    names_in,
    spelling,
    spells_a_transpose,
)
from verify.reader.parsing.vocabulary import IDENTITIES, ONES
from verify.reader.resolving.scope import Symbol
from verify.reader.resolving.sizes import open_size
from verify.reader.tokens import Undeclared, Unreadable

if TYPE_CHECKING:
    from verify.reader.resolving.expressions import Resolver

_BASIS = ("e", r"\mathbf{e}")


def indexings(node: Scripted) -> list[tuple[str, Node, Scripted]]:
    """Each way to read it as a member: the family's name, the index, and the scripts left over."""
    ways = []
    for keeps_primes in (True, False)[: 1 + bool(node.primes)]:
        base = Scripted(node.at, node.base, primes=node.primes * keeps_primes)
        rest = replace(node, primes=node.primes - base.primes)
        if node.sub is not None and node.sup is not None:
            name = name_of(replace(base, sup=node.sup))
            ways += [(f"{name}_", node.sub, replace(rest, sub=None, sup=None))] if name else []
        if node.sub is not None:
            ways.append((f"{name_of(base)}_", node.sub, replace(rest, sub=None)))
        if is_round(node.sup):
            ways.append((f"{name_of(base)}^()", node.sup.items[0], replace(rest, sup=None)))
        elif node.sup is not None and spelling(node.sup) not in ("⊤", "*", "+", "-"):
            ways.append((f"{name_of(base)}^", node.sup, replace(rest, sup=None)))
    return ways if isinstance(node.base, Name) else []


def looked_up(resolver: "Resolver", node: Scripted) -> tuple[Symbol, Scripted]:
    """The symbol that takes up the most of the scripts, and those that it leaves."""
    readings = _as_names(resolver, node)
    whole = [reading for reading in readings if reading[1].sub is None]
    if node.sub is None:
        whole = [reading for reading in whole if reading[1].sup is None]
    found = _declared(resolver, whole) or _member(resolver, node) or _declared(resolver, readings)
    return found or _built_in(resolver, node)


def _as_names(resolver: "Resolver", node: Scripted) -> list[tuple[str, Scripted]]:
    def options(script: Node | None) -> list[Node | None]:
        is_literal = script is not None and not names_in(script) & resolver.bound.keys()
        return [script, None] if is_literal else [None]

    readings = []
    for sub, sup, primes in product(options(node.sub), options(node.sup), {node.primes: 0, 0: 0}):
        if name := name_of(Scripted(node.at, node.base, sub, sup, primes)):
            left = (None if sub else node.sub, None if sup else node.sup, node.primes - primes)
            readings.append((name, Scripted(node.at, node.base, *left)))
    return readings


def _declared(
    resolver: "Resolver", readings: list[tuple[str, Scripted]]
) -> tuple[Symbol, Scripted] | None:
    for name, rest in readings:
        if symbol := resolver.symbol(name, rest.at):
            return symbol, rest
    return None


def _member(resolver: "Resolver", node: Scripted) -> tuple[Symbol, Scripted] | None:
    plain = resolver.scope.symbols.get(name_of(node.base) or "")
    for name, index, rest in indexings(node):
        is_transposed = spelling(index) == "T" and (plain or "T" not in resolver.scope.symbols)
        if (name.endswith("^") and is_transposed) or is_mark(index, "-⊤"):
            continue
        if family := resolver.symbol(name, node.at):
            is_pair = isinstance(index, Product) and isinstance(index.factors[0], Name)
            if is_pair or isinstance(index, Listing):
                raise Unreadable(index.at, f"{shown(name)} takes one index")
            member = family.term[resolver.index(index)]
            has_entries = plain and not plain.is_provisional and plain.term.sort.rows != 1
            if has_entries and name.endswith("_") and member.sort.is_scalar:
                cause = f"{shown(name)} is both a vector and a family of numbers: rename one"
                raise Unreadable(node.at, cause)
            return Symbol(member, family.parameters), rest
    return None


def _built_in(resolver: "Resolver", node: Scripted) -> tuple[Symbol, Scripted]:
    assert isinstance(node.base, Name)
    name, sub = node.base.text, node.sub

    def size(written: Node | None) -> Term:
        if written is None:
            return open_size()
        term = resolver.term(written)
        if term.sort.kind != "dimension" or term.op not in ("number", "variable"):
            raise Unreadable(written.at, f"{term} is not a size")
        return term

    if name in IDENTITIES:
        return Symbol(identity(size(sub))), replace(node, sub=None)
    if name in ONES:
        return Symbol(ones(size(sub))), replace(node, sub=None)
    if name == r"\mathbf{0}":
        return Symbol(zero(size(sub), 1 if sub else open_size())), replace(node, sub=None)
    if name in _BASIS and sub is not None:
        return Symbol(basis(open_size(), resolver.index(sub))), replace(node, sub=None)
    if name == "e" and node.sup is not None and not spells_a_transpose(node.sup):
        return Symbol(exp(resolver.number(node.sup, "exp"))), replace(node, sup=None)
    if name in ("e", r"\pi") and sub is None and not is_mark(node.sup, "⊤"):
        return Symbol(pi if name == r"\pi" else exp(1)), node
    decoration = node.sup if spelling(node.sup) in ("*", "+") else None
    raise undeclared(Scripted(node.at, node.base, sub, decoration))


def undeclared(node: Scripted) -> Undeclared:
    name = name_of(node) or name_of(node.base) or ""
    return Undeclared(node.at, name, f"{shown(name)} is not declared")
