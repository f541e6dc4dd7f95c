"""Recognise ∀ hypotheses that spell out a property of a function, however they are arranged."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from verify.language.algebra import frobenius_norm, identity, inner
from verify.language.analysis import gradient
from verify.language.binding import opened_apart
from verify.language.logic import TRUE
from verify.language.terms import Term, number
from verify.language.unfolding import conjuncts, core
from verify.numeric.trusted.evaluation import EVALUATED_DEFINITIONS
from verify.numeric.trusted.expansion import expansion, weights

OF_FUNCTIONS = frozenset(
    {"convex", "strongly_convex", "strictly_convex", "quasiconvex", "smooth", "nondecreasing"}
    | {"minimiser", "unique_minimiser"}
)
_KEPT = EVALUATED_DEFINITIONS | OF_FUNCTIONS | {"convex_set", "hessian"}
_ZERO, _ONE = number(0), number(1)


def with_properties(term: Term) -> Term:
    """The term unfolded as far as it can be while the properties keep their names."""
    return core(term, _KEPT)


class Reading(NamedTuple):
    """A property of f on the whole space that, with `provided`, implies the hypothesis.

    "convex": weight · f + margin · ‖w‖² is convex.
    "steepness": weight · G + margin ≥ 0 for a Lipschitz constant G of f.
    "squared steepness": the same with G².
    "smoothness": the same for a Lipschitz constant of ∇f.
    """

    kind: str
    f: Term
    weight: Term
    margin: Term
    provided: Term = TRUE
    is_strict: bool = False


class _Inequality(NamedTuple):
    """For all `points` that meet the `guards`, the slack is ≥ 0 or positive semidefinite."""

    points: list[Term]
    guards: list[Term]
    slack: Term

    def weights(self, *forms: Term) -> list[Term] | None:
        return weights(self.slack, [with_properties(form) for form in forms], set(self.points))

    def uses(self, op: str) -> Iterator[Term]:
        """Values or derivatives of functions that are the same for all points."""
        for part in self.slack.subterms():
            if part.op == op and not part.loose and part.args[0].free.isdisjoint(self.points):
                sort = part.args[0].sort
                if sort.argument.kind == "real" and sort.result.is_scalar:
                    yield part


@lru_cache(1024)
def reading(formula: Term) -> Reading | None:
    points: list[Term] = []
    guards: list[Term] = []
    taken = formula.free
    while formula.op == "forall" and formula.args[0].sort.argument.kind == "real":
        point, formula = opened_apart(formula.args[0], [*taken, *points])
        points.append(point)
        while formula.op == "implies":
            guards += conjuncts(formula.args[0])
            formula = formula.args[1]
    if not points or formula.op not in ("le", "lt", "positive_semidefinite"):
        return None
    slack = formula.args[1] - formula.args[0] if formula.args[1:] else formula.args[0]
    inequality = _Inequality(points, guards, slack)
    if formula.op == "lt":
        return next((read._replace(is_strict=True) for read in _gradient_bounds(inequality)), None)
    readers = (_gradient_bounds, _tangents, _hessians, _chords, _lipschitz_bounds)
    return next((found for reader in readers for found in reader(inequality)), None)


def _pairs(points: Sequence[Term], f: Term) -> Iterator[tuple[Term, ...]]:
    return permutations([point for point in points if point.sort == f.sort.argument], 2)


def _gradient_bounds(inequality: _Inequality) -> Iterator[Reading]:
    for slope in inequality.uses("gradient"):
        size = frobenius_norm(slope)
        for kind, form in (("steepness", size), ("squared steepness", size**2)):
            if found := inequality.weights(form, _ONE):
                yield Reading(kind, slope.args[0], found[0], found[1], found[0] <= 0)


def _tangents(inequality: _Inequality) -> Iterator[Reading]:
    """The heights above both tangents add up to ⟨∇f(v) − ∇f(w), v − w⟩, so that is covered."""
    for f in (slope.args[0] for slope in inequality.uses("gradient")):
        for w, v in _pairs(inequality.points, f):
            heights = [f(b) - f(a) - inner(gradient(f, a), b - a) for a, b in ((w, v), (v, w))]
            if found := inequality.weights(*heights, frobenius_norm(v - w) ** 2):
                first, second, margin = found
                if second is _ZERO:
                    yield Reading("convex", f, first, margin)
                elif first is second:
                    yield Reading("convex", f, first, margin / 2)


def _hessians(inequality: _Inequality) -> Iterator[Reading]:
    for H in inequality.uses("hessian"):
        forms = [(H, _ONE if H.sort.is_scalar else identity(H.sort.rows))]
        for h in inequality.points:
            if h.sort == H.args[0].sort.argument:
                forms += [(form, inner(h, h)) for form in (h.T * H * h, inner(h, H * h))]
        for pair in forms:
            if found := inequality.weights(*pair):
                yield Reading("convex", H.args[0], found[0], found[1] / 2)


def _chords(inequality: _Inequality) -> Iterator[Reading]:
    bounds = [guard.args for guard in inequality.guards if guard.op in ("le", "lt")]
    shares = [s for s in inequality.points if (_ZERO, s) in bounds and (s, _ONE) in bounds]
    for s, value in product(shares, inequality.uses("apply")):
        f, mix = value.args
        for w, v in _pairs(inequality.points, f):
            if expansion(mix - (s * w + (1 - s) * v), set(inequality.points)):
                continue
            sag = s * (1 - s) * frobenius_norm(v - w) ** 2
            if found := inequality.weights(s * f(w) + (1 - s) * f(v) - value, sag):
                yield Reading("convex", f, found[0], found[1])


def _lipschitz_bounds(inequality: _Inequality) -> Iterator[Reading]:
    for use in (*inequality.uses("apply"), *inequality.uses("gradient")):
        f, kind = use.args[0], "steepness" if use.op == "apply" else "smoothness"
        for w, v in _pairs(inequality.points, f):
            change = use.with_args(f, v) - use.with_args(f, w)
            sizes = [frobenius_norm(change), *([abs(change)] if change.sort.is_scalar else [])]
            distances = [frobenius_norm(v - w), frobenius_norm(w - v)]
            distances += [abs(v - w), abs(w - v)] if w.sort.is_scalar else []
            for pair in product(sizes, distances):
                if found := inequality.weights(*pair):
                    yield Reading(kind, f, found[0], found[1], found[0] <= 0)
