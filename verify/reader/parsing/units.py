"""What a letter with its scripts names by convention, where no declaration says."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from verify.reader.parsing.keys import family_of, letter_of
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Grid,
    Listing,
    Mark,
    Name,
    Negated,
    Node,
    Number,
    Operator,
    Product,
    Quotient,
    Scripted,
    Sum,
    base_after,
    factors_of,
    is_mark,
    is_round,
    items_of,
    name_of,
    remembered,
    scripted,
    spelling,
)
from verify.reader.parsing.vocabulary import INDEX_LETTERS

FOLDS = (r"\sum", r"\prod", r"\max", r"\min", r"\lim")


@dataclass(frozen=True)
class Unit:
    key: str
    index: Node | None
    rest: Scripted
    """The scripts that are left: entries, powers and transposes."""


class Occurrence(NamedTuple):
    node: Scripted
    before: Node | None
    brackets: Bracketed | None
    """The round ones that follow it."""


def is_index(node: Node, letters: Collection[str]) -> bool:
    """`i`, `t + 1` or `2n`, but not `ij`."""
    parts = list(node.walk())
    names = [part.text for part in parts if isinstance(part, Name)]
    is_plain = all(isinstance(part, Name | Number | Sum | Negated | Product) for part in parts)
    is_word = isinstance(node, Product) and len(names) > 1
    return is_plain and bool(names) and not is_word and all(name in letters for name in names)


def pair_in(node: Node | None, letters: Collection[str]) -> tuple[Node, ...]:
    """The two indices of `ij`, `i,1` or `1j`."""
    parts = node.factors if isinstance(node, Product) else items_of(node) if node else ()
    are_indices = all(isinstance(part, Number) or is_index(part, letters) for part in parts)
    is_multiple = (
        isinstance(node, Product)
        and spelling(parts[0]) == "2"
        and spelling(parts[-1]) in list("nkt")
    )
    return parts if len(parts) == 2 and are_indices and not is_multiple else ()


def _is_decoration(node: Scripted) -> bool:
    """Whether the superscript belongs to the name: w^*, x^+, β^{ridge}, W^{(1)}."""
    sup, base, word = node.sup, name_of(node.base) or "", spelling(node.sup) or ""
    if isinstance(sup, Mark):
        return word in ("*", "+", "-", "⊥")
    if base == "e" or not word:
        return False
    if isinstance(sup, Bracketed):
        return word[1:-1].isdigit()
    if isinstance(sup, Name):
        return sup.text.startswith(r"\mathrm") or word in ("C", "S", "R")
    return word.isalpha() and (len(word) > 2 or (len(word) == 2 and "{" in base))


@remembered
def unit_of(
    node: Scripted, letters: frozenset[str] = INDEX_LETTERS, families: frozenset[str] = frozenset()
) -> Unit:
    bare = Scripted(node.at, node.base, primes=node.primes)
    if is_round(node.sup):
        key, index = f"{name_of(bare)}^()", node.sup.items[0]
        if is_index(index, letters) or (isinstance(index, Number) and key in families):
            return Unit(key, index, Scripted(node.at, node.base, node.sub))
    marked = replace(bare, sup=node.sup) if _is_decoration(node) else bare
    rest = Scripted(node.at, node.base, sup=None if marked.sup else node.sup)
    stem = name_of(marked) or ""
    if node.sub is None or pair_in(node.sub, letters):
        return Unit(stem, None, replace(rest, sub=node.sub))
    if is_index(node.sub, letters) or (isinstance(node.sub, Number) and f"{stem}_" in families):
        return Unit(f"{stem}_", node.sub, rest)
    name = name_of(replace(marked, sub=node.sub))
    return Unit(name, None, rest) if name else Unit(stem, None, replace(rest, sub=node.sub))


def is_a_square(node: Node) -> bool:
    """σ², which may be a name in its own right."""
    whole = scripted(node)
    key = name_of(replace(whole, sup=None)) or "x"
    return (
        spelling(whole.sup) == "2"
        and letter_of(key) in (r"\sigma", "s", "r", "R")
        and whole.sub is None
    )


def is_transpose(sup: Node | None) -> bool:
    return spelling(sup.body if isinstance(sup, Negated) else sup) in ("⊤", "T", "-⊤")


def is_differential(node: Node) -> bool:
    base = scripted(node).base
    return (isinstance(base, Operator) and base.name == r"\partial") or name_of(base) == "d"


def is_leibniz(node: Scripted) -> bool:
    if not isinstance(node.base, Quotient):
        return False
    top, bottom = factors_of(node.base.top), factors_of(node.base.bottom)
    has_variable = len(bottom) > 1 and isinstance(scripted(bottom[1]).base, Name)
    return has_variable and is_differential(top[0]) and is_differential(bottom[0])


def leibniz_variable(node: Node) -> Node | None:
    """The x of ∂f/∂x, if this is such a fraction."""
    is_one = isinstance(node, Quotient) and is_leibniz(scripted(node))
    return factors_of(node.children[1])[1] if is_one else None


def operator_of(node: Node | None) -> str | None:
    base = node and scripted(node).base
    return base.name if isinstance(base, Operator) else None


def is_derivation(side: Node) -> bool:
    """Whether a side is a derivative, or has one as a factor."""
    factors = factors_of(side)
    return any(map(is_derivative, factors)) or (
        len(factors) == 2 and scripted(factors[0]).primes > 0
    )


def gives_a_derivative(node: Node) -> bool:
    """As f′(x) = 2x does, and f′(x) = 0 does not."""
    if not isinstance(node, Chain) or node.relations[0] != "=":
        return False
    return is_derivation(node.sides[0]) and bool(mentions_of(node.sides[-1]))


def is_between_values(node: Node) -> bool:
    """Whether each side is a name or a constant, as in a = b = 1."""
    return all(name_of(side) or not mentions_of(side) for side in node.children)


def has_average(node: Node) -> bool:
    """Whether it has an expectation or a variance."""
    return any(
        operator_of(p) in (r"\E", r"\Var", r"\Cov") or name_of(p) == "E" for p in node.walk()
    )


def is_derivative(factor: Node) -> bool:
    return operator_of(factor) in (r"\nabla", r"\partial") or is_leibniz(scripted(factor))


@remembered
def occurrences(node: Node, letters: frozenset[str] = INDEX_LETTERS) -> tuple[Occurrence, ...]:
    """Each letter that names something, so none of a word in a script."""
    return tuple(_occurrences(node, letters))


def _occurrences(node: Node, letters: frozenset[str]) -> Iterator[Occurrence]:
    factors = factors_of(node)
    for place, factor in enumerate(factors):
        whole = scripted(factor)
        inside: list[Node | None] = [None if is_transpose(whole.sup) else whole.sup]
        if isinstance(whole.base, Name):
            following = base_after(factors, place)
            brackets = following if is_round(following) else None
            yield Occurrence(whole, factors[place - 1] if place else None, brackets)
            rest = (unit := unit_of(whole, letters)).rest
            inside = [unit.index, rest.sub, None if is_transpose(rest.sup) else rest.sup]
        else:
            is_norm = isinstance(whole.base, Bracketed) and whole.base.brackets == "‖‖"
            inside += [None if is_norm else whole.sub]
            inside += (
                [whole.base] if isinstance(whole.base, Product | Scripted) else whole.base.children
            )
        for part in filter(None, inside):
            yield from occurrences(part, letters)


def key_of(
    found: Occurrence,
    letters: frozenset[str] = INDEX_LETTERS,
    families: frozenset[str] = frozenset(),
) -> str:
    """The prime of f′(x) is no part of the name."""
    node = replace(found.node, primes=0) if found.brackets and found.node.primes else found.node
    return unit_of(node, letters, families).key


@remembered
def mentions_of(node: Node) -> frozenset[str]:
    """The keys in a formula, with the families that x_0 and x^{(1)} may belong to."""
    keys = {key_of(found) for found in occurrences(node)}
    return frozenset(keys | {family for key in keys if (family := family_of(key))})


@remembered
def quantities_of(node: Node) -> frozenset[str]:
    """Its keys, but for the letters that are only indices or sizes in it."""
    ends = (scripted(part).sup for part in node.walk() if letters_bound_by(part))
    counting = index_letters(node).union(
        bound_letters(node), "nN", *map(mentions_of, filter(None, ends))
    )
    return mentions_of(node) - counting


@remembered
def index_letters(node: Node) -> frozenset[str]:
    """The letters of the usual indices that stand in a subscript, or in brackets above."""
    scripts: list[Node | None] = []
    for part in node.walk():
        if isinstance(part, Scripted) and not isinstance(part.base, Operator):
            is_sample = isinstance(part.sup, Bracketed)
            scripts += [part.sub, part.sup if is_sample else None]
    names = (part for script in scripts if script for part in script.walk())
    return INDEX_LETTERS & {name.text for name in names if isinstance(name, Name)}


@remembered
def letters_bound_by(factor: Node) -> frozenset[str]:
    below = scripted(factor).sub
    if operator_of(factor) not in FOLDS or below is None:
        return frozenset()
    heads = [
        item.sides[len(item.sides) == 3] if isinstance(item, Chain) else item
        for item in items_of(below)
    ]
    return frozenset(p.text for head in heads for p in items_of(head) if isinstance(p, Name))


@remembered
def bound_letters(node: Node) -> frozenset[str]:
    return frozenset().union(*map(letters_bound_by, node.walk()))


@remembered
def letters_of_indices(node: Node) -> frozenset[str]:
    """Those that a sum binds, and those that end a run of dots, as in w_1 + … + w_d."""
    found = {letter for letter in bound_letters(node) if "{" not in letter}
    for part in node.walk():
        parts = part.children if isinstance(part, Sum | Listing | Grid) else []
        if any(is_mark(each, "…") for each in parts):
            subs = (each.sub for each in parts[-1].walk() if isinstance(each, Scripted))
            found |= {sub.text for sub in subs if isinstance(sub, Name)}
    return frozenset(found - set("xyzwuv"))


def summed_letters(term: Node) -> frozenset[str]:
    factors = factors_of(term.body if isinstance(term, Negated) else term)
    return frozenset().union(*(letters_bound_by(f) for f in factors if operator_of(f) == r"\sum"))


@remembered
def free_letters(node: Node, reach_on: bool = False) -> frozenset[str]:
    """With `reach_on`, a sum binds its letter in the terms after it too."""
    if isinstance(node, Name):
        return frozenset([node.text])
    found, bound = set[str](), set[str]()
    for part in node.children:
        bound |= letters_bound_by(part) if isinstance(node, Product) else set()
        found |= free_letters(part, reach_on) - bound
        bound |= summed_letters(part) if reach_on and isinstance(node, Sum) else set()
    return frozenset(found)


def free_indices(node: Node) -> frozenset[str]:
    return index_letters(node) & free_letters(node)
