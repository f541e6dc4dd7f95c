"""Determinants: of products, inverses, multiples and small matrices."""

from collections.abc import Iterator
from functools import reduce
from itertools import permutations

from verify.deciding.library import Library
from verify.deciding.methods.common import (
    distinct,
    factors_of,
    from_steps,
)
from verify.deciding.methods.conversions import Step, result, within
from verify.deciding.methods.coordinates import as_literal
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
from verify.kernel.polynomials import polynomial_term, word_term
from verify.language.algebra import det, identity, inverse, mul
from verify.language.logic import Eq, invertible, positive_definite
from verify.language.operands import as_term
from verify.language.terms import Term
from verify.language.unfolding import exposed
from verify.search.background import equations_about, sizes_of
from verify.search.directly import by_equations
from verify.search.instances import Pool
from verify.search.knowledge import at_values
from verify.search.prover import Attempt


def scaled_determinants(library: Library) -> Step:
    """det(cM) = cᵈ det M."""

    def step(term: Term, attempt: Attempt) -> Fact | None:
        factors = factors_of(term.args[0]) if term.op == "det" else []
        numbers = [factor for factor in factors if factor.sort.is_scalar]
        if not 0 < len(numbers) < len(factors):
            return None
        rest = reduce(mul, [factor for factor in factors if not factor.sort.is_scalar])
        return library.cite(attempt, "determinant_scales", c=reduce(mul, numbers), M=rest)

    return step


def by_determinants(goal: Term, attempt: Attempt) -> Fact | None:
    dets = distinct(Pool([goal]).by_head["det"])
    if not dets:
        return None
    hints = [fact for term in dets for fact in _about_det(term.args[0], attempt)]
    for equation in attempt.knowledge.equations():
        sides = exposed(equation.formula).args
        if sides[0].sort.rows == sides[0].sort.cols != 1 and equation.formula.free <= goal.free:
            hints.append(within(equation, det))
            hints += [fact for side in sides for fact in _about_det(side, attempt)]
    for term, other in permutations(dets, 2):
        hints += _factored_out(term.args[0], other.args[0], attempt)
    return from_steps(goal, attempt, filter(None, hints))


def _about_det(matrix: Term, attempt: Attempt) -> Iterator[Fact | None]:
    head, sizes = exposed(matrix), sizes_of(matrix)
    yield at_values(axioms.det_basics.fact, A=matrix, **sizes)
    if head.op == "mul" and all(arg.shape == head.shape for arg in head.args):
        yield at_values(axioms.det_product.fact, A=head.args[0], B=head.args[1], **sizes)
    if head.op == "inverse":
        yield from _about_det_of_inverse(head.args[0], attempt)
    if head.op == "power" and head.args[1].op != "number":
        base, lower = head.args[0], head.args[0] ** (head.args[1] - 1)
        yield at_values(axioms.det_product.fact, A=base, B=lower, **sizes)
    if head.op in ("mul", "transpose", "inverse"):
        for arg in head.args:
            yield from _about_det(arg, attempt) if arg.shape == head.shape else ()
    yield from _by_formula(matrix)
    yield from _sylvester(canonical(matrix - identity(matrix.sort.rows)))
    show = attempt.afresh().prove if head.op == "add" else attempt.knowledge.lookup
    if definite := show(positive_definite(matrix)):
        yield rules.modus_ponens(at_values(axioms.det_definite.fact, A=matrix, **sizes), definite)
    elif attempt.knowledge.lookup(invertible(matrix)) and head.op != "inverse":
        yield from list(_about_det_of_inverse(matrix, attempt))


def _by_formula(matrix: Term) -> Iterator[Fact]:
    if matrix.op == "diag":
        yield at_values(axioms.det_diagonal.fact, v=matrix.args[0], **sizes_of(matrix))
    elif matrix.sort.rows in (2, 3) and (written := as_literal(matrix)):
        formula = rules.conjunct(axioms.det_small.fact, as_term(matrix.sort.rows).label - 1)
        names, entries = (m.args[2:] for m in (formula.formula.args[0].args[0], result(written)))
        yield rules.instantiate(formula, dict(zip(names, entries, strict=True)))
        yield within(written, det)


def _about_det_of_inverse(matrix: Term, attempt: Attempt) -> Iterator[Fact]:
    # The last two equations say that the inverse cancels on either side.
    for cancels in list(equations_about(inverse(matrix), attempt))[-2:-1]:
        yield at_values(axioms.det_product.fact, A=matrix, B=inverse(matrix), **sizes_of(matrix))
        yield within(cancels, det)


def _sylvester(excess: Term) -> Iterator[Fact]:
    """det(I + MN) = det(I + NM), for each way to cut the word in two."""
    if len(terms := expand(excess)) != 1:
        return
    ((monomial, value),) = terms.items()
    scale = polynomial_term({monomial._replace(word=()): value})
    for cut in range(1, len(monomial.word)):
        first, second = scale * word_term(monomial.word[:cut]), word_term(monomial.word[cut:])
        yield at_values(axioms.det_sylvester.fact, M=first, N=second.T, **sizes_of(first))


def _factored_out(matrix: Term, factor: Term, attempt: Attempt) -> list[Fact | None]:
    """det(A + R) = det A · det(I + A⁻¹R)."""
    if matrix.shape != factor.shape or not attempt.knowledge.lookup(invertible(factor)):
        return []
    excess = canonical(inverse(factor) * canonical(matrix - factor))
    rest = identity(factor.sort.rows) + excess
    same = by_equations(Eq(factor * rest, matrix), attempt)
    return [
        same and within(same, det),
        at_values(axioms.det_product.fact, A=factor, B=rest, **sizes_of(factor)),
        *_sylvester(excess),
    ]
