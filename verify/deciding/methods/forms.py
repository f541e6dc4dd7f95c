"""Quadratic forms: complete squares, and use what is known to be semidefinite."""

from collections.abc import Iterator
from itertools import combinations, islice

from verify.deciding.library import Library
from verify.deciding.methods.common import atoms_of, distinct, known_with, parts_of
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, difference, expand, flipped
from verify.kernel.polynomials import Monomial, letters, polynomial_term, word_term
from verify.language.algebra import add, identity, inner
from verify.language.binding import replace
from verify.language.logic import FALSE, Eq, Ne, full_column_rank, invertible, symmetric
from verify.language.operands import as_formula
from verify.language.terms import Term
from verify.language.unfolding import exposed, unfold
from verify.search import background
from verify.search.directly import by_equations
from verify.search.instances import Pool
from verify.search.prover import Attempt
from verify.search.ratios import Field, is_parameter

MOST_VECTORS = 8
DEFINITE = ("positive_definite", "positive_semidefinite", "preceq", "prec", "succeq", "succ")


def halves(formula: Term) -> list[Term]:
    """Each u such that the formula has uᵀu, or uᵀMu."""
    found = []
    for atom in atoms_of(formula):
        word = letters(atom) if atom.op == "mul" else ()
        for length in range(len(word) // 2, 0, -1):
            if flipped(word[:length]) == word[-length:]:
                found.append(word_term(word[-length:]))
    return distinct(found)


def vectors(formula: Term) -> list[Term]:
    """The vectors that a formula is about: as they were written, then as they multiply out."""
    written: list[Term] = []
    for term in Pool([formula]).terms:
        if term.op in ("norm", "inner"):
            written += term.args
        elif term.op == "mul" and term.sort.is_scalar and not term.args[1].sort.is_scalar:
            written.append(term.args[1])
    found = distinct([*written, *halves(formula)])
    return [v for v in found if not v.sort.is_scalar][:MOST_VECTORS]


def completed_squares(goal: Term) -> Iterator[Fact]:
    """The squares that Gaussian elimination finds in a form whose coefficients are parameters."""
    relation = exposed(goal)
    if relation.op not in ("le", "lt"):
        return
    gap = difference(relation)
    written = [m.word for v in vectors(goal) for m in expand(v) if m.word]
    basis = distinct([*(word_term(word) for word in written), *halves(goal)])
    field = Field([gap])
    entries = field.vector(gap)
    for shape in dict.fromkeys(vector.shape for vector in basis):
        alike = [vector for vector in basis if vector.shape == shape][: 2 * MOST_VECTORS]
        atoms = {(u, v): next(iter(expand(inner(u, v))), None) for u in alike for v in alike}
        alike = [u for u in alike if atoms[u, u] in entries]
        half = field.element({Monomial(): 2})
        gram = {
            (u, v): entries.get(atoms[u, v], field.zero) / (field.one if u is v else half)
            for u in alike
            for v in alike
        }
        while alike:
            pivot, *alike = alike
            if gram[pivot, pivot]:
                ratios = {v: gram[pivot, v] / gram[pivot, pivot] for v in alike}
                yield background.square(add(pivot, *(field.term(r) * v for v, r in ratios.items())))
                for u in alike:
                    for v in alike:
                        gram[u, v] += -(ratios[u] * gram[pivot, v])


def pairs_of_vectors(formula: Term) -> Iterator[Fact]:
    found = vectors(formula)
    yield from map(background.square, found)
    for u, v in islice((p for p in combinations(found, 2) if p[0].shape == p[1].shape), 10):
        yield from (background.square(u + v), background.square(u - v))


def definite_matrix(formula: Term) -> tuple[Term, bool]:
    """What a formula says to be semidefinite, and whether it says definite."""
    while formula.op not in ("positive_definite", "positive_semidefinite"):
        formula = as_formula(unfold(formula))
    return formula.args[0], formula.op == "positive_definite"


def semidefinite(known: Fact, attempt: Attempt, library: Library) -> Fact | None:
    """A fact with one of the `DEFINITE` heads, without its strictness."""
    matrix, strict = definite_matrix(known.formula)
    return library.cite(attempt, "definite_semidefinite", M=matrix) if strict else known


def with_inverses(goal: Term, points: list[Term]) -> list[Term]:
    inverses = [x for a in atoms_of(goal) if a.op == "mul" for x in letters(a) if x.op == "inverse"]
    images = [m * u for m in dict.fromkeys(inverses) for u in points if u.shape == (m.sort.cols, 1)]
    return [*points, *images]


def linear_in(goal: Term, op: str) -> Iterator[tuple[Term, Term | None]]:
    """Each term of a relation's gap as a coefficient and its one atom with this head, if so."""
    for monomial, value in difference(exposed(goal)).items():
        own = [factor for factor in monomial.factors if factor[0].op == op]
        own = own if [power for _, power in own] == [1] else []
        rest = Monomial(tuple(factor for factor in monomial.factors if factor not in own))
        yield polynomial_term({rest: value}), own[0][0] if own else None


def form_matrix(goal: Term) -> tuple[Term, Term] | None:
    """M and v, if the goal compares vᵀMv with 0."""
    terms = [
        (scale, letters(atom) if atom is not None else ()) for scale, atom in linear_in(goal, "mul")
    ]
    for length in (2, 1):
        ends = {end[-length:] for _, word in terms for end in (flipped(word), word)}
        if len(ends) == 1 and all(len(word) >= 2 * length for _, word in terms):
            v = word_term(ends.pop())
            middles = (word_term(w[length:-length] or (identity(v.sort.rows),)) for _, w in terms)
            if length == 1 or v.args[0].sort.rows != v.args[0].sort.cols:
                return add(*(scale * m for (scale, _), m in zip(terms, middles, strict=True))), v
    return None


def balanced(goal: Term, attempt: Attempt) -> Term:
    """The goal with each vᵀABv as (Av)ᵀ(Bv) where A is symmetric, which shows its squares."""

    def turned(letter: Term, transpose: bool) -> Term:
        plain = letter.args[0] if letter.op == "transpose" else letter
        if plain.sort.rows != plain.sort.cols or not attempt.knowledge.lookup(symmetric(plain)):
            return letter
        return plain.T if transpose else plain

    changes = {}
    for atom in (atom for atom in atoms_of(goal) if atom.op == "mul"):
        word = letters(atom)
        changes[atom] = word_term(tuple(turned(x, 2 * k < len(word)) for k, x in enumerate(word)))
    changed = any(old is not new for old, new in changes.items())
    return replace(canonical(goal), changes) if changed else goal


def definite_forms(
    goal: Term, attempt: Attempt, library: Library, also: list[Term]
) -> Iterator[Fact]:
    """uᵀAu ≥ 0, or > 0, for each matrix that is known to be so, at the goal's vectors."""
    points = with_inverses(goal, distinct([*also, *vectors(goal)]))
    for known in known_with(attempt, *DEFINITE):
        matrix, strict = definite_matrix(known.formula)
        weak = semidefinite(known, attempt, library)
        for point in (u for u in points if u.shape == (matrix.sort.rows, 1)):
            yield from (rules.specialise(form, point) for form in parts_of(weak, "forall"))
            if strict and exposed(goal).op != "le" and (fact := nonzero(point, attempt)):
                yield rules.modus_ponens(
                    rules.specialise(parts_of(known, "forall")[0], point), fact
                )


def nonzero(vector: Term, attempt: Attempt) -> Fact | None:
    """A matrix with independent columns takes no vector but 0 to 0."""
    goal = Ne(vector, 0)
    if (fact := attempt.knowledge.lookup(goal)) is not None:
        return fact
    if vector.op == "variable" or attempt.knowledge.lookup(Eq(vector.T * vector, 1)):
        return attempt.plainly().prove(goal)
    word = next(iter(expand(vector)), Monomial()).word
    if len(word) < 2 or canonical(vector) is not word_term(word):
        return None
    matrix, rest = word[0], word_term(word[1:])
    if (rest_nonzero := nonzero(rest, attempt)) is None:
        return None
    assumed = rules.assume(Eq(vector, 0))
    vanishes = _cancelled(matrix, rest, assumed, attempt)
    absurd = vanishes and attempt.prover.arithmetic.from_all(FALSE, [vanishes, rest_nonzero])
    return absurd and attempt.prover.arithmetic.from_all(
        goal, [rules.discharge(assumed.formula, absurd)]
    )


def _cancelled(matrix: Term, rest: Term, product_vanishes: Fact, attempt: Attempt) -> Fact | None:
    if (rank := attempt.knowledge.lookup(full_column_rank(matrix))) is not None:
        return rules.modus_ponens(rules.specialise(rank, rest), product_vanishes)
    if matrix.sort.rows != matrix.sort.cols:
        return None
    undo = matrix.args[0] if matrix.op == "inverse" else matrix.inv()
    if not attempt.side(invertible(undo if matrix.op == "inverse" else matrix)):
        return None
    local = attempt.knowing([product_vanishes])
    steps = [by_equations(Eq(undo * matrix * rest, side), local) for side in (rest, 0)]
    return steps[0] and steps[1] and rules.algebra(Eq(rest, 0), [(-1, steps[0]), (1, steps[1])])


def positive_norms(goal: Term, attempt: Attempt) -> Iterator[Fact]:
    for vector in vectors(goal) if exposed(goal).op != "le" else ():
        if (
            not is_parameter(vector)
            and vector.sort.cols == 1
            and (fact := nonzero(vector, attempt))
        ):
            yield from (fact, *background.nonzero_norm(vector))
