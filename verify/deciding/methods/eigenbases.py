"""Rational functions and powers of one symmetric matrix, as functions of its eigenvalues."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from verify.deciding.library import Library
from verify.deciding.methods.common import (
    atoms_of,
    distinct,
    from_any,
    known_with,
    parts_of,
    with_witnesses,
)
from verify.deciding.methods.conversions import within
from verify.deciding.methods.forms import DEFINITE, definite_matrix, form_matrix, nonzero
from verify.deciding.methods.spectra import EXTREMES, extremes_near
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
from verify.kernel.polynomials import Monomial, Word, letters, monomial_term, word_term
from verify.language.algebra import add, basis, lambda_max, lambda_min, over_basis
from verify.language.binding import abstract, fresh
from verify.language.logic import Eq, between, symmetric
from verify.language.operands import as_term
from verify.language.sorts import INTEGER
from verify.language.terms import Term, node, number
from verify.language.unfolding import exposed
from verify.search import background
from verify.search.knowledge import at_values
from verify.search.prover import Attempt

MOST_MATRICES = 3


def _pieces(word: Word, base: Term) -> list[Term] | None:
    """The word as a product of the base, its transpose, and inverses and powers."""
    if not word:
        return []
    for piece in (base, canonical(base.T)):
        if word[: len(letters(piece))] == letters(piece):
            rest = _pieces(word[len(letters(piece)) :], base)
            return None if rest is None else [piece, *rest]
    if word[0].op in ("inverse", "power") and _is_function_of(word[0].args[0], base):
        rest = _pieces(word[1:], base)
        return None if rest is None else [word[0], *rest]
    return None


def _is_function_of(matrix: Term, base: Term) -> bool:
    words = (monomial.word for monomial in expand(matrix))
    return matrix.shape == base.shape and all(_pieces(word, base) is not None for word in words)


def _bases(matrix: Term) -> Iterator[Term]:
    """The shortest square products that its words begin with."""
    for word in (monomial.word for monomial in expand(matrix) if monomial.word):
        if word[0].op in ("inverse", "power"):
            yield from _bases(word[0].args[0])
        elif word[0].shape == matrix.shape:
            yield from (
                word[0].args[0] if word[0].op == "transpose" else word[0],
                word_term(word[:2]),
            )
        else:
            yield word_term(word[:2])


def by_commuting(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """A power of a polynomial in one matrix commutes with that matrix."""
    powers = [p for p in canonical(goal).subterms() if p.op == "power" and not p.sort.is_scalar]
    found = [
        library.cite(attempt.plainly(), "power_commutes", M=M, N=base, t=t)
        for M, t in (power.args for power in powers if not power.loose)
        for base in dict.fromkeys(_bases(M))
        if base.shape == M.shape and _is_function_of(M, base)
    ]
    new = [fact for fact in found if fact and not attempt.knowledge.lookup(fact.formula)]
    return from_any(goal, attempt, new)


Eigenvalue = tuple[Term, Fact]
"""μ, and the fact Mq = μq."""


@dataclass
class _Eigenvector:
    """A unit eigenvector q of the base, and its eigenvalue under each function of the base."""

    q: Term
    base: Term
    value: Term
    attempt: Attempt
    library: Library
    facts: list[Fact] = field(default_factory=list)
    """That the eigenvalues of inverted matrices are not 0."""

    def of(self, matrix: Term) -> Eigenvalue | None:
        values, certificate = [number(0)], []
        for monomial, weight in expand(matrix).items():
            found = self._of_product(_pieces(monomial.word, self.base) or [])
            if found is None:
                return None
            scale = number(weight) * monomial_term(Monomial(monomial.factors), 1)
            values.append(scale * found[0])
            certificate.append((1, within(found[1], scale.__mul__)))
        value = canonical(add(*values))
        return value, rules.algebra(Eq(matrix * self.q, value * self.q), certificate)

    def _of_product(self, pieces: list[Term]) -> Eigenvalue | None:
        value, fact = number(1), rules.trivial(Eq(self.q, self.q))
        for piece in reversed(pieces):
            if (found := self._of_piece(piece)) is None:
                return None
            steps = [(1, within(fact, piece.__mul__)), (1, within(found[1], value.__mul__))]
            value = value * found[0]
            fact = rules.algebra(Eq(piece * fact.formula.args[0], value * self.q), steps)
        return value, fact

    def _of_piece(self, piece: Term) -> Eigenvalue | None:
        if piece.op not in ("inverse", "power"):
            fact = self.attempt.side(Eq(piece * self.q, self.value * self.q))
            return fact and (self.value, fact)
        if (inner := self.of(piece.args[0])) is None:
            return None
        M, c = piece.args[0], inner[0]
        local = self.attempt.knowing([inner[1]])
        if piece.op == "power":
            found = self.library.cite(
                local, "eigenvector_of_power", t=piece.args[1], M=M, v=self.q, c=c
            )
        else:
            found = self.library.cite(local, "eigenvector_of_inverse", M=M, v=self.q, c=c)
        self.facts += parts_of(found, "not")
        value = piece.with_args(c, *piece.args[1:])
        return found and (value, parts_of(found, "eq")[-1])

    def signs(self) -> Iterator[Fact]:
        """Those of the eigenvalues of the matrices that are known to be definite."""
        word, q = letters(self.base), self.q
        forms = [(self.base, "le", background.square(word[-1] * q))] if len(word) == 2 else []
        for known in known_with(self.attempt, *DEFINITE):
            matrix, is_strict = definite_matrix(known.formula)
            if _is_function_of(matrix, self.base):
                form = rules.specialise(parts_of(known, "forall")[0], q)
                if is_strict and (is_nonzero := nonzero(q, self.attempt)):
                    form = rules.modus_ponens(form, is_nonzero)
                forms.append((matrix, "lt" if is_strict else "le", form))
        for equation in self.attempt.knowledge.equations():
            left, right = exposed(equation.formula).args
            if (
                left.shape == self.base.shape
                and expand(left - right.T)
                and _is_function_of(left - right, self.base)
            ):
                forms.append((left - right, "eq", within(equation, lambda x: q.T * x * q)))
        for matrix, relation, form in forms:
            if (found := self.of(matrix)) and (unit := self.attempt.side(Eq(q.T * q, 1))):
                steps = [form, within(found[1], q.T.__mul__), within(unit, found[0].__mul__)]
                sign = node(relation, (number(0), found[0]))
                yield from filter(None, [self.attempt.prover.arithmetic.from_all(sign, steps)])
        yield from self.facts


def on_the_spectrum(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """Each extreme eigenvalue is a function's value at one of the base's, which leaves numbers."""
    form = form_matrix(goal) if exposed(goal).op in ("le", "lt") else None
    own = [atom for atom in atoms_of(goal) if atom.op in EXTREMES]
    matrices = distinct([*([form[0]] if form else []), *(term.args[0] for term in own)])
    if not matrices or (not form and any(atom.op in ("mul", "trace") for atom in atoms_of(goal))):
        return None
    for base in dict.fromkeys(b for m in matrices if m.sort.rows == m.sort.cols for b in _bases(m)):
        fits = base.shape == matrices[0].shape and all(_is_function_of(m, base) for m in matrices)
        if fits and (is_symmetric := attempt.side(symmetric(base))):
            law = at_values(axioms.spectral_theorem.fact, A=base, d=as_term(base.sort.rows))
            prove = partial(_diagonalised, goal, base, form, library)
            return with_witnesses([rules.modus_ponens(law, is_symmetric)], attempt.plainly(), prove)
    return None


def _diagonalised(
    goal: Term,
    base: Term,
    form: tuple[Term, Term] | None,
    library: Library,
    witnesses: list[Term],
    attempt: Attempt,
) -> Fact | None:
    (Q, lam), size = witnesses, as_term(base.sort.rows)
    i = fresh("i", INTEGER, attempt.knowledge.variables)
    in_range, q = rules.assume(between(1, i, size)), Q * basis(size, i)
    local = attempt.knowing([in_range], [i])
    local = local.knowing(filter(None, [local.prove(Eq(q.T * q, 1))]))
    vector = _Eigenvector(q, base, lam[i], local, library)

    def throughout(fact: Fact) -> Fact:
        return rules.generalise(i, rules.discharge(in_range.formula, fact))

    wanted = [lambda_min(form[0])] if form else []
    wanted += [t for t in extremes_near(goal, attempt) if _is_function_of(t.args[0], base)]
    ground: list[Fact] = []
    general = list(filter(None, [local.prove(between(lambda_min(base), lam[i], lambda_max(base)))]))
    existences: list[Fact] = []
    for matrix in distinct(canonical(term.args[0]) for term in wanted)[:MOST_MATRICES]:
        ops = {term.op for term in wanted if canonical(term.args[0]) is matrix}
        if matrix is not base and (found := vector.of(matrix)):
            mu = _as_vector(abstract(i, found[0]), size)
            entry = local.prove(Eq(mu[i], found[0]))
            each = entry and rules.algebra(
                Eq(matrix * q, mu[i] * q), [(1, found[1]), (-1, within(entry, q.__rmul__))]
            )
            there = attempt.knowing([throughout(each)] if each else [])
            shown = library.cite(there, "extremes_of_eigenbasis", M=matrix, Q=Q, mu=mu)
            if shown is None or entry is None:
                return None
            attempt = attempt.knowing(parts_of(shown, "eq"))
            bounds = rules.specialise(parts_of(shown, "forall")[-1], i)
            general += [entry, rules.modus_ponens(bounds, in_range)]
            for op, attained in zip(EXTREMES, parts_of(shown, "exists"), strict=False):
                existences += [attained] if ops & {op, "op_norm"} else []
        if "op_norm" in ops:
            ground += parts_of(library.cite(attempt, "symmetric_norm", M=matrix), "eq")
    at_each = throughout(rules.conjoin([*general, *vector.signs()]))

    def prove(indices: list[Term], there: Attempt) -> Fact | None:
        facts = list(ground)
        for index in (number(1), size, *indices):
            if inside := there.side(between(1, index, size)):
                facts.append(rules.modus_ponens(rules.specialise(at_each, index), inside))
        there = there.knowing(facts)
        if form is None:
            return _by_arithmetic(goal, there)
        matrix, v = form
        least = lambda_min(canonical(matrix))
        sign = _by_arithmetic(least > 0 if exposed(goal).op == "lt" else least >= 0, there)
        bound = sign and library.cite(there, "rayleigh_bounds", M=canonical(matrix), v=v)
        steps = [sign, *parts_of(bound, "le")[:1], *background.nonzero_norm(v)]
        steps.append(nonzero(v, there) if exposed(goal).op == "lt" else None)
        return bound and there.prover.arithmetic.from_all(goal, list(filter(None, steps)))

    return with_witnesses(existences, attempt, prove)


def _as_vector(entries: Term, size: Term) -> Term:
    return over_basis(size, lambda e: entries(e.args[1]) * e)


def _by_arithmetic(goal: Term, attempt: Attempt) -> Fact | None:
    return attempt.prover.arithmetic.prove(goal, attempt.knowledge.facts())
