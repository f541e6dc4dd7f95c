"""Which letters are indices, families and functions, from how some formulas use them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from verify.language.sorts import Sort
from verify.reader.parsing.keys import letter_of
from verify.reader.parsing.syntax import (
    Name,
    Negated,
    Node,
    Number,
    Scripted,
    is_mark,
    name_of,
    scripted,
)
from verify.reader.parsing.units import (
    Occurrence,
    Unit,
    is_transpose,
    key_of,
    letters_of_indices,
    occurrences,
    operator_of,
    unit_of,
)
from verify.reader.parsing.vocabulary import ACT_ON_ENTRIES, INDEX_LETTERS
from verify.reader.resolving.properties import OF_POINTS
from verify.reader.resolving.scope import Scope
from verify.reader.resolving.symbols import indexings
from verify.reader.roles.notes import Note

_FUNCTION_LETTERS = frozenset(["f", "g", "h", "F", "J", r"\ell", r"\phi", r"\varphi", r"\psi"])


@dataclass(frozen=True)
class Kinds:
    letters: frozenset[str]
    families: frozenset[str]
    known: frozenset[str]
    keys: frozenset[str]
    functions: frozenset[str] = frozenset()
    activations: frozenset[str] = frozenset()
    """The undeclared functions that act on each entry."""

    def unit(self, node: Scripted, is_called: bool = False) -> Unit:
        """What is declared goes before convention."""
        node = replace(node, primes=0) if is_called and node.primes else node
        if not any(key.startswith(name_of(node.base) or "") for key in self.known):
            return unit_of(node, self.letters, self.families)
        for key in filter(None, (name_of(node), name_of(replace(node, sup=None)))):
            if key in self.known and (node.sub or key == name_of(node)):
                return Unit(
                    key,
                    None,
                    Scripted(node.at, node.base, sup=None if key == name_of(node) else node.sup),
                )
        for key, index, rest in indexings(node):
            if key in self.known and name_of(index) != "T":
                return Unit(key, index, rest)
        return unit_of(node, self.letters, self.families)


def kinds_in(
    core: Sequence[Node],
    near: Sequence[Node],
    scope: Scope,
    nouns: Mapping[str, set[str]],
    notes: Sequence[Note],
) -> Kinds:
    """`core` decides, and `near` helps where it leaves a doubt."""
    letters = INDEX_LETTERS.union(*map(letters_of_indices, [*core, *near]))
    found = [
        [each for node in nodes for each in occurrences(node, letters)] for nodes in (core, near)
    ]
    keys = {key_of(each, letters) for each in found[0] + found[1]} | scope.symbols.keys()
    families = frozenset(key for key in keys if key.endswith(("_", "^()")))
    kinds = Kinds(letters, families, frozenset(scope.symbols), frozenset(keys))
    uses: dict[str, tuple[list[Occurrence], list[Occurrence]]] = defaultdict(lambda: ([], []))
    for rank, group in enumerate(found):
        for each in group:
            uses[kinds.unit(each.node, bool(each.brackets)).key][rank].append(each)
    functions = {
        key
        for key, (own, others) in uses.items()
        if (
            is_a_function(scope.symbols[key].term.sort)
            if key in scope.symbols
            else _is_function(key, own, others, nouns)
        )
    }
    sure = [note for note in notes if note.standing != "passing"]
    described = {key for note in sure if note.describes_a_function for key in note.subjects}
    described |= {
        name_of(trait.argument) or ""
        for note in sure
        for trait in note.traits
        if trait.argument and trait.name in OF_POINTS
    }
    activations = {
        key
        for key in functions - kinds.known - described
        if _is_an_activation(key) or any(map(_is_a_slope_of_entries, chain(*uses[key])))
    }
    functions |= described - kinds.known
    return replace(kinds, functions=frozenset(functions), activations=frozenset(activations))


def _is_an_activation(key: str) -> bool:
    return key == r"\sigma" or key.lower().startswith(tuple(ACT_ON_ENTRIES))


def _is_a_slope_of_entries(use: Occurrence) -> bool:
    """As in δ ⊙ g′(z)."""
    return bool(use.node.primes) and is_mark(use.before, "⊙")


def is_a_function(sort: Sort) -> bool:
    """Of real arguments, so neither a family of values nor a random variable."""
    return any(argument.kind == "real" for argument in sort.uncurried()[0])


def _is_differentiated(use: Occurrence) -> bool:
    is_by_name = use.before is not None and scripted(use.before).sub is not None
    return operator_of(use.before) == r"\nabla" and (use.brackets is not None or not is_by_name)


def _is_plain_call(use: Occurrence) -> bool:
    """Nobody puts a list, or one name, in brackets to multiply by it."""
    if use.brackets is None:
        return False
    first = scripted(use.brackets.items[0])
    is_atom = isinstance(first.base, Name | Number) and not _is_operated(first)
    return (
        len(use.brackets.items) > 1
        or _is_differentiated(use)
        or (is_atom and not _is_operated(use.node))
    )


def _is_operated(node: Scripted) -> bool:
    return isinstance(node.sup, Number | Negated) or is_transpose(node.sup)


def _is_function(
    key: str, own: list[Occurrence], others: list[Occurrence], nouns: Mapping[str, set[str]]
) -> bool:
    if any(map(_is_plain_call, own)) or any(map(_is_differentiated, own)):
        return True
    if not all(use.brackets for use in own or others):
        return False
    letter = letter_of(key)
    is_likely = letter in _FUNCTION_LETTERS or letter.startswith((r"\mathrm", r"\mathcal"))
    is_likely = is_likely or key.startswith((r"\Pi", r"\pi_", "P_{"))
    is_likely = is_likely or (key == r"\sigma" and all(use.node.sup is None for use in own))
    return is_likely or "function" in nouns.get(key, ()) or any(map(_is_plain_call, others))
