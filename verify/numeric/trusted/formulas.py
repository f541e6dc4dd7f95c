"""The truth of a formula: yes, no or unknown.

Under a derivative or `near`, a formula about a moving point is decided only if the answer is the
same at all points nearby.
"""

from functools import lru_cache, reduce
from math import comb

import numpy as np

from verify.language.logic import invertible
from verify.language.sorts import OUTCOME
from verify.language.terms import Term, number
from verify.numeric.trusted.arithmetic import (
    MATRIX_AXES,
    NO,
    UNKNOWN,
    YES,
    Array,
    padded,
    transposed,
    truth,
)
from verify.numeric.trusted.duals import Dual, Value, linear, plain
from verify.numeric.trusted.evaluation import Frame, Numbers, evaluable
from verify.numeric.trusted.polynomials import bordered, probes, quadratic_matrix
from verify.numeric.trusted.tables import CHANCES


@lru_cache(4096)
def is_decidable(formula: Term) -> bool:
    """Whether each quantifier in it is one that the evaluator can settle."""
    if formula.op in ("forall", "exists") and formula.args[0].sort.argument != OUTCOME:
        found = quadratic_matrix(formula)
        return found is not None and is_decidable(found[1])
    return all(map(is_decidable, formula.args)) if _has_quantifier(formula) else True


def _has_quantifier(term: Term) -> bool:
    return any(part.op in ("forall", "exists") for part in term.subterms())


def _constant(answer: int) -> Array:
    return np.full((1, 1, 1), answer, np.int8)


