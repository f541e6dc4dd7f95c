"""Convexity and curvature of functions that are written out, perhaps in terms of unknown ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

from verify.language.algebra import inner, lambda_max, lambda_min, plus
from verify.language.analysis import hessian_at
from verify.language.binding import abstract, opened_apart
from verify.language.logic import FALSE, TRUE, And, positive_semidefinite
from verify.language.operands import as_like
from verify.language.terms import Term
from verify.numeric.trusted.evaluation import evaluable, with_values
from verify.numeric.trusted.evident import all_of, is_square, requantified
from verify.numeric.trusted.expansion import coefficient, expansion, moving, written_out
from verify.numeric.trusted.families import ZERO, Member
from verify.numeric.trusted.polynomials import degree
from verify.numeric.trusted.stand_ins import StandIn
from verify.numeric.trusted.tables import spine


class Bend(NamedTuple):
    """If `provided` holds, f − bound · ‖w‖²/2 is convex, or for an upper bound concave."""

    provided: Term
    bound: Term


_NO_BOUND = Bend(FALSE, ZERO)


@lru_cache(4096)
def _with_definitions(term: Term, definitions: tuple[tuple[Term, Term], ...]) -> Term:
    """Variants of a statement, and statements of one course, share most of their hypotheses."""
    return with_values(term, dict(definitions))


@dataclass(frozen=True)
class Composition:
    stand_ins: Mapping[Term, StandIn]

    def expanded(self, term: Term) -> Term:
        """The term with the stand-ins in place, ready to evaluate."""
        used = tuple((n, made.definition) for n, made in self.stand_ins.items() if n in term.free)
        return _with_definitions(term, used)

    def member(self, function: Term) -> tuple[StandIn, Member, list[Term]] | None:
        name, indices = spine(function)
        made = self.stand_ins.get(name)
        if made is None or made.member is None or len(indices) != len(made.indices):
            return None
        return made, made.member, indices

    def hessian(self, body: Term, w: Term) -> Term | None:
        """That of a quadratic."""
        if w.sort.cols != 1 or degree(self.expanded(body), {w}) > 2:
            return None
        return hessian_at(abstract(w, body), as_like(0, w.sort))

    def convex(self, body: Term, w: Term) -> Term:
        """That the body is convex in w on the whole space."""
        by_rule = self.convex_by_rule(body, w)
        # A sum can be convex though its parts are not.
        is_sum = body.op == "add" and sum(degree(part, {w}) > 1 for part in body.args) > 1
        if by_rule is FALSE or (is_sum and not body.free.isdisjoint(self.stand_ins)):
            provided, bound = self.bend(body, w, upper=False)
            if provided is not FALSE:
                return all_of([provided, bound >= 0])
        hessian = self.hessian(body, w) if by_rule is FALSE else None
        return by_rule if hessian is None else positive_semidefinite(hessian)

    def convex_by_rule(self, body: Term, w: Term) -> Term:
        """The same, by the rules of composition alone."""
        args = body.args
        square = args[0] if body.op == "sqrt" else body
        if degree(body, {w}) <= 1 or (is_square(square) and degree(square, {w}) <= 2):
            return TRUE
        match body.op:
            case "add" | "max" | "exp":
                return all_of(self.convex_by_rule(part, w) for part in args)
            case "neg" if args[0].op == "neg":
                return self.convex_by_rule(args[0].args[0], w)
            case "neg" if args[0].op == "add":
                return all_of(self.convex_by_rule(-part, w) for part in args[0].args)
            case "mul" if scaling := _scaling(body, w):
                factor, rest = scaling
                if not _is_negative(factor):
                    return all_of([factor >= 0, self.convex_by_rule(rest, w)])
            case "sum" if _is_fixed_sum(body, w):
                index, term = opened_apart(args[2], body.free)
                return requantified(body, index, self.convex_by_rule(term, w))
            case "apply" if w not in args[0].free and degree(args[1], {w}) <= 1:
                found = self.member(args[0])
                if found is not None and found[0].domain is None:
                    return all_of([found[0].at(found[2], And(*found[1].requires, found[1].convex))])
        return FALSE

    def bend(self, body: Term, w: Term, upper: bool) -> Bend:
        """A bound on the curvature in w, in all directions and on the whole space."""
        if (exact := _round_curvature(body, w)) is not None:
            return Bend(TRUE, exact)
        by_rule = _NO_BOUND if degree(body, {w}) <= 2 else self._bend_by_rule(body, w, upper)
        hessian = (
            self.hessian(body, w) if by_rule.provided is FALSE or by_rule.bound is ZERO else None
        )
        if hessian is None:
            return by_rule
        return Bend(TRUE, (lambda_max if upper else lambda_min)(hessian))

    def _bend_by_rule(self, body: Term, w: Term, upper: bool) -> Bend:
        args = body.args
        match body.op:
            case "add":
                provisos, bounds = zip(*(self.bend(part, w, upper) for part in args), strict=True)
                return Bend(all_of(provisos), reduce(plus, bounds))
            case "neg":
                provided, bound = self.bend(args[0], w, not upper)
                return Bend(provided, -bound)
            case "mul" if scaling := _scaling(body, w):
                factor, rest = scaling
                flips = _is_negative(factor)
                provided, bound = self.bend(rest, w, upper != flips)
                return Bend(
                    all_of([provided, factor <= 0 if flips else factor >= 0]), factor * bound
                )
            case "sum" if _is_fixed_sum(body, w):
                index, term = opened_apart(args[2], body.free)
                provided, bound = self.bend(term, w, upper)
                total = body.with_args(*args[:2], abstract(index, bound))
                return Bend(requantified(body, index, provided), total)
            case "apply" if args[1] is w and w not in args[0].free:
                return self._bend_of_member(args[0], upper)
        return _NO_BOUND if upper else Bend(self.convex_by_rule(body, w), ZERO)

    def _bend_of_member(self, function: Term, upper: bool) -> Bend:
        found = self.member(function)
        if found is None or found[0].domain is not None:
            return _NO_BOUND
        made, member, indices = found
        bound = member.most_curvature if upper else member.least_curvature
        if bound is None:
            return _NO_BOUND
        return Bend(made.at(indices, And(*member.requires)), made.at(indices, bound))


def _scaling(product: Term, w: Term) -> tuple[Term, Term] | None:
    """A number that is free of w, and the number that it multiplies."""
    if not product.args[0].sort.is_scalar or all(w in arg.free for arg in product.args):
        return None
    first, second = product.args
    return (first, second) if w in second.free else (second, first)


def _is_negative(factor: Term) -> bool:
    """Whether it is written with a minus sign."""
    return any(weight < 0 for weight in expansion(factor, frozenset()).values())


def _is_fixed_sum(total: Term, w: Term) -> bool:
    low, high, summand = total.args
    return summand.op == "lambda" and w not in low.free | high.free


def _round_curvature(body: Term, w: Term) -> Term | None:
    """2c, if the body is c‖w‖² plus something affine."""
    if degree(body, {w}) > 2:
        return None
    (square,) = expansion(evaluable(inner(w, w)), {w})
    polynomial = expansion(body, {w})
    others = {moving(monomial, {w}) for monomial in polynomial} - {square}
    if any(sum(degree(factor, {w}) for factor in monomial) > 1 for monomial in others):
        return None
    found = written_out(coefficient(polynomial, square, {w}))
    return ZERO if found is ZERO else 2 * found
