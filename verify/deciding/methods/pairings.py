"""Products of two vectors or matrices: Cauchy–Schwarz, and traces of semidefinite pairs."""

from collections import Counter
from itertools import combinations, takewhile

from verify.deciding.library import Library, Promises
from verify.deciding.methods.common import (
    atoms_of,
    distinct,
    from_steps,
    known_with,
    parts_of,
    with_hints,
)
from verify.deciding.methods.forms import (
    DEFINITE,
    definite_matrix,
    linear_in,
    semidefinite,
    vectors,
    with_inverses,
)
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, flipped
from verify.kernel.polynomials import Word, letters, word_term
from verify.language.algebra import add, identity, inner
from verify.language.logic import positive_semidefinite
from verify.language.sorts import Size
from verify.language.terms import Term, in_order
from verify.language.unfolding import exposed
from verify.search import background
from verify.search.instances import Pool
from verify.search.prover import Attempt
from verify.search.ratios import lowest_terms


def by_traces(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """tr(MN) ≥ 0 if both are semidefinite, where N is the identity or known to be so."""
    if exposed(goal).op != "le":
        return None
    terms = list(linear_in(goal, "trace"))
    traced = [atom.args[0] for _, atom in terms if atom is not None]
    if not traced:
        return None
    square = (x.sort.rows for word in traced for x in letters(word) if x.sort.rows == x.sort.cols)
    unit = identity(size := next(square, traced[0].sort.rows))
    known = (definite_matrix(fact.formula)[0] for fact in known_with(attempt, *DEFINITE))
    outer = (
        x * x.T
        for x in in_order(goal.free)
        if x.sort.is_value and x.sort.rows == size != x.sort.cols
    )
    for factor in [*(m for m in map(canonical, known) if m.op == "variable"), unit, *outer]:
        parts = [_beside(scale, atom, factor, size) for scale, atom in terms]
        if all(part is not None and part.shape == factor.shape for part in parts):
            total = canonical(add(*(part for part in parts if part is not None)))
            matrix = canonical((total + total.T) / 2)
            signs = (attempt.afresh().prove(positive_semidefinite(m)) for m in (matrix, factor))
            local = attempt.knowing(takewhile(bool, signs)).plainly()  # type: ignore[arg-type]
            if found := library.cite(local, "semidefinite_trace", M=matrix, N=factor):
                return from_steps(goal, attempt, [found])
    return None


def _beside(scale: Term, atom: Term | None, factor: Term, size: Size) -> Term | None:
    """The M with scale · atom = tr(M · factor), up to transposes."""
    if factor.op == "identity":
        return scale * atom.args[0] if atom is not None else lowest_terms(scale / size) * factor
    word = letters(atom.args[0]) if atom is not None else ()
    for turn in (w[k:] + w[:k] for w in (word, flipped(word)) for k in range(len(word))):
        if turn[: len(letters(factor))] == letters(factor):
            return scale * word_term(turn[len(letters(factor)) :] or (identity(size),))
    return None


def cauchy_schwarz(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """For each mixed product, in the plain inner product and in each semidefinite form."""
    if exposed(goal).op not in ("le", "lt"):
        return None
    words = [letters(atom) for atom in atoms_of(goal) if atom.op == "mul"]
    ends = distinct(end for word in words for end in (flipped(word)[-1], word[-1]))[:3]
    sides = [
        term.args[0] for term in Pool([goal]).by_head["norm"] if not term.args[0].sort.is_scalar
    ]
    traced = [atom.args[0] for atom in atoms_of(goal) if atom.op == "trace"]
    units = [identity(matrix.sort.rows) for matrix in traced if matrix.op != "mul"]
    plain = distinct([*sides, *vectors(goal), *ends, *units])[:5]
    promises, facts = Promises(attempt.plainly()), list[Fact]()
    for u, v in combinations(plain, 2):
        if u.shape == v.shape and not set(atoms_of(inner(u, v) > 0)).isdisjoint(atoms_of(goal)):
            promises.cite(library, "cauchy_schwarz_squared", u=u, v=v)
            facts += [background.square(u), background.square(v)]
    for known in known_with(attempt, *DEFINITE) if len(words) > 2 else ():
        matrix, weak = definite_matrix(known.formula)[0], semidefinite(known, attempt, library)
        points = [u for u in with_inverses(goal, ends) if u.shape == (matrix.sort.rows, 1)]
        promises.attempt = promises.attempt.knowing(filter(None, [weak]))
        for u, v in combinations(points[:4], 2) if matrix.free & goal.free else ():
            forms = [_is_among(x.T * matrix * y, words) for x, y in ((u, v), (u, u), (v, v))]
            if all(forms):
                promises.cite(library, "cauchy_schwarz_for_forms", M=matrix, u=u, v=v)
                facts += [rules.specialise(f, x) for f in parts_of(weak, "forall") for x in (u, v)]
    if not promises.facts:
        return None
    return promises.kept(with_hints(goal, attempt, [*facts, *promises.facts]))


def _is_among(form: Term, words: list[Word]) -> bool:
    """Whether it may be one of these words, once transposes are ignored and inverses cancel."""

    def weights(word: Word) -> dict[Term, int]:
        counts = Counter[Term]()
        for letter in word:
            for name in (name for name in letter.free if not name.sort.is_scalar):
                counts[name] += -1 if letter.op == "inverse" else 1
        return {name: count for name, count in counts.items() if count}

    own = [letters(atom) for atom in atoms_of(form > 0) if atom.op == "mul"]
    return any(weights(word) == weights(other) for word in own for other in words)