class Evaluator(Numbers):
    def truth(self, formula: Term, frame: Frame) -> Array:
        return plain(self.value(formula, frame))

    def _indicator(self, term: Term, frame: Frame) -> Value:
        holds = self.truth(term.args[0], frame)
        ones = self.arithmetic.numbers(1 * (holds == YES))
        return self.calculus.known_where(holds != UNKNOWN, ones)

    # Relations

    def _related(self, relation: str, left: Value, right: Value, summands: list[Array]) -> Array:
        a, b, compare = plain(left), plain(right), self.arithmetic.compare
        if not isinstance(left, Dual) and not isinstance(right, Dual):
            return compare(relation, a, b, summands)
        if relation == "eq":
            return np.minimum(compare("eq", a, b, summands), UNKNOWN)
        return truth(compare("lt", a, b, summands) == YES, compare("lt", b, a, summands) == YES)

    def _eq(self, term: Term, frame: Frame) -> Value:
        left, right = (self.value(side, frame) for side in term.args)
        parts = [part for side in term.args for part in (side.args if side.op == "add" else [side])]
        whole = all(side.sort.is_integer for side in term.args)
        summands = [] if whole else [plain(self.value(part, frame)) for part in parts]
        return self._related(term.op, left, right, summands)

    _le = _lt = _eq

    def _invertible(self, term: Term, frame: Frame) -> Value:
        matrix = self.value(term.args[0], frame)
        answer = self.arithmetic.invertible(plain(matrix))
        return np.maximum(answer, UNKNOWN) if isinstance(matrix, Dual) else answer

    def _full_column_rank(self, term: Term, frame: Frame) -> Value:
        return self.value(invertible(term.args[0].T * term.args[0]), frame)

    def _is_positive(self, relation: str, matrix: Value) -> Array:
        least = self.eigenvalue(matrix, greatest=False)
        return self._related(relation, self.arithmetic.fraction(0), least, [plain(least)])

    def _positive_definite(self, term: Term, frame: Frame) -> Value:
        matrix = self.value(term.args[0], frame)
        symmetric = self._related("eq", matrix, linear(transposed, matrix), [plain(matrix)])
        relation = "lt" if term.op == "positive_definite" else "le"
        return np.minimum(symmetric, self._is_positive(relation, matrix))

    _positive_semidefinite = _positive_definite

    # Connectives

    def _not(self, term: Term, frame: Frame) -> Value:
        return YES - self.truth(term.args[0], frame)

    def _and(self, term: Term, frame: Frame) -> Value:
        return reduce(np.minimum, [self.truth(part, frame) for part in term.args], _constant(YES))

    def _implies(self, term: Term, frame: Frame) -> Value:
        premise, conclusion = (self.truth(part, frame) for part in term.args)
        return np.asarray(np.maximum(YES - premise, conclusion))

    # Quantifiers

    def _forall_range(self, term: Term, frame: Frame) -> Value:
        inner, in_range = self.over_range(term, frame)
        holds, universal = plain(self.body(term.args[2], inner)), term.op == "forall_range"
        answers = np.where(in_range, holds, np.int8(YES if universal else NO))
        return np.asarray(answers.min(axis=0) if universal else answers.max(axis=0))

    _exists_range = _forall_range

    def _forall(self, term: Term, frame: Frame) -> Value:
        if term.args[0].sort.argument == OUTCOME:
            holds = plain(self.body(term.args[0], self.over_outcomes(frame)[0]))
            answers = padded(holds, frame.depth + 4)
            return np.asarray(answers.min(axis=0) if term.op == "forall" else answers.max(axis=0))
        found = quadratic_matrix(term)
        if found is None:
            return _constant(UNKNOWN)
        shapes = [(self.size(sort.rows), self.size(sort.cols)) for sort in found[0]]
        return self._everywhere(shapes, found[1], frame)

    _exists = _forall

    def _everywhere(self, shapes: list[tuple[int, int]], body: Term, frame: Frame) -> Array:
        """Whether a formula of degree 2 at most holds for all matrices of these shapes."""
        ends = np.cumsum([rows * cols for rows, cols in shapes])
        count, is_inequality = int(ends[-1]), body.op in ("le", "lt")
        points = probes(count) if is_inequality or body.op == "eq" else np.zeros((1, count))
        arguments = [
            frame.along_new_axis(self.arithmetic.numbers(entries.reshape(-1, *shape, 1)))
            for entries, shape in zip(np.split(points, ends[:-1], axis=1), shapes, strict=True)
        ]
        inner = frame.inside(*reversed(arguments))
        at_probes = np.asarray(padded(self.truth(body, inner), frame.depth + 4).min(axis=0))
        if not is_inequality:
            return at_probes
        slack = self.value(body.args[1], inner) + -self.value(body.args[0], inner)
        form = linear(lambda part: bordered(frame.full(part, len(points)), count), slack)
        answer = self._is_positive(body.op, form)
        # A positive quadratic, such as the constant 1, need not have a definite form.
        return answer if body.op == "le" else np.minimum(np.maximum(answer, UNKNOWN), at_probes)

    # Analysis and probability

    def _near(self, term: Term, frame: Frame) -> Value:
        point, region = term.args
        centre = self.value(point, frame)
        moving = Dual(frame.depth, centre, plain(centre))
        return np.asarray(
            padded(plain(self.body(region, frame.inside(moving))), frame.depth + 4)[0]
        )

    def _differentiable_at(self, term: Term, frame: Frame) -> Value:
        known = self.calculus.is_known(self.slopes(term, frame))
        everywhere = np.asarray(known.all(axis=(0, *MATRIX_AXES), keepdims=True))[0]
        return truth(everywhere, np.zeros_like(everywhere))

    def _independent(self, term: Term, frame: Frame) -> Value:
        """Whether, at each outcome, the chance of all draws is the product of their chances."""
        draws, domain = term.args
        ends = index_range(domain)
        if term.loose or ends is None or draws.op != "variable":
            return _constant(UNKNOWN)
        chances = self.values[CHANCES].data
        outcomes = np.arange(len(chances)).reshape(-1, 1, 1, 1)
        together, product = np.ones((len(chances), *outcomes.shape), bool), self(number(1))
        for index in range(self.size(ends[0]), self.size(ends[1]) + 1):
            drawn = plain(self.read(draws, [np.full((1, 1, 1), index), outcomes]))
            equal = self.arithmetic.compare("eq", drawn[:, None], drawn, ())
            if (equal == UNKNOWN).any():
                return _constant(UNKNOWN)
            together = together & (equal == YES)
            product = product * (self.arithmetic.numbers(1 * (equal == YES)) * chances).sum(axis=1)
        joint = (self.arithmetic.numbers(1 * together) * chances).sum(axis=1)
        return np.asarray(self.arithmetic.compare("eq", joint, product, [joint]).min(axis=0))

    def _uniform_subset(self, term: Term, frame: Frame) -> Value:
        """Whether each value marks k of the n places, and has the chance 1 / (n choose k)."""
        if term.loose:
            return _constant(UNKNOWN)
        chosen, size = term.args
        arithmetic, chances = self.arithmetic, self.values[CHANCES].data
        inner, count = self.over_outcomes(frame)
        marks = frame.full(plain(self.body(chosen, inner)), count)
        binary = arithmetic.compare("eq", marks * marks, marks, ())
        sized = arithmetic.compare("eq", marks.sum(axis=-3, keepdims=True), self(size), ())
        same = arithmetic.compare("eq", marks[:, None], marks, ())
        if (same == UNKNOWN).any():
            return _constant(UNKNOWN)
        subsets = comb(marks.shape[-3], max(self.size(size), 0))
        share = (arithmetic.numbers(1 * (same == YES)) * chances).sum(axis=1) * subsets
        even = arithmetic.compare("eq", share, arithmetic.fraction(1), [share])
        return np.asarray(np.minimum(np.minimum(binary, sized), even).min(axis=0))


def index_range(domain: Term) -> tuple[Term, Term] | None:
    """The ends of the set of all i with low ≤ i ≤ high."""
    body = evaluable(domain).args[0] if domain.op == "lambda" else domain
    if body.op != "and" or [part.op for part in body.args] != ["le", "le"]:
        return None
    (low, index), (same, high) = (part.args for part in body.args)
    fits = index is same and index.op == "bound" and not low.loose and not high.loose
    return (low, high) if fits and low.sort.is_integer and high.sort.is_integer else None
