"""Equations that follow from known ones, by linear algebra over monomials.

Wherever a monomial of a known equation divides a monomial of interest, the equation is put in that
context. No equation has a direction, and the multipliers that come out are the certificate.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import permutations, product
from math import factorial

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import difference, expand, transposed
from verify.kernel.polynomials import (
    Coefficient,
    Factors,
    Monomial,
    Polynomial,
    Word,
    combination,
    letters,
    merged,
    monomial_term,
    polynomial_term,
)
from verify.kernel.sums import MOST_PERMUTED, Index, is_binder, opened_binders
from verify.language.algebra import mul, trace
from verify.language.binding import CACHE_SIZE, abstract, substitute
from verify.language.logic import Eq
from verify.language.sorts import Size, Sort, matrix_sort
from verify.language.terms import Term, variable
from verify.language.unfolding import exposed

MOST_ROUNDS = 5
MOST_WORK = 1_200
"""In monomials that are multiplied out, for one question."""
_FREE_NESTING = 3

Context = Callable[[Term], Term]
Multipliers = dict[Fact, Coefficient]


def gap(fact: Fact) -> Polynomial:
    return _gap(fact.formula)


@lru_cache(CACHE_SIZE)
def _gap(formula: Term) -> Polynomial:
    return difference(exposed(formula))


@lru_cache(CACHE_SIZE)
def _handles(equation: Term) -> tuple[tuple[Monomial, bool], ...]:
    """The monomials by which to apply an equation, and whether each is of its transpose.

    They are the largest, and those that hold something which no other does.
    """
    found = []
    polynomial = difference(exposed(equation))
    is_scalar = exposed(equation).args[0].sort.is_scalar
    for turned, side in [(False, polynomial)] + (
        [] if is_scalar else [(True, transposed(polynomial))]
    ):
        size = {m: len(m.word) + sum(p * len(letters(a)) for a, p in m.factors) for m in side}
        for monomial in side:
            others = {piece for other in side if other != monomial for piece in other.pieces}
            stands_out = size[monomial] == max(size.values()) or set(monomial.pieces) - others
            if stands_out and (monomial.factors if is_scalar else monomial.word):
                found.append((monomial, turned))
    return tuple(found)


def _divided(factors: Factors, by: Factors) -> Factors | None:
    powers = dict(factors)
    if any(powers.get(atom, 0) < count for atom, count in by):
        return None
    return merged(factors, tuple((atom, -count) for atom, count in by))


def _between(before: Word, after: Word) -> Context:
    return lambda x: reduce(mul, [*before, x, *after])


def _around(word: Word, part: Word) -> Iterator[Context]:
    for start in range(len(word) - len(part) + 1):
        if word[start : start + len(part)] == part:
            yield _between(word[:start], word[start + len(part) :])


def _traced(inner: Context) -> Context:
    return lambda x: trace(inner(x))


def _times(other: Term, inner: Context) -> Context:
    return lambda x: inner(x) * other


def _contexts(target: Monomial, size: Size, handle: Monomial) -> Iterator[Context]:
    """Linear maps that take `handle` to `target`."""
    rest = _divided(target.factors, handle.factors)
    if rest is not None and not handle.word:
        yield _times(monomial_term(Monomial(rest, target.word), size), lambda x: x)
    elif rest is not None:
        for inner in _around(target.word, handle.word):
            yield _times(monomial_term(Monomial(rest), 1), inner)
        for atom, _ in rest:
            if atom.op in ("mul", "trace"):
                others = monomial_term(Monomial(merged(rest, ((atom, -1),)), target.word), size)
                yield from (_times(others, inner) for inner in _in_atom(atom, handle.word))
    for piece in filter(is_binder, target.pieces):
        yield from _under_binder(target, size, piece, handle)
        if rest is not None and handle.word and is_binder(handle.word[0]):
            yield from _around_binder(Monomial(rest, target.word), size, piece, handle.word[0])


def _with_summand(target: Monomial, binder: Term, summand: Monomial) -> Monomial:
    """With what is summed in the place of its sum."""
    if not binder.sort.is_scalar:
        return Monomial(merged(target.factors, summand.factors), summand.word)
    return Monomial(merged(merged(target.factors, ((binder, -1),)), summand.factors), target.word)


def _around_binder(target: Monomial, size: Size, piece: Term, bundle: Term) -> Iterator[Context]:
    """A·(Σ xᵢ)·B has become Σ A xᵢ B. Find A and B again."""
    taken = [v for p in (bundle, *target.pieces) for v in p.free]
    indices, body = opened_binders(piece, taken)
    own, summand = opened_binders(bundle, [*taken, *(index.name for index in indices)])
    gone = piece.sort.is_scalar and _divided(target.factors, ((piece, 1),)) is None
    if len(body) != 1 or gone or len(indices) > MOST_PERMUTED:
        return
    (monomial,) = body
    opened = _with_summand(target, piece, monomial)
    for chosen in permutations(indices, len(own)):
        if [index.length for index in chosen] != [index.length for index in own]:
            continue
        renamed = {old.name: new.name for old, new in zip(own, chosen, strict=True)}
        (part,) = expand(substitute(polynomial_term(summand, bundle.shape), renamed))
        others = [index for index in indices if index not in chosen]
        for context in _contexts(opened, size, part):
            if context(bundle).free.isdisjoint(renamed.values()):
                yield _summed(others, context)


def _summed(indices: list[Index], inner: Context) -> Context:
    return lambda x: reduce(lambda term, index: index.around(term), indices[::-1], inner(x))


def _in_atom(atom: Term, part: Word) -> Iterator[Context]:
    if atom.op == "mul":
        yield from _around(letters(atom), part)
        return
    cycle = letters(atom.args[0])
    for turn in (cycle[k:] + cycle[:k] for k in range(len(cycle))):
        if turn[: len(part)] == part:
            yield _traced(_between((), turn[len(part) :]))


def _under_binder(target: Monomial, size: Size, piece: Term, handle: Monomial) -> Iterator[Context]:
    indices, body = opened_binders(piece, [v for p in target.pieces for v in p.free])
    for monomial in body:
        opened = _with_summand(target, piece, monomial)
        if not set(handle.pieces).isdisjoint(x for p in monomial.pieces for x in _letters_in(p)):
            yield from (_summed(indices, c) for c in _contexts(opened, size, handle))


@lru_cache(CACHE_SIZE)
def _inside(monomial: Monomial) -> frozenset[Term]:
    """Its atoms and letters, those under its sums too."""
    found = {letter for piece in monomial.pieces for letter in _letters_in(piece)}
    bodies = (opened_binders(piece, ())[1] for piece in filter(is_binder, monomial.pieces))
    return frozenset(found.union(*(_inside(part) for body in bodies for part in body)))


@lru_cache(CACHE_SIZE)
def _may_divide(handle: Monomial, target: Monomial) -> bool:
    inside = _inside(target)
    if handle.word and is_binder(handle.word[0]):
        return inside.issuperset(a for a, _ in handle.factors) and any(map(is_binder, inside))
    return inside.issuperset(handle.pieces)


@lru_cache(CACHE_SIZE)
def _surcharge(monomial: Monomial) -> int:
    """The normal form tries each order of nested sums, and each round may nest them deeper."""
    binders = filter(is_binder, monomial.pieces)
    nested = max((len(opened_binders(binder, ())[0]) for binder in binders), default=0)
    return factorial(min(nested, MOST_PERMUTED)) * max(nested - _FREE_NESTING, 0)


def _letters_in(piece: Term) -> Word:
    return (piece, *letters(piece.args[0] if piece.op == "trace" else piece))


class Span:
    """The linear span of equations of one shape, grown around the monomials of interest."""

    def __init__(
        self,
        equations: Iterable[Fact],
        size: Size = 1,
        about: Callable[[Term], Iterable[Fact]] = lambda atom: (),
        is_foreign: Callable[[Monomial], bool] = lambda monomial: False,
    ) -> None:
        """`about` gives equations for an atom that turns up. Foreign monomials are eliminated."""
        self._equations = list(equations)
        self._size, self._about, self._is_foreign = size, about, is_foreign
        self._rows: list[tuple[Monomial, Polynomial, Multipliers]] = []
        self._seen: set[Monomial | Term] = set()
        self._made: set[Term] = set()
        self._work = MOST_WORK

    @property
    def spent(self) -> int:
        """On the last question."""
        return MOST_WORK - self._work

    def reduced(self, polynomial: Polynomial) -> tuple[Polynomial, Multipliers]:
        """What is left of a polynomial, and the combination of equations that was taken off."""
        taken: Multipliers = {}
        for pivot, row, sources in self._rows:
            if pivot in polynomial:
                scale = Fraction(polynomial[pivot]) / row[pivot]
                polynomial = combination([(1, polynomial), (-scale, row)])
                for fact, multiplier in sources.items():
                    taken[fact] = taken.get(fact, 0) + scale * multiplier
        return polynomial, {fact: multiplier for fact, multiplier in taken.items() if multiplier}

    def grow(self, monomials: Iterable[Monomial]) -> list[Monomial]:
        """Add each equation in each context that fits. Returns the monomials that are new."""
        frontier = [m for m in dict.fromkeys(monomials) if m not in self._seen]
        self._seen.update(frontier)
        for piece in dict.fromkeys(piece for m in frontier for piece in m.pieces):
            if piece not in self._seen:
                self._seen.add(piece)
                self._equations += self._about(piece)
        reached: list[Monomial] = []
        handles = [(e, *handle) for e in self._equations for handle in _handles(e.formula)]
        for target, (equation, handle, turned) in product(frontier, handles):
            if self._work <= 0:
                return []
            if _may_divide(handle, target):
                self._work -= 1
                for fact in _in_contexts(equation, handle, turned, target, self._size):
                    self._work -= len(gap(equation))
                    reached += (added := self._add(fact))
                    if surcharge := sum(map(_surcharge, added)):
                        self._work -= surcharge
                        if self._work <= 0:
                            return []
        return [monomial for monomial in reached if monomial not in self._seen]

    def _add(self, fact: Fact) -> Polynomial:
        if fact.formula in self._made:
            return {}
        self._made.add(fact.formula)
        polynomial = gap(fact)
        row, taken = self.reduced(polynomial)
        if row:
            pivot = max(row, key=lambda m: (self._is_foreign(m), len(m.word), m.order()))
            self._rows.append((pivot, row, {**{f: -m for f, m in taken.items()}, fact: 1}))
        return polynomial

    def prove(self, goal: Term) -> Fact | None:
        polynomial = difference(exposed(goal))
        frontier, self._work = list(polynomial), MOST_WORK
        for _ in range(MOST_ROUNDS):
            frontier = self.grow(frontier)
            left, taken = self.reduced(polynomial)
            if not left:
                return rules.algebra(goal, [(multiplier, f) for f, multiplier in taken.items()])
            if not frontier:
                break
        return None

    def consequences(self, monomials: Iterable[Monomial]) -> list[Fact]:
        """Scalar equations among the monomials that are not foreign."""
        frontier = list(monomials)
        for _ in range(MOST_ROUNDS):
            frontier = self.grow(frontier)
        return [
            rules.algebra(Eq(0, polynomial_term(row)), [(m, f) for f, m in sources.items()])
            for pivot, row, sources in self._rows
            if not self._is_foreign(pivot)
        ]


@lru_cache(CACHE_SIZE)
def _in_contexts(
    equation: Fact, handle: Monomial, turned: bool, target: Monomial, size: Size
) -> list[Fact]:
    sort = matrix_sort(*exposed(equation.formula).args[0].shape)
    return [
        rules.congruence(equation, f) for f in _as_functions(sort, handle, turned, target, size)
    ]


@lru_cache(CACHE_SIZE)
def _as_functions(
    sort: Sort, handle: Monomial, turned: bool, target: Monomial, size: Size
) -> list[Term]:
    hole = variable("#place", sort)
    contexts = _contexts(target, size, handle)
    return [abstract(hole, context(hole.T if turned else hole), "") for context in contexts]
