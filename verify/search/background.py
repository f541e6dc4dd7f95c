"""What is known of a term by its head alone: signs, derivatives, inverses that cancel."""

from collections.abc import Iterable, Iterator
from itertools import islice, permutations
from typing import TYPE_CHECKING

from verify.kernel import axioms, rules
from verify.kernel.calculus import derivative
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand, flipped
from verify.kernel.polynomials import is_natural, letters, word_term
from verify.language.binding import abstract, bind, opened, opened_apart, replace
from verify.language.logic import Eq, Ne
from verify.language.operands import as_term
from verify.language.sorts import matrix_sort
from verify.language.terms import Term, number
from verify.language.unfolding import exposed
from verify.search import exponentials, prelude
from verify.search.instances import Pool
from verify.search.knowledge import Rule, at_values, lemma_rule, parts
from verify.search.matching import Matcher

if TYPE_CHECKING:
    from verify.search.prover import Attempt

MOST_PAIRS = 20
_STRICT = ("lt", "gt", "ne")


def facts_about(own: Pool, wide: Pool, attempt: "Attempt") -> list[Fact]:
    """For the terms of a goal (`own`), and of the facts that were drawn in for it (`wide`)."""
    found = [*derivatives(own.terms, attempt), *_single_terms(own.terms, attempt)]
    if attempt.prover.prelude:
        found += signs(wide.terms)
        found += exponentials.facts_about(wide)
        found += _signs_of_sums(own, attempt)
        found += _powers(wide.by_head["power"], attempt)
        found += _terms_of_sums(own, attempt)
    return [fact for fact in found if fact is not None]


def sizes_of(term: Term) -> dict[str, Term]:
    return dict(zip("nd", map(as_term, term.shape), strict=True))


def _met(fact: Fact, attempt: "Attempt", **values: Term) -> Fact | None:
    """The same, with its premises proved."""
    return attempt.through(lemma_rule(fact), values, aside=True)


# Norms


def vanishes(value: Term) -> Fact:
    """‖M‖² ≤ 0 ⇒ M = 0."""
    return at_values(prelude.norm_definite(), M=value, **sizes_of(value))


def nonzero_norm(value: Term) -> list[Fact]:
    return [vanishes(value), square(value)]


def square(value: Term) -> Fact:
    return at_values(prelude.square_norm_nonnegative(), M=value, **sizes_of(value))


def signs(terms: Iterable[Term]) -> Iterator[Fact]:
    for term in terms:
        if term.op == "norm" or (term.op == "inner" and term.args[0] is term.args[1]):
            if not term.args[0].sort.is_scalar:
                yield square(term.args[0])
        elif term.op == "op_norm":
            yield at_values(prelude.op_norm_nonnegative(), M=term.args[0], **sizes_of(term.args[0]))


