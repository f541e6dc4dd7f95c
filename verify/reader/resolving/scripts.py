"""Entries, transposes, powers and norms."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from verify.language.algebra import frobenius_norm, op_norm, raised
from verify.language.notation import norm_1, norm_inf
from verify.language.terms import Term, number
from verify.reader.parsing.syntax import (
    Listing,
    Mark,
    Name,
    Negated,
    Node,
    Number,
    Product,
    Scripted,
    spelling,
)
from verify.reader.resolving.scope import quantities_in
from verify.reader.resolving.sizes import is_local, squared_up
from verify.reader.resolving.symbols import undeclared
from verify.reader.tokens import IllFormed, Unreadable

if TYPE_CHECKING:
    from verify.reader.resolving.expressions import Resolver


def with_scripts(resolver: "Resolver", term: Term, node: Scripted) -> Term:
    if node.primes:
        if isinstance(node.base, Name):
            raise undeclared(replace(node, sup=None))
        raise Unreadable(node.at, r"a prime is read on a function's name only: write ^\top or d/dx")
    if node.sub is not None and node.sup is not None and _is_of_the_whole(resolver, term, node.sup):
        return _entry(resolver, _superscript(resolver, term, node, node.sup), node, node.sub)
    if node.sub is not None:
        term = _entry(resolver, term, node, node.sub)
    return term if node.sup is None else _superscript(resolver, term, node, node.sup)


def _is_of_the_whole(resolver: "Resolver", term: Term, sup: Node) -> bool:
    """Whether the superscript of A^T_{ij} or A^{-1}_{ij} applies before the entry is taken."""
    if 1 in term.shape or (isinstance(sup, Mark) and sup.text != "⊤"):
        return False
    is_inverse = isinstance(sup, Negated) and spelling(sup.body) == "1"
    if is_inverse and term.sort.rows == term.sort.cols:
        first, second = "it is an entry of the inverse", "it is the inverse of an entry"
        return resolver.either(sup.at, first, second)
    return _transposes(resolver, term, sup)


def _entry(resolver: "Resolver", term: Term, node: Scripted, sub: Node) -> Term:
    is_zero = isinstance(sub, Number) and sub.value == 0
    is_word = isinstance(sub, Name) and sub.text.startswith(r"\mathrm")
    if term.sort.is_scalar or is_zero or is_word:
        if isinstance(node.base, Name):
            raise undeclared(replace(node, sup=None))
        raise Unreadable(sub.at, f"{term} has no such entry")
    if 1 in term.shape and not isinstance(sub, Listing):
        return (term if term.sort.cols == 1 else term.T)[resolver.index(sub)]
    indices: tuple[Node, ...] = ()
    if isinstance(sub, Listing | Product):
        indices = sub.items if isinstance(sub, Listing) else sub.factors
    elif isinstance(sub, Number) and sub.value.denominator == 1 and 10 < sub.value < 100:
        indices = tuple(Number(sub.at, Fraction(digit)) for digit in divmod(sub.value, 10))
    if len(indices) != 2:
        raise Unreadable(sub.at, f"an entry of the matrix {term} needs two indices")
    return term[resolver.index(indices[0]), resolver.index(indices[1])]


def _superscript(resolver: "Resolver", term: Term, node: Scripted, sup: Node) -> Term:
    if _transposes(resolver, term, sup):
        return term.T
    inverts = isinstance(sup, Negated) and _transposes(resolver, term, sup.body)
    if inverts or spelling(sup) == "-⊤":
        return term.inv().T
    if isinstance(sup, Mark):
        if isinstance(node.base, Name):
            raise undeclared(node)
        raise Unreadable(sup.at, f"the superscript {sup.text} is read only as part of a name")
    inside = re.fullmatch(r"\((.*)\)", spelling(sup) or "")
    is_an_index = inside and (term.sort.rows != 1 or re.fullmatch(r"\d+|[ijkt]", inside[1]))
    if isinstance(node.base, Name) and is_an_index:
        raise undeclared(node)
    return power(term, resolver.number(sup, "a power"), sup)


def _transposes(resolver: "Resolver", term: Term, sup: Node) -> bool:
    """A plain T is a transpose, unless it is a declared number and a power makes sense."""
    if spelling(sup) != "T":
        return spelling(sup) == "⊤"
    exponent = resolver.symbol("T", sup.at)
    if exponent is None or not exponent.term.sort.is_scalar:
        names = quantities_in(term)
        is_of_numbers = all(
            n.sort.is_scalar and (n.sort.is_integer or not is_local(n)) for n in names
        )
        return term is number(0) or not (term.sort.is_scalar and is_of_numbers)
    if term.sort.is_scalar:
        return False
    if term.sort.rows == term.sort.cols and exponent.term.sort.is_integer:
        return resolver.either(sup.at, "^T is a transpose", "^T is a power", r"Write ^\top.")
    return True


def power(base: Term, exponent: Term, written: Node) -> Term:
    base = squared_up(base)
    if base.sort.rows != base.sort.cols:
        is_a_square = 1 in base.shape and exponent is number(2)
        doubt = "this may mean the squared norm" if is_a_square else None
        raise IllFormed(written.at, f"cannot take a power: {base} is {base.sort}", doubt)
    if not base.sort.is_scalar and not exponent.sort.is_integer:
        raise Unreadable(written.at, "a matrix can be raised to a whole power only")
    return raised(base, exponent)


def norm(term: Term, kind: Node | None) -> Term:
    written = "2" if kind is None else spelling(kind)
    is_vector = 1 in term.shape
    if written in ("F", "Fro", "fro") or (written in ("2", "op") and is_vector):
        return frobenius_norm(term)
    if written in ("2", "op"):
        return op_norm(term)
    if written in ("1", "∞"):
        column = term.T if term.sort.rows == 1 and term.sort.cols != 1 else term
        return (norm_1 if written == "1" else norm_inf)(column)
    assert kind is not None
    raise Unreadable(kind.at, "the norms that are read are 1, 2, ∞, F and op")


def literal(term: Term) -> Term:
    """The number that `-1` or `5/6` spells, so that it is one as an exponent."""
    if term.op == "neg" and term.args[0].op == "number" and term.args[0].label:
        return number(-term.args[0].label)
    if term.op == "quotient":
        top, bottom = (arg.label if arg.op == "number" else None for arg in term.args)
        if isinstance(top, int) and isinstance(bottom, int) and bottom:
            return number(Fraction(top, bottom))
    return term
