"""What is known of a term by its head alone: signs, derivatives, inverses that cancel."""

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, flipped
from verify.kernel.polynomials import letters, word_term
from verify.language.binding import abstract, bind, opened, replace
from verify.language.logic import Eq, Ne
from verify.language.operands import as_term
from verify.language.sorts import FORMULA, INTEGER, matrix_sort
from verify.language.terms import Term, number
from verify.language.unfolding import unfold
from verify.search import prelude
from verify.search.instances import Pool
from verify.search.knowledge import Rule, is_rigid, lemma_rule, parts

if TYPE_CHECKING:
    from verify.search.prover import Attempt


def _of_matrix(fact: Fact, value: Term) -> Fact:
    """A prelude fact about the matrix M, at a value."""
    rows, cols = map(as_term, value.shape)
    return rules.instantiate(fact, {prelude.n: rows, prelude.d: cols, prelude.M: value})


def vanishes_with_norm(value: Term) -> Fact:
    return _of_matrix(prelude.norm_definite(), value)


def signs(terms: list[Term]) -> Iterator[Fact]:
    for term in terms:
        if term.op == "norm" or (term.op == "inner" and term.args[0] is term.args[1]):
            yield _of_matrix(prelude.square_norm_nonnegative(), term.args[0])
        elif term.op == "op_norm":
            yield _of_matrix(prelude.op_norm_nonnegative(), term.args[0])


def signs_of_atoms(atoms: list[Term]) -> Iterator[Fact]:
    """uᵀu ≥ 0, however it was written."""
    for atom in atoms:
        if atom.op == "mul":
            word = letters(atom)
            half = word[len(word) // 2 :]
            if (*flipped(half), *half) == word:
                yield _of_matrix(prelude.square_norm_nonnegative(), word_term(half))


def derivatives(terms: list[Term], attempt: "Attempt") -> Iterator[Fact]:
    """Differentiate explicit functions where the normal form cannot, as it takes conditions."""
    for term in terms:
        if term.op not in ("gradient", "differentiable_at"):
            continue
        stays = any(part.op == term.op for part in canonical(term).subterms())
        if stays and canonical(term.args[0]).op == "lambda":
            fact = attempt.instance(Rule(rules.differentiate(*term.args)), {})
            if fact is not None:
                yield fact


def single_terms(terms: list[Term], attempt: "Attempt") -> Iterator[Fact]:
    """Σᵢ 𝟙[i = j] aᵢ = aⱼ."""
    for term in terms:
        if term.op != "sum" or term.args[2].op != "lambda":
            continue
        index, body = opened(term.args[2])
        for part in parts(body):
            if part.op == "indicator" and part.args[0].op == "eq" and index in part.args[0].args:
                left, right = part.args[0].args
                values = {
                    "a": abstract(index, replace(body, {part: number(1)})),
                    "j": left if right is index else right,
                    **dict(zip(["low", "high"], term.args, strict=False)),
                    **dict(zip("nd", map(as_term, term.shape), strict=True)),
                }
                if index not in values["j"].free:
                    yield from filter(
                        None, [attempt.through(lemma_rule(axioms.sum_single.fact), values, 1)]
                    )


def equations_about(piece: Term, attempt: "Attempt") -> Iterator[Fact]:
    """Equations that remove an atom or letter of the normal form."""
    for letter in dict.fromkeys(letters(piece.args[0] if piece.op == "trace" else piece)):
        if letter.op != "inverse":
            continue
        (inverted,) = letter.args
        if not inverted.sort.is_scalar:
            values = {"A": inverted, "d": as_term(inverted.sort.rows)}
            if (
                both := attempt.through(lemma_rule(axioms.inverse_cancels.fact), values, 1)
            ) is not None:
                yield from (rules.conjunct(both, 0), rules.conjunct(both, 1))
        elif (nonzero := attempt.side(Ne(inverted, 0))) is not None:
            cancels = attempt.prover.arithmetic.from_all(Eq(letter * inverted, 1), [nonzero])
            yield from filter(None, [cancels])
    word = letters(piece)
    if len(word) == 2 and word[1].op == flipped(word)[1].op == "basis":
        (size, j), i = word[1].args, flipped(word)[1].args[1]
        for first, second in dict.fromkeys([(i, j), (j, i)]):
            values = {"d": size, "i": first, "j": second}
            if (
                fact := attempt.through(lemma_rule(axioms.basis_entries.fact), values, 1)
            ) is not None:
                yield fact
                break


def congruences(own: Pool, others: Pool, attempt: "Attempt") -> Iterator[Fact]:
    """f(a) = f(b), or P(a) ⇒ P(b), wherever both occur and equations give a = b."""
    mine = set(own.terms)
    heads: dict[tuple[object, ...], dict[Term, Term]] = {}
    for term in [*own.terms, *others.terms]:
        if _is_opaque(term):
            for position, arg in enumerate(term.args):
                if arg.sort.is_value:
                    fixed = [canonical(a) for k, a in enumerate(term.args) if k != position]
                    group = heads.setdefault((position, term.op, arg.shape, *fixed), {})
                    group.setdefault(canonical(arg), term)
    for head, group in heads.items():
        for first, second in combinations(group.values(), 2):
            if first in mine:
                yield from _congruence(first, second, head[0], attempt)  # type: ignore[arg-type]


def _is_opaque(term: Term) -> bool:
    if term.op in ("inner", "trace", "sum", "hessian"):
        return False
    return is_rigid(term) and (term.op != "apply" or unfold(term) is None)


def _congruence(first: Term, second: Term, position: int, attempt: "Attempt") -> Iterator[Fact]:
    one, other = first.args[position], second.args[position]
    equal = attempt.by_equations(Eq(other, one), quickly=True)
    if equal is None:
        return
    integers = one.sort.is_integer and other.sort.is_integer
    before, after = first.args[:position], first.args[position + 1 :]
    sort = INTEGER if integers else matrix_sort(*one.shape)
    context = bind("", sort, lambda x: first.with_args(*before, x, *after))
    yield rules.congruence(equal, context)
    if first.sort == FORMULA:
        yield rules.congruence(rules.restate(equal, Eq(one, other)), context)