def signs_of_atoms(atoms: Iterable[Term]) -> Iterator[Fact]:
    """uᵀu ≥ 0, however it was written."""
    for atom in atoms:
        if atom.op == "mul":
            word = letters(atom)
            half = word[len(word) // 2 :]
            if (*flipped(half), *half) == word:
                yield square(word_term(half))


# Powers


def _powers(terms: list[Term], attempt: "Attempt") -> Iterator[Fact | None]:
    symbolic = [term for term in terms if term.args[1].op != "number"]
    for base, exponent in (term.args for term in symbolic if term.sort.is_scalar):
        if exponent.sort.is_natural:
            yield at_values(prelude.power_signs(), x=base, t=exponent)
    # Where the normal form cannot see that an exponent is natural, Mᵃ⁺ᵇ = MᵃMᵇ takes a proof.
    for small, large in islice(permutations(symbolic, 2), MOST_PAIRS):
        (base, exponent), surplus = small.args, large.args[1] - small.args[1]
        same_base = canonical(base) is canonical(large.args[0])
        if same_base and not exponent.sort.is_natural and is_natural(expand(surplus)):
            values = {"s": canonical(surplus), "t": exponent, "d": as_term(base.sort.rows)}
            yield _met(prelude.powers_multiply(), attempt, A=base, **values)


# Derivatives


def derivatives(terms: Iterable[Term], attempt: "Attempt") -> Iterator[Fact | None]:
    """Differentiate explicit functions where the normal form cannot, as it takes conditions."""
    for term in terms:
        if term.op not in ("gradient", "differentiable_at", "hessian"):
            continue
        stays = any(p.op in ("gradient", "differentiable_at") for p in canonical(term).subterms())
        if not stays or canonical(term.args[0]).op != "lambda":
            continue
        if term.op != "hessian":
            yield attempt.instance(Rule(rules.differentiate(*term.args)), {})
        elif (rows := exposed(term)).op == "sum":
            index, row = opened(rows.args[2])
            partial = next(part for part in parts(row) if part.op == "gradient")
            closed = replace(row, {partial: as_term(derivative(*partial.args).gradient)})
            yield attempt.side(Eq(rows, rows.with_args(*rows.args[:2], abstract(index, closed))))


# Sums


def _sums(terms: Iterable[Term]) -> Iterator[tuple[Term, Term, dict[str, Term]]]:
    """For each sum: its index, its summand, and its range and shape as a law names them."""
    for term in terms:
        if term.op == "sum" and term.args[2].op == "lambda":
            index, body = opened_apart(term.args[2], term.free)
            yield index, body, {"low": term.args[0], "high": term.args[1], **sizes_of(term)}


def _single_terms(terms: Iterable[Term], attempt: "Attempt") -> Iterator[Fact | None]:
    """Σᵢ 𝟙[i = j] aᵢ = aⱼ."""
    for index, body, values in _sums(terms):
        for part in parts(body):
            if part.op == "indicator" and part.args[0].op == "eq" and index in part.args[0].args:
                other = part.args[0].args[part.args[0].args[0] is index]
                rest = abstract(index, replace(body, {part: number(1)}))
                if index not in other.free:
                    yield _met(axioms.sum_single.fact, attempt, a=rest, j=other, **values)


def _signs_of_sums(pool: Pool, attempt: "Attempt") -> Iterator[Fact | None]:
    """A sum of exponentials, or of other positive terms, is positive."""
    for index, body, values in _sums(pool.by_head["sum"]):
        heads = {part.op for part in parts(body)}
        may_be = "log" not in heads and ("exp" in heads or pool.terms[0].op in _STRICT)
        if may_be and body.sort.is_scalar:
            yield _met(prelude.sum_positive(), attempt, a=abstract(index, body), **values)


def _terms_of_sums(pool: Pool, attempt: "Attempt") -> Iterator[Fact | None]:
    """A sum of nonnegative terms is at least any one of them that the goal mentions."""
    for index, body, values in _sums(pool.by_head["sum"]):
        for term in pool.by_head[body.op] if body.sort.is_scalar and index in body.free else ():
            matches = Matcher(frozenset([index])).match(body, term, {})
            # A body that only seems to depend on its index matches without a value for it.
            for found in islice((match for match in matches if index in match), 1):
                summand = abstract(index, body)
                yield _met(prelude.term_below_sum(), attempt, a=summand, j=found[index], **values)


# Equations that remove an atom or letter of the normal form


def equations_about(piece: Term, attempt: "Attempt") -> Iterator[Fact]:
    for letter in dict.fromkeys(letters(piece.args[0] if piece.op == "trace" else piece)):
        if letter.op in ("inverse", "power") and not letter.sort.is_scalar:
            yield from _symmetry_of(letter, attempt)
        if letter.op != "inverse":
            continue
        (inverted,) = letter.args
        if not inverted.sort.is_scalar:
            if both := _met(axioms.inverse_cancels.fact, attempt, A=inverted, **sizes_of(inverted)):
                yield from (rules.conjunct(both, 0), rules.conjunct(both, 1))
        elif (nonzero := attempt.side(Ne(inverted, 0))) is not None:
            cancels = attempt.prover.arithmetic.from_all(Eq(letter * inverted, 1), [nonzero])
            yield from filter(None, [cancels])
    yield from entries_of_basis(piece, attempt)


def _symmetry_of(letter: Term, attempt: "Attempt") -> Iterator[Fact]:
    """The inverse or power of a symmetric matrix is symmetric."""
    inside, *rest = letter.args
    if canonical(inside.T) is not canonical(inside):
        equal = attempt.knowledge.span(inside.shape).prove(Eq(inside, inside.T))
        if equal is not None:
            yield rules.congruence(
                equal, bind("", matrix_sort(*inside.shape), lambda x: letter.with_args(x, *rest))
            )


def entries_of_basis(piece: Term, attempt: "Attempt") -> Iterator[Fact]:
    word = letters(piece)
    if len(word) == 2 and word[1].op == flipped(word)[1].op == "basis":
        (size, j), i = word[1].args, flipped(word)[1].args[1]
        for first, second in dict.fromkeys([(i, j), (j, i)]):
            if fact := _met(axioms.basis_entries.fact, attempt, d=size, i=first, j=second):
                yield fact
                return
