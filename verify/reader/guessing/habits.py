"""How one author writes, as all the formulas of the document show."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from verify.reader.parsing.keys import letter_of
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Negated,
    Node,
    Sum,
    factors_of,
    name_of,
    scripted,
    spelling,
)
from verify.reader.parsing.units import (
    has_average,
    is_a_square,
    is_index,
    leibniz_variable,
    occurrences,
)
from verify.reader.parsing.writing import written
from verify.reader.roles.ledger import Ledger


@dataclass(frozen=True)
class Habits:
    keys: frozenset[str]
    """All that the document uses."""
    iterates: frozenset[str]
    """The letters whose superscripts count steps."""
    has_prime_transposes: bool
    squares: frozenset[str]
    """The letters whose square is defined, or is the variable of a derivative."""
    functionals: frozenset[str]
    """Functions, such as Bias, whose argument is averaged: each call is a name of its own."""


def habits_of(ledger: Ledger) -> Habits:
    links = ledger.links
    definitions = [note.node for note in ledger.notes if note.head and isinstance(note.node, Chain)]
    squares = [link.sides[0] for link in definitions]
    squares += [variable for link in links for variable in _variables_in(link)]
    functionals = set[str]()
    for link in definitions:
        (head, *call), body = factors_of(link.sides[0]), link.sides[1]
        averages = has_average(body) or not functionals.isdisjoint(map(name_of, body.walk()))
        if call and averages and (name := name_of(head) or "").startswith(r"\mathrm"):
            functionals.add(name)
    return Habits(
        ledger.names,
        frozenset(name for link in links for name in _iterates_in(link)),
        any(map(_has_a_prime_transpose, links)),
        frozenset(name_of(scripted(node).base) or "" for node in squares if is_a_square(node)),
        frozenset(functionals),
    )


def _variables_in(link: Chain) -> Iterator[Node]:
    """Those of its first derivatives in Leibniz's notation."""
    for part in link.walk():
        variable = leibniz_variable(part)
        if variable and not scripted(factors_of(part.children[0])[0]).sup:
            yield variable.items[0] if isinstance(variable, Bracketed) else variable


def _iterates_in(link: Chain) -> Iterator[str]:
    """As x^{(k)}, W^1, x^{k+1} = … and ‖x^k − y‖ show."""
    norms = [p.items[0] for p in link.walk() if isinstance(p, Bracketed) and p.brackets == "‖‖"]
    terms = [term for part in norms for term in (part.terms if isinstance(part, Sum) else [part])]
    head = [link.sides[0]] if isinstance(scripted(link.sides[0]).sup, Sum) else []
    for term in (*head, *terms):
        whole = scripted(term.body if isinstance(term, Negated) else term)
        name = name_of(whole.base) or "E"
        is_small = not letter_of(name).lstrip("\\")[0].isupper() and name != "e"
        if is_small and whole.sup and is_index(whole.sup, "ikt"):
            yield name
    for found in occurrences(link):
        if spelling(found.node.sup) in ("(k)", "(t)", "1") and name_of(found.node.base) != "e":
            yield name_of(found.node.base) or ""


def _has_a_prime_transpose(link: Chain) -> bool:
    """As X′X shows."""
    return any(
        one.primes == 1 and not other.primes and written(one.base) == written(other.base)
        for part in link.walk()
        for one, other in pairwise(map(scripted, factors_of(part)))
    )
