"""Finite sums and expectations in the normal form.

Both distribute, and release the factors that lack their variable. What stays is one atom for each
connected group of indices, or one letter that holds the whole word. Every range starts at 1, and
a basis vector whose index is out of range is 0.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, permutations
from typing import NamedTuple

from verify.kernel import normal
from verify.kernel.polynomials import (
    UNIT,
    Monomial,
    Polynomial,
    Word,
    combination,
    constant,
    constant_value,
    indivisible,
    is_natural,
    letters,
    merged,
    monomial_term,
    polynomial_term,
)
from verify.language.algebra import basis, range_sum
from verify.language.binding import abstract, applied, body_at, substitute
from verify.language.probability import expectation
from verify.language.sorts import INTEGER, OUTCOME, Sort
from verify.language.terms import Term, as_size, number, variable

MOST_WRITTEN_OUT = 32
MOST_PERMUTED = 5


class Index(NamedTuple):
    name: Term
    length: Term | None
    """It runs over 1, …, length, or over the outcomes."""

    def around(self, body: Term) -> Term:
        function = abstract(self.name, body, "")
        return expectation(function) if self.length is None else range_sum(1, self.length, function)

    @property
    def needs(self) -> frozenset[Term]:
        return frozenset() if self.length is None else self.length.free


def is_binder(term: Term) -> bool:
    return term.op in ("sum", "expectation")


def _names(taken: Iterable[Term]) -> Iterator[str]:
    used = {name.label for name in taken}
    return (name for name in (f"#{k}" for k in count()) if name not in used)


def _index_name(sort: Sort, taken: Iterable[Term]) -> Term:
    return variable(next(_names(taken)), sort)


def expand_binder(term: Term) -> Polynomial:
    if term.op == "expectation":
        outcome = _index_name(OUTCOME, term.free)
        return _summed([Index(outcome, None)], normal.expand_core(applied(term.args[0], outcome)))
    low, high, function = term.args
    name = _index_name(INTEGER, term.free)
    length = normal.expand_core(high - low + 1)
    body = applied(function, name if low is number(1) else name + low - 1)
    literal = constant_value(length)
    if literal is not None and literal <= 0:
        return {}
    # The last terms of a sum that surely has them are written out, unless they could be spliced.
    surely = int(length.get(UNIT, 0)) if is_natural(length) else 0
    splices = any(part.op == "basis" and name in part.free for part in body.subterms())
    if surely > MOST_WRITTEN_OUT or (splices and literal is not None and literal > 1):
        surely = 0
    shorter = polynomial_term(combination([(1, length), (-1, constant(surely))]))
    parts = [normal.expand_core(substitute(body, {name: shorter + k + 1})) for k in range(surely)]
    if shorter is not number(0):
        parts.append(_summed([Index(name, shorter)], normal.expand_core(body)))
    return combination((1, part) for part in parts)


def opened_binders(term: Term, taken: Iterable[Term]) -> tuple[list[Index], Polynomial]:
    """The indices of a sum in normal form, named apart from `taken`, and what is summed."""
    indices, names = [], _names([*term.free, *taken])
    while is_binder(term):
        name = variable(next(names), term.args[-1].sort.argument)
        indices.append(Index(name, term.args[1] if term.op == "sum" else None))
        term = body_at(term.args[-1], name)
    return indices, normal.expand_core(term)


def inside(term: Term, linear: Callable[[Polynomial], Polynomial], beside: Word = ()) -> Polynomial:
    """Apply a linear map under a sum. `beside` holds all that the map mentions."""
    indices, body = opened_binders(term, [name for letter in beside for name in letter.free])
    return _summed(indices, linear(body))


def _summed(indices: list[Index], body: Polynomial) -> Polynomial:
    """`body` summed over `indices`, the outermost first."""
    if not indices:
        return body
    return combination((value, _summed_monomial(indices, m)) for m, value in body.items())


def _without(monomial: Monomial, atom: Term) -> Monomial:
    return Monomial(merged(monomial.factors, ((atom, -1),)), monomial.word)


def _summed_monomial(indices: list[Index], monomial: Monomial) -> Polynomial:
    names = {index.name for index in indices}
    for part in monomial.pieces:
        if is_binder(part) and not names.isdisjoint(part.free):
            taken = names.union(*(p.free for p in monomial.pieces), *(i.needs for i in indices))
            inner, body = opened_binders(part, taken)
            rest = _without(monomial, part) if part.sort.is_scalar else Monomial(monomial.factors)
            return _summed(indices + inner, normal.product({rest: 1}, body))
    for index in indices:
        if index.length is None or any(index.name in other.needs for other in indices):
            continue
        for remove in (_spliced, _collapsed):
            if (simpler := remove(index.name, index.length, monomial)) is not None:
                return _summed([other for other in indices if other is not index], simpler)
    return _grouped(indices, _unguarded(indices, monomial))


def _is_basis(letter: Term, length: Term, name: Term) -> bool:
    vector = letter.args[0] if letter.op == "transpose" else letter
    return vector.op == "basis" and vector.args == (length, name)


def _spliced(name: Term, length: Term, monomial: Monomial) -> Polynomial | None:
    """Σ eᵢeᵢᵀ = I, for an index that occurs just twice, in basis vectors of its whole range."""
    atoms = [atom for atom, times in monomial.factors if name in atom.free for _ in range(times)]
    uses = [x for word in (*map(letters, atoms), monomial.word) for x in word if name in x.free]
    if len(uses) != 2 or not all(_is_basis(letter, length, name) for letter in uses):
        return None
    unit = basis(length, name)
    if not atoms:
        return {Monomial(monomial.factors, tuple(x for x in monomial.word if x not in uses)): 1}
    rest, chain = _without(monomial, atoms[0]), letters(atoms[0])
    if chain[0] is unit.T and chain[-1] is unit:
        closed = normal.traced(normal.of_word(chain[1:-1]), as_size(length))
        return normal.product({rest: 1}, closed)
    # Σ (eᵢᵀc) G(eᵢ) = G(c), as G is linear.
    column = (chain if chain[0] is unit.T else normal.flipped(chain))[1:]
    change = {unit: column, unit.T: normal.flipped(column)}
    if len(atoms) == 2:
        rest, word = _without(rest, atoms[1]), letters(atoms[1])
    else:
        rest, word = Monomial(rest.factors), monomial.word
    changed = tuple(new for letter in word for new in change.get(letter, (letter,)))
    return normal.product({rest: 1}, normal.split_word(changed))


def _delta(atom: Term) -> tuple[Term, Term, Term] | None:
    """The size and the two indices of an atom eᵢᵀeⱼ."""
    if atom.op == "mul" and atom.args[0].op == "transpose":
        left, right = atom.args[0].args[0], atom.args[1]
        if left.op == right.op == "basis":
            return left.args[0], left.args[1], right.args[1]
    return None


def _collapsed(name: Term, length: Term, monomial: Monomial) -> Polynomial | None:
    """Σᵢ (eᵢᵀeⱼ) F(i) = (eⱼᵀeⱼ) F(j), where the factor that is left says that j is in range."""
    for atom, _ in monomial.factors:
        if (found := _delta(atom)) is not None and found[0] is length:
            for own, other in (found[1:], found[:0:-1]):
                if own is name and name not in other.free:
                    whole = monomial_term(monomial, 1)
                    return normal.expand_core(substitute(whole, {name: other}))
    return None


def _unguarded(indices: list[Index], monomial: Monomial) -> Monomial:
    """Drop each eᵢᵀeᵢ whose index is summed over just the range where it is 1."""
    guards = {(index.length, index.name, index.name) for index in indices}
    kept = tuple(factor for factor in monomial.factors if _delta(factor[0]) not in guards)
    return Monomial(kept, monomial.word)


def _grouped(indices: list[Index], monomial: Monomial) -> Polynomial:
    """Split a sum of a product into a product of sums that share no index."""
    in_word = frozenset().union(*(letter.free for letter in monomial.word))
    names = {index.name for index in indices}
    groups = [{name} for name in names]
    links = [
        in_word,
        *(a.free for a, _ in monomial.factors),
        *(i.needs | {i.name} for i in indices),
    ]
    for link in links:
        joined = set().union(*(group for group in groups if group & link))
        groups = [group for group in groups if not group & link] + ([joined] if joined else [])
    outside = tuple(factor for factor in monomial.factors if names.isdisjoint(factor[0].free))
    result: Polynomial = {Monomial(outside, () if names & in_word else monomial.word): 1}
    for group in groups:
        factors = tuple(factor for factor in monomial.factors if group & factor[0].free)
        body = Monomial(factors, monomial.word if group & in_word else ())
        result = normal.product(result, _named([i for i in indices if i.name in group], body))
    return result


def _named(indices: list[Index], body: Monomial) -> Polynomial:
    """One connected sum, in a form that depends on neither the names nor the order of indices."""
    if body == UNIT and len(indices) == 1:
        length = constant(1) if indices[0].length is None else normal.expand_core(indices[0].length)
        if is_natural(length):
            return length
    term = monomial_term(body, 1)
    outer = term.free.union(*(i.needs for i in indices)) - {i.name for i in indices}
    orders = permutations(indices) if len(indices) <= MOST_PERMUTED else [tuple(indices)]
    forms = [_in_order(order, term, outer) for order in orders if _is_nested(order)]
    return min(forms, key=lambda form: sorted(map(Monomial.order, form)))


def _is_nested(order: tuple[Index, ...]) -> bool:
    return not any(later.name in i.needs for k, i in enumerate(order) for later in order[k:])


def _in_order(order: tuple[Index, ...], body: Term, outer: frozenset[Term]) -> Polynomial:
    labels = _names(outer)
    renamed = {index.name: variable(next(labels), index.name.sort) for index in order}
    forms = []
    for monomial, value in normal.expand_core(substitute(body, renamed)).items():
        term = monomial_term(monomial, body.sort.rows)
        for name, length in reversed(order):
            limit = None if length is None else normal.canonical(substitute(length, renamed))
            term = Index(renamed[name], limit).around(term)
        forms.append((value, indivisible(term)))
    return combination(forms)
