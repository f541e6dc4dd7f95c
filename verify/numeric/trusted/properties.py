"""Replace hypotheses such as "f is convex" by conditions on parameters that imply them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from verify.language.algebra import frobenius_norm, lambda_min, op_norm
from verify.language.analysis import gradient, hessian_at
from verify.language.binding import abstract, fresh, opened
from verify.language.logic import FALSE, TRUE, And, Eq, Implies, positive_semidefinite
from verify.language.operands import as_like
from verify.language.terms import Term
from verify.language.unfolding import core
from verify.numeric.trusted.evaluation import EVALUATED_DEFINITIONS, evaluable, with_values
from verify.numeric.trusted.evident import all_of, is_square, requantified
from verify.numeric.trusted.families import ZERO, Member
from verify.numeric.trusted.polynomials import degree
from verify.numeric.trusted.stand_ins import StandIn
from verify.numeric.trusted.tables import spine

_OF_FUNCTIONS = frozenset(
    {"convex", "strongly_convex", "quasiconvex", "smooth", "minimiser", "unique_minimiser"}
)


def with_properties(term: Term) -> Term:
    """The term unfolded as far as it can be while the properties keep their names."""
    return core(term, EVALUATED_DEFINITIONS | _OF_FUNCTIONS | {"convex_set"})


def bounded_gradient(formula: Term) -> tuple[Term, Term, bool] | None:
    """From ∀w: ‖∇f(w)‖ ≤ B, or the same with the norm squared: f, B, and which it is."""
    if formula.op != "forall":
        return None
    w, body = opened(formula.args[0])
    while body.op == "implies":
        body = body.args[1]
    if body.op != "le" or w in body.args[1].free:
        return None
    for part in body.args[0].subterms():
        if part.op == "gradient" and part.args[1] is w and w not in part.args[0].free:
            norm = frobenius_norm(part)
            for side, squared in ((norm, False), (norm**2, True)):
                if not part.loose and body.args[0] is with_properties(side):
                    return part.args[0], body.args[1], squared
    return None


@dataclass(frozen=True)
class Properties:
    stand_ins: Mapping[Term, StandIn]

    def expanded(self, term: Term) -> Term:
        """The term with the stand-ins in place, ready to evaluate."""
        return with_values(term, {name: made.definition for name, made in self.stand_ins.items()})

    def sufficient(self, formula: Term) -> Term:
        """A formula that implies one from `with_properties`, once the stand-ins are in place."""
        if (bounded := bounded_gradient(formula)) and (found := self._member(bounded[0])):
            (_, bound, squared), (made, member, indices) = bounded, found
            if member.steepness is None:
                return FALSE
            steepest = made.at(indices, member.steepness + frobenius_norm(made.tilt))
            requires = made.at(indices, And(*member.requires))
            return all_of([requires, (steepest**2 if squared else steepest) <= bound])
        match formula.op:
            case "and":
                return all_of(map(self.sufficient, formula.args))
            case "implies":
                return Implies(formula.args[0], self.sufficient(formula.args[1]))
            case "forall" | "forall_range":
                name, body = opened(formula.args[-1], formula.free)
                return requantified(formula, name, self.sufficient(body))
            case "convex_set":
                return self._convex_set(formula.args[0])
        return self._of_function(formula) if formula.op in _OF_FUNCTIONS else formula

    def _member(self, function: Term) -> tuple[StandIn, Member, list[Term]] | None:
        name, indices = spine(function)
        made = self.stand_ins.get(name)
        if made is None or made.member is None or len(indices) != len(made.indices):
            return None
        return made, made.member, indices

    def _of_function(self, formula: Term) -> Term:
        function, domain, *rest = formula.args
        found = self._member(function)
        if found is None:
            return self._of_composite(formula)
        made, member, indices = found
        if made.domain is not None and evaluable(made.domain) is not self.expanded(domain):
            return FALSE
        requires = made.at(indices, And(*member.requires))
        convex = all_of([requires, made.at(indices, member.convex)])
        strength = made.at(indices, member.strength)
        convex_domain = self._convex_set(domain)
        is_level = evaluable(made.tilt) is evaluable(as_like(0, made.tilt.sort))
        basin = TRUE if member.basin and is_level else convex
        match formula.op:
            case "convex":
                return all_of([convex_domain, convex])
            case "quasiconvex":
                return all_of([convex_domain, basin])
            case "strongly_convex" if strength is not ZERO:
                return all_of([convex_domain, convex, rest[0] > 0, rest[0] <= strength])
            case "smooth" if member.smoothness is not None:
                return all_of([requires, made.at(indices, member.smoothness) <= rest[0]])
            case "minimiser" | "unique_minimiser":
                if not is_level or evaluable(made.centre) is not evaluable(rest[0]):
                    return self._of_composite(formula)
                unique = FALSE if strength is ZERO else all_of([convex, strength > 0])
                least = basin if formula.op == "minimiser" else unique
                concave_margin = TRUE if made.domain is None else convex_domain
                return all_of([domain(rest[0]), least, concave_margin])
        return FALSE

    def _of_composite(self, formula: Term) -> Term:
        """For a function that is written out, perhaps in terms of unknown ones."""
        function, domain, *rest = formula.args
        w, body = self._generic(function, formula)
        convex, curvature = self._convex_or_psd(body, w), self._curvature(body, w)
        if formula.op in ("convex", "quasiconvex"):
            return all_of([self._convex_set(domain), convex])
        if formula.op in ("minimiser", "unique_minimiser"):
            least = [domain(rest[0]), convex, Eq(gradient(function, rest[0]), 0)]
            if formula.op == "unique_minimiser":
                least.append(FALSE if curvature is None else lambda_min(curvature) > 0)
            return all_of(least)
        if curvature is None:
            return FALSE
        if formula.op == "smooth":
            return op_norm(curvature) <= rest[0]
        return all_of([self._convex_set(domain), rest[0] > 0, rest[0] <= lambda_min(curvature)])

    def _generic(self, function: Term, context: Term) -> tuple[Term, Term]:
        """A variable that occurs nowhere else, and the function's value there."""
        w = fresh("#w", function.sort.argument, context.free)
        return w, with_properties(function(w))

    def _curvature(self, body: Term, w: Term) -> Term | None:
        """The Hessian of a quadratic."""
        if w.sort.cols != 1 or degree(self.expanded(body), {w}) > 2:
            return None
        return hessian_at(abstract(w, body), as_like(0, w.sort))

    def _convex_or_psd(self, body: Term, w: Term) -> Term:
        """That the body is convex in w on the whole space."""
        by_rule = self._convex(body, w)
        curvature = self._curvature(body, w) if by_rule is FALSE else None
        return by_rule if curvature is None else positive_semidefinite(curvature)

    def _convex(self, body: Term, w: Term) -> Term:
        """The same, by the rules of composition alone."""
        args = body.args
        square = args[0] if body.op == "sqrt" else body
        if degree(body, {w}) <= 1 or (is_square(square) and degree(square, {w}) <= 2):
            return TRUE
        match body.op:
            case "add" | "max" | "exp":
                return all_of(self._convex(part, w) for part in args)
            case "neg" if args[0].op == "neg":
                return self._convex(args[0].args[0], w)
            case "neg" if args[0].op == "add":
                return all_of(self._convex(-part, w) for part in args[0].args)
            case "mul" if args[0].sort.is_scalar and not all(w in arg.free for arg in args):
                factor, rest = args if w in args[1].free else args[::-1]
                return all_of([factor >= 0, self._convex(rest, w)])
            case "sum" if args[2].op == "lambda" and w not in args[0].free | args[1].free:
                index, term = opened(args[2], body.free)
                return requantified(body, index, self._convex(term, w))
            case "apply" if w not in args[0].free and degree(args[1], {w}) <= 1:
                found = self._member(args[0])
                if found is not None and found[0].domain is None:
                    return all_of([found[0].at(found[2], And(*found[1].requires, found[1].convex))])
        return FALSE

    def _convex_set(self, region: Term) -> Term:
        w, membership = self._generic(self.expanded(region), self.expanded(region))
        # A family's sets are convex by the rules or not at all.
        convex = self._convex if region in self.stand_ins else self._convex_or_psd
        return _convex_constraints(membership, w, convex)


def _convex_constraints(formula: Term, w: Term, convex: Callable[[Term, Term], Term]) -> Term:
    if w not in formula.free:
        return TRUE
    match formula.op:
        case "and":
            return all_of(_convex_constraints(part, w, convex) for part in formula.args)
        case "forall_range" | "forall" if not any(w in end.free for end in formula.args[:-1]):
            index, body = opened(formula.args[-1], formula.free)
            return requantified(formula, index, _convex_constraints(body, w, convex))
        case "le" | "lt":
            left, right = formula.args
            return all_of([convex(left, w), convex(-right, w)])
        case "eq" | "positive_definite" | "positive_semidefinite":
            return TRUE if all(degree(side, {w}) <= 1 for side in formula.args) else FALSE
    return FALSE
